"""What is set by hand: rules of thumb about the enemy, and manners that winning alone would not teach."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Doctrine:
    # Manners.
    drive: float = 0.012  # a square gained toward a goal with time in hand, or it would stand about
    storming: float = 0.028  # more once its group has gathered, so that nobody is left to go in alone
    searching: float = 1.0  # times that, toward a quarry that it cannot see, since a person may hide
    lead: float = 1.0  # the turns in hand without which one that must get away stops waiting for its escort
    trailing: float = 9.0  # the squares that it keeps behind them till then
    mercy: float = 0.12  # a life that would otherwise be lost after the battle
    plainness: float = 0.01  # how much better than the plainest plan another must look
    noise: float = 0.01  # on the value of an order
    whim: float = 0  # the same on the squares that it considers, so that a fit has some to compare
    # Too faint, or too seldom in play, for a fit to see.
    desperation: float = 0.5  # the part of its caution that is left when time is short
    nerve: float = 0.15  # how much bolder a side is when losing
    wary: float = 1.3  # the caution of a unit that the battle turns on, against any other's
    concealed: float = 0.45  # the part of the danger that lying hidden takes away
    shared: float = 0.14  # the part of an enemy's fire that counts when others draw it too
    shelter: float = 0.01  # cover toward the enemy, wherever it may have gone by then
    company: float = 0.03  # each of the first two friends near by, with an enemy about
    rallying: float = 0.012  # a square nearer a fight that its friends are in
    # What it expects.
    presumed: float = 0.6  # how far it trusts its guess at where an unseen enemy is
    advances: float = 0.58  # the chance that an enemy with somewhere to be, and no shot, goes there
    restless: float = 0.28  # what is left of that chance once it has something to attack
    lurking: float = 0.2  # the chance of a line to an enemy that is near but has none yet
    closing: float = 0.75  # and of coming to blows with one in the same zone
    bombing: float = 26.0  # the squares from which an enemy with a grenade is feared
    claimed: float = 0.4  # how far it counts on the damage of orders already given
    # Smoke.
    smoke: bool = True
    pressing: float = 1.15  # its own shots that smoke stops, for a unit that has an enemy to shift
    lingering: float = 0.6  # what a shell does on its second turn, against its first
    pot: float = 0.03  # what a grenade is worth kept
    shells: float = 0.06  # and a shell
    # Arena alone.
    ambushes: float = 0.5  # more danger for moving into the sight of an enemy that has no other target
    hazy: float = 0.8  # the chance of a blow on one that has smoke to step into
    waiting: float = 0.22  # the worth below which a held shot waits to see who moves
    slowness: float = 0.3  # how far the danger that it is in may stop an order that comes late
    turning_up: float = 0.08  # the chance that one out of sight in its zone is seen by step 5
    staying: float = 0.3  # what it is worth to stop one that has a fight where it is
    # Grid alone.
    overwatch: float = 0.4  # how far it fears a readied attack, which somebody must draw
    scouting: float = 0.5  # the chance of finding an enemy that it has yet to see
    sidestep: float = 0.6  # what is left of a figure's fire if it must first step round a cloud
    rising: float = 0.8  # of a move, for getting up again
    # The ace's, under Arena.
    predicted: float = 0.75  # its faith that the enemy will move as a veteran would
    horizon: int = 2  # the turns after this one that a rehearsal plays
    victory: float = 1.5  # in a rehearsal: a win, against a draw
    losses: float = 0.8  # and the lead in figures a few turns on
    unrehearsed: float = 0.5  # what a rehearsal cannot show, such as smoke, against what it can
    trust: float = 0.32  # in a rehearsal, against the veteran's estimate
