"""The weights that the veteran judges by. A figure of the rank and file is worth 1.

These are first guesses. `python -m tools.tune` finds a factor for each under each ruleset, from who wins.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

from game.ai.evaluation.tuned import FACTORS


@dataclass(frozen=True)
class Weights:
    # Where to stand.
    caution: float = 0.9  # what harm taken next weighs, against harm done now
    desperation: float = 0.4  # the part of that caution which is left when time is short
    nerve: float = 0.2  # how much bolder a side is when losing
    wary: float = 1.3  # the caution of a unit that the battle turns on, against any other's
    armoured: float = 1.0  # the same for a vehicle
    patience: float = 0.5  # what harm done next turn weighs
    shelter: float = 0.01  # cover toward the enemy, wherever it may have gone by then
    concealed: float = 0.4  # the part of the danger that lying hidden takes away
    spacing: float = 0.07  # the price of each friend that the same grenade could catch
    bombing: float = 26.0  # the squares from which an enemy with a grenade is feared
    company: float = 0.03  # each of the first two friends near by, with an enemy about
    rallying: float = 0.012  # a square nearer a fight that its friends are in
    # The danger.
    shared: float = 0.14  # the part of an enemy's fire that counts against a unit when others draw it too
    together: float = 0.1  # how far it counts on those beside it coming along to share the fire
    lurking: float = 0.2  # the danger from an enemy that is near but has no line yet
    ambushes: float = 0.5  # more for moving into the sight of an enemy that has no other target
    advances: float = 0.58  # the chance that an enemy with somewhere to be, and no shot, goes there
    restless: float = 0.28  # what is left of that chance once it has something to attack
    lateness: float = 0.8  # more from an attack that comes after the moves, and so this round as well
    raking: float = 0.55  # the danger from pinning fire, which smoke does not stop
    closing: float = 0.75  # the chance of coming to blows with an enemy in the same zone
    unspotted: float = 0.5  # what is left of that where no enemy sees it
    presumed: float = 0.6  # how far it trusts its guess at where an unseen enemy is
    # Getting there.
    drive: float = 0.012  # a square gained toward a goal, with time in hand
    racing: float = 2.5  # times that, for an empty zone that both sides want
    gathering: float = 5.0  # times that, for one that its group is waiting for
    haste: float = 0.38  # more for each square, as time runs out
    screened: float = 0.035  # more while a barrage of smoke lasts, so that all cross behind it together
    storming: float = 0.02  # the same once a group has gathered, so that nobody is left to go in alone
    catching: float = 0.04  # the same for one that all its group have left behind
    threshold: float = 5.0  # the last step into a goal, in squares
    fight_turns: float = 3.4  # those kept in hand for clearing the goal
    spare_turns: float = 1.1  # the same for a goal that is empty, or that the enemy must come to as well
    lead: float = 1.0  # the turns in hand without which one that must get away stops waiting for its escort
    trailing: float = 9.0  # the squares that it keeps behind them till then
    closeness: float = 0.6  # a square nearer its quarry, against one nearer the quarry's zone
    searching: float = 1.0  # the same for a quarry that it cannot see
    # What a unit is worth.
    prize: float = 6.0  # one that decides the battle
    points: float = 2.1  # all of a side's objective points
    guarding: float = 1.0  # more for an enemy that is near such a unit of ours
    contesting: float = 0.4  # more for an enemy in a zone that is about to score
    clearing: float = 0.5  # the part of such a zone's points that goes on the heads of its last few
    fitted: float = 0.15  # the share of a unit's worth that comes from the chance of winning
    punch: float = 0.3  # the power of the harm that it can do by which its worth grows
    menacing: float = 0.2  # more for an enemy, for each life that it could take from where it stands
    heroes: float = 0.25  # the same of its wounds
    heavies: float = 0.9  # more for a heavy weapon
    medics: float = 0.3  # more for a medic, and as much again for each of the fallen that it could raise
    hulls: float = 1.2  # for each of a vehicle's guns
    wounded: float = 0.5  # the part of a figure's worth that goes with its wounds; the rest goes as it falls
    claimed: float = 0.4  # how far it counts on the damage of orders already given
    # Orders.
    throwing: float = 1.0  # a grenade or a blast, against a shot that would do as much
    pinning: float = 1.0  # the same for pinning fire
    overrunning: float = 0.9  # and for driving over a figure
    rearming: float = 1.7  # the rounds for which a common figure counts on better arms
    healing: float = 1.0
    mercy: float = 0.12  # a life that would otherwise be lost after the battle
    # Smoke.
    smoke: bool = True
    blinding: float = 1.0  # its own shots that smoke stops, against the enemy's
    pressing: float = 1.15  # times that, for a unit that has an enemy to shift
    hazy: float = 0.8  # the chance of a blow on one that has smoke to step into
    lingering: float = 0.6  # what a shell does on its second turn, against its first
    pots: float = 0.9  # how much of what a smoke grenade should stop, it does
    pot: float = 0.03  # what one is worth kept
    smothering: float = 0.6  # the same for one under a hull
    shells: float = 0.06  # what a smoke shell is worth kept
    # Plans.
    plainness: float = 0.01  # how much better than the plainest plan another must look
    assault: float = 1.0  # for each, how much better it turns out than its sketch
    flank: float = 1.0
    guard: float = 1.0
    ambush: float = 1.0
    hunt: float = 1.0
    block: float = 1.0
    dash: float = 1.0
    spoil: float = 1.0
    # Arena alone.
    unsettling: float = 0.21  # the price of a Move, which gives up a round's chances
    by_zone: float = 0.75  # how far the way is counted in zones, and not in squares
    holding: float = 0.85  # what is left of a shot's worth for holding it
    blows: float = 1.0  # an attack in step 5, against a shot in step 2 that would do as much
    anticipating: float = 1.0  # the same for an attack on whoever comes into its zone
    waiting: float = 0.22  # the worth below which a held shot waits to see who moves
    slowness: float = 0.3  # how far the danger that it is in may stop an order that comes late
    bracing: float = 0.14  # the part of the danger that Defend takes away
    countering: float = 0.2  # the chance that an enemy in its zone hits a lone defender in melee
    turning_up: float = 0.08  # the chance that one out of sight in its zone is seen by step 5
    staying: float = 0.3  # what it is worth to stop one that has a fight where it is
    suppressing: float = 1.2
    shaking: float = 0.5  # O3: how far it counts on a shaken enemy missing
    # Grid alone. An enemy can move and then attack, so where it stands now tells less.
    grid_caution: float = 0.45
    grid_patience: float = 0.1
    grid_shells: float = 0.3
    grid_spacing: float = 0.12
    haste_price: float = 0.05  # of declaring a complex turn, which must be clearly better
    throws: float = 0.9  # how far it counts on a grenade from a square that it has yet to reach
    scouting: float = 0.5  # the same for an attack on an enemy that it has yet to see
    unacted: float = 0.2  # more for an enemy, and from one, whose turn is still to come
    overwatch: float = 0.4  # how far it fears a readied attack, which somebody must draw
    sidestep: float = 0.6  # what is left of a figure's fire if it must first step round a cloud
    readiness: float = 0.25  # the chance that its own readied attack finds a target
    rising: float = 0.8  # of a move, for getting up again
    # The ace's, under Arena.
    predicted: float = 0.75  # its faith that the enemy will move as a veteran would
    horizon: int = 2  # the turns after this one that a rehearsal plays
    victory: float = 1.5  # in a rehearsal: a win, against a draw
    losses: float = 0.8  # and the lead in figures a few turns on
    unrehearsed: float = 0.5  # what a rehearsal cannot show, such as smoke, against what it can
    trust: float = 0.32  # in a rehearsal, against the veteran's estimate
    noise: float = 0.01

    def under_grid(self) -> "Weights":
        return _under_grid(self)


@lru_cache(16)
def _under_grid(weights: Weights) -> Weights:
    return replace(
        weights,
        caution=weights.grid_caution,
        patience=weights.grid_patience,
        spacing=weights.grid_spacing,
        bombing=1.5 * weights.bombing,
        screened=0,
        ambushes=0,
        advances=0,
        lateness=0,
    )


def scaled(weights: Weights, factors: dict[str, float]) -> Weights:
    return replace(weights, **{name: getattr(weights, name) * each for name, each in factors.items()})


@lru_cache(16)
def tuned(weights: Weights, rules: str) -> Weights:
    return scaled(weights, FACTORS.get(rules, {}))
