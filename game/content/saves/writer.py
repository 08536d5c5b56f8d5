"""Writing a save. Each piece is read back as it is made, so the game never writes one it would refuse."""

import json
from collections.abc import Callable, Sequence
from dataclasses import MISSING, replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from game.content.errors import refusal
from game.content.language import tr
from game.content.saves import layout, sense
from game.content.saves.decoding import Decoder, Nonsense
from game.content.saves.encoding import Encoder, dumps
from game.content.saves.model import FORMAT, Checkpoint, Heading, Move, Save
from game.content.tiled import GameMap
from game.content.toml.locator import place
from game.content.writing import write_file
from game.rules.core.scenario import Scenario
from game.rules.core.state import Record

T = TypeVar("T")


class _Section(Generic[T]):
    """A list as JSON. It remembers its work, so that only what is new since the last save costs anything."""

    def __init__(self, write: Callable[[T], tuple[str, T]]) -> None:
        self._write = write
        self.items: list[T] = []
        self.texts: list[str] = []
        self.read_back: list[T] = []

    def update(self, items: Sequence[T]) -> None:
        pairs = enumerate(zip(items, self.items, strict=False))
        kept = next((i for i, (new, old) in pairs if new is not old), min(len(items), len(self.items)))
        del self.items[kept:], self.texts[kept:], self.read_back[kept:]
        for item in items[kept:]:
            text, again = self._write(item)
            self.items.append(item)
            self.texts.append(text)
            self.read_back.append(again)


class SaveWriter:
    """For the saves of one battle. Keep it from one to the next."""

    def __init__(self) -> None:
        self._encoder, self._decoder = Encoder(), Decoder()
        self._ground: tuple[str, str, Scenario] | None = None
        self._orders, self._events = _Section(self._move), _Section(self._record)
        self._checkpoints = _Section(self._checkpoint)

    def write(self, path: Path, save: Save, make_folder: bool = False) -> None:
        """Raises InputError, and leaves any file there as it was, if it cannot."""
        try:
            text = self._text(save)
        except Nonsense as fault:
            cause = tr("the battle cannot be saved: {cause}", cause=fault.cause)
            raise refusal(path, cause, place=place(fault.keys)) from None
        write_file(path, text, make_folder)

    def _text(self, save: Save) -> str:
        layout.check_count(len(save.records))
        sense.check_history(save)
        self._ground = self._ground or self._write_ground(save.scenario, save.map)
        self._orders.update(save.moves)
        self._events.update(save.records)
        self._checkpoints.update(save.checkpoints)
        heading = self._encode(save.heading)
        self._decoder.decode(Heading, heading, MISSING, "heading")
        values = dumps(heading), *self._ground[:2]
        lists = self._encoder.parts, self._orders.texts, self._events.texts, self._checkpoints.texts
        checksum = layout.checksum([*values, *(text for texts in lists for text in texts)])
        lines = [
            f'{{"{layout.MARK}":"save","format":{FORMAT},"checksum":"{checksum}"',
            *(f'"{key}":{text}' for key, text in zip(layout.VALUES, values, strict=True)),
            *(
                f'"{key}":[\n' + ",\n".join(texts) + "]"
                for key, texts in zip(layout.LISTS, lists, strict=True)
            ),
        ]
        text = ",\n".join(lines) + "}\n"
        layout.check_size(text)
        return text

    def _encode(self, value: Any, like: Any = MISSING) -> Any:
        data = self._encoder.encode(value, like)
        for text in self._encoder.parts[len(self._decoder.parts) :]:
            self._decoder.add_part(json.loads(text))
        return data

    def _write_ground(self, scenario: Scenario, game_map: GameMap) -> tuple[str, str, Scenario]:
        # A map's warnings name files on this machine.
        scenario_data, map_data = self._encode(scenario), self._encode(replace(game_map, warnings=()))
        again, _ = layout.read_ground(self._decoder, scenario_data, map_data)
        return dumps(scenario_data), dumps(map_data), again

    def _move(self, move: Move) -> tuple[str, Move]:
        data = self._encode(move)
        return dumps(data), self._decoder.decode(Move, data, MISSING, "orders")

    def _record(self, record: Record) -> tuple[str, Record]:
        assert self._ground
        events = self._events
        before, read_before = (events.items[-1], events.read_back[-1]) if events.items else (None, None)
        data = {
            "turn": record.turn,
            "event": self._encode(record.event),
            "seen": self._encode(record.seen, (record.event, record.event)),
            "field": self._encode(record.field, before and before.field),
            "knowledge": self._encode(record.knowledge, before and before.knowledge),
        }
        data = {key: value for key, value in data.items() if value not in ({}, [{}, {}])}
        with layout.at("events", len(events.items)):
            return dumps(data), layout.read_record(self._decoder, data, read_before, self._ground[2])

    def _checkpoint(self, point: Checkpoint) -> tuple[str, Checkpoint]:
        assert self._ground
        data = self._encode(point)
        with layout.at("checkpoints"):
            return dumps(data), layout.read_checkpoint(self._decoder, data, self._ground[2])
