"""The whole truth of a battle at one decision, and the records of how it got there."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from game.rules.board.frozen import replace
from game.rules.core.dice import Dice
from game.rules.core.events import Event, Result
from game.rules.core.field import Field
from game.rules.core.orders import Order
from game.rules.core.view import Knowledge, Mission, Outlook, Shells, View

if TYPE_CHECKING:
    from game.rules.core.agenda import Decision, Step


@dataclass(frozen=True)
class State:
    """Immutable, and shares what did not change: keep an old one to undo or to look ahead."""

    field: Field
    knowledge: tuple[Knowledge, Knowledge]
    dice: Dice
    shells: Mapping[str, Shells]
    agenda: "tuple[Step, ...]" = ()  # the last is next
    decision: "Decision | None" = None  # None once the battle is over
    plans: tuple[Order, ...] = ()
    missions: tuple[Mission, ...] = ()
    spotting_checks: frozenset[tuple[str, str]] = frozenset()  # (observer, enemy), this turn
    clouds_placed: int = 0
    result: Result | None = None

    def view(self, side: int) -> View:
        """What that side knows, and nothing else."""
        key = ("view", side)
        state, view = self.field.memo.get(key, (None, None))
        if state is not self:
            self.field.memo[key] = self, (view := self._view(side))
        assert isinstance(view, View)
        return view

    def _view(self, side: int) -> View:
        seen = Outlook(side, self.field, self.knowledge[side]).fogged()
        units = self.field.units
        return View(
            side,
            seen.field,
            seen.knowledge,
            decision=self.decision if self.decision and self.decision.side == side else None,
            plan=tuple(order for order in self.plans if units[order.actor].side == side),
            shells={
                battery.id: self.shells[battery.id] for battery in self.field.setup.sides[side].batteries
            },
            missions=tuple(mission for mission in self.missions if mission.side == side),
            agenda=tuple(step for step in self.agenda if step.public),
            result=self.result,
        )

    def forcing(self, *faces: int) -> "State":
        """This state with the next dice rigged to show these faces."""
        return replace(self, dice=replace(self.dice, forced=faces))


@dataclass(frozen=True, slots=True)
class Record:
    """An event, stamped with its turn and with what each side saw of it (None: nothing).

    `field` and `knowledge` are the truth just after it, from which the window draws each moment.
    """

    turn: int
    event: Event
    seen: tuple[Event | None, Event | None]
    knowledge: tuple[Knowledge, Knowledge] = field(compare=False, repr=False)
    field: Field = field(compare=False, repr=False)
