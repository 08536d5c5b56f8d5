"""S12: pinning fire on a zone."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from game.rules.arena.events import Pinned
from game.rules.arena.moving import FigureVerb
from game.rules.board.sight import Line
from game.rules.board.squares import Square, distance
from game.rules.core.agenda import Fields, Forecast
from game.rules.core.field import Field, Pinning
from game.rules.core.orders import Choice, Order, Refusal
from game.rules.core.resolution import Resolution
from game.rules.core.units import Unit, Vehicle
from game.rules.core.view import View
from game.rules.core.vision import best_line
from game.rules.message import say
from game.rules.ordnance import pinning

NO_LINE = Refusal("B6", say("No line of fire into that zone"))
ASTRAY = Refusal("S12", say("The smoke sends it to a random zone behind the cloud"))


def _line_into(field: Field, shooter: Unit, name: str) -> Line | Refusal:
    """The line to the square nearest the zone's middle that nothing solid hides."""
    zone, weapon = field.board.zones[name], pinning.automatic(shooter)
    assert weapon
    if refusal := pinning.cannot_bear(field, shooter, weapon, zone.heart):
        return refusal

    def outward() -> list[Square]:
        return sorted(filter(field.board.walkable, zone.squares), key=partial(distance, zone.heart))

    lines = (best_line(field, shooter.eyes, (at,))[0] for at in field.board.recall(name, outward, "middles"))
    return next((line for line in lines if not line.blocked), NO_LINE)


def _zones_behind_smoke(field: Field, shooter: Unit, line: Line) -> list[str]:
    """Where the fire may stray to, if a medium or large cloud is on its line."""
    wide = {index for index in line.smoke if field.clouds[index].size in ("medium", "large")}
    lines = {name: _line_into(field, shooter, name) for name in field.board.zones} if wide else {}
    return [
        name for name, other in lines.items() if isinstance(other, Line) and wide.intersection(other.smoke)
    ]


def _fire_on(field: Field, shooter: Unit, zone: str) -> Pinning:
    weapon = pinning.automatic(shooter)
    assert weapon
    return Pinning(shooter.id, weapon, frozenset(field.board.zones[zone].squares))


class Pin(FigureVerb):
    """It takes the whole turn: a figure makes no free move, and a vehicle spends both actions."""

    name = "pin"
    rule = "S12"
    step = 2
    fields: ClassVar[Fields] = {"zone": say("It needs a zone")}
    extras: ClassVar[Fields] = {}

    def actions(self, view: View, order: Order) -> int:
        return view.field.tables.vehicles.actions if isinstance(view.field.units[order.actor], Vehicle) else 1

    def candidates(self, view: View, draft: Order, field: str) -> Sequence[Choice]:
        return list(view.field.board.zones)

    def refusal(self, view: View, draft: Order) -> Refusal | None:
        shooter = view.field.units[draft.actor]
        if not pinning.automatic(shooter):
            return pinning.NO_AUTOMATIC
        line = _line_into(view.field, shooter, draft.zone) if draft.zone else None
        return line if isinstance(line, Refusal) else None

    def forecast(self, view: View, order: Order) -> Forecast:
        field, shooter, zone = view.field, view.field.units[order.actor], order.zone or ""
        line = _line_into(field, shooter, zone)
        assert isinstance(line, Line)
        astray = ASTRAY if len(_zones_behind_smoke(field, shooter, line)) > 1 else None
        return pinning.forecast(view, _fire_on(field, shooter, zone), astray)

    def carry_out(self, battle: Resolution, order: Order) -> None:
        field, shooter = battle.field, battle.field.units[order.actor]
        zone = intended = order.zone or ""
        line = _line_into(field, shooter, zone)
        if isinstance(line, Refusal):
            battle.lapse(order, line)
            return
        die = None
        if len(behind := _zones_behind_smoke(field, shooter, line)) > 1:
            die = battle.roll(len(behind))
            zone = behind[die - 1]
        pin = _fire_on(field, shooter, zone)
        event = Pinned(shooter.id, pin.weapon, intended, zone, die)
        pinning.open_fire(battle, pin, field.board.zones[zone].heart, event)
