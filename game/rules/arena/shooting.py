"""A7, A8: Shoot, a held shot, a grenade, and Suppress."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import hypot
from typing import ClassVar

from game.rules.arena.attack import attack_bonuses
from game.rules.arena.events import Stance
from game.rules.arena.moving import FigureVerb
from game.rules.arena.rolls import OpposedRoll, crowd, theirs
from game.rules.board.frozen import replace
from game.rules.board.squares import Square, around, bearing
from game.rules.cards.cards import RANGED, Gear
from game.rules.core.agenda import Decision, Fields, Forecast, Step, Verb, verbs
from game.rules.core.events import FiredBlind, Opposed, Wasted
from game.rules.core.field import Field
from game.rules.core.orders import Choice, Order, Refusal, Target
from game.rules.core.resolution import Resolution
from game.rules.core.spotting import break_cover
from game.rules.core.suppression import Shake
from game.rules.core.units import Figure, Unit
from game.rules.core.view import Outlook, View
from game.rules.message import say
from game.rules.ordnance import grenades, shots

NO_GUN = Refusal("A7", say("It holds no ranged weapon"))
_WEAPON = {"item": say("It holds no such ranged weapon")}


def out_of_range(field: Field, shooter: Unit, weapon: Gear, square: Square) -> Refusal | None:
    heavy = weapon.kind == "heavy_ranged"
    zones = field.board.zones_within(field.zone_of(shooter), 2 if heavy else 1).get(
        field.board.zone_at(square)
    )
    if zones is None:
        return Refusal(
            "A7", say("More than two zones away") if heavy else say("Not in its own or an adjacent zone")
        )
    return (
        Refusal("A7", say("A heavy weapon cannot shoot into its own zone")) if heavy and not zones else None
    )


def furthest(field: Field, shooter: Unit, weapon: Gear) -> float:
    """To the far corner of a box round the zones in range."""
    board, (x, y) = field.board, shooter.at
    terms = field.zone_of(shooter), 2 if weapon.kind == "heavy_ranged" else 1

    def box() -> tuple[int, int, int, int]:
        squares = (square for name in board.zones_within(*terms) for square in board.zones[name].squares)
        xs, ys = zip(*squares, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    left, top, right, bottom = board.recall(terms, box, "zones in range")
    return hypot(max(right - x, x - left), max(bottom - y, y - top))


def gun(figure: Figure, key: str | None = None) -> Gear:
    """The ranged weapon in hand with that key, or the first."""
    return next(weapon for weapon in figure.held(RANGED) if key in (None, weapon.key))


def shooting_step(weapon: Gear) -> int:
    return 6 if weapon.kind == "heavy_ranged" else 2


class _GunVerb(FigureVerb):
    rule = "A7"
    extras: ClassVar[Fields] = {**_WEAPON, **FigureVerb.extras}

    def choices(self, view: View, figure: Figure, draft: Order, field: str) -> Sequence[Choice]:
        if field == "item":
            return list(dict.fromkeys(weapon.key for weapon in figure.held(RANGED)))
        return shots.shot_targets(view, figure, gun(figure, draft.item))

    def refusal(self, view: View, draft: Order) -> Refusal | None:
        figure = view.field.figure(draft.actor)
        if not figure.held(RANGED):
            return NO_GUN
        return shots.shot_refusal(view, figure, gun(figure, draft.item), draft.target)


class Shoot(_GunVerb):
    name = "shoot"
    fields: ClassVar[Fields] = {"target": shots.NAME_A_TARGET}

    def step_of(self, field: Field, order: Order) -> int:
        return shooting_step(gun(field.figure(order.actor), order.item))

    def forecast(self, view: View, order: Order) -> Forecast:
        figure = view.field.figure(order.actor)
        weapon = gun(figure, order.item)
        assert order.target
        if order.shift and shooting_step(weapon) > 4:
            return shots.forecast_shot(*after_shift(view, figure, order.shift), weapon, order.target)
        return shots.forecast_shot(view, figure, weapon, order.target)

    def carry_out(self, battle: Resolution, order: Order) -> None:
        figure = battle.field.figure(order.actor)
        outlook, weapon = battle.outlook(figure.side), gun(figure, order.item)
        if target := shots.settle_target(
            battle, order, lambda at: shots.cannot_fire(outlook, figure, weapon, at)
        ):
            shots.fire(battle, figure, weapon, target)


def after_shift(view: View, figure: Figure, square: Square) -> tuple[Outlook, Figure]:
    """A shot after step 4 is assessed from where the free move ends."""
    moved = replace(figure, at=square)
    return Outlook(view.side, view.field.with_unit(moved), view.knowledge), moved


class Hold(_GunVerb):
    """The figure stays put with a gun or a grenade, and chooses its target when it uses it."""

    name = "hold"
    step = 2
    extras: ClassVar[Fields] = {"item": say("It has no such ranged weapon or grenade")}

    def choices(self, view: View, figure: Figure, draft: Order, field: str) -> Sequence[Choice]:
        return list(dict.fromkeys(item.key for item in (*figure.held(RANGED), *figure.grenades)))

    def refusal(self, view: View, draft: Order) -> Refusal | None:
        figure = view.field.figure(draft.actor)
        return None if figure.held(RANGED) or figure.grenades else NO_GUN

    def carry_out(self, battle: Resolution, order: Order) -> None:
        battle.plans += (replace(order, verb="held"),)
        battle.affect(battle.field.figure(order.actor), "holding")
        battle.emit(Stance(order.actor, "holds"))


class TakeHeldShot(Shoot):
    extras: ClassVar[Fields] = _WEAPON

    def refusal(self, view: View, draft: Order) -> Refusal | None:
        figure = view.field.figure(draft.actor)
        if not figure.held(RANGED):
            return NO_GUN
        weapon = gun(figure, _as_held(view.plan, figure, draft).item)
        if isinstance(view.decision, HeldShotReaction) and view.decision.step < shooting_step(weapon):
            return Refusal("A7", say("A heavy weapon waits for step 6"))
        return None if draft.target is None else shots.cannot_fire(view, figure, weapon, draft.target)

    def forecast(self, view: View, order: Order) -> Forecast:
        return super().forecast(view, _as_held(view.plan, view.field.figure(order.actor), order))


class ThrowGrenade(FigureVerb):
    name = "grenade"
    rule = "B12"
    step = 2
    fields: ClassVar[Fields] = {"item": say("It has no such grenade left"), "target": say("Too far")}

    def choices(self, view: View, figure: Figure, draft: Order, field: str) -> Sequence[Choice]:
        if field == "item":
            return list(dict.fromkeys(grenade.key for grenade in figure.grenades))
        return around(figure.at, view.field.tables.battlefield.throw_range)

    def refusal(self, view: View, draft: Order) -> Refusal | None:
        figure = view.field.figure(draft.actor)
        return None if draft.target is None else grenades.cannot_throw(view.field, figure, draft.square)

    def forecast(self, view: View, order: Order) -> Forecast:
        figure = view.field.figure(order.actor)
        return grenades.forecast_throw(view, figure, grenades.carried(figure, order.item), order.square)

    def carry_out(self, battle: Resolution, order: Order) -> None:
        figure = battle.field.figure(order.actor)
        if refusal := grenades.cannot_throw(battle.field, figure, order.square):
            battle.lapse(order, refusal)
        else:
            grenades.throw(battle, figure, grenades.carried(figure, order.item), order.square)


class TakeHeldThrow(ThrowGrenade):
    extras: ClassVar[Fields] = {}


def held_item(plans: Sequence[Order], figure: Figure) -> Gear:
    """What it named with Hold; or else its first gun, or its first grenade."""
    key = next((plan.item for plan in plans if plan.unit == figure.id and plan.verb == "held"), None)
    return next(item for item in (*figure.held(RANGED), *figure.grenades) if key in (None, item.key))


def _as_held(plans: Sequence[Order], figure: Figure, shot: Order) -> Order:
    """A held shot that names no weapon uses the gun that was named with Hold."""
    held = held_item(plans, figure)
    return replace(shot, item=shot.item or (held.key if held.kind in RANGED else None))


_HELD_SHOT = verbs(TakeHeldShot(), TakeHeldThrow())


@dataclass(frozen=True)
class HeldShotReaction(Decision):
    kind = "held_shot"
    reaction = True
    step: int

    @property
    def comes_again(self) -> bool:
        return self.step < 8

    def verbs(self, view: View, actor: str) -> Mapping[str, Verb]:
        return _HELD_SHOT

    def resolve(self, battle: Resolution, orders: tuple[Order, ...]) -> None:
        for order in orders:
            shot = _as_held(battle.plans, battle.field.figure(order.actor), order)
            battle.plans = tuple(p for p in battle.plans if (p.unit, p.verb) != (order.unit, "held"))
            battle.relieve(battle.field.figure(order.actor), "holding")
            _HELD_SHOT[order.verb or ""].carry_out(battle, shot)


@dataclass(frozen=True)
class OfferHeldShot(Step):
    """Offered as each later step opens, if it holds a grenade or its side knows of something to shoot at."""

    figure: str
    step: int

    def run(self, battle: Resolution) -> None:
        figure = battle.field.figure(self.figure)
        if not figure.has("holding"):
            return
        outlook = battle.outlook(figure.side).fogged()
        weapon = held_item(battle.plans, figure)
        if weapon.kind == "grenade" or (
            self.step >= shooting_step(weapon)
            and any(
                shots.cannot_fire(outlook, figure, weapon, target) is None
                for target in shots.shot_targets(outlook, figure, weapon)
            )
        ):
            battle.ask(HeldShotReaction(figure.side, (figure.id,), self.step))


class Suppress(_GunVerb):
    name = "suppress"
    rule = "A8"
    step = 2
    fields: ClassVar[Fields] = {"target": say("It needs a known enemy figure")}
    extras: ClassVar[Fields] = {
        "others": say("Each further target is another known enemy figure"),
        **_GunVerb.extras,
    }

    def choices(self, view: View, figure: Figure, draft: Order, field: str) -> Sequence[Choice]:
        if field == "item":
            return super().choices(view, figure, draft, field)
        return [enemy.id for enemy in view.enemies.values() if isinstance(enemy, Figure) and enemy.active]

    def _aim(self, outlook: Outlook, order: Order, target: Target) -> shots.Aim | Refusal:
        figure = outlook.field.figure(order.actor)
        shot = shots.aim(outlook, figure, gun(figure, order.item), target)
        if isinstance(shot, shots.Aim) and not (isinstance(shot.target, Figure) and shot.target.active):
            return Refusal("A8", say("Only figures can be suppressed"))
        return shot

    def _cannot(self, outlook: Outlook, order: Order, target: Target) -> Refusal | None:
        shot = self._aim(outlook, order, target)
        return shot if isinstance(shot, Refusal) else None

    def _aims(self, outlook: Outlook, order: Order, first: Target) -> list[shots.Aim]:
        aims = (self._aim(outlook, order, target) for target in dict.fromkeys((first, *order.others)))
        return [shot for shot in aims if isinstance(shot, shots.Aim)]

    def _contest(
        self, field: Field, order: Order, shot: shots.Aim, victim: Figure, targets: int
    ) -> OpposedRoll:
        figure = field.figure(order.actor)
        modifiers = (
            *attack_bonuses(field, figure, gun(figure, order.item), shot.square),
            theirs(victim, "zeal"),
            *crowd("A8", targets),
            *((shot.no_target,) if shot.no_target else ()),
        )
        no_target = field.tables.smoke.no_target if shot.no_target else None
        return OpposedRoll(
            rule="A8", message=say("Suppress"), modifiers=modifiers, target=victim.id, no_target=no_target
        )

    def forecast(self, view: View, order: Order) -> Forecast:
        aims = self._aims(view, order, order.target_id)
        odds = (
            self._contest(view.field, order, a, a.target, len(aims))
            for a in aims
            if isinstance(a.target, Figure)
        )
        return Forecast(tuple(odds), self._cannot(view, order, order.target_id))

    def carry_out(self, battle: Resolution, order: Order) -> None:
        figure = battle.field.figure(order.actor)
        outlook = battle.outlook(figure.side)
        first = shots.settle_target(battle, order, lambda target: self._cannot(outlook, order, target))
        if first is None:
            return
        aims = self._aims(outlook, order, first)
        break_cover(battle, figure, bearing(figure.at, aims[0].square))
        face = battle.roll(12)
        for shot in aims:
            if shot.blind:
                battle.emit(FiredBlind(figure.id, gun(figure, order.item), shot.square))
            victim = battle.field.unit_at(shot.square)
            if not (isinstance(victim, Figure) and victim.active):
                battle.emit(Wasted(figure.id, shot.square))
                continue
            roll = self._contest(battle.field, order, shot, victim, len(aims)).answer(face, battle.roll)
            if roll.success:
                battle.affect(victim, "suppressed", figure.id)
            battle.emit(Opposed(figure.id, victim.id, self.name, roll))
            if roll.success:
                Shake(victim.id).run(battle)
