"""Where each key and value of a TOML text stands. The TOML libraries do not say.

The scan runs before the parser and does not judge syntax: it stops quietly where it loses its way. It
does enforce the limits on depth and length, which the parser would reach only by spending the memory.
"""

import re
import tomllib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from game.content import limits
from game.content.errors import InputError, refusal
from game.content.language import tr
from game.content.names import fold

Keys: TypeAlias = tuple[str | int, ...]

_GAP = re.compile(r"(?:\s++|#[^\n]*+)*+")
_BASIC = r'"(?:[^"\\\n]++|\\.)*+"'
_LITERAL = r"'[^'\n]*+'"
_KEY = re.compile(rf"[\w-]++|{_BASIC}|{_LITERAL}")
_SCALAR = re.compile(
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{3,5}'
    r"|'''(?:[^']++|'(?!''))*+'{3,5}"
    rf"|{_BASIC}|{_LITERAL}|[^\s,\]}}#]++(?: \d\d:[^\s,\]}}#]++)?"
)


@dataclass(frozen=True, slots=True)
class Locations:
    """Keys are folded, and a list's entries count from 0."""

    lines: dict[Keys, int]
    scalars: dict[Keys, slice]  # where each plain value is in the text, in order

    def line(self, keys: Keys) -> int | None:
        """The line of a key or, if it is absent, of the nearest table around it."""
        return next((self.lines[keys[:n]] for n in range(len(keys), 0, -1) if keys[:n] in self.lines), None)


def place(keys: Keys) -> str:
    """Keys as a message shows them, such as `sides[2].units[1].at`. People count from 1."""
    return "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in keys).removeprefix(".")


def locate(text: str, file: Path) -> Locations:
    scanner = _Scanner(text, file)
    with suppress(_Lost):
        scanner.scan()
    return scanner.found


class _Lost(Exception):
    """The text is not TOML from here on. The parser will say why."""


class _Scanner:
    def __init__(self, text: str, file: Path) -> None:
        self.found = Locations({}, {})
        self._text = text
        self._file = file
        self._at = 0
        self._line = 1
        self._marks = 0
        self._lengths: Counter[Keys] = Counter()  # of the [[lists of tables]] so far

    def scan(self) -> None:
        table: Keys = ()
        self._advance(0)
        while self._at < len(self._text):
            if self._skip("[["):
                name = self._key(())
                table = self._entry(name, self._lengths[name])
                self._lengths[name] += 1
                self._expect("]]")
            elif self._skip("["):
                table = self._key(())
                self._expect("]")
            else:
                self._pair(table)

    def _pair(self, table: Keys) -> None:
        keys = self._key(table)
        self._expect("=")
        self._value(keys)

    def _key(self, keys: Keys) -> Keys:
        while True:
            span = self._match(_KEY)
            keys = self._mark((*keys, fold(_unquote(self._text[span]))))
            self._advance(span.stop)
            if not self._skip("."):
                return keys
            if keys in self._lengths:
                keys = (*keys, self._lengths[keys] - 1)

    def _value(self, keys: Keys) -> None:
        if self._skip("["):
            index = 0
            while not self._skip("]"):
                self._value(self._entry(keys, index))
                self._skip(",")
                index += 1
        elif self._skip("{"):
            while not self._skip("}"):
                self._pair(keys)
                self._skip(",")
        else:
            span = self.found.scalars[keys] = self._match(_SCALAR)
            self._advance(span.stop)

    def _entry(self, keys: Keys, index: int) -> Keys:
        most, things = (
            (limits.UNITS, tr("units")) if keys[-1] == "units" else (limits.LIST_ENTRIES, tr("entries"))
        )
        if index >= most:
            raise self._past_limit(
                tr("more than the limit of {most:,} {things}", most=most, things=things), keys
            )
        return self._mark((*keys, index))

    def _mark(self, keys: Keys) -> Keys:
        self._marks += 1
        if len(keys) > limits.NESTING:
            raise self._past_limit(
                tr("nested deeper than the limit of {most}", most=limits.NESTING), keys[:1]
            )
        if self._marks > limits.VALUES:
            raise self._past_limit(
                tr("the file has more than the limit of {most:,} values", most=limits.VALUES), ()
            )
        self.found.lines.setdefault(keys, self._line)
        return keys

    def _past_limit(self, cause: str, keys: Keys) -> InputError:
        return refusal(self._file, cause, self._line, place(keys))

    def _match(self, pattern: re.Pattern[str]) -> slice:
        if match := pattern.match(self._text, self._at):
            return slice(*match.span())
        raise _Lost

    def _skip(self, token: str) -> bool:
        if present := self._text.startswith(token, self._at):
            self._advance(self._at + len(token))
        return present

    def _expect(self, token: str) -> None:
        if not self._skip(token):
            raise _Lost

    def _advance(self, to: int) -> None:
        """Move there, and on over blanks and comments."""
        if gap := _GAP.match(self._text, to):
            self._line += self._text.count("\n", self._at, gap.end())
            self._at = gap.end()


def _unquote(key: str) -> str:
    if key[0] not in "\"'":
        return key
    try:
        return next(iter(tomllib.loads(f"{key} = 0")))
    except tomllib.TOMLDecodeError:
        raise _Lost from None
