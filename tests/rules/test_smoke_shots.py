"""S6 to S12: seeing and shooting through smoke."""

from dataclasses import replace

import pytest

from game import Order
from game.rules.arena.events import Pinned
from game.rules.core.events import Attacked, FiredBlind, Lapsed, Wasted
from tests import tabletop as kit
from tests.tabletop import HERO, RIFLEMAN, Table, blue, figure, red, strips

SHOOT = Order("a", "shoot", target="x")
SPOTTER = blue("b", HERO, (14, 0))
GUNNER = figure(kit.AUTOMATIC)


def smoky(size, at=(6, 4), *more, card=RIFLEMAN, target=(14, 4), **options):
    """a looks east along row 4 at x."""
    return Table(blue("a", card, (1, 4)), red("x", HERO, target), *more, clouds=[(size, at)], **options)


def case(table, order=SHOOT):
    """The rule that halves or forbids the shot."""
    expected = table.forecast(order)
    if not expected.odds:
        return f"no chance {expected.warning.rule}"
    notes = [m.rule for m in expected.odds[0].modifiers if m.label.startswith("No Target")]
    return f"No Target {notes[0]}" if notes else "no penalty"


@pytest.mark.parametrize("at", [(1, 4), (6, 4), (14, 4)])
def test_s6_smoke_blocks_sight_out_of_through_and_into_it(at):
    table = smoky("grenade", at)
    assert table.spotted(0) == table.spotted(1) == set()


def test_s6_adjacent_units_see_and_shoot_each_other_with_no_penalty():
    table = smoky("large", (1, 4), target=(2, 5))
    assert (table.spotted(), case(table)) == ({"x"}, "no penalty")


def test_s6_smoke_gives_no_cover_and_does_not_slow():
    table = smoky("medium", (6, 4), SPOTTER)
    assert table.forecast(SHOOT).odds[0].against == 10
    assert table.round(Order("a", "move", target=(13, 4)))["a"].at == (13, 4)


def test_s6_blinded_comes_before_enclosed_and_enclosed_before_a_large_cloud():
    assert case(smoky("small", (3, 4), SPOTTER, on=strips(A="tight"))) == "no chance S11"
    assert case(smoky("large", (6, 4), SPOTTER, on=strips(A="tight"))) == "No Target S9"


@pytest.mark.parametrize(("dice", "wounds"), [((6, 5, 10), 4), ((6, 5, 11), 5), ((5, 5), 5)])
def test_s7_an_attack_that_would_hit_must_also_roll_ten_or_less(dice, wounds):
    assert smoky("small", (6, 4), SPOTTER).round(SHOOT, dice=dice)["x"].wounds == wounds


def test_s7_a_d20_number_is_halved_once_rounding_down():
    units = blue("a", figure(kit.LAUNCHER), (1, 4)), blue("b", HERO, (10, 0)), red("x", kit.TANK, (10, 4), 3)
    table = Table(*units, clouds=[("grenade", (4, 4)), ("grenade", (6, 4))])
    assert table.round(SHOOT, dice=(8,)).event(Attacked).roll.against == 7


def test_s7_two_clouds_halve_an_attack_only_once():
    units = blue("a", RIFLEMAN, (1, 4)), SPOTTER, red("x", HERO, (14, 4))
    clear, hazy = Table(*units), Table(*units, clouds=[("small", (5, 4)), ("small", (9, 4))])
    assert hazy.forecast(SHOOT).odds[0].chance * 2 == clear.forecast(SHOOT).odds[0].chance


def test_s8_a_shot_through_smoke_needs_a_known_target():
    table = smoky("small")
    assert table.refusal(SHOOT) and table.refusal(Order("a", "shoot", target=(14, 4)))
    assert case(smoky("small", (6, 4), SPOTTER)) == "No Target S7"


def lost_behind_a_fire():
    """x was last seen on turn 1, at (14, 4), and stands behind smoke from then on."""
    units = blue("a", RIFLEMAN, (1, 4)), SPOTTER, red("x", HERO, (14, 4))
    return Table(*units, fires=[(6, 4)]).set("b", status="out of action").round()


def test_s8_a_last_seen_mark_is_good_for_this_turn_and_the_next():
    table = lost_behind_a_fire()
    assert (table.field.turn, table.spotted(), table.marks()) == (2, set(), {"x": (14, 4)})
    assert table.round(SHOOT, dice=(9, 9, 1))["x"].wounds == 4
    assert table.refusal(SHOOT) == "A7"


def test_s8_a_shot_at_a_mark_is_wasted_if_nobody_is_there_and_the_shooter_is_not_told():
    table = lost_behind_a_fire().set("x", at=(15, 4)).round(SHOOT)
    assert table.event(FiredBlind).at == table.event(Wasted).at == (14, 4)
    assert table.events(Wasted, seen_by=0) == []


