import tomllib
from pathlib import Path

import pytest

from game.content.toml.locator import locate
from tests.content.drafts import FORMATS

AWKWARD = '''a = """
b = 1 # "not a key" \\"""
[c]"""""
'd.e' . "f\\u0067" = 1979-05-27 07:32:00 # [g]
list = [ # ]
  'x\\', [1,
  2], { k = "}" },
]
[[s]]
[[s.t]]
[[s]]
[[s.t]]
[[s.t]]
[s.t.u]
v = \'\'\'it''s
\'\'\'
w = -inf
'''


def plain_values(value, keys=()):
    if not isinstance(value, dict | list):
        return {keys: value}
    entries = value.items() if isinstance(value, dict) else enumerate(value)
    return {k: v for key, entry in entries for k, v in plain_values(entry, (*keys, key)).items()}


@pytest.mark.parametrize(
    "text", [AWKWARD, *(p.read_text("utf-8") for p in sorted(FORMATS.glob("*.toml")))], ids=len
)
def test_the_locator_finds_each_value_that_the_parser_does(text):
    spans = locate(text, Path("x")).scalars
    found = {keys: tomllib.loads(f"v = {text[span]}")["v"] for keys, span in spans.items()}
    assert found == plain_values(tomllib.loads(text))


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (("d.e", "fg"), 4),
        (("list", 1, 1), 7),
        (("s", 1, "t", 1, "u", "w"), 17),
        (("s", 1, "t", 0, "absent"), 12),
        (("b",), None),
    ],
)
def test_the_line_of_a_key_or_of_the_table_that_lacks_it(keys, line):
    assert locate(AWKWARD, Path("x")).line(keys) == line
