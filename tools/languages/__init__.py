"""The catalogues of translations: `python -m tools.languages`."""
