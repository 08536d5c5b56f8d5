"""Names as people type them."""

import re
import unicodedata
from collections.abc import Container


def fold(name: str) -> str:
    """The form in which names are compared: "Low Wall", "low-wall" and "low_wall" are one."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())


def printable(text: str) -> str:
    """Text with its accents composed, and with no control code but line breaks and tabs."""
    kept = (c for c in text if c in "\n\t" or unicodedata.category(c) != "Cc")
    return unicodedata.normalize("NFC", "".join(kept)).strip()


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def slug(name: str) -> str:
    """Lower-case ASCII words joined by hyphens; empty if the name has none."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return "-".join(re.findall(r"[a-z0-9]+", plain))


def distinct(name: str, taken: Container[str], joint: str = " ") -> str:
    """The name itself, or with the first number that keeps it out of the folded names in `taken`."""
    candidate, number = name, 1
    while fold(candidate) in taken:
        number += 1
        candidate = f"{name}{joint}{number}"
    return candidate
