"""S and V under Arena and Grid alike, and the faults that games with smoke are prone to."""

from dataclasses import replace

import pytest

import game
from game import Order
from game.rules.core.dice import Dice
from game.rules.core.events import Attacked, Checked
from game.rules.core.scenario import Wind
from game.rules.core.vision import sees_unit
from game.rules.ordnance.events import ShellLanded, Threw
from game.rules.ordnance.shots import Aim, aim
from game.rules.smoke.clouds import template
from game.rules.smoke.events import Smoke
from game.rules.vehicles.events import ArmourHit, Assaulted
from tests.rules.skirmish import FIRST_GRID_SEED, battle
from tests.tabletop import (
    COAX,
    MINE,
    POT,
    RIFLE,
    SMOKE,
    TANK,
    TRUCK,
    battery,
    blue,
    fighter,
    red,
    scenario,
    strips,
)

pytestmark = pytest.mark.parametrize("rules", ["arena", "grid"])
HUNTER = fighter(RIFLE, grenades=(MINE, SMOKE, POT))
SCREENED = replace(TANK, dischargers=20)
EAST = Wind(3, 1)


class Play:
    """Drives a battle of either ruleset. Only the dice that an order names are forced."""

    def __init__(self, rules, *units, **options):
        self.state, records = game.start(scenario(*units, rules=rules, **options))
        self.records = list(records)

    def __getitem__(self, id):
        return self.state.field.units[id]

    def _apply(self, orders=(), dice=()):
        self.state, records = game.apply(self.state.forcing(*dice), orders)
        self.records += records

    def view(self, actor):
        while actor not in self.state.decision.actors:
            self._apply()
        return self.state.view(self.state.decision.side)

    def why_not(self, order):
        view = self.view(order.unit)
        reason = game.check(view, order) or game.forecast(view, order).warning
        return reason and reason.rule

    def odds(self, order):
        return game.forecast(self.view(order.unit), order).odds[0]

    def give(self, order, dice=()):
        self.view(order.unit)
        self.records = []
        self._apply([order], dice)
        while self.state.dice.forced:  # under Arena it resolves once the other side has answered
            self._apply((), self.state.dice.forced)
        return self

    def to_turn(self, turn):
        while self.state.field.turn < turn:
            self._apply()
        return self

    def set(self, id, **changes):
        self.state = replace(self.state, field=self.state.field.with_unit(replace(self[id], **changes)))
        return self

    def events(self, kind):
        return [record.event for record in self.records if isinstance(record.event, kind)]

    @property
    def clouds(self):
        return [(cloud.at, cloud.age) for cloud in self.state.field.clouds]


def hit(rules):
    return {"arena": (9, 8), "grid": (8, 9, 10)}[rules]


def miss(rules):
    return {"arena": (1, 2), "grid": (1, 1, 2)}[rules]


def hunt(rules, at=(9, 4), card=SCREENED, **options):
    """A tank at (12, 4) faces east, so that its rear is at x = 10."""
    return Play(rules, blue("h", HUNTER, at), red("t", card, (12, 4), 3), **options)


def test_s4_a_cloud_neither_drifts_nor_shrinks_on_the_turn_it_lands_and_goes_on_time(rules):
    sides = ({"batteries": (battery(smoke=1, explosive=0),)}, {})
    play = Play(rules, blue("a", HUNTER, (1, 4)), red("x", HUNTER, (30, 0)), sides=sides, wind=EAST)
    play.give(Order("guns", "smoke", target=(10, 4), shells=1))
    play.state = replace(play.state, dice=Dice(next(s for s in range(99) if _lands_true(play.state, s))))
    reports = [report.clouds for report in play.to_turn(6).events(Smoke)]
    assert [[(c.at, c.age, len(c.squares)) for c in clouds] for clouds in reports] == [
        *([], [((10, 4), 1, 21)], [((12, 4), 2, 5)], [((14, 4), 3, 1)], [], []),
    ]


def _lands_true(state, seed):
    state, shells = replace(state, dice=Dice(seed)), []
    while not shells:
        state, records = game.apply(state, ())
        shells = [record.event for record in records if isinstance(record.event, ShellLanded)]
    return shells[0].scatter is None


def test_s5_a_shell_that_scatters_puts_its_smoke_where_it_lands(rules):
    sides = ({"batteries": (battery(opening=True),)}, {})
    play = Play(rules, blue("a", HUNTER, (1, 4)), red("x", HUNTER, (30, 0)), sides=sides)
    play.give(Order("guns", "smoke", target=(10, 4), shells=1), dice=(20, 3, 6))
    assert play.state.field.clouds[0].squares == template(strips(), "medium", (16, 4))


