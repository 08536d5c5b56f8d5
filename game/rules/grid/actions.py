"""G5, G6: what an action costs, and whether the turn can pay for it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, TypeVar

from game.rules.board.frozen import replace
from game.rules.board.squares import Square
from game.rules.cards.cards import Gear
from game.rules.cards.grid import Drug
from game.rules.core.agenda import Decision, Forecast, Verb
from game.rules.core.assessment import Modifier
from game.rules.core.events import Mode
from game.rules.core.field import Field
from game.rules.core.orders import Choice, Order, Refusal
from game.rules.core.resolution import Resolution
from game.rules.core.ruleset import Strike
from game.rules.core.units import Figure
from game.rules.core.view import Outlook, View
from game.rules.grid.abilities import WAIVES_TEST_OVER, condition, score, turn_of
from game.rules.grid.attack import assess
from game.rules.grid.position import guards, within_reach
from game.rules.grid.rolls import DieTest
from game.rules.grid.state import Activation
from game.rules.grid.weapons import melee_weapons
from game.rules.message import say

Item = TypeVar("Item", Gear, Drug)

TURN = 2  # half-actions

ATTACKS_ON_ONE_TARGET = 2  # G7
GO, SWIFT = 6, 7  # G5: the squares of one move
GROGGY = Refusal("G16", say("It has only just come round, and can take only easy move actions"))

OPPORTUNITY_ATTACK = say("Opportunity attack")


@dataclass(frozen=True, slots=True)
class Cost:
    kind: Literal["free", "move", "standard", "full", "whole turn"]
    halves: int
    moves: int = 0
    attacks: int = 0  # attack rolls
    rolls: bool = False


FREE = Cost("free", 0)
MOVE = Cost("move", 1, moves=1)
STANDARD = Cost("standard", 1)
FULL = Cost("full", 2)
TWO_MOVES = Cost("full", 2, moves=2)
ATTACK = Cost("standard", 1, attacks=1, rolls=True)
FULL_ATTACK = Cost("full", 2, attacks=1, rolls=True)
WHOLE_TURN = Cost("whole turn", 2, rolls=True)


_NONE_LEFT = {
    (complex, kind): Refusal("G6" if complex else "G5", reason)
    for complex in (False, True)
    for kind, reason in (
        ("move", say("No move action is left")),
        ("standard", say("No standard action is left")),
        ("full", say("No full action is left")),
        ("whole turn", say("No full action is left")),
    )
}


def halves_left(field: Field, turn: Activation) -> int:
    halves = field.tables.grid.complex_halves if turn.complex else TURN
    return 0 if turn.over else max(halves - turn.halves, 0)


def unaffordable(field: Field, turn: Activation, cost: Cost) -> Refusal | None:
    table = field.tables.grid
    if cost.kind == "whole turn" and (turn.halves or turn.complex):
        return Refusal("G6" if turn.complex else "G5", say("It takes a whole turn, and not a complex one"))
    if cost.halves > halves_left(field, turn):
        return _NONE_LEFT[turn.complex, cost.kind]
    if not turn.complex:
        second = cost.kind == "standard" and turn.standards
        return Refusal("G5", say("A turn holds one standard action")) if second else None
    if turn.moves + cost.moves > table.complex_moves:
        return Refusal("G6", say("A complex turn holds at most {most} moves", most=table.complex_moves))
    if turn.attacks + cost.attacks > table.complex_attacks:
        return Refusal(
            "G6", say("A complex turn holds at most {most} attack rolls", most=table.complex_attacks)
        )
    return None


def paid(turn: Activation, cost: Cost) -> Activation:
    return replace(
        turn,
        halves=turn.halves + cost.halves,
        standards=turn.standards + (cost.kind == "standard"),
        moves=turn.moves + cost.moves,
        attacks=turn.attacks + cost.attacks,
        rolled=turn.rolled or cost.rolls,
        struck=False,
    )


@dataclass(frozen=True)
class Reaction(Decision):
    """B11: one figure may answer what `target` does. Its orders cost nothing and provoke nothing."""

    reaction = True
    at_once = True
    mode: ClassVar[Mode]
    target: str
    modifiers: tuple[Modifier, ...] = ()

    def resolve(self, battle: Resolution, orders: tuple[Order, ...]) -> None:
        for order in orders:
            figure = battle.field.figure(order.actor)
            verb = self.actions_by_name[order.verb or ""]
            self.spend(battle, figure)
            verb.act(battle, battle.field.figure(figure.id), order, Manner(self.mode, self.modifiers))

    @property
    def actions_by_name(self) -> Mapping[str, "Action"]:
        raise NotImplementedError

    def verbs(self, view: View, actor: str) -> Mapping[str, Verb]:
        return self.actions_by_name

    def spend(self, battle: Resolution, figure: Figure) -> None:
        """Use up the right to this reaction."""


@dataclass(frozen=True, slots=True)
class Manner:
    """How an attack comes about: in the figure's own turn, or as a reaction."""

    mode: Mode = "melee"
    modifiers: tuple[Modifier, ...] = ()


OWN_TURN = Manner()


