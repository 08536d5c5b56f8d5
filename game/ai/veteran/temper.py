"""The weights that the veteran judges by. A figure of the rank and file is worth 1."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Temper:
    caution: float = 0.8  # what harm taken next weighs, against harm done now
    patience: float = 0.7  # the same for harm done next turn
    drive: float = 0.02  # a square gained toward a goal, with time in hand
    haste: float = 0.3  # more for each square, as time runs out
    fight_turns: float = 4.0  # those kept in hand for clearing the goal
    shared: float = 0.35  # the part of an enemy's fire that counts against a unit when others draw it too
    lurking: float = 0.2  # the danger from an enemy that is near but has no line yet
    smoke: bool = True
    smoke_worth: float = 0.25  # what a grenade must save, or a shell half of it
    complex_turns: bool = True
    noise: float = 0.01