def test_b12_a_grenade_that_scatters_puts_its_smoke_where_it_lands(rules):
    play = Play(rules, blue("a", fighter(grenades=(POT,), ranged=1), (1, 4)), red("x", HUNTER, (30, 0)))
    play.give(Order("a", "grenade", "pot", (10, 4)), dice=(*miss(rules), 3, 6))
    assert (play.events(Threw)[0].at, play.clouds[0][0]) == ((13, 4), (13, 4))


def test_s4_smoke_at_the_edge_is_clipped_does_not_wrap_and_goes_once_wholly_off(rules):
    play = Play(
        rules, blue("a", HUNTER, (0, 5)), red("x", HUNTER, (0, 1)), clouds=[("large", (30, 4))], wind=EAST
    )
    assert {x for x, _ in play.state.field.clouds[0].squares} == {27, 28, 29, 30, 31}
    assert play.why_not(Order("a", "shoot", target="x")) is None
    assert ({x for x, _ in play.to_turn(2).state.field.clouds[0].squares}, play.clouds) == (
        {30, 31},
        [((32, 4), 2)],
    )
    assert play.to_turn(3).clouds == []


def test_s7_overlapping_clouds_halve_once_and_age_apart(rules):
    units = blue("a", HUNTER, (1, 4)), blue("b", HUNTER, (12, 0)), red("x", HUNTER, (12, 4))
    shot = Order("a", "shoot", target="x")
    play = Play(rules, *units, clouds=[("medium", (6, 4)), ("grenade", (6, 4)), ("small", (7, 4))])
    assert play.odds(shot).chance == Play(rules, *units).odds(shot).chance / 2
    assert play.to_turn(3).clouds == [((6, 4), 3)]
    assert play.odds(shot).no_target


def test_b6_a_plain_shot_is_allowed_just_where_sight_is_shown(rules):
    shots = 0
    for seed in range(6):
        for state, _, _ in battle(seed + FIRST_GRID_SEED * (rules == "grid"))[:-1:3]:
            view = state.view(state.decision.side)
            for shooter in (f for f in view.field.figures if f.side == view.side and f.active):
                for enemy in (e for e in view.field.figures if e.side != view.side and e.standing):
                    shot = aim(view, shooter, replace(RIFLE, range=99), enemy.id)
                    plain = isinstance(shot, Aim) and shot.no_target is None
                    assert plain == sees_unit(view.field, shooter, enemy)
                    shots += 1
    assert shots > 100


def test_s9_s10_a_big_cloud_gives_no_chance_in_the_open_and_no_target_in_a_street(rules):
    units = blue("a", HUNTER, (6, 4)), blue("b", HUNTER, (17, 0)), red("x", HUNTER, (15, 4))
    assert Play(rules, *units, clouds=[("large", (11, 4))]).why_not(Order("a", "shoot", target="x")) == "S10"
    street = Play(rules, units[0], units[2], clouds=[("large", (11, 4))], on=strips(B="tight"))
    street.give(Order("a", "shoot", target=(15, 4)), dice=(*hit(rules), 11))
    assert street.events(Attacked)[0].roll.no_target_die == 11


def test_s11_a_shooter_in_smoke_has_no_chance(rules):
    units = blue("a", HUNTER, (6, 4)), blue("b", HUNTER, (17, 0)), red("x", HUNTER, (15, 4))
    assert Play(rules, *units, clouds=[("small", (6, 4))]).why_not(Order("a", "shoot", target="x")) == "S11"


def test_v5_engine_smoke_takes_four_actions_to_repair(rules):
    play = hunt(rules, (1, 0)).set("t", engine_smoke=True)
    for turn in range(1, 5):
        assert play.to_turn(turn)["t"].engine_smoke
        play.give(Order("t", "repair"))
    assert not play.to_turn(5)["t"].engine_smoke


def test_v6_driving_into_smoke_is_a_bog_check_at_plus_two(rules):
    play = hunt(rules, (1, 0), clouds=[("grenade", (15, 4))]).give(
        Order("t", "drive", target=(20, 4)), dice=(13,)
    )
    assert (play.events(Checked)[0].roll.total, play["t"].at) == (15, (18, 4))


def test_v4_a_wreck_burns_and_a_crew_bails_out(rules):
    play = hunt(rules).give(Order("h", "assault", "mine", "t"), dice=(1, 6, 12, 10, 6, 7))
    assert (play["t"].burning, play["t/1"].active, "t/2" in play.state.field.units) == (True, True, False)
    assert play.to_turn(9).state.field.clouds[0].source == "fire"
    assert len(hunt(rules).give(Order("t", "bail_out")).to_turn(2).state.field.active(1)) == 2


