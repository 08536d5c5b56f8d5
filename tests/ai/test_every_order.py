"""For each order, a position in which it is the best choice. Both the veteran and the ace must find it."""

from dataclasses import replace
from random import Random

import pytest

import game
from game import Order
from game.ai.players import PLAYERS
from game.rules.cards.grid import Drug, GridWeapon
from game.rules.core.scenario import Objective
from game.rules.core.units import LASTING, Effect
from game.rules.grid.round import ACTIONS
from game.rules.grid.state import Magazine
from tests import tabletop as kit
from tests.tabletop import HERO, RIFLEMAN, GridTable, Table, blue, column, fighter, figure, red, strips

SOLDIER = figure(kit.RIFLE, wounds=2)
STONE = figure(defence=30, wounds=50, grid=kit.profile_of(absorption=50))
FAR_OFF = red("z", STONE, (31, 0))
DOCTOR = fighter(intelligence=10, medicine=10)
EVERY_OPTION = frozenset(("cover", "concealment", "suppression", "fire", "ruin"))


def goals(*objectives, **more):
    return {"objectives": objectives, **more}


def hold(zone, **more):
    return goals(Objective("hold", zones=(zone,), **more))


ESCAPE = goals(Objective("exit", edge="west", unit="x", decisive=True))
AT_HOME, AWAY = (hold("A"), {}), (hold("D"), {})


def last_round(*units):
    """Blue wins if it is alone in A when this round ends."""
    return Table(*units, sides=(hold("A"), goals(Objective("deny"))), turns=1)


def intruder(**profile):
    return red("x", figure(defence=20, **profile), (6, 4))


def wounded(table, **changes):
    return table.set("b", **changes).round()


def cornered():
    table = Table(blue("a", figure(kit.AXE), (4, 4)), red("x", HERO, (5, 4)), sides=AWAY)
    return table.round(Order("a", "move", target=(12, 4)), Order("x", "corner", target="a"), dice=(12, 1))


def behind_a_wall(table):
    walls = {(x, y): "#" for x in range(1, 31) for y in (4,)}
    on = kit.board(
        " ".join(
            "".join(walls.get((x, y), "#" if (x, y) == (0, 4) else ".") for x in range(32)) for y in range(9)
        ),
        [
            (f"{row}{i}", "neutral", 8 * i, top, 8 * i + 7, top + 3)
            for i in range(4)
            for row, top in (("N", 0), ("S", 5))
        ],
    )
    sapper = figure(grenades=[kit.MINE])
    return table(
        blue("a", sapper, (3, 3)), FAR_OFF, on=on, sides=(hold("S0"), {}), turns=4, options=EVERY_OPTION
    )


def behind_mines(table):
    field = kit.mines(1, "personnel", (8, 0), (9, 8), marked=True)
    return table(blue("a", HERO, (7, 4)), FAR_OFF, mines=[field], sides=AWAY)


def a_long_way(table):
    walls = {(20, y): "#" for y in range(1, 9)}
    carrier = replace(kit.CARRIER, speed=9)
    units = blue("a", HERO, (1, 6)), blue("t", carrier, (1, 4), 3), red("z", STONE, (22, 8))
    return table(
        *units, on=strips(walls), sides=(goals(Objective("exit", edge="east", unit="a"), plan="dash"), {})
    )


def arrived(table):
    return table(
        blue("a", HERO, (3, 4), aboard="t"), blue("t", kit.CARRIER, (3, 4), 3), FAR_OFF, sides=AT_HOME
    )


def by_a_tank(table):
    tank = replace(kit.TANK, main_gun=None, machine_guns=())
    return table(blue("a", figure(grenades=[kit.MINE]), (4, 6)), red("x", tank, (4, 4), 3))


def huddle(table, card, x=12):
    return table(
        blue("a", card, (4, 4)), *(red(f"r{y}", figure(wounds=2), (x, y)) for y in (3, 4, 5)), sides=AT_HOME
    )


