"""A roll in words: before it is made, for the tooltip, and after, for the log."""

from fractions import Fraction

from game.rules.arena.rolls import AttackRoll, OpposedRoll
from game.rules.core.assessment import Assessment, D20Check, Modifier, Roll
from game.rules.grid.events import DamageRoll
from game.rules.grid.rolls import Damage, DieTest, GridAttack, Keep, OpposedTest, kept, triple


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def percent(chance: Fraction) -> str:
    """Exact where two decimals allow, so that 100% and 0% are never roundings."""
    text = f"{float(chance) * 100:.2f}".rstrip("0").rstrip(".")
    return f"{text}%" if Fraction(text) == chance * 100 else f"≈{float(chance) * 100:.1f}%"


def rough(chance: Fraction | float) -> str:
    """To the nearest whole per cent, but never 100% or 0% unless it is."""
    return f"{float(chance) if chance in (0, 1) else min(max(float(chance), 0.01), 0.99):.0%}"


def _plus(value: int) -> str:
    return signed(value) if value else ""


def faces_text(faces: tuple[int, ...], keep: Keep) -> str:
    """G2: all three dice as they fell, and the one that counts."""
    return f"{' '.join(f'[{face}]' for face in faces)} keep {keep} {kept(faces, keep)}"


def dice_name(damage: Damage) -> str:
    return f"{damage.dice}d{damage.sides}{_plus(damage.plus)}"


def damage_text(roll: DamageRoll) -> str:
    """G13. An exclamation mark shows a die that exploded."""
    damage = roll.damage
    faces = " ".join(f"[{face}{'!' * (face == damage.sides)}]" for face in roll.dice)
    armour = f" {signed(-damage.absorption)} absorbed" if damage.absorption else ""
    return f"{dice_name(damage)}: {faces}{_plus(damage.plus)}{armour} = {roll.amount} (G13)"


def what_is_needed(odds: Assessment) -> str:
    if isinstance(odds, OpposedTest):
        return f"{odds.keep} die{_plus(odds.bonus)} must beat {odds.other_keep} die{_plus(odds.against)}"
    if isinstance(odds, DieTest):
        number = f"defence {odds.against}" if isinstance(odds, GridAttack) else odds.against
        return f"{odds.keep} die{_plus(odds.bonus)} must reach {number}"
    if isinstance(odds, AttackRoll):
        dice = "2d10" if odds.dice == 2 else f"best 2 of {odds.dice}d10"
        return f"{dice}{_plus(odds.bonus)} must beat Defence {odds.against}"
    if isinstance(odds, OpposedRoll):
        return f"d12{_plus(odds.bonus)} must beat d12{_plus(odds.against)}"
    if isinstance(odds, D20Check):
        halved = f" (half of {odds.number})" if odds.halved else ""
        return f"d20{_plus(odds.bonus)} must be {odds.against} or less{halved}"
    return f"d12{_plus(odds.bonus)} must be {odds.against} or more"


def modifier_text(odds: Assessment, modifier: Modifier) -> str:
    if modifier.on == "note":
        return modifier.label
    if modifier.on in ("die", "other die"):
        return f"{'higher' if modifier.value > 0 else 'lower'} die: {modifier.label}"
    defence = " Defence:" if modifier.on == "number" and isinstance(odds, AttackRoll | GridAttack) else ""
    return f"{signed(modifier.value)}{defence} {modifier.label}"


def modifier_lines(odds: Assessment) -> list[str]:
    return [
        f"{modifier_text(odds, modifier)} ({modifier.rule}){', a secret order' * modifier.secret}"
        for modifier in odds.modifiers
    ]


def dice_text(roll: Roll) -> str:
    odds = roll.assessment
    if isinstance(odds, AttackRoll):
        faces = " ".join(f"[{face}{'R' * (i < odds.retribution_dice)}]" for i, face in enumerate(roll.dice))
        text = f"{faces}{_plus(odds.bonus)} = {roll.total} against Defence {roll.against}"
        if 10 in roll.dice[: odds.retribution_dice]:
            text += ", Retribution!"
    elif isinstance(odds, DieTest):
        text = f"{faces_text(roll.dice, odds.keep)}{_plus(odds.bonus)} = {roll.total} against "
        if isinstance(odds, OpposedTest):
            text += f"{faces_text(roll.opposing_dice, odds.other_keep)}{_plus(odds.against)} = "
        text += f"{'defence ' * isinstance(odds, GridAttack)}{roll.against}"
        text += ", a triple!" * bool(triple(roll.dice))
    else:
        total = f"{_plus(odds.bonus)} = {roll.total}" if odds.bonus else ""
        if isinstance(odds, OpposedRoll):
            other = f"{_plus(odds.against)} = {roll.against}" if odds.against else ""
            text = f"[{roll.dice[0]}]{total} against [{roll.opposing_die}]{other}"
        else:
            way = "less" if isinstance(odds, D20Check) else "more"
            text = f"[{roll.dice[0]}]{total}, needing {roll.against} or {way}"
    if roll.no_target_die is not None:
        text += f"; No Target d20 [{roll.no_target_die}] {'passes' if roll.success else 'fails'}"
    return text


def roll_lines(roll: Roll) -> tuple[str, ...]:
    odds = roll.assessment
    lines = modifier_lines(odds)
    if lines and isinstance(odds, DieTest):  # every such roll has several, which would flood the log
        lines = [", ".join(lines)]
    return f"{dice_text(roll)} ({percent(odds.chance)}, {odds.rule})", *lines
