"""A4 and A9 to A15: the round, and the orders that move and hold figures."""

import pytest

from game import Order
from game.rules.arena.events import Initiative, Stance, StepBegan, Swapped, Tended
from game.rules.core.events import Attacked, Lapsed, Moved, Opposed, Ordered, Retargeted, Unleashed
from tests import tabletop as kit
from tests.tabletop import HERO, MINION, RIFLEMAN, Table, blue, board, column, figure, red, strips

SHOOT, ATTACK, CORNER = (Order("a", verb, target="x") for verb in ("shoot", "attack", "corner"))
RESERVE = red("z", HERO, (31, 8))
FLEE = Order("x", "move", target=(9, 4))


def pair(card=HERO, enemy=HERO, *more, at=(6, 4), **options):
    return Table(blue("a", card, (5, 4)), red("x", enemy, at), *more, **options)


def zones(table, ids):
    return "".join(table.field.zone_of(table[id]) for id in ids)


@pytest.mark.parametrize(
    ("order", "dice", "kind", "step"),
    [
        (Order("a", "defend"), (), Stance, 1),
        (Order("a", "protect", target="b"), (), Tended, 1),
        (SHOOT, (1, 1), Attacked, 2),
        (Order("a", "suppress", target="x"), (1, 1), Opposed, 2),
        (Order("a", "focus", "aim", "x"), (1, 1), Stance, 3),
        (CORNER, (1, 1), Opposed, 3),
        (Order("a", "move", target=(9, 4)), (), Moved, 4),
        (Order("a", "wait", shift=(2, 4)), (), Moved, 4),
        (ATTACK, (1, 1), Attacked, 5),
        (Order("a", "swap", hands=("axe",)), (), Swapped, 5),
        (Order("a", "aid", target="c"), (), Tended, 5),
        *((Order("a", verb, target="x", zone="B"), (1, 1), Opposed, 7) for verb in ("push", "lure", "throw")),
        (Order("a", "focus", "aim", "x"), (1, 1), Attacked, 8),
    ],
)
def test_a4_each_order_resolves_in_its_step(order, dice, kind, step):
    card = figure(kit.RIFLE, kit.AXE, abilities=(kit.AIM,))
    table = pair(card, HERO, blue("b", HERO, (5, 5)), blue("c", HERO, (5, 3))).set("c", status="bleeding")
    events = table.round(order, dice=dice).events((StepBegan, kind))
    assert [events[i - 1].step for i, event in enumerate(events) if isinstance(event, kind)] == [step]


def test_a4_orders_are_secret_and_one_to_a_figure():
    table = pair()
    assert table.refusal(ATTACK, after=[Order("a", "defend")]) == ""
    table.answer(ATTACK)
    assert (table.events(Ordered, seen_by=1), table.view(1).plan, table.view(0).plan) == ([], (), (ATTACK,))


def test_a4_the_highest_d10_goes_first_and_ties_roll_again():
    table = pair().round(ATTACK, Order("x", "attack", target="a"), dice=(5, 5, 2, 3, 1, 1, 1, 1))
    assert table.event(Initiative).rolls == (("x", (5, 3)), ("a", (5, 2)))
    assert [event.unit for event in table.events(Attacked)] == ["x", "a"]


def test_a4_a_free_move_is_three_squares_within_the_zone():
    table = pair(RIFLEMAN, at=(12, 4))
    assert [table.refusal(Order("a", "defend", shift=to)) for to in ((1, 4), (8, 4))] == ["A5", "A5"]
    assert table.round(Order("a", "shoot", target="x", shift=(2, 4)), dice=(1, 1))["a"].at == (2, 4)


def test_a4_an_order_on_a_figure_in_the_zone_closes_right_up_to_it():
    table = Table(blue("a", HERO, (0, 4)), red("x", HERO, (7, 4)))
    assert table.round(ATTACK, dice=(1, 1))["a"].at == (6, 4)


def test_a4_a_figure_holding_a_shot_stays_put():
    assert pair(RIFLEMAN).refusal(Order("a", "hold", shift=(4, 4))) == "A7"


def test_a4_the_default_order_is_wait():
    table = pair()
    before = table.field.units
    assert table.answer().view(0).plan == (Order("a", "wait"),)
    assert table.answer().field.units == before


def test_a4_range_is_tested_when_the_order_resolves():
    table = pair(at=(9, 4)).round(ATTACK, Order("x", "move", target=(7, 4)), dice=(6, 5))
    assert table["x"].wounds == 4


def test_a4_an_order_whose_target_is_gone_takes_the_nearest_legal_one():
    table = pair(HERO, HERO, red("far", HERO, (0, 0)), red("near", HERO, (5, 6))).round(
        ATTACK, FLEE, dice=(1, 1)
    )
    assert table.event(Retargeted).target == table.event(Attacked).target == "near"


