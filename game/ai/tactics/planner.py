"""Choosing a side's orders, one unit after another, each the best that its tactics offer."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.belief import Threat, believed
from game.ai.evaluation.choice import Choice, Option, best_legal
from game.ai.evaluation.doctrine import Doctrine
from game.ai.evaluation.situation import Briefing
from game.ai.plans.aims import is_decisive
from game.ai.plans.council import Council
from game.ai.tactics.arena.screening import best_throw, with_smoke
from game.ai.tactics.artillery import has_shells, missions
from game.ai.tactics.attacks import weighed
from game.ai.tactics.base import Tactics
from game.ai.tactics.reactions import every_order
from game.ai.tactics.smoke.veteran import likely_ends
from game.ai.tactics.transport import errand, has_errands, passengers_last
from game.ai.tactics.vehicles import veteran as vehicles
from game.rules.board.frozen import replace
from game.rules.board.squares import Square, step
from game.rules.core.choices import forecast
from game.rules.core.orders import Order
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.core.view import View
from game.rules.deployment import Deploy
from game.rules.vehicles.routes import going

# These need no forecast.
_HARMLESS = ("move", "drive", "deploy", "defend", "hold", "swap", "wait", "load")
_ON_THE_SPOT = ("defend", "hold", "swap", "wait", "load", "shoot", "grenade", "pin", "suppress")


@dataclass(frozen=True)
class Planner:
    tactics: Tactics
    doctrine: Doctrine
    mixes: bool = False  # it draws its plan from a mixture, where the veteran takes the best

    def decide(self, view: View, rng: Random) -> Sequence[Order]:
        return [choice.order for choice in self.advise(view, rng)]

    def advise(self, view: View, rng: Random) -> list[Choice]:
        """Its orders, with the reason for each."""
        assert view.decision
        if view.decision.reaction:
            return _reaction(self.appraise(view, rng), self.tactics)
        if view.decision.kind == "plot":
            return self._missions(view, rng)
        if view.decision.kind == "orders":
            return self.screened(*self._first_draft(view, rng))[2]
        return self.draft(self.appraise(view, rng))

    def draft(self, appraisal: Appraisal, given: Sequence[Choice] = ()) -> list[Choice]:
        """The orders `given`, and then the best for each other unit in turn."""
        view, plan = appraisal.view, list(given)
        assert view.decision
        # After the first round the dice have made one battle differ from another.
        settled = view.decision.kind == "orders" and view.field.turn > 1
        noise = float if settled else partial(appraisal.rng.gauss, 0, self.doctrine.noise)
        for each in given:
            adopt(appraisal, each.order)
        for actor in in_planning_order(appraisal):
            done = any(choice.order.actor == actor for choice in given)
            for _ in range(0 if done else view.decision.actions(view, actor)):
                appraisal.view = view.drafting([choice.order for choice in plan])
                if choice := self.pick(appraisal, self.choices(appraisal, actor), noise):
                    adopt(appraisal, choice.order)
                    plan.append(choice)
        appraisal.view = view
        appraisal.claims.clear()
        return plan

    def pick(
        self, appraisal: Appraisal, options: Iterable[Option], noise: Callable[[], float]
    ) -> Choice | None:
        return best_legal(appraisal.view, options, noise)

    def prefers(self, appraisal: Appraisal, throw: Choice, given_up: Choice) -> bool:
        return throw.value > given_up.value

    def _first_draft(self, view: View, rng: Random) -> tuple[Appraisal, list[Choice]]:
        """A round's orders. They are drafted to plot by, and stand if nothing is then plotted."""
        key, kept = ("draft", view.side, self.doctrine, view.missions), view.field.memo
        knowledge, *found = kept.get(key, (None,))
        if knowledge is not view.knowledge or self.mixes or view.field.turn <= 1:
            appraisal = self.appraise(view, rng)
            _, *found = kept[key] = view.knowledge, appraisal, self.draft(appraisal)
        return found[0], found[1]

    def screened(self, appraisal: Appraisal, plan: list[Choice]) -> tuple[View, list[Choice], list[Choice]]:
        """Given a draft: the view with the smoke that it throws, those throws, and all of its orders.

        A7: smoke lands before any shot. So where a grenade is worth more than its thrower's order, the
        others' orders are chosen again, with the cloud in place.
        """
        thrown: list[Choice] = []
        while (swap := best_throw(appraisal, plan, thrown)) and self.prefers(appraisal, *swap):
            thrown.append(throw := swap[0])
            briefing = Briefing(appraisal.threats, appraisal.plan)
            view = with_smoke(appraisal.view, throw.order)
            appraisal = self.appraise(view, appraisal.rng, appraisal.foreseen, briefing)
            plan = self.draft(appraisal, thrown)
        return appraisal.view, thrown, plan

    def _missions(self, view: View, rng: Random) -> list[Choice]:
        """S4: shells land after this turn's orders, or before the first's."""
        assert view.decision
        batteries, plan = (
            [id for id in view.decision.actors if has_shells(view, id, self.doctrine)],
            list[Choice](),
        )
        if not batteries:
            return plan
        if view.field.turn and (orders := self.tactics.next_orders(view)):
            appraisal = self._first_draft(orders, rng)[0]
            places: Mapping[str, Square] = appraisal.places
        else:
            appraisal = self.appraise(view, rng)
            places = likely_ends(appraisal) if view.field.turn else appraisal.places
        for battery in batteries:
            drafted = view.drafting([choice.order for choice in plan])
            plan += filter(None, [best_legal(drafted, missions(appraisal, battery, places))])
        return plan

    def brief(self, view: View, rng: Random, hastily: bool = False) -> Briefing:
        threats = believed(view, self.doctrine.presumed)
        council = Council.of(view, threats)
        if hastily:
            return Briefing(threats, council.plain())
        leanings = [self.doctrine.plainness, *[0] * (len(council.plans) - 1)]
        plan = council.mixed(_draw(view, rng), leanings) if self.mixes else council.best(leanings)
        return Briefing(threats, plan)

    def appraise(
        self, view: View, rng: Random, foreseen: list[Threat] | None = None, briefing: Briefing | None = None
    ) -> Appraisal:
        briefing = briefing or self.brief(view, rng, hastily=bool(view.decision and view.decision.reaction))
        return self.tactics.appraise(view, self.doctrine, rng, briefing, foreseen)

    def choices(self, appraisal: Appraisal, actor: str) -> Iterable[Option]:
        decision, unit = appraisal.view.decision, appraisal.field.units[actor]
        if isinstance(decision, Deploy):
            return _places(appraisal, unit, decision)
        if has_errands(appraisal.view):
            if order := errand(appraisal.view, unit, appraisal.positions(unit).on_foot):
                return [Choice(0, order, "objective")]
            if unit.status == "aboard":
                return []
        if isinstance(unit, Vehicle):
            return (*vehicles.choices(appraisal, unit), *self.tactics.pins(appraisal, unit))
        return self.tactics.choices(appraisal, unit)


