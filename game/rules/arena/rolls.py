"""A1, A3: the Arena's three rolls, each with its exact odds."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

from game.rules.board.frozen import cached_property
from game.rules.board.zones import Attribute
from game.rules.core.assessment import Assessment, Halvable, Modifier, Roll, Roller
from game.rules.core.units import Figure
from game.rules.message import Message, keyword, say

ATTACK = say("Attack")


def retribution_damage(total: int, wrath: bool, defence: int, damage: int) -> int:
    """A3: a 10 on the Retribution die adds 1 to a hit and turns a miss into 1 damage."""
    return damage + wrath if total > defence else int(wrath)


@cache
def _totals(dice: int, retribution_dice: int, floor: int) -> dict[tuple[int, bool], int]:
    """In how many ways the best two dice make each total, with and without a Retribution 10."""
    ways = Counter({(0, 0, False): 1})
    for index in range(dice):
        before, ways = ways, Counter()
        for (best, second, wrath), count in before.items():
            for face in range(1, 11):
                _, low, high = sorted((best, second, max(face, floor)))
                ways[high, low, wrath or (face == 10 and index < retribution_dice)] += count
    totals: Counter[tuple[int, bool]] = Counter()
    for (best, second, wrath), count in ways.items():
        totals[best + second, wrath] += count
    return totals


@lru_cache(1024)
def _damages(
    dice: int, retribution_dice: int, floor: int, needs: int, damage: int, share: Fraction
) -> dict[int, Fraction]:
    """The chance of each, where the dice alone must beat `needs`."""
    ways: Counter[int] = Counter()
    for (total, wrath), count in _totals(dice, retribution_dice, floor).items():
        if wrath or total > needs:
            ways[retribution_damage(total, wrath, needs, damage)] += count
    return {each: Fraction(ways[each], 10**dice) * share for each in sorted(ways)}


@dataclass(frozen=True, kw_only=True)
class AttackRoll(Halvable):
    """The best two of `dice` d10 must beat Defence. The first dice rolled are the Retribution dice."""

    rule: str = "A3"
    message: Message = ATTACK
    dice: int = 2
    retribution_dice: int = 1
    floor: int = 1  # chain and bolt weapons count anything lower as 3
    weapon_damage: int = 1

    @cached_property
    def _outcomes(self) -> dict[int, Fraction]:
        return _damages(
            self.dice,
            self.retribution_dice,
            self.floor,
            self.against - self.bonus,
            self.weapon_damage,
            self.share,
        )

    @property
    def damage(self) -> dict[int, Fraction]:
        return dict(self._outcomes) if self.weapon_damage else {}

    @property
    def chance(self) -> Fraction:
        return sum(self._outcomes.values(), Fraction(0))

    def roll(self, die: Roller) -> Roll:
        faces = tuple(die(10) for _ in range(self.dice))
        total = sum(sorted(max(face, self.floor) for face in faces)[-2:]) + self.bonus
        wrath = 10 in faces[: self.retribution_dice]
        hit, confirming = self.confirm(wrath or total > self.against, die)
        damage = retribution_damage(total, wrath, self.against, self.weapon_damage)
        return Roll(
            self,
            faces,
            total,
            self.against,
            hit,
            damage if hit and self.weapon_damage else 0,
            None,
            confirming,
        )


@dataclass(frozen=True, kw_only=True)
class AttributeRoll(Assessment):
    """1d12 + the bonus must reach the number."""

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(face + self.bonus >= self.against for face in range(1, 13)), 12)

    def roll(self, die: Roller) -> Roll:
        face = die(12)
        return Roll(self, (face,), face + self.bonus, self.against, face + self.bonus >= self.against)


@dataclass(frozen=True, kw_only=True)
class OpposedRoll(Halvable):
    """1d12 + modifiers each. The actor must beat the other."""

    number: int = 0

    @property
    def chance(self) -> Fraction:
        lead = self.bonus - self.against
        wins = sum(min(max(face + lead - 1, 0), 12) for face in range(1, 13))
        return Fraction(wins, 144) * self.share

    def roll(self, die: Roller) -> Roll:
        return self.answer(die(12), die)

    def answer(self, face: int, die: Roller) -> Roll:
        """The other's half, for when the actor rolls once against several."""
        other = die(12)
        won, confirming = self.confirm(face + self.bonus > other + self.against, die)
        return Roll(self, (face,), face + self.bonus, other + self.against, won, 0, other, confirming)


def own(figure: Figure, attribute: Attribute) -> Modifier:
    return Modifier("A1", keyword(attribute, capital=True), figure.card.arena.bonus(attribute))


def theirs(figure: Figure, attribute: Attribute) -> Modifier:
    return Modifier(
        "A1",
        say("target’s {label}", label=keyword(attribute, capital=True)),
        figure.card.arena.bonus(attribute),
        "number",
    )


def crowd(rule: str, targets: int) -> tuple[Modifier, ...]:
    """A8, A13: each target after the first gives all of them +1."""
    return (Modifier(rule, say("several targets"), targets - 1, "number"),) if targets > 1 else ()
