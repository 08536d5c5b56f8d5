"""G2, G13, G14: three d10 and the one that is kept, exploding damage, and the exact odds of each."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import Literal, TypeAlias

from game.rules.board.frozen import cached_property
from game.rules.core.assessment import Halvable, Modifier, Roll, Roller

Keep: TypeAlias = Literal["low", "middle", "high"]
KEEPS: tuple[Keep, ...] = ("low", "middle", "high")
Spread: TypeAlias = Mapping[int, Fraction]  # the chance of each amount

WAYS = 1000


def keeping(modifiers: tuple[Modifier, ...], on: str = "die") -> Keep:
    """G2: opposite shifts cancel."""
    net = sum(modifier.value for modifier in modifiers if modifier.on == on)
    return "low" if net < 0 else "high" if net > 0 else "middle"


def kept(faces: tuple[int, ...], keep: Keep) -> int:
    return sorted(faces)[KEEPS.index(keep)]


def three_dice(die: Roller) -> tuple[int, ...]:
    return die(10), die(10), die(10)


def triple(faces: tuple[int, ...]) -> int | None:
    return faces[0] if len(faces) == 3 and len(set(faces)) == 1 else None


@cache
def _ways(keep: Keep) -> Counter[int]:
    """In how many of the 1,000 ways each face is kept. The triple 1 is left out: it always fails (G14)."""
    return Counter(kept(faces, keep) for faces in product(range(1, 11), repeat=3) if faces != (1, 1, 1))


@cache
def _at_least(keep: Keep, face: int) -> int:
    return sum(count for other, count in _ways(keep).items() if other >= face)


@cache
def _wins(keep: Keep, other: Keep, lead: int) -> Fraction:
    beaten = sum(count * _at_least(keep, face - lead + 1) for face, count in _ways(other).items())
    return Fraction(beaten + WAYS - 1, WAYS**2)  # the other's triple 1 loses to all but another


@dataclass(frozen=True, kw_only=True)
class DieTest(Halvable):
    """The kept die plus the modifiers must equal or beat the number."""

    @property
    def keep(self) -> Keep:
        return keeping(self.modifiers)

    @property
    def needed(self) -> int:
        """The least face that passes; 11 if none does."""
        return min(max(self.against - self.bonus, 1), 11)

    @property
    def chance(self) -> Fraction:
        return Fraction(_at_least(self.keep, self.needed), WAYS) * self.share

    def roll(self, die: Roller) -> Roll:
        faces = three_dice(die)
        total = kept(faces, self.keep) + self.bonus
        passed, confirming = self.confirm(total >= self.against and triple(faces) != 1, die)
        return Roll(self, faces, total, self.against, passed, no_target_die=confirming)


@dataclass(frozen=True, kw_only=True)
class OpposedTest(DieTest):
    """The actor must beat the other, whose modifiers are those on the number."""

    number: int = 0

    @property
    def other_keep(self) -> Keep:
        return keeping(self.modifiers, "other die")

    @property
    def chance(self) -> Fraction:
        return _wins(self.keep, self.other_keep, self.bonus - self.against)

    def roll(self, die: Roller) -> Roll:
        faces, others = three_dice(die), three_dice(die)
        other = kept(others, self.other_keep)
        total, against = kept(faces, self.keep) + self.bonus, other + self.against
        won = triple(faces) != 1 and (total > against or triple(others) == 1)
        return Roll(self, faces, total, against, won, opposing_die=other, opposing_dice=others)


def fumbled(roll: Roll) -> bool:
    """G14. A triple that would have hit but for the smoke is a plain miss."""
    return triple(roll.dice) is not None and not roll.success and roll.no_target_die is None


@dataclass(frozen=True, slots=True)
class Damage:
    """G13: exploding dice plus a number, less absorption, never below 0."""

    dice: int
    sides: int
    plus: int = 0
    absorption: int = 0

    def critical(self) -> "Damage":
        return Damage(self.dice + 1, self.sides, self.plus, self.absorption)

    def roll(self, die: Roller) -> tuple[tuple[int, ...], int]:
        faces: list[int] = []
        for _ in range(self.dice):
            faces.append(die(self.sides))
            while faces[-1] == self.sides:
                faces.append(die(self.sides))
        return tuple(faces), max(sum(faces) + self.plus - self.absorption, 0)

    def spread(self, cap: int) -> Spread:
        """Dice explode without limit, so everything from `cap` up is counted as `cap`."""
        offset = self.plus - self.absorption
        top = max(cap - offset, 1)
        one = {n: Fraction(1, self.sides ** (n // self.sides + 1)) for n in range(1, top) if n % self.sides}
        one[top] = 1 - sum(one.values(), Fraction(0))
        totals: Spread = {0: Fraction(1)}
        for _ in range(self.dice):
            totals = _added(totals, one, top)
        return _added(totals, {offset: Fraction(1)}, cap)


def _added(first: Spread, second: Spread, cap: int) -> Spread:
    total: dict[int, Fraction] = {}
    for (a, p), (b, q) in product(first.items(), second.items()):
        amount = min(max(a + b, 0), cap)
        total[amount] = total.get(amount, 0) + p * q
    return total


@lru_cache(maxsize=1024)
def _hit_spread(damages: tuple[Damage, ...], cap: int) -> Spread:
    total: Spread = {0: Fraction(1)}
    for damage in damages:
        total = _added(total, damage.spread(cap), cap)
    return total


@dataclass(frozen=True, slots=True)
class Frailty:
    """G15: how much damage takes a target to each of the worst states."""

    grave: int  # 0 or less if it is there already, and so makes no test
    faints: Fraction  # the chance that it fails that test
    mortal: int
    dead: int
    whole: int  # from unhurt to dead


@dataclass(frozen=True)
class Outcomes:
    damage: Spread
    critical: Fraction
    down: Fraction

    @cached_property
    def mean(self) -> float:
        return sum(amount * float(chance) for amount, chance in self.damage.items())

    @cached_property
    def felling(self) -> float:
        return float(self.down)


@lru_cache(maxsize=16384)
def _outcomes(
    keep: Keep, needed: int, share: Fraction, damages: tuple[Damage, ...], frailty: Frailty
) -> Outcomes:
    triples = sum(face >= needed for face in range(2, 10))
    tens = int(needed <= 10)
    plain = _at_least(keep, needed) - triples - tens
    cases = (
        (plain, _hit_spread(damages, frailty.whole)),
        (triples, _hit_spread(criticals(damages), frailty.whole)),
        (tens, {mortal_blow(frailty): Fraction(1)}),
    )
    spread: dict[int, Fraction] = {}
    for ways, amounts in cases:
        weight = ways * share / WAYS
        for amount, chance in amounts.items() if ways else ():
            amount = min(amount, frailty.dead)
            spread[amount] = spread.get(amount, 0) + weight * chance
    felling = (
        chance if amount >= max(frailty.mortal, 1) else chance * frailty.faints
        for amount, chance in spread.items()
        if amount >= max(frailty.mortal, 1) or amount >= frailty.grave > 0
    )
    return Outcomes(dict(sorted(spread.items())), (triples + tens) * share / WAYS, sum(felling, Fraction(0)))


def criticals(damages: tuple[Damage, ...]) -> tuple[Damage, ...]:
    """G14: one more die, which goes to the first of two weapons."""
    return damages[0].critical(), *damages[1:]


def mortal_blow(frailty: Frailty) -> int:
    """G14: what a triple 10 takes."""
    return frailty.mortal if frailty.mortal > 0 else frailty.dead


@dataclass(frozen=True, kw_only=True)
class GridAttack(DieTest):
    rule: str = "G4"
    name: str = "Attack"
    damages: tuple[Damage, ...]  # one for each weapon
    frailty: Frailty

    @property
    def outcomes(self) -> Outcomes:
        return _outcomes(self.keep, self.needed, self.share, self.damages, self.frailty)

    @property
    def damage(self) -> dict[int, Fraction]:
        return dict(self.outcomes.damage)
