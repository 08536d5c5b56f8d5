"""The veteran's answer to each kind of decision."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from game.ai.recruit import every_order
from game.ai.veteran import arena, armour, grid, screens
from game.ai.veteran.appraisal import Appraisal
from game.ai.veteran.attacks import weighed
from game.ai.veteran.choice import Choice, best_legal
from game.ai.veteran.temper import Temper
from game.ai.veteran.threats import Threat
from game.rules.arena.focus import Focus
from game.rules.arena.moving import Move
from game.rules.arena.shooting import HeldShotReaction
from game.rules.board.frozen import replace
from game.rules.board.squares import Square
from game.rules.core.choices import forecast
from game.rules.core.orders import Order
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.core.view import View
from game.rules.deployment import Deploy

_TACTICS = {"orders": arena, "action": grid}


@dataclass(frozen=True)
class Veteran:
    temper: Temper = Temper()  # noqa: RUF009 (it is frozen)

    def decide(self, view: View, rng: Random) -> Sequence[Order]:
        return [choice.order for choice in self.advise(view, rng)]

    def advise(self, view: View, rng: Random, foreseen: list[Threat] | None = None) -> list[Choice]:
        """Its orders, with the reason for each."""
        assert view.decision
        appraisal = self.appraise(view, rng, foreseen)
        if view.decision.reaction:
            return _reaction(appraisal)
        plan: list[Choice] = []
        for actor in in_planning_order(appraisal):
            for _ in range(view.decision.actions(view, actor)):
                appraisal.view = view.drafting([choice.order for choice in plan])
                options = (
                    replace(c, value=c.value + rng.gauss(0, self.temper.noise))
                    for c in choices(appraisal, actor)
                )
                if choice := best_legal(appraisal.view, options):
                    adopt(appraisal, choice.order)
                    plan.append(choice)
        return plan

    def appraise(self, view: View, rng: Random, foreseen: list[Threat] | None = None) -> Appraisal:
        assert view.decision
        if view.decision.kind == "action":
            return Appraisal(view, self.temper.under_grid(), grid.closing, rng, foreseen)
        return Appraisal(view, self.temper, arena.closing(view.field.board, self.temper), rng, foreseen)


def choices(appraisal: Appraisal, actor: str) -> Iterable[Choice]:
    decision, unit = appraisal.view.decision, appraisal.field.units.get(actor)
    assert decision
    if unit is None:
        return screens.missions(appraisal, actor)
    if isinstance(decision, Deploy):
        return _places(appraisal, unit, decision)
    if isinstance(unit, Vehicle):
        return armour.choices(appraisal, unit)
    found: Iterable[Choice] = _TACTICS[decision.kind].choices(appraisal, unit)
    return found


def adopt(appraisal: Appraisal, order: Order) -> None:
    """Note where an order leaves its unit and whom it hurts, for the orders still to be chosen."""
    view = appraisal.view
    if not view.decision or view.decision.at_once or order.actor not in appraisal.places:
        return
    appraisal.places[order.actor] = ends_on(view, order)
    if order.verb == "pin" and order.zone:
        appraisal.raked.add(order.zone)
    shares = appraisal.shares(forecast(view, order))
    appraisal.claim((unit, share) for unit, share in shares if unit.side != view.side)


def ends_on(view: View, order: Order) -> Square:
    if order.verb in ("deploy", "move", "drive"):
        return order.square
    if order.shift:
        return order.shift
    drives = [earlier.square for earlier in view.drafted(order.unit) if earlier.verb == "drive"]
    return (view.field.units[order.actor].at, *drives, *forecast(view, order).path)[-1]


def in_planning_order(appraisal: Appraisal) -> list[str]:
    """Medics go last, when it is known who will be near them."""
    assert appraisal.view.decision

    def heals(actor: str) -> bool:
        unit = appraisal.field.units.get(actor)
        return isinstance(unit, Figure) and any(
            ability.kind == "heal" for ability in unit.card.arena.abilities
        )

    return sorted(appraisal.view.decision.actors, key=heals)


def _places(appraisal: Appraisal, unit: Unit, decision: Deploy) -> Iterator[Choice]:
    stance = appraisal.stance(unit)
    for square in (unit.at, *stance.likely(decision.area, 36)):
        hides = isinstance(unit, Figure) and appraisal.field.board.ground_at(square).hides
        value = stance.value(square, facing=unit.facing) + 0.05 * hides
        yield Choice(value, Order(unit.id, "deploy", target=square), "cover")


def _reaction(appraisal: Appraisal) -> list[Choice]:
    view = appraisal.view
    assert view.decision
    orders = list(every_order(view, Order(view.decision.actors[0])))
    found = [Choice(1, order, "brace") for order in orders if order.target is None]
    for choice in filter(None, (weighed(appraisal, order) for order in orders if order.target)):
        found.append(replace(choice, value=choice.value + 0.3 * (choice.reason == "break focus")))
    best = best_legal(view, found)
    return [best] if best and not _better_later(view, best) else []


def _better_later(view: View, shot: Choice) -> bool:
    """A7: a held shot waits to see who will Focus, and a poor one to see who will move."""
    if not isinstance(view.decision, HeldShotReaction):
        return False
    focusers = any(
        isinstance(enemy, Figure) and enemy.card.arena.abilities for enemy in view.enemies.values()
    )
    return (focusers and view.decision.step <= Focus.step) or (
        shot.value < 0.12 and view.decision.step <= Move.step
    )
