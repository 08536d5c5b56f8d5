"""The Grid rules' orders and events in words."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from game.content.language import msg, tr
from game.control.wording.briefing import count
from game.control.wording.rolls import damage_text, faces_text, roll_lines, signed
from game.rules.core.cards import RANGED, Gear
from game.rules.core.events import Event
from game.rules.core.field import Field
from game.rules.core.units import Figure
from game.rules.grid import events as grid
from game.rules.grid import weapons, wounds

# By verb: its name on a button, and what it does.
GRID_VERBS = {
    "run": ("Run", "Go up to 12 squares."),
    "crawl": ("Crawl", "Go 2 squares without standing up."),
    "withdraw": ("Withdraw", "Leave a melee by up to 6 squares. The opportunity attack uses the low die."),
    "climb": ("Climb", "Climb a whole level, up or down."),
    "clamber": ("Climb 1 m", "Climb a third of a level."),
    "burst": ("Burst", "Two shots, or three from an automatic weapon. At most two go to one target."),
    "two_pistols": ("Two pistols", "One roll, and the damage of both. −7 without the talent."),
    "two_blades": ("Two blades", "One roll, and the damage of both. −7 without the talent."),
    "blast": ("Blast", "Use a talent that bursts on a square in sight."),
    "ready": (
        "Ready",
        "Keep an attack until its next turn, for an enemy that moves or attacks in its sight.",
    ),
    "charge": ("Charge", "Run straight at an enemy and attack at +2. −2 defence until its next turn ends."),
    "aggressive": ("Aggressive", "Attack with the high die. −5 melee defence until its next turn."),
    "defensive": ("Defensive", "Attack with the low die. +3 melee defence until its next turn."),
    "trip": ("Trip", "The target falls prone and drops what it holds. A failure invites a riposte."),
    "rush": ("Rush", "Push the target back, or off a ledge. A failure invites a riposte."),
    "disarm": ("Disarm", "Take the target’s weapon."),
    "grapple": ("Grapple", "Hold the target, which can then only try to break free."),
    "stab": ("Stab", "Win the hold’s test, then attack the captive with a light weapon."),
    "crush": ("Crush", "Win the hold’s test, and do 1d6+3."),
    "draw_light": ("Draw blade", "Win the hold’s test, and draw a light weapon."),
    "human_shield": ("Human shield", "Win the hold’s test: +8 defence, and move 3 squares with the captive."),
    "release": ("Let go", "End the hold."),
    "break_hold": ("Break hold", "Strength and brawl against the holder’s."),
    "prone": ("Drop prone", "+2 against shots and blasts, or +8 behind a low wall. −4 in melee."),
    "stand": ("Stand up", "Get up. It provokes an enemy beside it."),
    "door": ("Door", "Open or shut a door."),
    "reload": ("Reload", "Change a magazine. A long gun, drum or belt takes a full action."),
    "draw": ("Draw", "Take up stowed gear. Without quick draw it provokes an enemy beside it."),
    "stow": ("Stow", "Put something away."),
    "drop": ("Drop", "Let something fall."),
    "pick_up": ("Pick up", "Take something from the ground on or beside its square."),
    "clear_jam": ("Clear jam", "Repair a jammed gun."),
    "take_out": ("From pack", "Take a dose from the pack."),
    "dose": ("Give dose", "Use the dose in hand on itself or a friend."),
    "put_out": ("Put out", "Smother the flames on itself or a friend."),
    "stabilise": ("Stabilise", "Stop a mortally wounded friend’s bleeding."),
    "rouse": ("Rouse", "Bring round a stunned friend, or an unconscious one, who may then only move."),
    "heal": ("Heal 2", "Give back 2 hit points. Twice for each patient."),
    "surgery": ("Heal 1d6+3", "Two whole turns. Twice for each patient."),
    "improve": ("Treat wound", "Two whole turns: improve one wound state. Once for each patient."),
    "complex": ("Complex turn", "Four half-actions in place of two, but every roll uses the low die."),
    "end": ("End turn", "Let the next unit act."),
}
# What a verb that both rulesets have does here, by its rule.
GRID_HELP = {
    ("G5", "move"): "Go up to 6 squares, or 7 if swift. Entering or leaving an enemy’s reach provokes it.",
    ("G4", "shoot"): "One shot at a target in sight and in range.",
    ("V2", "wait"): msg("Do nothing, or only turn the turret."),
    ("G4", "attack"): "One blow at an enemy beside it.",
}

_DEEDS = {
    "draws": "draws its {item} (G5)",
    "stows": "stows its {item} (G5)",
    "drops": "drops its {item}",
    "picks up": "picks up the {item} (G5)",
    "reloads": "reloads its {item} (G5)",
    "clears": "clears the jam in its {item} (G5)",
    "jams": "jams its {item} (G14)",
    "takes out": "takes a dose of {item} from its pack (G5)",
    "stands": "stands up (G5)",
    "drops prone": "drops prone (G5)",
    "falls prone": "falls prone",
    "opens": "opens a door (G5)",
    "shuts": "shuts a door (G5)",
    "clambers": "climbs, with {amount} m to go (G5)",
    "readies": "readies an attack (G5)",
    "complex": "declares a complex turn (G6)",
    "aggressive": "takes an aggressive stance (G11)",
    "defensive": "takes a defensive stance (G11)",
    "stunned": "is stunned, and loses its next turn (G15)",
    "loses turn": "is stunned, and does nothing (G15)",
    "alight": "is set alight (G15)",
    "put out": "is no longer alight (G15)",
    "freed": "is free of the hold (G10)",
    "shielded": "uses its captive as a shield (G10)",
    "fumbles": "fumbles on a triple (G14)",
    "fumbles gravely": "fumbles gravely on a triple 1 (G14)",
    "stumbles": "is not quick enough for a third move, and its turn ends (G6)",
}
_CAUSES = {
    "hit": "",
    "critical": " from a critical (G14)",
    "triple ten": " from a triple 10 (G14)",
    "crush": " in the hold (G10)",
    "fall": " from the fall (A14)",
    "flames": " from the flames (G15)",
    "bleeding": " from bleeding (G15)",
}
_TREATMENTS = {
    "stabilise": "stabilise",
    "rouse": "rouse",
    "heal": "heal",
    "surgery": "operate on",
    "improve": "treat the wounds of",
}
_DOWN = {"dying": "is mortally wounded, and bleeding (G15)", "dead": "is dead (G15)"}

_STATES = (
    msg("no wound"),
    msg("light wound"),
    msg("serious wound"),
    msg("grave wound"),
    msg("mortal wound"),
    msg("dead"),
)
_ATTRIBUTES = {
    "strength": msg("Strength"),
    "endurance": msg("Endurance"),
    "dexterity": msg("Dexterity"),
    "intelligence": msg("Intelligence"),
    "perception": msg("Perception"),
}
_SKILLS = {
    "melee": msg("Melee"),
    "brawl": msg("Brawl"),
    "ranged": msg("Ranged"),
    "sniper": msg("Sniper"),
    "two_weapons": msg("Two weapons"),
    "dodge": msg("Dodge"),
    "notice": msg("Notice"),
    "medicine": msg("Medicine"),
    "disarm": msg("Disarm"),
}
_TALENTS = {
    "swift": msg("Swift"),
    "quick_draw": msg("Quick draw"),
    "martial_arts": msg("Martial arts"),
    "two_weapon_fighting": msg("Two-weapon fighting"),
}

Weight: TypeAlias = Literal["major", "normal", "minor"]
Said: TypeAlias = tuple[str | None, str, tuple[str, ...], Weight]  # who, what they did, details


def wound_text(field: Field, figure: Figure) -> str:
    """G15: hit points, the wound state, and the penalty that it has brought."""
    text = tr(
        "{left} of {full} hit points · {state}",
        left=str(figure.wounds).replace("-", "−"),
        full=wounds.hit_points(field.tables, figure.card),
        state=tr(_STATES[wounds.state_of(field, figure)]),
    )
    return f"{text} {signed(-figure.penalty)}" if figure.penalty else text


def ammunition_text(field: Field, figure: Figure, item: Gear) -> str:
    """G5: the rounds in a gun, and its spare magazines."""
    if item.kind not in RANGED:
        return ""
    if weapons.magazine(figure, item).jammed:
        return tr("jammed")
    rounds, spare = weapons.rounds_left(field, figure, item), weapons.reloads_left(field, figure, item)
    if rounds is None:
        return ""
    full = weapons.stats(field, item).capacity * max(figure.gear.count(item), 1)
    return f"{rounds}/{full}" + f" +{spare}" * (spare > 0)


def profile_lines(figure: Figure) -> list[str]:
    """G1: attributes, trained skills, talents, and the doses in its pack."""
    card = figure.card.grid
    lines = [
        " · ".join(f"{tr(name)} {score}" for key, name in table.items() if (score := getattr(card, key)))
        for table in (_ATTRIBUTES, _SKILLS)
    ]
    lines.append(" · ".join(tr(_TALENTS[talent]) for talent in card.talents))
    if figure.pack:
        lines.append(tr("In its pack: {doses}", doses=", ".join(drug.name for drug in figure.pack)))
    return [line for line in lines if line]


def turn_order_lines(event: grid.TurnOrder, name: Callable[[str], str]) -> tuple[str, ...]:
    return tuple(
        f"{place.total} {name(place.unit)}"
        + (f" {faces_text(place.dice, 'middle')}" if place.dice else ", surprised" * place.surprised)
        for place in event.places
    )


def grid_text(event: Event, name: Callable[[str | None], str]) -> Said | None:
    match event:
        case grid.Did(unit, deed, item, amount):
            return unit, _DEEDS[deed].format(item=item.lower(), amount=amount), (), "normal"
        case grid.Dosed(unit, target, drug):
            whom = "itself" if unit == target else name(target)
            return unit, f"gives {whom} a dose of {drug.lower()} (G1)", (), "normal"
        case grid.Disarmed(unit, target, weapon):
            return unit, f"takes the {weapon.name.lower()} from {name(target)} (G10)", (), "major"
        case grid.Hurt(unit, cause, rolls, damage, hit_points, state):
            left = f"{count(hit_points, 'hit point')} left".replace("-", "−")
            wound = f": a {state} wound" if state and state != "dead" else ""
            text = f"takes {damage or 'no'} damage{_CAUSES[cause]}, with {left}{wound}"
            return unit, text, tuple(map(damage_text, rolls)), "minor" if cause == "bleeding" else "normal"
        case grid.Endured(unit, state, roll, penalty):
            outcome = "bears" if roll.success else "suffers"
            cost = "" if roll.success else f": {signed(-penalty)} to all actions"
            return unit, f"{outcome} the {state} wound{cost}", roll_lines(roll), "normal"
        case grid.WentDown(unit, status):
            return unit, _DOWN.get(status, f"is {status}"), (), "major"
        case grid.Treated(unit, target, treatment, roll, healed, dice):
            care = f"{_TREATMENTS[treatment]} {'itself' if unit == target else name(target)}"
            if roll is None:
                return unit, f"begins to {care}, which takes two turns (G16)", (), "normal"
            result = count(healed, "hit point") if healed else "success" if roll.success else "failure"
            rolled = (f"1d6+3: [{die}]+3" for die in dice)
            return unit, f"tries to {care}: {result}", (*roll_lines(roll), *rolled), "normal"
    return None
