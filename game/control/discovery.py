"""What a side has learnt since a decision, and so whether it may take that decision back."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass

from game.content.language import tr
from game.rules.core.assessment import Roll
from game.rules.core.events import Event, Halted, Result, Spotted
from game.rules.core.field import Field
from game.rules.core.state import Record
from game.rules.ordnance.events import Exploded, ShellLanded
from game.rules.smoke.events import SmokePlaced

_NEWS = (Spotted, Halted, SmokePlaced, ShellLanded, Exploded)
_DICE_WORDS = {"die", "dice", "rolls", "rolled"}


def learnt(side: int, records: Sequence[Record]) -> str | None:
    """Why this side cannot unsee these records. It goes by what the side saw, so it gives nothing away."""
    seen = [(event, record.field) for record in records if (event := record.seen[side])]
    if any(isinstance(event, Result) for event, _ in seen):
        return tr("The battle is over")
    if any(_shows_dice(event) for event, _ in seen):
        return tr("Dice have been rolled since")
    if any(isinstance(event, _NEWS) or _is_the_enemys(event, side, field) for event, field in seen):
        return tr("Something has been discovered since")
    return None


def _shows_dice(value: object) -> bool:
    """It holds a Roll, or a field named for dice, such as `place_die`."""
    if isinstance(value, Roll):
        return True
    if isinstance(value, tuple):
        return any(map(_shows_dice, value))
    if not is_dataclass(value) or not isinstance(value, Event):
        return False
    parts = ((field.name, getattr(value, field.name)) for field in fields(value))
    return any((part and name.rpartition("_")[2] in _DICE_WORDS) or _shows_dice(part) for name, part in parts)


def _is_the_enemys(event: Event, side: int, field: Field) -> bool:
    """It shows an enemy doing something. A doer left out is an unseen one."""
    if not hasattr(event, "unit"):
        return False
    unit = field.units.get(event.unit)
    return unit is None or unit.side != side
