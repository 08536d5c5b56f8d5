"""Everything on the table at one moment. A side's view holds a field too, less what it cannot see."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from game.rules.board.board import Board
from game.rules.board.sight import Sight
from game.rules.board.squares import Square
from game.rules.core.cards import Gear
from game.rules.core.scenario import Setup, Wind
from game.rules.core.tables import Size, Tables
from game.rules.core.units import Figure, Unit, Vehicle

if TYPE_CHECKING:
    from game.rules.core.ruleset import Ruleset

SIDES = (0, 1)

CloudSource: TypeAlias = Literal["shell", "grenade", "discharger", "fire"]


@dataclass(frozen=True, slots=True)
class Cloud:
    """S1. `squares` is the part that is on the map."""

    id: int
    size: Size
    source: CloudSource
    at: Square
    placed: int  # the turn
    age: int
    levels: int
    squares: frozenset[Square]
    owner: str | None = None  # the unit whose own screen it is
    screen: tuple[Square, ...] = ()  # a discharger screen's shape, as offsets from `at`, middle first


@dataclass(frozen=True, slots=True)
class Pinning:
    """S12: a zone under pinning fire."""

    shooter: str
    weapon: Gear
    zone: str
    victims: tuple[str, ...] = ()


@dataclass(frozen=True)
class Field:
    setup: Setup
    ruleset: "Ruleset"
    turn: int
    units: Mapping[str, Unit]  # never changed in place
    clouds: tuple[Cloud, ...] = ()
    wind: Wind | None = None  # None until it is first rolled
    open_doors: frozenset[Square] = frozenset()
    pinning: tuple[Pinning, ...] = ()

    @property
    def board(self) -> Board:
        return self.setup.board

    @property
    def tables(self) -> Tables:
        return self.setup.tables

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """Answers worked out from this field, such as a figure's reach."""
        return {}

    @cached_property
    def on_table(self) -> tuple[Unit, ...]:
        return tuple([unit for unit in self.units.values() if unit.status != "exited"])

    @cached_property
    def vehicles(self) -> tuple[Vehicle, ...]:
        return tuple([unit for unit in self.on_table if isinstance(unit, Vehicle)])

    @cached_property
    def figures(self) -> tuple[Figure, ...]:
        return tuple([unit for unit in self.on_table if isinstance(unit, Figure)])

    @cached_property
    def sight(self) -> Sight:
        hulls = tuple([vehicle.hull for vehicle in self.vehicles])
        smoke = tuple([(cloud.squares, cloud.levels) for cloud in self.clouds])
        return Sight.of(self.board, self.open_doors, hulls, smoke)

    @cached_property
    def _occupants(self) -> Mapping[Square, Unit]:
        return {square: unit for unit in self.on_table for square in unit.squares}

    def unit_at(self, square: Square) -> Unit | None:
        return self._occupants.get(square)

    def active(self, side: int) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side and unit.active]

    def figure(self, id: str) -> Figure:
        unit = self.units[id]
        assert isinstance(unit, Figure), id
        return unit

    def vehicle(self, id: str) -> Vehicle:
        unit = self.units[id]
        assert isinstance(unit, Vehicle), id
        return unit

    def zone_of(self, unit: Unit) -> str:
        """V3: a vehicle is in the zone of its centre square."""
        return self.board.zone_at(unit.at)