class Action(Verb):
    """A figure's Grid order. What it asks works on any outlook, so it can be asked again after a reaction."""

    rule = "G5"
    cost: ClassVar[Cost]
    when_roused: ClassVar[bool] = False
    in_a_hold: ClassVar[bool] = False  # it decides for itself who in a hold may use it
    hostile: ClassVar[bool] = False  # it sets off readied attacks
    spoilt_by_a_hit: ClassVar[bool] = False

    def price(self, field: Field, figure: Figure, order: Order) -> Cost:
        return self.cost

    def distance(self, outlook: Outlook, figure: Figure, order: Order) -> float:
        """G6: how far a whole order takes the figure, in squares of movement."""
        return 0

    def blows(self, outlook: Outlook, figure: Figure, draft: Order) -> Sequence[str]:
        """G7: the target of each damaging attack that it makes, as far as the side knows."""
        return ()

    def provokes(self, field: Field, figure: Figure) -> bool:
        return False

    def choices(self, outlook: Outlook, figure: Figure, draft: Order, field: str) -> Sequence[Choice]:
        return ()

    def bar(self, outlook: Outlook, figure: Figure, draft: Order) -> Refusal | None:
        """Why it cannot be done as things stand, whatever the turn has left."""
        return None

    def foresee(self, outlook: Outlook, figure: Figure, order: Order, manner: Manner) -> Forecast:
        return Forecast()

    def act(self, battle: Resolution, figure: Figure, order: Order, manner: Manner) -> None:
        raise NotImplementedError

    def candidates(self, view: View, draft: Order, field: str) -> Sequence[Choice]:
        choices = self.choices(view, view.field.figure(draft.actor), draft, field)
        if field == "target" and isinstance(view.decision, Reaction):
            return [choice for choice in choices if choice == view.decision.target]
        return choices

    def refusal(self, view: View, draft: Order) -> Refusal | None:
        figure = view.field.figure(draft.actor)
        turn = turn_of(view.field, figure)
        if turn and (refusal := unaffordable(view.field, turn, self.price(view.field, figure, draft))):
            return refusal
        if refusal := self.unfit(figure) or self.bar(view, figure, draft):
            return refusal
        blows = self.blows(view, figure, draft) if turn and turn.blows else ()
        if turn and any((*turn.blows, *blows).count(id) > ATTACKS_ON_ONE_TARGET for id in blows):
            return Refusal("G7", say("A turn holds at most two damaging attacks on one target"))
        return None

    def unfit(self, figure: Figure) -> Refusal | None:
        for effect in figure.effects:
            if effect.kind == "roused" and not self.when_roused:
                return GROGGY
            if effect.kind == "grappled" and not self.in_a_hold:
                return Refusal("G10", say("It is held, and can only try to break the hold"))
            if effect.kind == "grappling" and not self.in_a_hold:
                return Refusal("G10", say("It must let its captive go first"))
        return None

    def forecast(self, view: View, order: Order) -> Forecast:
        figure, decision = view.field.figure(order.actor), view.decision
        if isinstance(decision, Reaction):
            return self.foresee(view, figure, order, Manner(decision.mode, decision.modifiers))
        expected = self.foresee(view, figure, order, OWN_TURN)
        if self.provokes(view.field, figure):
            expected = with_risks(view, figure, expected, (figure.at,))
        test = third_move_test(view, figure, self, order)
        return replace(expected, odds=(*expected.odds, test)) if test else expected

    def recheck(self, outlook: Outlook, figure: Figure, order: Order) -> Refusal | None:
        """After a reaction: why the order, which was legal, no longer is."""
        for field, reason in {**self.fields, **self.extras}.items():
            chosen = getattr(order, field)
            if isinstance(chosen, str) and chosen not in self.choices(outlook, figure, order, field):
                return Refusal(self.rule, reason)
        return self.unfit(figure) or self.bar(outlook, figure, order)


def keys(items: Iterable[Gear | Drug]) -> list[str]:
    return list(dict.fromkeys(item.key for item in items))


def named(items: Iterable[Item], key: str | None) -> Item:
    """The item with that key, or the first if none is named."""
    return next(item for item in items if key in (None, item.key))


def pace(figure: Figure) -> int:
    return SWIFT if "swift" in figure.card.grid.talents else GO


def third_move_test(outlook: Outlook, figure: Figure, action: Action, order: Order) -> DieTest | None:
    """G6: once in a turn, for a third move or more than two moves' distance. It keeps the middle die."""
    field, turn = outlook.field, turn_of(outlook.field, figure)
    if not (turn and turn.complex):
        return None
    return dexterity_test(
        field, figure, action.price(field, figure, order).moves, action.distance(outlook, figure, order)
    )


def dexterity_test(field: Field, figure: Figure, moves: int, further: float = 0) -> DieTest | None:
    """The same for so many more moves, over so many more squares."""
    turn = turn_of(field, figure)
    if not (turn and turn.complex) or turn.tested or turn.initiative > WAIVES_TEST_OVER:
        return None
    if turn.moves + moves <= TURN and not (further and turn.squares + further > TURN * pace(figure)):
        return None
    modifiers = score(figure, "dexterity", "G6"), *condition(figure)
    return DieTest(
        rule="G6", message=say("Third move"), number=field.tables.grid.third_move, modifiers=modifiers
    )


def with_risks(
    outlook: Outlook,
    figure: Figure,
    expected: Forecast,
    path: Sequence[Square],
    modifiers: tuple[Modifier, ...] = (),
) -> Forecast:
    """G8: add the opportunity attacks that known enemies could make along a path, where each comes first."""
    field, odds, provokes = outlook.field, [], []
    for enemy in guards(outlook):
        square = next((square for square in path if within_reach(field, enemy.at, square)), None)
        if square:
            there = replace(figure, at=square)
            strike = Strike(enemy.id, melee_weapons(field, enemy)[0], figure.id, "opportunity", modifiers)
            odds.append(replace(assess(field.with_unit(there), strike, there), message=OPPORTUNITY_ATTACK))
            provokes.append((square, enemy.id))
    return replace(expected, odds=(*expected.odds, *odds), provokes=tuple(provokes))
