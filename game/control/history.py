"""Making one move of a battle's history, and making old ones again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from game.content.language import term
from game.content.saves import Checkpoint, Move
from game.rules import engine
from game.rules.core.agenda import Step
from game.rules.core.battle import Battle
from game.rules.core.orders import IllegalOrder
from game.rules.core.state import Record, State
from game.rules.referee import IllegalAct, intervene


class UnfitDie(ValueError):
    """A forced face came up on a die that does not have it. Nothing has changed."""


@dataclass(frozen=True)
class _Probe(Step):
    """At the bottom of the agenda, it runs just when the agenda is empty."""

    taken: list[tuple[int, State]]

    def run(self, battle: Battle) -> None:
        self.taken.append((len(battle.records), battle.freeze()))


def make(state: State, move: Move, number: int) -> tuple[State, tuple[Record, ...], Checkpoint | None]:
    """The outcome of a battle's `number`th move, with a checkpoint if a turn ended in it."""
    probe = _Probe([])
    probed = replace(state, agenda=(probe, *state.agenda))
    try:
        after, records = intervene(probed, move.act) if move.act else engine.apply(probed, move.orders)
    except ValueError as error:
        raise as_unfit_die(error) from None
    point = next((Checkpoint(number, move.first + count, rest) for count, rest in probe.taken), None)
    return replace(after, agenda=tuple(step for step in after.agenda if step is not probe)), records, point


def as_unfit_die(error: ValueError) -> ValueError:
    return UnfitDie(term(str(error))) if "cannot be forced" in str(error) else error


def retrace(
    state: State, done: int, moves: Sequence[Move], records: Sequence[Record], until: int
) -> Iterator[tuple[int, State]]:
    """From the state after `done` moves, each later one up to `until`, while the events are as recorded."""
    for number in range(done + 1, until + 1):
        move = moves[number - 1]
        if move.act is None and not (state.decision and state.decision.side == move.side):
            return
        try:
            state, fresh, _ = make(state, move, number)
        except (IllegalOrder, IllegalAct, UnfitDie):
            return
        if list(fresh) != records[move.first : records_after(number, moves, records)]:
            return
        yield number, state


def from_checkpoint(point: Checkpoint, moves: Sequence[Move], records: Sequence[Record]) -> State | None:
    """The state at the next decision, or None if the way there is not as recorded."""
    try:
        state, fresh = engine.resume(Battle(point.state))
    except ValueError as error:
        if isinstance(as_unfit_die(error), UnfitDie):
            return None
        raise
    return (
        state if list(fresh) == records[point.records : records_after(point.moves, moves, records)] else None
    )


def records_after(number: int, moves: Sequence[Move], records: Sequence[Record]) -> int:
    """How many records there were once `number` moves had been made."""
    return moves[number].first if number < len(moves) else len(records)