def test_a4_an_order_with_no_legal_target_lapses():
    assert pair().round(ATTACK, FLEE).event(Lapsed).unit == "a"


def test_a4_a_shot_at_a_square_never_retargets():
    others = blue("b", HERO, (14, 0)), red("y", HERO, (9, 0))
    table = pair(figure(kit.HEAVY_GUN), HERO, *others, at=(14, 4), clouds=[("grenade", (10, 4))])
    table.round(Order("a", "shoot", target=(14, 4)), Order("x", "move", target=(14, 7)))
    assert table.events((Attacked, Retargeted)) == []


def test_a4_a_figure_whose_square_is_taken_stops_at_the_nearest_free_one():
    table = pair().round(Order("a", "move", target=(9, 4)), FLEE, dice=(1, 9))
    assert table["x"].at == (9, 4)
    assert table["a"].at in {(8, 4), (10, 4), (9, 3), (9, 5)}


def test_a4_a_figure_that_is_down_loses_its_order():
    assert pair(RIFLEMAN, MINION, RESERVE).round(SHOOT, FLEE, dice=(9, 9, 9))["x"].at == (6, 4)


def test_a9_a_cornered_figure_cannot_move_this_round():
    table = pair().round(CORNER, FLEE, dice=(7, 6))
    assert table.decision.kind == "escape"
    assert (table.answer()["x"].at, table.event(Lapsed).why.rule) == ((6, 4), "A9")


def test_a9_only_an_enemy_in_the_same_zone_can_be_cornered():
    assert pair(at=(8, 4)).round(CORNER).event(Lapsed).why.rule == "A9"


@pytest.mark.parametrize(("dice", "trapped"), [((6, 5), False), ((5, 5), True)])
def test_a9_an_escape_replaces_the_order_and_frees_the_figure_if_it_does_damage(dice, trapped):
    table = pair().round(CORNER, FLEE, dice=(7, 6)).answer(Order("x", "escape", target="a"), dice=dice)
    assert (table["x"].at, table["x"].has("trapped")) == ((6, 4), trapped)
    assert (Stance("x", "escapes") in table.events(Stance)) != trapped


def test_a9_an_escape_that_a_shield_stops_frees_nobody():
    table = pair(figure(kit.BUCKLER)).round(CORNER, dice=(7, 6))
    table.answer(Order("x", "escape", target="a"), dice=(9, 9)).answer(Order("a", "shield", "buckler"))
    assert table["x"].has("trapped")


def test_a9_a_figure_that_has_acted_cannot_escape():
    assert pair().round(CORNER, Order("x", "defend"), dice=(7, 6)).decision.kind == "orders"


def test_a10_a_trapped_figure_cannot_move_for_one_round():
    table = pair().round(CORNER, dice=(7, 6)).answer().answer()
    assert table.refusal(FLEE) == "A10"
    assert table.answer().answer().refusal(FLEE) is None


def test_a10_a_wounded_suppressor_traps_nobody():
    table = pair(RIFLEMAN)
    table.round(Order("a", "suppress", target="x"), Order("x", "attack", target="a"), dice=(12, 1, 9, 9))
    assert table.events(Opposed)[0].roll.success
    assert not table["x"].has("trapped")


def test_a11_an_aimed_shot_adds_its_bonus():
    table = pair(figure(kit.RIFLE, abilities=(kit.AIM,)), at=(9, 4))
    assert table.round(Order("a", "focus", "aim", "x"), dice=(3, 4))["x"].wounds == 4


@pytest.mark.parametrize("verb", ["shoot", "attack"])
def test_a11_a_wound_before_or_after_the_announcement_cancels_a_focus(verb):
    table = pair(figure(kit.RIFLE, abilities=(kit.AIM,)), RIFLEMAN)
    table.round(Order("a", "focus", "aim", "x"), Order("x", verb, target="a"), dice=(9, 9))
    assert (table.events(Unleashed), table["a"].wounds) == ([], 4)


def test_a11_a_shot_held_to_step_eight_breaks_a_focus():
    table = pair(RIFLEMAN, figure(kit.RIFLE, abilities=(kit.AIM,)))
    table.round(Order("a", "hold"), Order("x", "focus", "aim", "a"))
    while table.decision.step < 8:
        table.answer()
    assert table.answer(SHOOT, dice=(9, 9)).events(Stance) == [Stance("x", "loses focus")]


def test_a11_a_medic_brings_a_friend_back_and_uses_the_ability_up():
    table = pair(figure(abilities=(kit.HEAL,)), HERO, blue("b", HERO, (1, 1))).set(
        "b", wounds=0, status="bleeding"
    )
    heal = Order("a", "focus", "heal", "b")
    assert (table.round(heal)["b"].wounds, table.decision.actors) == (2, ("a", "b"))
    assert table.refusal(heal) == "A11"