@pytest.mark.parametrize("verb", ["shoot", "suppress"])
def test_s8_a_mark_that_a_friend_stands_on_is_not_fired_at(verb):
    table = lost_behind_a_fire().set("x", at=(15, 4)).set("b", at=(14, 4))
    assert table.round(replace(SHOOT, verb=verb)).event(Lapsed).unit == "a"


def test_s8_a_figure_on_a_mark_does_not_shoot_itself():
    units = blue("a", RIFLEMAN, (1, 4)), blue("b", HERO, (7, 4)), red("x", HERO, (6, 4))
    table = Table(*units, fires=[(6, 4)]).set("b", status="out of action").round()
    table.set("x", at=(6, 8)).set("a", at=(6, 4))
    assert table.round(SHOOT).event(Lapsed).unit == "a"


def own_grenade():
    """x drops smoke at its feet on turn 1, and it lasts into turn 2."""
    units = blue("a", RIFLEMAN, (1, 4)), red("x", figure(kit.RIFLE, grenades=[kit.SMOKE]), (14, 4))
    return Table(*units, lasting_smoke=True).round(Order("x", "grenade", "smoke", (13, 4)), dice=(9, 9))


def test_s8_a_unit_directly_behind_its_own_grenade_is_always_known():
    table = own_grenade().round()
    assert (table.field.turn, table.spotted(), table.refusal(SHOOT)) == (3, set(), None)


def test_s9_through_enclosed_smoke_anyone_may_shoot_at_a_square():
    table, shot = smoky("small", on=strips(A="tight")), Order("a", "shoot", target=(14, 4))
    roll = table.round(shot, dice=(9, 9, 10)).event(Attacked).roll
    assert (roll.no_target_die, table["x"].wounds) == (10, 4)
    assert table.events(Attacked, seen_by=0) == []


def test_s10_a_large_cloud_gives_no_chance_at_age_one_or_two():
    table = smoky("large", (6, 4), SPOTTER)
    assert [case(table), case(table.round())] == ["no chance S10"] * 2
    assert case(table.round()) == "No Target S7"


@pytest.mark.parametrize(
    ("at", "expected"), [(1, "no chance S11"), (2, "no chance S11"), (3, "No Target S7")]
)
def test_s11_a_shooter_in_a_cloud_or_right_behind_one_is_blinded(at, expected):
    assert case(smoky("grenade", (at, 4), SPOTTER)) == expected


def test_s11_its_own_screen_is_only_no_target_both_ways():
    table = own_grenade()
    assert case(table) == "No Target S11"
    assert case(table.answer(), Order("x", "shoot", target="a")) == "No Target S11"


PIN = Order("a", "pin", zone="B")


def test_s12_only_automatic_weapons_pin_and_it_takes_the_whole_turn():
    assert smoky("grenade").refusal(PIN) == "S12"
    assert smoky("grenade", card=GUNNER).refusal(replace(PIN, shift=(2, 4))) == "S12"
    table = Table(blue("a", kit.TANK, (3, 4)), red("x", HERO, (14, 4)))
    assert (table.refusal(PIN), table.refusal(Order("a", "wait"), after=[PIN])) == (None, "")


def test_s12_a_vehicle_with_no_turret_pins_only_straight_ahead():
    truck = replace(kit.TRUCK, machine_guns=(kit.COAX,))
    tables = [Table(blue("a", truck, (3, 4), facing), red("x", HERO, (14, 4))) for facing in (3, 7)]
    assert [table.refusal(PIN) for table in tables] == [None, "V2"]


def test_s12_up_to_three_figures_friends_too_are_attacked_at_minus_two():
    crowd = blue("b", HERO, (9, 4)), *(red(id, HERO, (x, 4)) for x, id in enumerate("xyz", 10))
    table = Table(blue("a", GUNNER, (1, 4)), *crowd).round(PIN, dice=(7, 6, 6, 6, 7, 6))
    assert [table[id].wounds for id in "bxyz"] == [4, 5, 4, 5]


def test_s12_a_figure_entering_is_attacked_once_and_the_fire_ends_with_the_round():
    table = Table(blue("a", GUNNER, (1, 4)), red("x", HERO, (9, 4)), red("y", HERO, (17, 4)))
    moves = Order("x", "move", target=(10, 4)), Order("y", "move", target=(14, 4))
    table.round(PIN, *moves, dice=(1, 1, 9, 1, 1, 1))
    assert ([event.target for event in table.events(Attacked)], table.field.pinning) == (["x", "y"], ())


def test_s12_it_goes_through_smoke_with_no_penalty_even_when_blinded():
    table = smoky("small", (2, 4), card=GUNNER).round(PIN, dice=(7, 6))
    assert (table["x"].wounds, table.event(Attacked).roll.no_target_die) == (4, None)


@pytest.mark.parametrize(("die", "zone"), [(1, "B"), (2, "C")])
def test_s12_a_medium_cloud_sends_it_to_a_random_zone_behind_the_cloud(die, zone):
    table = smoky("medium", card=figure(kit.HEAVY_GUN), target=(30, 4)).round(PIN, dice=(die,))
    assert table.event(Pinned).zone == zone
