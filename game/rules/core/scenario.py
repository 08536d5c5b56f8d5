"""A scenario as the engine takes it, with every card and table already looked up."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from game.rules.board.board import Board
from game.rules.board.squares import Square
from game.rules.core.cards import Card, Gear
from game.rules.core.tables import Size, Tables

Edge: TypeAlias = Literal["north", "east", "south", "west"]
WindMode: TypeAlias = Literal["constant", "random", "fixed"]


@dataclass(frozen=True, slots=True)
class Wind:
    """S3: the direction it blows toward, 1 to 8, and its strength. 0 inches is a calm."""

    toward: int
    inches: int


@dataclass(frozen=True, slots=True)
class Objective:
    """B10. `decisive` ones end the battle when met; at the turn limit the points of those met are added up.

    hold: all of `zones`. exit: `count` units off `edge`. destroy, protect: the `unit` with that id.
    deny: the enemy has met none of its own. Routing the enemy always wins, listed or not.
    """

    kind: Literal["rout", "hold", "exit", "destroy", "protect", "deny"]
    zones: tuple[str, ...] = ()
    edge: Edge | None = None
    count: int = 1
    unit: str | None = None
    points: int = 1
    decisive: bool = False


@dataclass(frozen=True, slots=True)
class Battery:
    """S5. Its id is distinct from every unit's and every other battery's."""

    id: str
    name: str
    size: Size
    smoke: int
    explosive: int
    accuracy: int
    shell: Gear  # what an explosive shell attacks with
    opening: bool = False  # it may plot one mission anywhere before the battle


@dataclass(frozen=True, slots=True)
class Muster:
    """One line of an order of battle, which both sides know."""

    id: str
    name: str
    card: Card
    arrives: int = 0  # B14: the turn on which a reinforcement enters; 0 for a unit that starts on the table


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    roster: tuple[Muster, ...]
    briefing: str = ""
    objectives: tuple[Objective, ...] = ()
    batteries: tuple[Battery, ...] = ()
    surprised: bool = False
    break_point: int | None = None  # B15: the percentage of its units whose loss makes it withdraw


@dataclass(frozen=True, slots=True)
class Setup:
    """What both sides know before the battle, and what never changes during it."""

    title: str
    board: Board
    tables: Tables
    rules: str
    turns: int
    sides: tuple[Side, Side]
    briefing: str = ""
    lasting_smoke: bool = False
    wind_mode: WindMode = "constant"
    fixed_wind: Wind | None = None


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a unit of the roster starts. The enemy does not know it."""

    unit: str
    at: Square
    facing: int = 1
    turret: int | None = None  # None: straight ahead
    wounds: int | None = None  # those left, of its Arena profile's; None: unhurt


@dataclass(frozen=True, slots=True)
class Deployment:
    """B13: where a side may stand its units before the battle."""

    side: int
    area: frozenset[Square]
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Scenario:
    setup: Setup
    placements: tuple[Placement, ...]
    clouds: tuple[tuple[Size, Square], ...] = ()
    fires: tuple[Square, ...] = ()
    deployments: tuple[Deployment, ...] = ()
