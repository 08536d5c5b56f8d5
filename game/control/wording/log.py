"""Events in words."""

from dataclasses import dataclass
from typing import Literal

from game.control.wording.briefing import count, fate_text, verdict, why, wind_text
from game.control.wording.grid import grid_text, turn_order_lines
from game.control.wording.orders import VERBS, order_text, short_name, square_text
from game.control.wording.referee import referee_text
from game.control.wording.rolls import roll_lines
from game.rules.arena import events as arena
from game.rules.board.squares import COMPASS
from game.rules.core import events as core
from game.rules.core.field import Field
from game.rules.grid import events as grid
from game.rules.ordnance import events as ordnance
from game.rules.smoke import events as smoke
from game.rules.vehicles import events as vehicles

STEPS = ("Defend", "Shoot", "Focus", "Move", "Attack", "Heavy", "Shove", "Resolve")

_STANCES = {
    "defends": "defends (A5)",
    "holds": "holds its shot (A7)",
    "focuses": "begins to Focus (A11)",
    "loses focus": "is wounded and loses its Focus (A11)",
    "escapes": "breaks free (A9)",
    "is trapped": "is trapped and cannot Move next round (A10)",
}
_WORK = {
    "load": "loads its main gun",
    "repair": "works on its engine: {done} of {needed} actions (V5)",
    "repaired": "puts its engine right (V5)",
    "dischargers": "fires its dischargers (V8)",
    "bail out": "is abandoned by its crew (V2)",
    "stuck": "is stuck (V6)",
    "freed": "pulls free (V6)",
    "slowed": "stops as soon as it is out of the smoke (V6)",
    "loader out": "sends its loader out to reload the dischargers (V9)",
    "loader in": "has its loader back in, and its dischargers loaded (V9)",
    "loader lost": "has lost its loader, and its dischargers stay empty (V9)",
    "smothered": "has a smoke grenade under it, and is blind on all sides (V11)",
}
_CONTESTS = {
    "break_hold": "break the hold of",
    "draw_light": "draw a blade on",
    "human_shield": "hide behind",
}
_MODES = {
    "shot": "shoots at",
    "melee": "attacks",
    "counterattack": "counterattacks",
    "opportunity": "makes an opportunity attack on",
    "riposte": "ripostes against",
    "blast": "catches",
    "pinning": "rakes",
    "overrun": "runs down",
}


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
    details: tuple[str, ...] = ()
    side: int | None = None  # whose doing it is
    weight: Literal["turn", "heading", "major", "normal", "minor"] = "normal"


def describe(turn: int, event: core.Event, field: Field) -> Entry | None:
    """`field` is the table just after the event, as the reader sees it."""
    words = _Words(field)
    if ruling := referee_text(event, words.name):
        return Entry(ruling)
    if said := grid_text(event, words.name):
        unit, text, details, weight = said
        return words.about(unit, text, *details, weight=weight)
    return words.frame(turn, event) or words.ordnance(event) or words.fight(event) or words.conduct(event)