def test_v9_the_loader_is_out_for_two_turns_and_the_gun_cannot_be_loaded(rules):
    play = hunt(rules, (1, 0))
    assert play.why_not(Order("t", "reload_dischargers")) == "V9"
    play.set("t", dischargers="fired", loaded=False).give(Order("t", "reload_dischargers")).to_turn(2)
    assert [play.why_not(o) for o in (Order("t", "load"), Order("t", "drive", target=(13, 4)))] == [
        "V9",
        "V9",
    ]
    assert (play["t/loader"].standing, play["t"].dischargers) == (True, "fired")
    play.to_turn(3)
    assert ("t/loader" in play.state.field.units, play["t"].dischargers) == (False, "ready")
    assert play.why_not(Order("t", "load")) is None


def test_v9_the_loader_can_be_shot_and_then_the_dischargers_stay_empty(rules):
    play = hunt(rules, (4, 4)).set("t", dischargers="fired").give(Order("t", "reload_dischargers")).to_turn(2)
    play.give(Order("h", "shoot", target="t/loader"), dice={"arena": (9, 8, 5), "grid": (10, 10, 10)}[rules])
    assert (play.to_turn(3)["t"].dischargers, play["t"].crew_lost, play["t/loader"].standing) == (
        "fired",
        1,
        False,
    )
    assert play.why_not(Order("t", "reload_dischargers")) == "V9"


def test_v10_a_passed_guts_check_is_a_hit_on_the_weakest_armour(rules):
    play = hunt(rules, (15, 4)).give(Order("h", "assault", "mine", "t"), dice=(10, 3, 1))
    struck = play.events(ArmourHit)[0]
    assert (struck.armour, struck.penetrated, play["t"].immobilised, play["h"].charges) == (6, True, True, [])


def test_v10_a_failure_keeps_the_mine_and_smoke_helps_by_three(rules):
    order = Order("h", "assault", "mine", "t")
    assert hunt(rules).give(order, dice=(11,))["h"].charges == [MINE]
    assert (
        hunt(rules, clouds=[("grenade", (9, 4))])
        .give(order, dice=(13, 1, 1))
        .events(Assaulted)[0]
        .roll.success
    )
    assert hunt(rules, (1, 4)).why_not(order) == "V10"


def test_v10_its_smoke_grenade_comes_after_and_does_not_scatter(rules):
    play = hunt(rules).give(Order("h", "assault", "mine", "t", smoke="pot"), dice=(11,))
    assert (play.events(Assaulted)[0].roll.success, play.clouds[0][0], play.events(Threw)) == (
        False,
        (9, 4),
        [],
    )


def test_v11_smoke_rolled_under_a_hull_blinds_it_and_stays_until_it_moves(rules):
    play = hunt(rules, (5, 4), wind=EAST, lasting_smoke=True).give(
        Order("h", "grenade", "smoke", (10, 4)), hit(rules)
    )
    play.to_turn(2)
    assert (play.clouds, play["t"].smothered, play.state.knowledge[1].spotted) == (
        [((12, 4), 2)],
        True,
        frozenset(),
    )
    play.give(Order("t", "drive", target=(16, 4))).to_turn(3)
    assert (play.clouds, play["t"].smothered) == ([((14, 4), 3)], False)


def test_v11_it_ends_with_the_smoke_and_cannot_be_done_from_the_side(rules):
    play = hunt(rules, (5, 4)).give(Order("h", "grenade", "smoke", (10, 4)), hit(rules)).to_turn(2)
    assert (play.clouds, play["t"].smothered) == ([], False)
    play = hunt(rules, (12, 0), lasting_smoke=True).give(Order("h", "grenade", "smoke", (12, 3)), hit(rules))
    assert (play.clouds[0][0], play["t"].smothered) == ((12, 3), False)


def test_v12_a_blinded_vehicle_fires_only_machine_guns_as_no_target(rules):
    play = (
        hunt(rules, (19, 4), lasting_smoke=True)
        .give(Order("h", "grenade", "pot", (14, 4)), hit(rules))
        .to_turn(2)
    )
    assert play.why_not(Order("t", "main_gun", target="h")) == "V12"
    assert play.odds(Order("t", "machine_gun", COAX.key, "h")).no_target


def test_v3_small_arms_harm_only_the_unarmoured(rules):
    assert hunt(rules, (5, 4)).why_not(Order("h", "shoot", target="t")) == "V3"
    assert hunt(rules, (5, 4), TRUCK).give(Order("h", "shoot", target="t"), dice=(12, 1, 1))["t"].immobilised
