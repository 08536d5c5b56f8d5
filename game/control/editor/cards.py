"""A scenario's own cards and house rules."""

from dataclasses import replace
from functools import cache
from typing import Any

from game.content.data import data_dir
from game.content.editing.draft import CardFile
from game.content.editing.toml_text import value_at, with_value
from game.content.files import read_text
from game.content.house_rules import house_rules
from game.content.language import tr
from game.content.names import distinct, fold
from game.content.tables import load_tables
from game.control.editor.sheet import Sheet
from game.control.editor.workshop import Workshop
from game.control.wording.names import gear_name

GROUPS = ("figures", "vehicles", "gear")


@cache
def _built_in(group: str) -> str:
    return read_text(data_dir("assets") / "cards" / f"{group}.toml")


def own_cards(shop: Workshop) -> list[Sheet]:
    """The keys of each are its group and its own key."""
    return [
        Sheet(shop, (group, key), index)
        for index in range(len(shop.draft.cards))
        for group in GROUPS
        for key in Sheet(shop, (), index).get(group, dict[str, Any]())
    ]


def copy_card(shop: Workshop, group: str, key: str) -> Sheet:
    own = own_cards(shop)
    same = [sheet.value for sheet in own if sheet.keys[0] == group and fold(str(sheet.keys[1])) == key]
    table = dict(same[-1] if same else value_at(_built_in(group), (group, key)))
    library = shop.review.library
    taken = {*library.cards, *library.gear, *(fold(str(sheet.keys[1])) for sheet in own)}
    table = {fold(name): value for name, value in table.items()}
    original = str(table.get("name", key))[:80]
    table["name"] = tr("{name} (copy)", name=original if same else gear_name(original))
    if group != "gear":
        table.setdefault("look", key)
    keys = group, distinct(key, taken, "_")
    *earlier, last = shop.draft.cards or (CardFile("format = 1\n"),)
    last = replace(last, text=with_value(last.text, keys, table))
    shop.change(replace(shop.draft, cards=(*earlier, last)))
    return Sheet(shop, keys, len(earlier))


def set_house_rule(shop: Workshop, name: str, value: object) -> None:
    """A rule that is put back to its usual value leaves the file. A list is written whole."""
    usual, now = house_rules(load_tables()), house_rules(shop.review.tables) | {name: value}
    owner, _, last = name.rpartition(".")
    names = [each for each in usual if each.startswith(f"{owner}.")] if last.isdecimal() else [name]
    values = [now[each] for each in names]
    sheet = Sheet(shop, ("house_rules", *(owner if last.isdecimal() else name).split(".")))
    changed = values != [usual[each] for each in names]
    sheet.write((values if last.isdecimal() else value) if changed else None)
