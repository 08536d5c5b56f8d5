"""Writing files so that a kill or a full disk never damages the one that was there."""

import contextlib
import os
import secrets
import shutil
from pathlib import Path

from game.content.errors import os_reason, refusal
from game.content.language import tr


def write_file(path: Path, content: bytes | str, make_folder: bool = False) -> None:
    """Write beside the file, then take its place. Raises InputError, with the reason, if it cannot."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise refusal(path, tr("cannot be written: {reason}", reason=os_reason(error))) from None
    except ValueError:
        raise refusal(path, tr("not a possible file name")) from None


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():
        raise OSError(tr("this is a folder") if path.is_dir() else tr("not an ordinary file"))
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(tr("the file is read-only"))
    draft = path.with_name(f".smokeline-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
