"""One battle from start to result, with no window: the state, its records and its players."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from game.ai.players import Player
from game.rules import engine
from game.rules.core.orders import Order
from game.rules.core.scenario import Scenario
from game.rules.core.state import Record
from game.rules.core.view import View


def with_rules(scenario: Scenario, rules: str | None) -> Scenario:
    return replace(scenario, setup=replace(scenario.setup, rules=rules)) if rules else scenario


class Match:
    """A player of None is a person, whose orders come through `submit`."""

    def __init__(self, scenario: Scenario, players: tuple[Player | None, Player | None], seed: int) -> None:
        self.scenario = scenario
        self.players = players
        self.seed = seed
        self.decisions = [0, 0]
        self.state, records = engine.start(scenario, seed)
        self.records = list(records)

    def view(self) -> View:
        """The deciding side's."""
        assert self.state.decision
        return self.state.view(self.state.decision.side)

    def submit(self, orders: Iterable[Order]) -> tuple[Record, ...]:
        decision = self.state.decision
        self.state, records = engine.apply(self.state, orders)
        assert decision
        self.decisions[decision.side] += 1
        self.records += records
        return records

    def let_computer_decide(self) -> tuple[Record, ...]:
        view = self.view()
        player = self.players[view.side]
        assert player, "a person decides"
        return self.submit(player.decide(view, self._rng(view.side)))

    def play(self, last_turn: int | None = None) -> Iterator[Record]:
        """Let the computer play both sides, to the result or to the end of `last_turn`."""
        records: Iterable[Record] = tuple(self.records)
        while True:
            for record in records:
                if last_turn is not None and record.turn > last_turn:
                    return
                yield record
            if self.state.result:
                return
            records = self.let_computer_decide()

    def _rng(self, side: int) -> Random:
        """A one-way hash, so that a player cannot work back from its own chance to the dice."""
        return Random(hashlib.sha256(f"{self.seed}/{side}/{self.decisions[side]}".encode()).digest())