def _draw(view: View, rng: Random) -> float:
    """Units that take turns must all draw alike, so they go by dice that the whole side saw this turn."""
    ranks = [
        (rank.unit, rank.initiative)
        for rank in view.field.initiative
        if view.field.units[rank.unit].side == view.side
    ]
    return Random(repr(ranks)).random() if ranks else rng.random()


def adopt(appraisal: Appraisal, order: Order) -> None:
    """Note where an order leaves its unit and whom it hurts, for the orders still to be chosen."""
    view = appraisal.view
    if not view.decision or view.decision.at_once or order.actor not in appraisal.places:
        return
    appraisal.places[order.actor] = ends_on(view, order)
    appraisal.to_act.discard(order.actor)
    if order.verb == "pin" and order.zone:
        appraisal.raked.add(order.zone)
    if order.verb not in _HARMLESS:
        expected = forecast(view, order)
        if order.verb == "focus":
            appraisal.flamed.update(expected.area)
        shares = appraisal.shares(expected)
        appraisal.claim((unit, share) for unit, share in shares if unit.side != view.side)


def ends_on(view: View, order: Order) -> Square:
    if order.verb in ("deploy", "move", "drive"):
        return order.square
    if order.shift:
        return order.shift
    drives = [earlier.square for earlier in view.drafted(order.unit) if earlier.verb == "drive"]
    path = () if order.verb in _ON_THE_SPOT else forecast(view, order).path
    return (view.field.units[order.actor].at, *drives, *path)[-1]


def in_planning_order(appraisal: Appraisal) -> list[str]:
    """Medics go last, and one that the battle turns on, when it is known who will be near them."""
    assert appraisal.view.decision

    def waits(actor: str) -> bool:
        unit = appraisal.field.units.get(actor)
        return isinstance(unit, Figure) and (
            any(ability.kind == "heal" for ability in unit.card.arena.abilities)
            or is_decisive(appraisal.field, unit)
        )

    return passengers_last(appraisal.view, sorted(appraisal.view.decision.actors, key=waits))


def _places(appraisal: Appraisal, unit: Unit, decision: Deploy) -> Iterator[Choice]:
    positions = appraisal.positions(unit)
    board = appraisal.field.board
    among = positions.among(board.mask(decision.area))
    values = positions.values() + 0.05 * positions.area.hides if isinstance(unit, Figure) else -positions.walk
    for square in (unit.at, *positions.best(among, 4 if isinstance(unit, Figure) else 36, values)):
        hides = isinstance(unit, Figure) and board.ground_at(square).hides
        value = positions.value(square, facing=unit.facing) + 0.05 * hides
        if isinstance(unit, Vehicle) and not unit.card.towed:  # it cannot turn in a corner
            value -= not going(board, unit.card, (step(square, unit.facing, 2), unit.facing))
        yield Choice(value, Order(unit.id, "deploy", target=square), "cover")


def _reaction(appraisal: Appraisal, tactics: Tactics) -> list[Choice]:
    view = appraisal.view
    assert view.decision
    orders = list(every_order(view, Order(view.decision.actors[0])))
    found = [Choice(1, order, "brace") for order in orders if order.target is None]
    for choice in filter(None, (weighed(appraisal, order) for order in orders if order.target)):
        found.append(replace(choice, value=choice.value + 0.3 * (choice.reason == "break focus")))
    found += tactics.ripostes(appraisal, orders)
    best = best_legal(view, found)
    return [best] if best and not tactics.waits(appraisal, best) else []
