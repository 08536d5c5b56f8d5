"""The language that the game speaks. The English text is the key, as in gettext."""

from functools import cache

from game.content.data import data_dir

LANGUAGES = {"en": "English", "es": "Español"}

_spoken = "en"


def speak(language: str) -> None:
    global _spoken
    _spoken = language if language in LANGUAGES else "en"


def spoken() -> str:
    return _spoken


def tr(text: str, /, **values: object) -> str:
    """The game's own text, with its {fields} filled. Users' text goes in the values, never in `text`."""
    translated = _catalogue(_spoken).get(text, text)
    return translated.format(**values) if values else translated


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """As `tr`, for text that counts `{n}` things. Both languages have one singular and one plural."""
    return tr(one if n == 1 else many, n=n, **values)


def msg(text: str) -> str:
    """Marks text in a table or constant for translation; `tr` it where it is shown."""
    return text


@cache
def _catalogue(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    import polib

    entries = polib.pofile(str(data_dir("assets") / "languages" / f"{language}.po"))
    return {entry.msgid: entry.msgstr for entry in entries.translated_entries()}
