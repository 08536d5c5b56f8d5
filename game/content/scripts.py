"""Reading a script file into lines of words. What they mean is for game/control/script to say."""

import re
from dataclasses import dataclass
from pathlib import Path

from game.content import limits
from game.content.errors import InputError, Problem, refusal
from game.content.files import read_text
from game.content.language import tr
from game.content.names import fold

_QUOTES = '"“”„'  # word processors curl them
_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<comment>\#.*)
        | [{_QUOTES}](?P<quoted>(?:\\.|[^\\{_QUOTES}])*)[{_QUOTES}]
        | [\[(]?\s*(?P<x>-?[0-9]+)\s*,\s*(?P<y>-?[0-9]+)(?:\s*[\])])?(?![^\s\#])
        | (?P<key>[^\s=\#{_QUOTES}]+)\s*=
        | (?P<bare>[^\s=\#{_QUOTES}]+)
    )""",
    re.VERBOSE,
)
_BARE = re.compile(r"[^\W\d][\w./-]*")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    quoted: bool = False  # so it is a name, whatever it looks like

    @property
    def keyword(self) -> str:
        return "" if self.quoted else fold(self.text)


@dataclass(frozen=True, slots=True)
class Line:
    """`words` come before the first `name=`. Each name has the words that follow it."""

    number: int
    words: tuple[Word, ...]
    named: dict[str, tuple[Word, ...]]


def read_script(path: Path) -> list[Line]:
    """Raises InputError with every line that cannot be split into words."""
    text = read_text(path)
    if text.count("\n") > limits.SCRIPT_LINES:
        raise refusal(
            path, tr("the script is longer than the limit of {most:,} lines", most=limits.SCRIPT_LINES)
        )
    lines, problems = [], []
    for number, written in enumerate(text.split("\n"), 1):
        try:
            if line := _line(number, written.replace("\u200b", "").replace("\ufeff", "").strip()):
                lines.append(line)
        except ValueError as error:
            problems.append(Problem(str(path), number, "", str(error)))
            if len(problems) >= limits.PROBLEMS:
                break
    if problems:
        raise InputError(*problems)
    if not lines:
        raise refusal(path, tr("the script is empty"))
    return lines


def _line(number: int, text: str) -> Line | None:
    if len(text) > limits.SCRIPT_LINE:
        raise ValueError(
            tr("the line is longer than the limit of {most:,} characters", most=limits.SCRIPT_LINE)
        )
    words: list[Word] = []
    named: dict[str, list[Word]] = {}
    into, at = words, 0
    while at < len(text):
        if not (token := _TOKEN.match(text, at)):
            stray = text[at:].lstrip().startswith("=")
            raise ValueError(
                tr('"=" needs a name before it') if stray else tr("a quotation mark is not closed")
            )
        at = token.end()
        if token["key"]:
            if fold(token["key"]) in named:
                raise ValueError(tr("{token} is given twice", token=token["key"]))
            into = named[fold(token["key"])] = []
        elif token["quoted"] is not None:
            into.append(Word(re.sub(r"\\(.)", r"\1", token["quoted"]), quoted=True))
        elif not token["comment"]:
            into.append(Word(token["bare"] or f"{token['x']},{token['y']}"))
    if empty := next((name for name, values in named.items() if not values), None):
        raise ValueError(tr("{empty}= needs a value", empty=empty))
    if named and not words:
        raise ValueError(tr("a line begins with a command or a unit"))
    return Line(number, tuple(words), {name: tuple(v) for name, v in named.items()}) if words else None


def written(name: str, reserved: tuple[str, ...] = ("none",)) -> str:
    """A name as a script would have it: in quotes, unless it could be nothing but a name."""
    if _BARE.fullmatch(name) and fold(name) not in reserved:
        return name
    return '"' + re.sub(rf"([\\{_QUOTES}])", r"\\\1", name) + '"'
