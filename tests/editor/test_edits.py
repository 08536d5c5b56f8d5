"""Each edit, its undo, and the problems shown as it is made."""

import pytest

from game.content.house_rules import house_rules
from game.control.editor import cards, forces, terrain, zones
from game.control.editor.sheet import Sheet, side_sheet
from game.control.editor.terrain import block
from game.control.editor.workshop import Workshop


@pytest.fixture
def shop():
    shop = Workshop.blank(16, 10)
    forces.place(shop, 0, "rifleman", (1, 5))
    forces.place(shop, 1, "rifleman", (14, 5))
    return shop


def causes(shop):
    return [problem.cause for problem in shop.review.problems]


def setup(shop):
    assert causes(shop) == []
    return shop.review.loaded.scenario.setup


def test_every_edit_is_one_step_of_undo_and_redo(shop):
    edits = [
        lambda: terrain.paint(shop, "woods", block((3, 0), (4, 1))),
        lambda: terrain.paint(shop, 2, [(8, 8)]),
        lambda: terrain.build_house(shop, (6, 0), (10, 3)),
        lambda: zones.draw(shop, block((6, 0), (10, 3)), "tight"),
        lambda: forces.add_objective(shop, 0, "hold"),
        lambda: zones.rename(shop, "Zone", "Farm"),
        lambda: forces.add_objective(shop, 1, "destroy"),
        lambda: forces.turn(shop, shop.review.pieces[0], 2),
        lambda: forces.add_area(shop, 0, (2, 9), (0, 0)),
        lambda: forces.set_surprised(shop, 1, True),
        lambda: cards.copy_card(shop, "vehicles", "truck"),
        lambda: cards.set_house_rule(shop, "smoke.no_target", 12),
        lambda: forces.remove(shop, shop.review.pieces[0]),
    ]
    drafts = [shop.draft]
    for edit in edits:
        edit()
        assert shop.draft != drafts[-1]
        drafts.append(shop.draft)
    for draft in reversed(drafts[:-1]):
        shop.undo()
        assert shop.draft == draft
    for draft in drafts[1:]:
        shop.redo()
        assert shop.draft == draft


def test_a_stroke_is_undone_whole_and_has_no_gaps(shop):
    before = shop.draft
    shop.begin()
    for square in (squares := terrain.line((0, 0), (7, 3))):
        terrain.paint(shop, "wall", [square])
    shop.end()
    assert len(squares) == 11
    assert {shop.review.map.terrain[y][x] for x, y in squares} == {"wall"}
    shop.undo()
    assert shop.draft == before


def test_problems_come_and_go_with_the_edits(shop):
    terrain.paint(shop, "wall", [(1, 5)])
    assert causes(shop) == ["Rifleman is in a wall at [1, 5]"]
    assert [piece.fits for piece in shop.review.pieces] == [False, True]
    terrain.paint(shop, terrain.ERASE, [(1, 5)])
    assert causes(shop) == []


def test_b4_a_new_zone_takes_its_squares_and_a_split_zone_becomes_two(shop):
    zones.draw(shop, block((0, 0), (9, 1)), "open")
    zones.draw(shop, block((6, 0), (6, 4)), "dense")
    assert [(zone.name, len(zone.squares)) for zone in shop.draft.map.zones] == [
        ("Zone", 12),
        ("Zone 3", 6),
        ("Zone 2", 5),
    ]


def test_objectives_and_deployments_follow_a_renamed_zone(shop):
    zones.draw(shop, block((0, 0), (3, 9)), "open")
    forces.add_objective(shop, 1, "hold")
    side_sheet(shop, 0).at("deployment").append("zones", "zone")
    zones.rename(shop, "Zone", "West lane")
    assert setup(shop).sides[1].objectives[0].zones == ("West lane",)
    assert len(shop.review.loaded.scenario.deployments[0].area) == 40


def test_an_objective_keeps_its_unit_when_an_earlier_one_is_removed(shop):
    forces.place(shop, 1, "medic", (14, 6))
    forces.place(shop, 1, "brute", (14, 7))
    side_sheet(shop, 0).append("objectives", {"kind": "destroy", "unit": "red-2"})
    forces.remove(shop, shop.review.piece_at((14, 5)))
    assert setup(shop).sides[0].objectives[0].unit == shop.review.piece_at((14, 6)).unit.id
    forces.remove(shop, shop.review.piece_at((14, 6)))
    assert setup(shop).sides[0].objectives == ()


def test_a2_the_loadout_refuses_a_fifth_point(shop):
    library = shop.review.library
    loadout = forces.Loadout(shop, library.cards["rifleman"])
    assert (loadout.points, loadout.refusal(library.gear["pistol"])) == (3, None)
    assert "5 points" in loadout.refusal(library.gear["maul"])


@pytest.mark.parametrize(
    ("group", "key"), [("figures", "medic"), ("vehicles", "heavy_tank"), ("gear", "flame")]
)
def test_a_copy_differs_only_in_its_key_and_name(shop, group, key):
    cards.copy_card(shop, group, key).set("name", "Mine")
    library = shop.review.library
    known = library.gear if group == "gear" else library.cards
    old, new = known[key], known[f"{key}_2"]
    assert [name for name in old.__slots__ if getattr(old, name) != getattr(new, name)] == ["key", "name"]


def test_every_number_can_be_a_house_rule_and_be_put_back(shop):
    usual = house_rules(setup(shop).tables)
    for name in ("smoke.drift_straight.2", "vehicles.places.running_gear", "grid.weapons.rifle.ranges.3"):
        cards.set_house_rule(shop, name, usual[name] + 1)
        assert house_rules(setup(shop).tables) == usual | {name: usual[name] + 1}
        cards.set_house_rule(shop, name, usual[name])
    assert Sheet(shop, ("house_rules",)).value is None
