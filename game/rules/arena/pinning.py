"""S12: pinning fire on a zone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from game.rules.arena.attack import assess
from game.rules.arena.events import Pinned
from game.rules.arena.moving import FigureVerb
from game.rules.board.sight import Line
from game.rules.board.squares import bearing, distance
from game.rules.core.agenda import Forecast
from game.rules.core.assessment import Modifier
from game.rules.core.battle import Battle
from game.rules.core.cards import Gear
from game.rules.core.field import Field, Pinning
from game.rules.core.orders import Choice, Order, Refusal
from game.rules.core.ruleset import Strike
from game.rules.core.spotting import break_cover
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.core.view import View
from game.rules.core.vision import best_line
from game.rules.ordnance.shots import nearest_first, out_of_range
from game.rules.vehicles.turret import traverse

NO_LINE = Refusal("B6", "No line of fire into that zone")


def _automatic(unit: Unit) -> Gear | None:
    weapons = unit.hands if isinstance(unit, Figure) else unit.card.machine_guns
    return next((weapon for weapon in weapons if "automatic" in weapon.traits), None)


def _line_into(field: Field, shooter: Unit, name: str) -> Line | Refusal:
    """The line to the square nearest the zone's middle that nothing solid hides."""
    zone, weapon = field.board.zones[name], _automatic(shooter)
    assert weapon
    if refusal := out_of_range(field, shooter, weapon, zone.heart):
        return refusal
    fixed = isinstance(shooter, Vehicle) and not shooter.card.turret
    if fixed and bearing(shooter.at, zone.heart) != shooter.facing:
        return Refusal("V2", "With no turret it fires only straight ahead")
    squares = sorted(
        filter(field.board.walkable, zone.squares), key=lambda square: distance(square, zone.heart)
    )
    lines = (best_line(field, shooter.eyes, (square,))[0] for square in squares)
    return next((line for line in lines if not line.blocked), NO_LINE)


def _zones_behind_smoke(field: Field, shooter: Unit, line: Line) -> list[str]:
    """Where the fire may stray to, if a medium or large cloud is on its line."""
    wide = {index for index in line.smoke if field.clouds[index].size in ("medium", "large")}
    lines = {name: _line_into(field, shooter, name) for name in field.board.zones} if wide else {}
    return [
        name for name, other in lines.items() if isinstance(other, Line) and wide.intersection(other.smoke)
    ]


def _exposed(field: Field, shooter: Unit, zone: str, figure: Figure) -> bool:
    if not figure.standing or figure.id == shooter.id or field.zone_of(figure) != zone:
        return False
    return not best_line(field, shooter.eyes, figure.eyes)[0].blocked


def _strike(field: Field, shooter: Unit, weapon: Gear, figure: Figure) -> Strike:
    penalty = Modifier("S12", "pinning fire", field.tables.smoke.pinning_modifier)
    return Strike(shooter.id, weapon, figure.id, "pinning", (penalty,))


def catch(battle: Battle, figures: Sequence[Figure]) -> None:
    """Attack each of these figures that is in a pinned zone, once, while that fire has victims left."""
    field, strikes, pinning = battle.field, [], []
    for pin in field.pinning:
        shooter = field.units[pin.shooter]
        for figure in figures:
            room = len(pin.victims) < field.tables.smoke.pinning_victims
            if (
                shooter.active
                and room
                and figure.id not in pin.victims
                and _exposed(field, shooter, pin.zone, figure)
            ):
                pin = replace(pin, victims=(*pin.victims, figure.id))
                strikes.append(_strike(field, shooter, pin.weapon, figure))
        pinning.append(pin)
    if strikes:
        battle.change(pinning=tuple(pinning))
        battle.then(*strikes)


class Pin(FigureVerb):
    """It takes the whole turn: a figure makes no free move, and a vehicle spends both actions."""

    name = "pin"
    rule = "S12"
    step = 2
    fields: ClassVar[Mapping[str, str]] = {"zone": "It needs a zone"}
    extras: ClassVar[Mapping[str, str]] = {}

    def actions(self, view: View, order: Order) -> int:
        return view.field.tables.vehicles.actions if isinstance(view.field.units[order.actor], Vehicle) else 1

    def candidates(self, view: View, draft: Order, field: str) -> Sequence[Choice]:
        return list(view.field.board.zones)

    def refusal(self, view: View, draft: Order) -> Refusal | None:
        shooter = view.field.units[draft.actor]
        if not _automatic(shooter):
            return Refusal("S12", "It holds no automatic weapon")
        line = _line_into(view.field, shooter, draft.zone) if draft.zone else None
        return line if isinstance(line, Refusal) else None

    def forecast(self, view: View, order: Order) -> Forecast:
        field, shooter, zone = view.field, view.field.units[order.actor], order.zone or ""
        weapon, line = _automatic(shooter), _line_into(field, shooter, zone)
        assert weapon and isinstance(line, Line)
        known = nearest_first(shooter.at, (*field.active(view.side), *view.enemies.values()))
        victims = [
            unit for unit in known if isinstance(unit, Figure) and _exposed(field, shooter, zone, unit)
        ]
        victims = victims[: field.tables.smoke.pinning_victims]
        warning = None
        if any(victim.side == view.side for victim in victims):
            warning = Refusal("S12", "A friend is in that zone")
        elif len(_zones_behind_smoke(field, shooter, line)) > 1:
            warning = Refusal("S12", "The smoke sends it to a random zone behind the cloud")
        odds = tuple(assess(field, _strike(field, shooter, weapon, victim), victim) for victim in victims)
        return Forecast(odds, warning, area=frozenset(field.board.zones[zone].squares))

    def carry_out(self, battle: Battle, order: Order) -> None:
        field, shooter = battle.field, battle.field.units[order.actor]
        zone = intended = order.zone or ""
        weapon, line = _automatic(shooter), _line_into(field, shooter, zone)
        assert weapon
        if isinstance(line, Refusal):
            battle.lapse(order, line)
            return
        die = None
        if len(behind := _zones_behind_smoke(field, shooter, line)) > 1:
            die = battle.roll(len(behind))
            zone = behind[die - 1]
        toward = bearing(shooter.at, field.board.zones[zone].heart)
        break_cover(battle, shooter, toward)
        if isinstance(shooter, Vehicle):
            for _ in range(field.tables.vehicles.actions):
                traverse(battle, shooter, toward)
        battle.change(pinning=(*field.pinning, Pinning(shooter.id, weapon, zone)))
        battle.emit(Pinned(shooter.id, weapon, intended, zone, die))
        catch(battle, sorted(battle.field.figures, key=lambda figure: distance(shooter.at, figure.at)))