@dataclass(frozen=True)
class _Words:
    field: Field

    def side(self, id: str | None) -> int | None:
        if id and id in self.field.units:
            return self.field.units[id].side
        first = (id or "").partition("/")[0]  # crew are named after their vehicle
        return next(
            (i for i, s in enumerate(self.field.setup.sides) if any(m.id == first for m in s.roster)), None
        )

    def name(self, id: str | None) -> str:
        side = self.side(id)
        if id is None or side is None:
            return "Someone unseen"
        return f"{self.field.setup.sides[side].name} {short_name(self.field, id)}"

    def about(
        self, id: str | None, text: str, *details: str, weight: Literal["major", "normal", "minor"] = "normal"
    ) -> Entry:
        return Entry(f"{self.name(id)} {text}", details, self.side(id), weight)

    def frame(self, turn: int, event: core.Event) -> Entry | None:
        """The turn, its phases and its end."""
        setup = self.field.setup
        match event:
            case core.Phase("artillery"):
                return Entry(f"Turn {turn} of {setup.turns}: artillery phase", weight="turn")
            case core.Phase("action"):
                return Entry("Action phase", weight="heading")
            case arena.StepBegan(step):
                return Entry(f"Step {step}: {STEPS[step - 1]}", weight="heading")
            case core.Ordered(side, orders):
                lines = (f"{short_name(self.field, o.actor)}: {order_text(self.field, o)}" for o in orders)
                return Entry(f"{setup.sides[side].name} gives its orders", tuple(lines), side, "minor")
            case arena.Surprised(side):
                return Entry(f"{setup.sides[side].name} is surprised and gives no orders (A15)", side=side)
            case arena.Initiative(rolls):
                order = (f"{self.name(id)} {_faces(dice)}" for id, dice in rolls)
                return Entry(f"Initiative: {', '.join(order)}", weight="minor")
            case grid.TurnOrder():
                return Entry("Initiative (G3)", turn_order_lines(event, self.name), weight="minor")
            case grid.Activated(unit, initiative):
                return Entry(
                    f"{self.name(unit)} acts, on {initiative}", side=self.side(unit), weight="heading"
                )
            case core.Result(winner=winner, report=report):
                fates = tuple(f"{setup.sides[f.side].name} {f.name}: {fate_text(f)}" for f in report)
                return Entry(f"{verdict(setup, event)}. {why(setup, event)} (B10)", fates, winner, "major")
        return None

    def ordnance(self, event: core.Event) -> Entry | None:
        match event:
            case smoke.WindBlew(wind, True):
                return Entry(f"The wind is rolled: [{wind.toward}] [{wind.inches}], {wind_text(wind)} (S3)")
            case smoke.Drifted(clouds, squares, gone):
                wind_now = self.field.wind
                way = f"{count(squares, 'square')} {COMPASS[wind_now.toward]}" if wind_now and squares else ""
                moved = f"Smoke drifts {way} and thins" if way else "Smoke thins in the calm"
                parts = [moved] * bool(clouds) + [f"{count(gone, 'cloud')} gone"] * bool(gone)
                return Entry(f"{'; '.join(parts)} (S4)")
            case smoke.SmokePlaced((cloud,)):
                what = {"discharger": "A screen", "fire": "A fire’s smoke"}.get(
                    cloud.source, f"A {cloud.size} cloud"
                )
                return Entry(f"{what} rises at {square_text(cloud.at)} (S1)", weight="minor")
            case ordnance.ShellLanded(side, is_smoke, at, _, roll, scatter):
                shell = f"{self.field.setup.sides[side].name} {'smoke' if is_smoke else 'explosive'} shell"
                details = (*(roll_lines(roll) if roll else ()), *_scattered(scatter))
                return Entry(f"{shell} lands at {square_text(at)}", details, side)
            case ordnance.Threw(unit, grenade, _, at, roll, scatter):
                text = f"throws a {grenade.name.lower()}, which lands at {square_text(at)}"
                return self.about(unit, text, *roll_lines(roll), *_scattered(scatter))
            case ordnance.Exploded(weapon, _, at):
                return Entry(f"{weapon.name} bursts at {square_text(at)}", weight="minor")
        return None

    def fight(self, event: core.Event) -> Entry | None:
        match event:
            case core.Attacked(unit, target, weapon, mode, roll):
                result = "miss" if not roll.success else f"hit for {roll.damage}" if roll.damage else "hit"
                if mode == "blast":
                    return Entry(f"{weapon.name} catches {self.name(target)}: {result}", roll_lines(roll))
                text = f"{_MODES[mode]} {self.name(target)} ({weapon.name.lower()}): {result}"
                return self.about(unit, text, *roll_lines(roll))
            case core.FiredBlind(unit, weapon, at):
                return self.about(unit, f"fires blind at {square_text(at)} (S8)")
            case core.Wasted(unit, _):
                return self.about(unit, "wastes the shot: there is nobody there to hit (S8)")
            case core.Opposed(unit, target, verb, roll):
                deed = _CONTESTS.get(verb, verb)
                text = f"tries to {deed} {self.name(target)}: {'success' if roll.success else 'failure'}"
                return self.about(unit, text, *roll_lines(roll))
            case arena.Pinned(unit, _, intended, zone, die):
                astray = (f"Through smoke, meant for {intended}: [{die}] picks the zone",) if die else ()
                return self.about(unit, f"lays pinning fire on {zone} (S12)", *astray)
            case grid.PinnedArea(unit, _, _, at, scatter):
                return self.about(
                    unit, f"lays pinning fire round {square_text(at)} (S12)", *_scattered(scatter)
                )
            case vehicles.Assaulted(unit, target, charge, roll):
                result = "it is set" if roll.success else "its nerve fails"
                text = f"assaults {self.name(target)} with a {charge.name.lower()}: {result}"
                return self.about(unit, text, *roll_lines(roll))
            case arena.ShieldSpent(unit, shield, saved):
                return self.about(unit, f"spends its {shield.name.lower()} to ignore {saved} damage (A3)")
            case core.Fell(unit, levels):
                return self.about(unit, f"falls {count(levels, 'level')} (A14)")
            case arena.Wounded(unit, damage, wounds):
                return self.about(unit, f"takes {count(damage, 'wound')}, and has {wounds or 'none'} left")
            case arena.Downed(unit, die, status):
                rolled = (f"[{die}]: 4 or more is out of action, less is bleeding (A16)",) if die else ()
                return self.about(unit, f"is {status}", *rolled, weight="major")
            case vehicles.ArmourHit(penetration=penetration, penetration_die=d6, face=face):
                harm = ", ".join(event.harm) or "no harm"
                return self.about(
                    event.unit,
                    f"is {'penetrated' if event.penetrated else 'not penetrated'}: {harm}",
                    f"{penetration} + [{d6}] against {face} armour {event.armour} (V4)",
                    f"Place [{event.place_die}]: {event.place}",
                    weight="major" if event.harm else "normal",
                )
        return None

    def conduct(self, event: core.Event) -> Entry | None:
        """What units do besides fighting, and what they see."""
        zone_at = self.field.board.zone_at
        match event:
            case core.Moved(unit, path, gait):
                return self.about(
                    unit, f"{gait} to {square_text(path[-1])}, {zone_at(path[-1])}", weight="minor"
                )
            case vehicles.Drove(unit, poses):
                return self.about(
                    unit, f"drives to {square_text(poses[-1][0])}, facing {COMPASS[poses[-1][1]]}"
                )
            case vehicles.TurretTurned(unit, toward):
                return self.about(unit, f"turns its turret {COMPASS[toward]}", weight="minor")
            case vehicles.CrewWorked(unit, work, done):
                return self.about(
                    unit, _WORK[work].format(done=done, needed=self.field.tables.vehicles.repair_actions)
                )
            case vehicles.GotOut(unit):
                return self.about(unit, "gets out (V4)")
            case core.Checked(unit, roll):
                answer = "yes" if roll.success else "no"
                if roll.assessment.rule not in ("V4", "V7"):
                    answer = "passed" if roll.success else "failed"
                text = f"{self.name(unit)}, {roll.assessment.name.lower()}: {answer}"
                return Entry(text, roll_lines(roll), self.side(unit))
            case core.Halted(_, unit):
                return self.about(unit, "runs into something and stops short (B2)")
            case core.Lapsed(_, unit, verb, reason):
                return self.about(unit, f"cannot carry out {VERBS.get(verb, VERBS['focus'])[0]}", str(reason))
            case core.Retargeted(_, unit, target):
                return self.about(
                    unit, f"turns to the nearest legal target, {self.name(target)} (A4)", weight="minor"
                )
            case core.Spotted(_, unit, at, observer, roll):
                text = f"spots {self.name(unit)} in {zone_at(at)}"
                return self.about(observer, text, *(roll_lines(roll) if roll else ()), weight="minor")
            case core.Overlooked(unit, observer, roll):
                return self.about(
                    observer, f"fails to spot {self.name(unit)}", *roll_lines(roll), weight="minor"
                )
            case core.LostSight(_, unit, at):
                return self.about(unit, f"is lost from sight at {square_text(at)} (B7)", weight="minor")
            case core.Hid(_, unit):
                return self.about(unit, "lies hidden (B7)", weight="minor")
            case core.Deployed(side):
                return Entry(f"{self.field.setup.sides[side].name} deploys (B13)", side=side)
            case core.Arrived(unit, at):
                return self.about(unit, f"arrives at {square_text(at)} (B14)", weight="major")
            case core.Exited(unit):
                return self.about(unit, "leaves the table (B10)", weight="major")
            case arena.Stance(unit, stance):
                return self.about(unit, _STANCES[stance])
            case arena.Tended(unit, target, care, wounds):
                text = {
                    "protects": "protects {} (A6)",
                    "shields": "takes the attack meant for {} (A6)",
                    "aids": "stops the bleeding of {} (A16)",
                    "heals": f"heals {{}} of {count(wounds, 'wound')} (A11)",
                }[care]
                return self.about(unit, text.format(self.name(target)))
            case arena.Swapped(unit, hands):
                return self.about(
                    unit, f"takes up {' and '.join(i.name.lower() for i in hands) or 'nothing'} (A12)"
                )
            case core.Unleashed(unit, ability):
                return self.about(unit, f"uses {ability.name}")
        return None


def _faces(dice: tuple[int, ...]) -> str:
    return "".join(f"[{die}]" for die in dice)


def _scattered(scatter: ordnance.Scatter | None) -> tuple[str, ...]:
    if scatter is None:
        return ()
    way = f"{count(scatter.squares, 'square')} {COMPASS[scatter.direction]}"
    return (f"Scatters [{scatter.direction}] [{scatter.die}]: {way}",)
