"""The language that the game speaks. The English text is the key, as in gettext."""

import locale
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, TypeAlias

from game.content.data import data_dir

LANGUAGES = {"en": "English", "es": "Español"}

# Where a text is written: in a call of `tr`, in the engine, on a built-in card, in a built-in scenario,
# or as the kind of thing that an error names. One word may need a different translation in each.
Context: TypeAlias = Literal["", "rules", "card", "scenario", "kind"]
Catalogue: TypeAlias = Mapping[tuple[str, str], str]  # by context and English text

_FIELD = re.compile(r"\{(\w+)\}")
_CITED = re.compile(r"(.+)( \([A-Z]\d+\))")  # a refusal, with its rule
_spoken = "en"


def speak(language: str) -> None:
    """`auto` is the system's language. One that the game lacks gives English."""
    global _spoken
    language = system_language() if language == "auto" else language
    _spoken = language if language in LANGUAGES else "en"


def spoken() -> str:
    return _spoken


def system_language() -> str:
    """The first of the user's preferred languages that the game speaks."""
    codes = (re.split(r"[^a-z]", name.lower())[0] for name in _preferred())
    return next((code for code in codes if code in LANGUAGES), "en")


def _preferred() -> list[str]:
    posix = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if posix in ("C", "POSIX"):  # as in gettext, this overrides LANGUAGE
        return []
    if names := [name for name in (*os.environ.get("LANGUAGE", "").split(":"), posix) if name]:
        return names
    return _desktop_languages()


def _desktop_languages() -> list[str]:
    """Windows, and macOS outside a terminal, set no variable."""
    system: str = sys.platform
    try:
        if system == "win32":
            import ctypes

            number = vars(ctypes)["windll"].kernel32.GetUserDefaultUILanguage()
            return [locale.windows_locale.get(number, "")]
        if system == "darwin":
            command = ("/usr/bin/defaults", "read", "-g", "AppleLanguages")
            listed = subprocess.run(command, capture_output=True, text=True, timeout=2, check=False).stdout
            return re.findall(r"[A-Za-z][\w-]*", listed)
    except (OSError, subprocess.SubprocessError):
        pass
    return []


def tr(text: str, /, **values: object) -> str:
    """The game's own text, with its {fields} filled. Users' text goes in the values, never in `text`.

    Where English has one word for two things, a bar and a note tell them apart: "Draw|a tie".
    """
    translated = translation("", text) or term(text.partition("|")[0])
    return translated.format(**values) if values else translated


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """As `tr`, for text that counts `{n}` things. Both languages have one singular and one plural."""
    return tr(one if n == 1 else many, n=n, **values)


def msg(text: str) -> str:
    """Marks text in a table or constant for translation; `tr` it where it is shown."""
    return text


def term(text: str) -> str:
    """The engine's words: a refusal's reason, a modifier's label, a status, a terrain, a direction."""
    return text if _spoken == "en" else _term(_spoken, text)


def translation(context: Context, text: str) -> str | None:
    return catalogue(_spoken).get((context, text))


def catalogue_path(language: str) -> Path:
    return data_dir("assets") / "languages" / f"{language}.po"


@cache
def catalogue(language: str) -> Catalogue:
    if language == "en":
        return {}
    import polib

    entries = polib.pofile(str(catalogue_path(language))).translated_entries()
    return {(entry.msgctxt or "", entry.msgid): entry.msgstr for entry in entries}


@lru_cache(maxsize=4096)
def _term(language: str, text: str) -> str:
    """The engine fills in its own templates, so that events and saves hold plain English. This undoes it."""
    known = catalogue(language)
    if found := known.get(("rules", text.replace("_", " "))) or known.get(("card", text)):
        return found
    if found := known.get(("card", text.capitalize())):
        return found.lower()
    if found := known.get(("rules", text.lower())):
        return found.capitalize()
    if (cited := _CITED.fullmatch(text)) and (plain := _term(language, cited[1])) != cited[1]:
        return plain + cited[2]
    for english, template in _templates(language):
        if match := english.fullmatch(text):
            return template.format(**{k: _term(language, v) for k, v in match.groupdict().items()})
    if all(("rules", word) in known for word in text.split(", ")):
        return ", ".join(known["rules", word] for word in text.split(", "))
    return text


@cache
def _templates(language: str) -> list[tuple[re.Pattern[str], str]]:
    """The engine's templates as patterns, the most particular first."""
    known = catalogue(language)
    found = [english for context, english in known if context == "rules" and _FIELD.search(english)]
    found.sort(key=lambda english: -len(_FIELD.sub("", english)))
    return [(pattern(english), known["rules", english]) for english in found]


def pattern(template: str) -> re.Pattern[str]:
    """Matches the template once it is filled in, with a group for each field."""
    parts = enumerate(_FIELD.split(template))
    return re.compile("".join(f"(?P<{part}>.+?)" if i % 2 else re.escape(part) for i, part in parts))
