"""A veteran that sometimes draws an order by lot, and notes how it differed from the one to be expected.

Good positions offer good orders, so it would prove little that the side with better orders wins. But a draw
owes nothing to the position, and whatever goes with it is its doing.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, fields
from random import Random
from typing import Any, cast

import numpy as np

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice, Option, ranked
from game.ai.evaluation.doctrine import Doctrine
from game.ai.evaluation.positions import Positions
from game.ai.evaluation.weights import Dangers, Deeds, Squares, Weights
from game.ai.tactics.planner import Planner, ends_on
from game.ai.tactics.rulesets import tactics_for
from game.rules.board.sweep import Array
from game.rules.core.choices import check
from game.rules.core.orders import Order
from game.rules.core.units import Vehicle
from game.rules.core.view import View
from game.rules.vehicles.driving import after_draft

_DANGERS, _SQUARES, _DEEDS = ([each.name for each in fields(group)] for group in (Dangers, Squares, Deeds))
TERMS = (*_DANGERS, *_SQUARES, *_DEEDS)

_NUDGE = 0.1
_OPTIONS = 6
_OF_A_KIND = 2
_FURTHEST = 3  # temperatures behind the best


class _Watched:
    """Weights that note which of them are read. The others cannot matter."""

    def __init__(self, weights: Weights) -> None:
        self._weights, self.read = weights, set[str]()

    def __getattr__(self, name: str) -> Any:
        self.read.add(name)
        return getattr(self._weights, name)


def terms(appraisal: Appraisal, choices: Sequence[Choice]) -> Array:
    """A row for each: its value, and then what each of the `TERMS` gives of that."""
    unit, weights = appraisal.field.units[choices[0].order.actor], appraisal.weights
    ends = [_end(appraisal, choice) for choice in choices]
    appraisal = copy(appraisal)
    appraisal.weights = cast(Weights, watched := _Watched(weights))
    base = Positions(appraisal, unit)
    values = np.array([base.value(*end) for end in ends])
    found = np.zeros((len(choices), 1 + len(TERMS)))
    appraisal.weights = weights
    for column, name in enumerate((*_DANGERS, *_SQUARES), 1):
        if name in watched.read and getattr(weights, name):
            other = base.nudged(name, 1 + _NUDGE)
            found[:, column] = ([other.value(*end) for end in ends] - values) / _NUDGE
    for row, choice in zip(found, choices, strict=True):
        row[0] = choice.value
        for deed, worth in choice.deeds:
            row[1 + TERMS.index(deed)] += worth
    return found


def _end(appraisal: Appraisal, choice: Choice) -> tuple[tuple[int, int], bool, int]:
    """Its square, whether prone, and its facing."""
    order, unit = choice.order, appraisal.field.units[choice.order.actor]
    if isinstance(unit, Vehicle):
        there = after_draft(appraisal.view, unit)
        return (
            (order.square, False, order.facing or 1)
            if order.verb == "drive"
            else (there.at, False, there.facing)
        )
    return (*(choice.end or (ends_on(appraisal.view, order), False)), 1)


@dataclass
class Explorer:
    """Orders that differ by its `temperature` are drawn in the ratio e to 1."""

    temperature: float
    seed: int
    # By turn and draw. An Arena round may be drafted again, and only the last draft counts.
    _draws: dict[tuple[int, Hashable], tuple[Appraisal, Sequence[Choice], Array]] = field(
        default_factory=dict
    )
    appraisal: Appraisal | None = None  # its latest
    _actions: Counter[tuple[int, str]] = field(default_factory=Counter)

    def decide(self, view: View, rng: Random) -> Sequence[Order]:
        assert view.decision
        draws = view.field.turn > 0 and not view.decision.reaction
        if draws and view.field.initiative:
            # Once in a unit's turn, so that the rest of it goes as the order was weighed.
            turn = view.field.turn, view.decision.actors[0]
            draws = self._actions[turn] == (self._lot(turn) > 0.7) and view.decision.kind == "action"
            self._actions[turn] += 1
        doctrine = Doctrine(whim=draws * self.temperature / 2)
        return _Drawing(tactics_for(view), doctrine, explorer=self).decide(view, rng)

    def draw(self, appraisal: Appraisal, choices: Sequence[Choice], key: Hashable) -> Choice:
        values, key = np.array([choice.value for choice in choices]), (appraisal.field.turn, key)
        chances = np.exp((values - values.max()) / self.temperature)
        chances /= chances.sum()
        index = int(chances.cumsum()[:-1].searchsorted(self._lot(key)))
        then = copy(appraisal)  # the rest of the draft will change these
        then.places, then.claims, then.to_act, then.flamed = (
            dict(then.places),
            dict(then.claims),
            set(then.to_act),
            set(then.flamed),
        )
        self._draws[key] = then, choices, np.eye(len(choices))[index] - chances
        return choices[index]

    def departures(self) -> Iterator[tuple[int, Array]]:
        """For each draw: its turn, and the `terms` of the order drawn, less those to be expected."""
        for (turn, _), (appraisal, choices, surprise) in self._draws.items():
            yield turn, surprise @ terms(appraisal, choices)

    def _lot(self, key: Hashable) -> float:
        return Random(f"{self.seed}{key}").random()


@dataclass(frozen=True, kw_only=True)
class _Drawing(Planner):
    explorer: Explorer

    def pick(
        self, appraisal: Appraisal, options: Iterable[Option], noise: Callable[[], float]
    ) -> Choice | None:
        self.explorer.appraisal = appraisal
        if not self.doctrine.whim:
            return super().pick(appraisal, options, noise)
        view, found = appraisal.view, list[Choice]()
        for choice in ranked(options):
            if len(found) == _OPTIONS or (found and not self._is_near(choice, found[0])):
                break
            alike = sum(_kind(view, each) == _kind(view, choice) for each in found)
            if alike < _OF_A_KIND and not check(view, choice.order):
                found.append(choice)
        if len(found) < 2:
            return next(iter(found), None)
        actor = found[0].order.actor
        return self.explorer.draw(appraisal, found, (actor, len(view.drafted(actor))))

    def prefers(self, appraisal: Appraisal, throw: Choice, given_up: Choice) -> bool:
        if not self._is_near(throw, given_up):
            return False
        return self.explorer.draw(appraisal, (throw, given_up), len(appraisal.field.clouds)) is throw

    def _is_near(self, choice: Choice, best: Choice) -> bool:
        return choice.value > best.value - _FURTHEST * self.explorer.temperature


def _kind(view: View, choice: Choice) -> object:
    order = choice.order
    return order.verb, order.verb == "move" and view.field.board.zone_at(order.square)
