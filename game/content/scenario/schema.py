"""The keys of a scenario file, with their bounds."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from game.content import limits
from game.content.card_schema import Carried, Positive
from game.content.toml.fields import (
    D20,
    LISTED,
    At,
    CloudSize,
    Direction,
    Model,
    Name,
    Names,
    Prose,
    Table,
    TableList,
    Whole,
    one_of,
)
from game.rules.board.zones import Attribute
from game.rules.core.scenario import Edge, WindMode

Rules: TypeAlias = Literal["arena", "grid"]
Smoke: TypeAlias = Literal["brief", "lasting"]
ObjectiveKind: TypeAlias = Literal["rout", "hold", "exit", "destroy", "protect", "deny"]
Shells: TypeAlias = Annotated[Whole, Field(ge=0, le=1_000)]


class ScenarioFile(Model):
    title: Name
    rules: Annotated[Rules, one_of("rules", Rules)] = "arena"
    map: str
    turns: Annotated[Whole, Field(ge=1, le=limits.TURNS)]
    briefing: Prose = ""
    cards: Annotated[list[str], Field(max_length=20), LISTED] = Field(default_factory=list)
    smoke: Annotated[Smoke, one_of("smoke rule", Smoke)] = "brief"
    wind: Table = Field(default_factory=dict)
    sides: TableList
    clouds: TableList = Field(default_factory=list)
    fires: TableList = Field(default_factory=list)
    links: TableList = Field(default_factory=list)
    house_rules: Table = Field(default_factory=dict)


class WindTable(Model):
    mode: Annotated[WindMode, one_of("wind mode", WindMode)] | None = None
    toward: Direction | None = None
    inches: Annotated[Whole, Field(ge=0, le=6)] | None = None


class CloudTable(Model):
    size: CloudSize
    at: At


class FireTable(Model):
    at: At


class LinkTable(Model):
    zones: Annotated[Names, Field(min_length=2, max_length=2)]
    check: Annotated[Attribute, one_of("attribute", Attribute)] | None = None
    number: Annotated[Whole, Field(ge=1, le=30)] | None = None


class SideTable(Model):
    name: Name
    briefing: Prose = ""
    surprised: bool = False
    break_point: Annotated[Whole, Field(ge=1, le=100)] | None = None
    deployment: Table = Field(default_factory=dict)
    units: TableList
    objectives: Annotated[TableList, Field(max_length=20)] = Field(default_factory=list)
    batteries: Annotated[TableList, Field(max_length=20)] = Field(default_factory=list)


class DeploymentTable(Model):
    zones: Names = Field(default_factory=list)
    areas: Annotated[list[tuple[Whole, Whole, Whole, Whole]], Field(max_length=200)] = Field(
        default_factory=list
    )
    hidden: bool = False


class UnitTable(Model):
    card: Name
    at: At
    name: Name | None = None
    id: Name | None = None
    facing: Direction | None = None
    turret: Direction | None = None
    gear: Carried | None = None
    grenades: Carried | None = None
    wounds: Positive | None = None
    arrives: Annotated[Whole, Field(ge=1, le=limits.TURNS)] | None = None


class ObjectiveTable(Model):
    kind: Annotated[ObjectiveKind, one_of("kind of objective", ObjectiveKind)]
    zones: Names = Field(default_factory=list)
    edge: Annotated[Edge, one_of("edge", Edge)] | None = None
    count: Annotated[Whole, Field(ge=1, le=limits.UNITS)] = 1
    unit: Name | None = None
    points: Annotated[Whole, Field(ge=0, le=1_000)] = 1
    decisive: bool | None = None


class BatteryTable(Model):
    name: Name | None = None
    size: CloudSize = "medium"
    smoke: Shells = 0
    explosive: Shells = 0
    accuracy: D20 = 12
    opening: bool = False
    shell: Name = "explosive_shell"
