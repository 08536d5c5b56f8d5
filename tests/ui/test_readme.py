"""The README's example runs, and its links lead somewhere."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_example_plays_a_battle():
    (example,) = re.findall(r"```python\n(.*?)```", README, re.S)
    names = {}
    exec(example, names)
    assert names["state"].result


def test_it_links_to_every_page_and_to_nothing_missing():
    links = set(re.findall(r"\]\((?!https:)([^)]+)\)", README))
    assert {link for link in links if not (ROOT / link).exists()} == set()
    assert {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")} <= links
