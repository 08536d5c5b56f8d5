"""People at one screen: who is looking, what they have yet to watch, and when the curtain must fall."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from game.ai.recruit import eager_reaction
from game.control.match import Match
from game.rules.core.events import Event, Phase, Result
from game.rules.core.field import SIDES, Field
from game.rules.core.orders import Order
from game.rules.core.state import Record, State
from game.rules.core.view import Knowledge, Outlook, View

Standing: TypeAlias = Literal["ask", "always", "never"]
REACTIONS = ("shield", "escape", "held_shot", "opportunity", "readied", "riposte")


@dataclass(frozen=True, slots=True)
class Watch:
    """Show this event; `after` is the table as it leaves it."""

    turn: int
    event: Event
    after: Outlook


@dataclass(frozen=True, slots=True)
class Curtain:
    side: int


@dataclass(frozen=True, slots=True)
class Decide:
    view: View


@dataclass(frozen=True, slots=True)
class Busy:
    """One decision was made for somebody. Ask again."""


Cue: TypeAlias = Watch | Curtain | Decide | Busy | Result


def in_full_view(field: Field, sides: tuple[int, ...] = SIDES) -> Outlook:
    """The table as an onlooker sees it, with every unit of these sides in sight."""
    if sides != SIDES:
        field = replace(field, units={id: unit for id, unit in field.units.items() if unit.side in sides})
    return Outlook(0, field, Knowledge(frozenset(field.units), {}, field.open_doors))


def _prospect(view: View) -> object:
    """All that bears on whether a held shot is worth taking."""
    return view.field.turn, view.enemies, view.knowledge.spotted, view.field.clouds


class Sitting:
    def __init__(self, match: Match, fog: bool) -> None:
        self.match = match
        self.people = [side for side in SIDES if match.players[side] is None]
        self.fog = fog and bool(self.people)
        self.hot_seat = len(self.people) == 2
        # The side whose secrets may be on screen. In hot-seat, None until someone lifts the curtain.
        self.seat: int | None = self.people[0] if len(self.people) == 1 else None
        self.standing: dict[tuple[int, str], Standing] = {(s, k): "ask" for s in SIDES for k in REACTIONS}
        self._watched = [0, 0]
        self._waiting_for_change: dict[int, object] = {}
        self._waiting_for_last_step: set[tuple[int, str]] = set()

    @property
    def viewer(self) -> int | None:
        """Whose eyes the table is seen through. None: everything is shown."""
        return self.seat if self.fog else None

    def cue(self) -> Cue:
        """What the screen should do next."""
        state = self.match.state
        if self.fog and self.seat is None:
            return Curtain(state.decision.side if state.decision else 0)
        if watch := self._next_to_watch():
            return watch
        if state.decision is None:
            assert state.result
            behind = [
                side for side in self.people if self.fog and self._watched[side] < len(self.match.records)
            ]
            return Curtain(behind[0]) if behind else state.result
        side = state.decision.side
        if side not in self.people:
            self.match.let_computer_decide()
            return Busy()
        view = self.match.view()
        if (answer := self._standing_answer(view)) is not None:
            self.match.submit(answer)
            return Busy()
        if self.seat != side and (self.fog or state.decision.secret):
            return Curtain(side)
        if self.hot_seat and not self.fog and not state.decision.secret:
            view = replace(view, missions=())  # both players are looking
        return Decide(view)

    def sit(self, side: int) -> None:
        """The curtain is lifted for this side."""
        self.seat = side

    def picture(self) -> Outlook:
        """The table as the viewer last saw it."""
        watched = self._watched[self.viewer or 0]
        if watched == len(self.match.records):
            return self._outlook(self.match.state)
        return self._outlook(self.match.records[max(watched - 1, 0)])

    def hold_to_last_step(self, figure: str) -> None:
        """Decline this figure's held shot, and go on declining until step 8."""
        self._waiting_for_last_step.add((self.match.state.field.turn, figure))
        self.match.submit(())

    def hold_for_a_change(self) -> None:
        """Decline all the side's held shots until it learns something new of the enemy, or until step 8."""
        view = self.match.view()
        self._waiting_for_change[view.side] = _prospect(view)
        self.match.submit(())

    def _outlook(self, moment: State | Record) -> Outlook:
        field = moment.field
        if self.viewer is not None:
            return Outlook(self.viewer, field, moment.knowledge[self.viewer]).fogged()
        return in_full_view(field)

    def _next_to_watch(self) -> Watch | None:
        records, who = self.match.records, self.viewer or 0
        while self._watched[who] < len(records):
            record = records[self._watched[who]]
            self._watched[who] += 1
            event = record.event if self.viewer is None else record.seen[who]
            if self.hot_seat and not self.fog and isinstance(event, Phase) and event.phase != "action":
                self.seat = None  # both players are back to watch
            if event and not event.secret:
                return Watch(record.turn, event, self._outlook(record))
        return None

    def _standing_answer(self, view: View) -> Sequence[Order] | None:
        """B11. None means that the player must be asked."""
        decision = view.decision
        if not (decision and decision.reaction):
            return None
        actor = decision.actors[0]
        if getattr(decision, "step", 8) < 8 and (
            (view.field.turn, actor) in self._waiting_for_last_step
            or self._waiting_for_change.get(view.side) == _prospect(view)
        ):
            return ()
        standing = self.standing[view.side, decision.kind]
        # To change seats for a unit that the other player cannot see would give it away.
        unseen = self.hot_seat and self.fog and actor not in self.match.state.knowledge[1 - view.side].spotted
        if standing == "ask" and not unseen:
            return None
        return () if standing == "never" else eager_reaction(view)