ARENA = {
    "move": lambda: Table(blue("a", HERO, (4, 4)), FAR_OFF, sides=AWAY),
    "shoot": lambda: Table(blue("a", SOLDIER, (6, 4)), red("x", HERO, (10, 4)), sides=AT_HOME),
    "attack": lambda: Table(blue("a", figure(kit.AXE), (2, 4)), red("x", HERO, (6, 4)), sides=AT_HOME),
    "hold": lambda: Table(blue("a", SOLDIER, (7, 4)), red("x", HERO, (17, 4)), sides=(hold("A"), hold("A"))),
    "defend": lambda: Table(
        blue("a", HERO, (4, 4)),
        red("x", RIFLEMAN, (12, 4)),
        sides=(hold("A", from_turn=1), hold("B", from_turn=1)),
    ),
    "protect": lambda: Table(
        blue("a", HERO, (4, 4)),
        blue("b", kit.RADIO, (5, 4)),
        red("x", RIFLEMAN, (12, 4)),
        sides=(goals(Objective("protect", unit="b")), goals(Objective("destroy", unit="b", decisive=True))),
    ),
    "grenade": lambda: huddle(Table, figure(grenades=[kit.FRAG])),
    "pin": lambda: huddle(Table, figure(kit.AUTOMATIC)),
    "swap": lambda: Table(
        blue("a", figure(kit.HEAVY_GUN, kit.MAUL), (2, 4)),
        red("x", figure(defence=12), (6, 4)),
        sides=(hold("A", from_turn=1), hold("A")),
    ),
    "suppress": lambda: Table(
        blue("a", SOLDIER, (9, 4)), red("x", figure(defence=20), (18, 4)), sides=({}, ESCAPE), turns=3
    ),
    "corner": lambda: Table(
        blue("a", figure(cunning=4), (9, 4)),
        red("x", figure(defence=20), (12, 4)),
        sides=({}, ESCAPE),
        turns=3,
    ),
    "escape": cornered,
    "push": lambda: last_round(
        blue("a", figure(brawn=6), (4, 4)), blue("b", HERO, (0, 0)), intruder(mighty=True)
    ),
    "lure": lambda: last_round(blue("a", figure(cunning=6), (4, 4)), blue("b", HERO, (0, 0)), intruder()),
    "throw": lambda: last_round(blue("a", figure(brawn=6), (4, 4)), intruder()),
    "focus": lambda: wounded(
        Table(
            blue("a", figure(kit.PISTOL, abilities=(kit.HEAL,)), (2, 4)),
            blue("b", SOLDIER, (4, 4)),
            red("x", HERO, (17, 4)),
            sides=(hold("A"), hold("A")),
        ),
        wounds=0,
        status="bleeding",
    ),
    "aid": lambda: wounded(
        Table(blue("a", HERO, (2, 4)), blue("b", SOLDIER, (4, 4)), FAR_OFF, sides=AT_HOME),
        wounds=0,
        status="bleeding",
    ),
    "assault": lambda: by_a_tank(Table),
    "breach": lambda: behind_a_wall(Table),
    "clear": lambda: behind_mines(Table),
    "mount": lambda: a_long_way(Table),
    "dismount": lambda: arrived(Table),
}


def duel(own, other, at=(5, 4), **options):
    return GridTable(blue("a", own, (4, 4)), red("x", other, at), **{"sides": AT_HOME, **options})


def at_the_border(own, other, at):
    """It stands one square outside a zone that scores this turn."""
    return GridTable(blue("a", own, (8, 4)), red("x", other, at), sides=(hold("A", from_turn=1), {}), turns=3)


def holding(own, other, *more):
    table = GridTable(blue("a", own, (4, 4)), red("x", other, (5, 4)), *more, sides=AT_HOME)
    table.set("a", effects=(Effect("grappling", LASTING, "x"),))
    return table.set("x", effects=(Effect("grappled", LASTING, "a"),))


def held():
    table = duel(HERO, HERO).set("x", effects=(Effect("grappling", LASTING, "a"),))
    return table.set("a", effects=(Effect("grappled", LASTING, "x"),))


def patient(card=HERO, **changes):
    return GridTable(blue("a", DOCTOR, (4, 4)), blue("b", card, (5, 4)), FAR_OFF, sides=AT_HOME).set(
        "b", **changes
    )


def with_magazine(card, **magazine):
    table = duel(card, HERO, (12, 4))
    return table.note("a", magazines=(Magazine(card.gear[0].key, **magazine),))


def disarmed():
    return duel(fighter(kit.RIFLE), HERO, (12, 4)).do("drop", item="rifle")