def test_a11_a_blast_attacks_everyone_under_it():
    table = pair(figure(abilities=(kit.BLAST,)), HERO, red("y", HERO, (11, 5)), at=(10, 4))
    table.round(Order("a", "focus", "blast", (10, 4)), dice=(9, 9, 9, 9))
    assert [table[id].wounds for id in "axy"] == [5, 4, 4]


def test_a12_a_move_is_up_to_twelve_squares_into_an_adjacent_zone():
    table = Table(blue("a", HERO, (2, 4)), blue("b", HERO, (7, 0)), RESERVE)
    assert [table.refusal(Order("a", "move", target=(x, 4))) for x in (14, 15)] == [None, "A12"]
    assert table.refusal(Order("b", "move", target=(16, 0))) == "A12"


def test_a12_a_move_always_reaches_the_nearest_square_of_an_adjacent_zone():
    ground = board("." * 30, [("A", "neutral", 0, 0, 19, 0), ("B", "neutral", 20, 0, 29, 0)])
    table = Table(blue("a", HERO, (0, 0)), red("x", HERO, (29, 0)), on=ground)
    assert table.refusal(Order("a", "move", target=(21, 0))) == "A12"
    assert table.round(Order("a", "move", target=(20, 0)))["a"].at == (20, 0)


@pytest.mark.parametrize(("die", "end"), [(5, (9, 4)), (4, (7, 4))])
def test_a12_a_climb_needs_a_brawn_roll_of_seven(die, end):
    table = pair(figure(brawn=2), at=(0, 0), on=strips(levels="0100"))
    assert table.round(Order("a", "move", target=(9, 4)), dice=(die,))["a"].at == end


def test_a12_a_slope_needs_no_roll():
    table = pair(at=(0, 0), on=strips(column(7, "/"), levels="0100"))
    assert table.round(Order("a", "move", target=(9, 4)))["a"].at == (9, 4)


def test_a12_a_swap_changes_what_both_hands_hold():
    table = pair(figure(kit.RIFLE, kit.PISTOL, kit.AXE))
    assert table.refusal(Order("a", "swap", hands=("rifle", "axe"))) == "A12"
    assert table.round(Order("a", "swap", hands=("pistol", "axe")))["a"].hands == (kit.PISTOL, kit.AXE)


@pytest.mark.parametrize(
    ("verb", "card", "enemy"),
    [("push", figure(brawn=3), figure(brawn=1)), ("lure", figure(cunning=3), figure(zeal=1))],
)
@pytest.mark.parametrize(("die", "where"), [(5, "BB"), (4, "AA")])
def test_a13_a_push_or_lure_takes_both_to_the_next_zone_and_a_failure_does_nothing(
    verb, card, enemy, die, where
):
    assert (
        zones(pair(card, enemy).round(Order("a", verb, target="x", zone="B"), dice=(die, 6)), "ax") == where
    )


@pytest.mark.parametrize("verb", ["push", "lure"])
def test_a13_each_enemy_after_the_first_gives_all_of_them_one(verb):
    table = pair(HERO, HERO, red("y", HERO, (6, 5)))
    table.round(Order("a", verb, target="x", others=("y",), zone="B"), dice=(7, 5, 6))
    assert zones(table, "axy") == "BBA"


def test_a13_the_zone_must_be_adjacent():
    assert pair().refusal(Order("a", "push", target="x", zone="C")) == "A13"


def test_a13_a14_nobody_is_pushed_or_thrown_through_a_hull():
    gap = strips({(8, y): "#" for y in (0, 1, 2, 6, 7, 8)})
    table = pair(HERO, HERO, blue("t", kit.TANK, (10, 4), 3), on=gap)
    assert table.refusal(Order("a", "push", target="x", zone="B")) == "A13"
    assert table.round(Order("a", "throw", target="x", zone="B")).event(Lapsed).why.rule == "A14"


THROW = Order("a", "throw", target="x", zone="B")


@pytest.mark.parametrize("enemy", [figure(brawn=1, alertness=3), figure(brawn=3, alertness=1)])
@pytest.mark.parametrize(("die", "where"), [(7, "AB"), (6, "AA")])
def test_a14_a_throw_is_brawn_against_the_better_of_alertness_and_brawn(enemy, die, where):
    assert zones(pair(figure(brawn=2), enemy).round(THROW, dice=(die, 5)), "ax") == where


def test_a14_only_the_mighty_throw_the_mighty():
    mighty = figure(mighty=True)
    assert (pair(HERO, mighty).refusal(THROW), pair(mighty, mighty).refusal(THROW)) == ("A14", None)


def test_a14_a_fall_does_one_damage_a_level():
    assert pair(on=strips(levels="2000")).round(THROW, dice=(12, 1))["x"].wounds == 3


def test_a15_the_surprised_side_gives_no_orders_in_the_first_round_only():
    table = pair(sides=({}, {"surprised": True})).answer()
    assert (table.field.turn, table.decision.side) == (2, 0)
    assert table.answer().decision.side == 1
