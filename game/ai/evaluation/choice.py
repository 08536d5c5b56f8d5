"""An order with its value, and the reason that a hint gives for it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import Literal, TypeAlias

from game.rules.board.frozen import replace
from game.rules.board.squares import Square
from game.rules.core.choices import check
from game.rules.core.orders import Order
from game.rules.core.triggers import PlanName
from game.rules.core.view import View

Reason: TypeAlias = Literal[
    "attack", "finish", "several", "break focus", "suppress", "shove", "wait for a shot", "brace", "guard",
    "objective", "hunt", "cover", "firing position", "flank", "front armour", "screen", "blind", "treat",
    "weapon", "emergency", "complex", "stay", "corner", "overpower", "aid", "breach", "pin",
    "meet",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Choice:
    value: float
    order: Order
    reason: Reason
    deeds: tuple[tuple[str, float], ...] = ()  # how much of the value each of the weights' `Deeds` gives
    end: tuple[Square, bool] | None = None  # if more is to follow: where its turn ends, and whether prone
    plan: tuple[PlanName, str] | None = None  # in a hint: the side's plan, and the zone that it turns on

    @staticmethod
    def of(deed: str, worth: float, order: Order, reason: Reason, besides: float = 0) -> "Choice":
        return Choice(worth + besides, order, reason, ((deed, worth),))

    def times(self, chance: float) -> "Choice":
        deeds = tuple([(deed, chance * worth) for deed, worth in self.deeds])
        return Choice(chance * self.value, self.order, self.reason, deeds, self.end)


@dataclass(frozen=True, slots=True)
class Idea:
    """Choices that are dear to work out, with about the most that they could be worth."""

    value: float
    choices: Callable[[], Iterable[Choice]]


Option: TypeAlias = Choice | Idea


def ranked(options: Iterable[Option], noise: Callable[[], float] = float) -> Iterator[Choice]:
    """Best first. An idea is worked out only once nothing better is left."""
    heap: list[tuple[float, int, Option]] = []
    numbers = count()
    while True:
        for option in options:
            heappush(heap, (-option.value - noise(), next(numbers), option))
        if not heap:
            return
        best, options = heappop(heap)[2], ()
        if isinstance(best, Idea):
            options = best.choices()
        else:
            yield best


def raised(option: Option, more: float, shift: Square | None = None) -> Option:
    """With what its square is worth, and under Arena the free move to it."""
    if isinstance(option, Idea):
        return Idea(option.value + more, lambda: (_raised(each, more, shift) for each in option.choices()))
    return _raised(option, more, shift)


def _raised(choice: Choice, more: float, shift: Square | None) -> Choice:
    order = replace(choice.order, shift=shift) if shift else choice.order
    return Choice(choice.value + more, order, choice.reason, choice.deeds, choice.end)


def best_legal(view: View, options: Iterable[Option], noise: Callable[[], float] = float) -> Choice | None:
    """Values are estimates, and cheaper than the rules' own check, so only the leaders are checked."""
    return next((choice for choice in ranked(options, noise) if check(view, choice.order) is None), None)
