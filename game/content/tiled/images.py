"""The size of an image, read from its header so that a huge one is never unpacked."""

import io
import os
import struct

from game.content.language import msg, tr

FORMATS = msg("PNG, JPEG, GIF, BMP or WebP")

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MOST_JPEG_SEGMENTS = 10_000


def measure(data: bytes) -> tuple[int, int] | None:
    try:
        size = _header_size(data)
    except struct.error:
        return None
    return (abs(size[0]), abs(size[1])) if size and all(size) else None


def silence_pygame() -> None:
    """Call this before importing pygame or pytmx: their greeting would spoil a command's output."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def decoding_fault(data: bytes, size: tuple[int, int]) -> str | None:
    """Why the image could not be drawn, if it could not."""
    silence_pygame()
    import pygame

    try:
        decoded = pygame.image.load(io.BytesIO(data))
    except pygame.error as error:
        return str(error) or tr("it cannot be decoded")
    return None if decoded.get_size() == size else tr("it is not the size that its header gives")


def _header_size(data: bytes) -> tuple[int, ...] | None:
    if data.startswith(b"\x89PNG\r\n\x1a\n") and data[12:16] == b"IHDR":
        return struct.unpack_from(">II", data, 16)
    if data.startswith((b"GIF87a", b"GIF89a")):
        return _gif_size(data)
    if data.startswith(b"BM"):
        return struct.unpack_from("<HH" if data[14:15] == b"\x0c" else "<ii", data, 18)
    if data.startswith(b"\xff\xd8"):
        return _jpeg_size(data)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return _webp_size(data)
    return None


def _gif_size(data: bytes) -> tuple[int, ...] | None:
    """The size of the first frame, which is what gets decoded, whatever the canvas claims."""
    (flags,) = struct.unpack_from("B", data, 10)
    at = 13 + (6 << (flags & 7) if flags & 0x80 else 0)
    while data[at : at + 1] == b"!":
        at += 2
        while length := struct.unpack_from("B", data, at)[0]:
            at += 1 + length
        at += 1
    return struct.unpack_from("<HH", data, at + 5) if data[at : at + 1] == b"," else None


def _jpeg_size(data: bytes) -> tuple[int, ...] | None:
    at = 2
    for _ in range(_MOST_JPEG_SEGMENTS):
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF:
            break
        if marker in _JPEG_FRAMES:
            return struct.unpack_from(">HH", data, at + 5)[::-1]
        at += 1 if marker == 0xFF else 2 + length
    return None


def _webp_size(data: bytes) -> tuple[int, ...] | None:
    match data[12:16]:
        case b"VP8 ":
            return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
        case b"VP8L":
            (bits,) = struct.unpack_from("<I", data, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"VP8X":
            return tuple(int.from_bytes(side, "little") + 1 for side in struct.unpack_from("3s3s", data, 24))
    return None