def at_a_cliff():
    return GridTable(blue("a", HERO, (7, 4)), FAR_OFF, on=strips(levels="0111"), sides=AWAY, turns=6)


def drugged():
    pack = (Drug("stim", "Stimulant", 5, actions=2),)
    return duel(fighter(pack=pack), STONE, (30, 4))


ARMOURED = {"absorption": 30}
BLADE = replace(kit.KNIFE, grid=GridWeapon(dice=4))
SPARE_BLADE = replace(BLADE, key="dirk")
HARMLESS = fighter(strength=2, melee=0, brawl=0, dexterity=2)
LOADED = replace(kit.RIFLE, grid=GridWeapon(dice=2, ranges=(12, 24, 40), capacity=5, reloads=2))

GRID = {
    "move": lambda: GridTable(
        blue("a", fighter(kit.AXE), (4, 4)), red("x", HERO, (7, 5)), on=strips({(5, 4): "T", (5, 5): "T"})
    ),
    "run": lambda: GridTable(blue("a", HERO, (1, 4)), FAR_OFF, sides=AWAY, turns=3),
    "crawl": lambda: at_the_border(RIFLEMAN, RIFLEMAN, (20, 4)).afflict("a", "prone"),
    "withdraw": lambda: at_the_border(
        HARMLESS, fighter(kit.MAUL, **ARMOURED, dexterity=10, brawl=10, strength=2, melee=0), (9, 4)
    ),
    "climb": at_a_cliff,
    "clamber": lambda: at_a_cliff().set("a", at=(6, 4)).do("move", (7, 4)),
    "shoot": lambda: duel(RIFLEMAN, HERO, (12, 4)),
    "burst": lambda: duel(fighter(kit.AUTOMATIC), fighter(dodge=8), (12, 4)),
    "two_pistols": lambda: duel(
        fighter(
            kit.PISTOL, replace(kit.PISTOL, key="other"), two_weapons=10, talents=("two_weapon_fighting",)
        ),
        fighter(dodge=10),
        (12, 4),
    ),
    "grenade": lambda: huddle(GridTable, figure(grenades=[kit.FRAG])),
    "blast": lambda: huddle(GridTable, figure(abilities=(kit.BLAST,))),
    # In the clear a burst does more, but pinning fire takes no penalty for smoke (S12).
    "pin": lambda: GridTable(
        blue("a", fighter(kit.AUTOMATIC, ranged=10), (0, 4)),
        blue("spotter", FAR_OFF[1].card, (20, 0)),
        *(red(f"r{y}", figure(wounds=2), (20, y)) for y in (3, 4, 5)),
        clouds=[("small", (16, 4))],
        sides=AT_HOME,
    ),
    "ready": lambda: duel(
        RIFLEMAN,
        HERO,
        (20, 4),
        on=strips(column(18, "#") | {(18, 4): "."}),
        sides=(hold("A", from_turn=1), hold("A")),
    ).set("x", at=(20, 8)),
    "attack": lambda: duel(fighter(kit.AXE, melee=10), HERO),
    "charge": lambda: duel(fighter(kit.AXE), HERO, (13, 4), sides=({}, {})),
    "aggressive": lambda: duel(
        fighter(kit.MAUL, **ARMOURED), fighter(dexterity=8, melee=0, brawl=5, strength=10)
    ),
    "defensive": lambda: duel(
        fighter(kit.KNIFE, melee=10, strength=10, dexterity=2, brawl=0),
        fighter(kit.MAUL, dexterity=2, melee=5, brawl=10, strength=10, absorption=6),
        sides=(hold("A", from_turn=1), {}),
    ),
    "two_blades": lambda: duel(
        fighter(BLADE, SPARE_BLADE, melee=2, two_weapons=10, talents=("two_weapon_fighting",)),
        fighter(endurance=10),
    ),
    "assault": lambda: by_a_tank(GridTable),
    "trip": lambda: duel(
        fighter(kit.AXE, strength=10, melee=10, brawl=0, dexterity=10),
        fighter(kit.AUTOMATIC, ranged=10, dexterity=10, melee=0, brawl=5, strength=10, **ARMOURED),
    ),
    "rush": lambda: GridTable(
        blue("a", fighter(strength=10, brawl=10, dexterity=10), (6, 4)),
        red("x", fighter(**ARMOURED, strength=2, brawl=2, melee=0), (7, 4)),
        sides=(hold("A"), {}),
        turns=1,
    ),
    "disarm": lambda: duel(
        fighter(dexterity=10, brawl=5, strength=2, disarm=5),
        fighter(kit.MAUL, melee=10, strength=10, brawl=0, **ARMOURED),
    ),
    "grapple": lambda: duel(
        fighter(strength=10, brawl=10, dexterity=10),
        fighter(**ARMOURED, strength=2, brawl=0, melee=0),
        sides=({}, ESCAPE),
    ),
    "stab": lambda: holding(fighter(BLADE, strength=10, brawl=10), fighter(kit.AXE)),
    "crush": lambda: holding(HERO, HERO),
    "draw_light": lambda: holding(fighter(BLADE), fighter(absorption=6, endurance=10)).set("a", hands=()),
    "human_shield": lambda: holding(HERO, fighter(**ARMOURED), red("y", RIFLEMAN, (12, 4))),
    "release": lambda: holding(
        fighter(kit.MAUL, strength=10, melee=10, brawl=0), fighter(absorption=8, melee=0, brawl=8, strength=2)
    ),
    "break_hold": held,
    "prone": lambda: duel(RIFLEMAN, RIFLEMAN, (26, 4), sides=(hold("A", from_turn=1), {})),
    "stand": lambda: GridTable(blue("a", HERO, (1, 4)), FAR_OFF, sides=AWAY, turns=4).afflict("a", "prone"),
    "door": lambda: GridTable(
        blue("a", HERO, (7, 4)), FAR_OFF, on=strips(column(8, "#") | {(8, 4): "D"}), sides=AWAY
    ),
    "reload": lambda: with_magazine(fighter(LOADED), fired=5),
    "clear_jam": lambda: with_magazine(fighter(LOADED), jammed=True),
    "drop": lambda: with_magazine(
        fighter(replace(LOADED, grid=replace(LOADED.grid, reloads=0)), kit.PISTOL), fired=5
    ),
    "pick_up": disarmed,
    "draw": lambda: duel(RIFLEMAN, HERO, (12, 4)).set("a", hands=()),
    "stow": lambda: duel(fighter(kit.MAUL, kit.RIFLE), HERO, (26, 4)),
    "take_out": drugged,
    "dose": drugged,
    "put_out": lambda: duel(HERO, HERO, (30, 4)).afflict("a", "alight"),
    "stabilise": lambda: patient(wounds=-1, status="dying"),
    "rouse": lambda: patient(wounds=12, status="unconscious"),
    "heal": lambda: patient(wounds=18),
    "surgery": lambda: patient(fighter(endurance=10), wounds=32),
    "improve": lambda: patient(fighter(endurance=10), wounds=11),
    "mount": lambda: a_long_way(GridTable),
    "dismount": lambda: arrived(GridTable),
    "clear": lambda: behind_mines(GridTable),
    "breach": lambda: behind_a_wall(GridTable),
    "complex": lambda: duel(RIFLEMAN, HERO, (6, 4), on=strips(A="open")),
}


def verbs_of_a_turn(table, player):
    """Those that `a` is given in this turn. Nobody else does anything."""
    state, found = table.state, []
    while state.decision and state.field.turn == table.field.turn:
        own = "a" in state.decision.actors
        orders = player.decide(state.view(state.decision.side), Random(0)) if own else ()
        found += [order.verb for order in orders if order.unit == "a"]
        state, _ = game.apply(state, orders)
    return found


@pytest.mark.parametrize("name", ["veteran", "ace"])
@pytest.mark.parametrize("verb", ARENA)
def test_under_arena(verb, name):
    assert verbs_of_a_turn(ARENA[verb](), PLAYERS[name])[:1] == [verb]


@pytest.mark.parametrize("name", ["veteran", "ace"])
@pytest.mark.parametrize("verb", GRID)
def test_under_grid(verb, name):
    assert verb in verbs_of_a_turn(GRID[verb](), PLAYERS[name])


def test_no_order_is_left_out():
    table = ARENA["move"]()
    assert set(table.decision.verbs(table.view(), "a")) - {"wait"} <= set(ARENA)
    assert set(ACTIONS) - {"end"} <= set(GRID)
