"""What each thing that the veteran counts does for its chance of winning.

`python -m tools.fit` finds the figures and their errors. One that a ruleset has no use for stays at 0.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from game.ai.evaluation.fitted import FITTED


@dataclass(frozen=True)
class Endings:
    """A lead in each at the end of a sketch, in log odds."""

    score: float = 0
    decisive: float = 0  # an objective that ends the battle
    rout: float = 0
    ground: float = 0  # the upper hand in the zones that count
    strength: float = 0  # of the forces as they are now


@dataclass(frozen=True)
class Worths:
    """What a unit's fall does to the chance, where a common figure's does 1. Each trait adds to that."""

    heroes: float = 0  # its wounds
    punch: float = 0  # the harm that it can do
    heavies: float = 0
    medics: float = 0  # and as much again for each of the fallen that it could raise
    tank_hunters: float = 0
    hulls: float = 0  # each of a vehicle's guns
    prize: float = 0  # it decides the battle
    points: float = 0  # all of a side's points are on it
    sketched: float = 0  # how much worse the sketch ends without it
    guarding: float = 0  # an enemy near a unit that decides the battle
    contesting: float = 0  # one in a zone that is about to score
    clearing: float = 0  # the last few there
    menacing: float = 0  # each life that it could take from where it stands
    unacted: float = 0  # its turn is still to come
    wounded: float = 0  # the part of the whole that goes with its wounds; the rest goes as it falls


@dataclass(frozen=True)
class Dangers:
    """What makes up the danger on a square, against that of an enemy with no other target."""

    lateness: float = 0  # more from an attack that comes after the moves, and so this round as well
    raking: float = 0  # pinning fire, which smoke does not stop
    unspotted: float = 0  # what is left of the chance of blows where no enemy sees it


@dataclass(frozen=True)
class Squares:
    """Where to stand, against a shot that would fell a common figure now."""

    caution: float = 0  # harm taken next
    patience: float = 0  # harm done next turn
    spacing: float = 0  # each friend that the same grenade could catch
    zones: float = 0  # all of a side's points, scored this turn
    racing: float = 0  # times the doctrine's `drive`, for an empty zone that both sides want
    gathering: float = 0  # and for one that its group is waiting for
    haste: float = 0  # more for each square, as time runs out
    keeping_up: float = 0  # more to stay with its group, when left behind, or crossing behind smoke
    threshold: float = 0  # the last step into a goal, in squares
    fight_turns: float = 0  # those kept in hand for clearing the goal
    spare_turns: float = 0  # the same for a goal that is empty, or that the enemy must come to as well
    closeness: float = 0  # a square nearer its quarry, against one nearer the quarry's zone
    by_zone: float = 0  # how far the way is counted in zones, and not in squares


@dataclass(frozen=True)
class Deeds:
    """What an order does, against a shot that would do as much."""

    throwing: float = 0  # a grenade or a blast
    pinning: float = 0
    blows: float = 0
    pots: float = 0  # the fire that a smoke grenade should stop
    healing: float = 0
    rearming: float = 0  # what better arms would add to each round
    holding: float = 0  # a held or readied attack
    delaying: float = 0  # the same under Arena, when it has a shot that it could take now
    anticipating: float = 0  # an attack on whoever comes
    bracing: float = 0  # Defend: the danger that it is in, and the blows that it could return
    suppressing: float = 0
    unsettling: float = 0  # the price of an Arena Move, which gives up a round's chances
    complexity: float = 0  # the price of a complex turn
    faith: float = 0  # an attack from a square that it has yet to reach


@dataclass(frozen=True)
class Weights(Endings, Worths, Dangers, Squares, Deeds):
    def total(self, terms: Mapping[str, float]) -> float:
        return sum([getattr(self, name) * term for name, term in terms.items()])


WEIGHTS = {
    rules: Weights(**{name: weight for name, (weight, _) in figures.items()})
    for rules, figures in FITTED.items()
}
