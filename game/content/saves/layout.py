"""What the writer and the reader of a save agree on: its sections, its limits and its checksum."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import MISSING
from typing import Any

from game.content import limits
from game.content.language import tr
from game.content.saves import sense
from game.content.saves.decoding import Decoder, Nonsense
from game.content.saves.model import Checkpoint
from game.content.tiled import GameMap
from game.rules.core.events import Event
from game.rules.core.field import Field
from game.rules.core.scenario import Scenario
from game.rules.core.state import Record
from game.rules.core.view import Knowledge

MARK = "smokeline"  # the first key, whose value is "save"
VALUES = ("heading", "scenario", "map")
LISTS = ("parts", "orders", "events", "checkpoints")

_RECORD_KEYS = {"turn", "event", "seen", "field", "knowledge"}


def checksum(pieces: Iterable[str]) -> str:
    """Of each value and list entry as compact JSON, so that the file's own spacing does not count."""
    total = 0
    for piece in pieces:
        total = zlib.crc32(piece.encode(), total)
    return f"{total:08x}"


def check_size(text: str) -> None:
    """Before parsing, since a short run of brackets makes a large object."""
    if len(text) > limits.FILE_BYTES:
        raise Nonsense(tr("it is larger than the limit of {most}", most=limits.megabytes(limits.FILE_BYTES)))
    if len(text) > limits.SAVE_VALUES and sum(map(text.count, ",[{")) > limits.SAVE_VALUES:
        raise Nonsense(tr("it holds more than the limit of {most:,} values", most=limits.SAVE_VALUES))


def check_count(events: int) -> None:
    if events > limits.EVENTS:
        raise Nonsense(
            tr("{events:,} events are more than the limit of {most:,}", events=events, most=limits.EVENTS)
        )


@contextmanager
def at(*keys: str | int) -> Iterator[None]:
    try:
        yield
    except Nonsense as fault:
        raise fault.within(*keys) from None


def read_ground(decoder: Decoder, scenario_data: Any, map_data: Any) -> tuple[Scenario, GameMap]:
    scenario = decoder.decode(Scenario, scenario_data, MISSING, "scenario")
    game_map = decoder.decode(GameMap, map_data, MISSING, "map")
    with at("map"):
        sense.check_map(game_map)
    with at("scenario"):
        sense.check_scenario(scenario, game_map)
    return scenario, game_map


def read_record(decoder: Decoder, data: Any, before: Record | None, scenario: Scenario) -> Record:
    """The table is written as its change since the record `before`, and what was seen as the event's."""
    if type(data) is not dict or not data.keys() <= _RECORD_KEYS:
        raise Nonsense(tr("should be an event"))
    turn = decoder.decode(int, data.get("turn"), MISSING, "turn")
    event = decoder.decode(Event, data.get("event"), MISSING, "event")
    seen = decoder.decode(
        tuple[Event | None, Event | None], data.get("seen", [{}, {}]), (event, event), "seen"
    )
    field = decoder.decode(Field, data.get("field", {}), before and before.field, "field")
    known = data.get("knowledge", [{}, {}])
    knowledge = decoder.decode(tuple[Knowledge, Knowledge], known, before and before.knowledge, "knowledge")
    if not (before and field is before.field):
        sense.check_field(field, before.field if before else None, scenario)
    if turn != max(field.turn, 1):
        raise Nonsense(tr("it is not the turn of its table"), "turn")
    if any(known.marks.keys() - field.units.keys() for known in knowledge):
        raise Nonsense(tr("a last seen mark is of no unit"), "knowledge")
    return Record(turn, event, seen, knowledge, field)


def read_checkpoint(decoder: Decoder, data: Any, scenario: Scenario) -> Checkpoint:
    """It stands alone, so that it does not depend on the events that it may be tested against."""
    point: Checkpoint = decoder.decode(Checkpoint, data, MISSING)
    sense.check_field(point.state.field, None, scenario)
    return point
