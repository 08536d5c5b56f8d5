"""G10: trip, rush, grapple, disarm and ripostes."""

from dataclasses import replace

import pytest

from game.rules.core.events import Attacked, Lapsed, Opposed
from tests.tabletop import AXE, KNIFE, PISTOL, RIFLE, GridTable, blue, fighter, keep, labels, red, strips

WIN, LOSE, TIE = keep(6, 5), keep(4, 5), keep(5, 5)


def duel(attacker=None, target=None, at=(5, 4), **options):
    units = blue("a", attacker or fighter(), at), red("x", target or fighter(AXE), (at[0] + 1, 4))
    return GridTable(
        *units, red("z", fighter(), (31, 0)), blue("b", fighter(), (0, 0)), first=("a", "x"), **options
    )


def holding(attacker=None, target=None):
    """`a` holds `x`, and it is the next turn."""
    return duel(attacker, target).do("grapple", "x").answer(dice=WIN).until("a")


@pytest.mark.parametrize("verb", ["trip", "rush", "grapple"])
def test_g10_the_attempt_is_lost_if_the_opportunity_attack_hits(verb):
    table = duel().do(verb, "x").do("attack", "a", dice=(*keep(5), 1, 1))
    assert (table.event(Lapsed).why.rule, table.events(Opposed)) == ("G10", [])
    assert duel().do(verb, "x").do("attack", "a", dice=(*keep(4), *WIN)).event(Opposed).roll.success


def test_g10_a_tripped_target_falls_and_drops_what_it_holds():
    table = duel().do("trip", "x").answer(dice=WIN)
    assert (table["x"].has("prone"), table["x"].hands, table.field.dropped[0].at) == (True, (), (6, 4))


def test_g10_the_target_may_use_dexterity_and_either_skill():
    odds = duel(fighter(melee=7), fighter(dexterity=9, brawl=6)).odds("trip", "x")
    assert (odds.bonus, odds.against) == (12, 15)


@pytest.mark.parametrize(("faces", "x"), [((6, 5), 7), ((9, 5), 7), ((7, 2), 8)])
def test_g10_a_rush_pushes_one_square_and_one_for_each_five_of_margin(faces, x):
    assert duel().do("rush", "x").answer(dice=keep(*faces))["x"].at == (x, 4)


def test_g10_a_rush_stops_at_a_wall_and_a14_a_fall_does_a_die_a_level():
    assert duel(on=strips({(8, 4): "#"})).do("rush", "x").answer(dice=keep(9, 2))["x"].at == (7, 4)
    table = duel(at=(6, 4), on=strips(levels="2000")).do("rush", "x").answer(dice=(*keep(9, 2), 1, 3))
    assert (table["x"].at, table["x"].wounds) == ((8, 4), 16)


@pytest.mark.parametrize("verb", ["trip", "rush"])
def test_g10_a_failure_or_a_tie_invites_a_riposte(verb):
    table = duel(fighter(KNIFE)).do(verb, "x").answer(dice=TIE)
    assert (table.decision.kind, table.actor) == ("riposte", "x")
    assert [table.why_not(answer, "a") for answer in ("trip", "rush", "disarm", "attack", "grapple")] == [
        None
    ] * 4 + [""]
    assert table.do("attack", "a", dice=(*keep(5), 1, 2)).event(Attacked).mode == "riposte"


def test_g10_a_riposte_provokes_nothing_and_invites_no_other():
    table = duel().do("trip", "x").answer(dice=LOSE).do("trip", "a", dice=LOSE)
    assert (table.decision.kind, table.actor) == ("action", "x")


def test_g10_a_failed_grapple_invites_none():
    assert duel().do("grapple", "x").answer(dice=LOSE).decision.kind == "action"


def test_g10_the_held_can_only_try_to_break_the_hold():
    table = duel().do("grapple", "x").answer(dice=WIN)
    assert (table.why_not("move", (8, 4)), table.why_not("attack", "a")) == ("G10", "G10")
    assert table.do("break_hold", dice=TIE)["x"].has("grappled")
    table.until("x").do("break_hold", dice=WIN)
    assert (table["a"].has("grappling"), table.why_not("move", (8, 4))) == (False, None)


def test_g10_follow_ups_wait_for_a_later_turn_and_need_the_test():
    assert duel().do("complex").do("grapple", "x").answer(dice=keep(9, 2)).why_not("crush") == "G10"
    table = holding().do("crush", dice=LOSE)
    assert (table["x"].wounds, table["x"].has("grappled")) == (20, True)


def test_g10_crush_does_a_die_and_three():
    assert holding(None, fighter(absorption=2)).do("crush", dice=(*WIN, 3))["x"].wounds == 16


def test_g10_draw_a_light_weapon_and_stab_with_it():
    table = holding(replace(fighter(KNIFE, PISTOL), stowed=True))
    assert (table.why_not("stab"), table.why_not("draw_light", item="pistol")) == ("G10", "G10")
    table.do("draw_light", item="knife", dice=WIN).until("a").do("stab", dice=(*WIN, *keep(1), 4))
    assert (table.event(Attacked).roll.against, table["x"].wounds) == (11, 16)


def test_g10_a_captive_as_a_shield_is_plus_eight_and_moves_three():
    table = holding().set("z", at=(12, 0), hands=(RIFLE,), found=(RIFLE,))
    assert table.why_not("human_shield", (1, 4)) == "G10"
    table.do("human_shield", (2, 4), dice=WIN)
    assert (table["a"].at, table["x"].at, table["x"].has("grappled")) == ((2, 4), (3, 4), True)
    assert labels(table.until("z").odds("shoot", "a"))["a captive as its shield"] == 8
    assert not table.until("a")["a"].has("shielded")


def test_g10_the_holder_lets_go_for_free_and_a_hold_ends_when_either_falls():
    table = holding()
    assert table.why_not("move", (1, 4)) == "G10"
    assert not table.do("release")["x"].has("grappled")
    assert not holding().set("x", wounds=1).do("crush", dice=(*WIN, 1))["a"].has("grappling")


@pytest.mark.parametrize(("skill", "die"), [(0, "low"), (1, "middle")])
def test_g10_disarm_is_dexterity_and_brawl_and_takes_the_weapon(skill, die):
    table = duel(fighter(dexterity=8, disarm=skill))
    odds = table.odds("disarm", "x")
    assert (odds.keep, odds.other_keep, odds.bonus, odds.against) == (die, "middle", 13, 10)
    table.do("disarm", "x", dice=WIN)
    assert (table["a"].hands, table["x"].gear) == ((AXE,), [])


def test_g10_a_weapon_taken_with_full_hands_is_stowed():
    table = duel(fighter(RIFLE)).do("disarm", "x", dice=WIN)
    assert (table["a"].hands, table["a"].gear) == ((RIFLE,), [RIFLE, AXE])
