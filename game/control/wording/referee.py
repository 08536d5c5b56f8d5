"""The referee's acts in words."""

from collections.abc import Callable

from game.control.wording.briefing import count, wind_text
from game.control.wording.orders import square_text
from game.rules.board.squares import COMPASS
from game.rules.core.events import Event
from game.rules.referee import events


def referee_text(event: Event, name: Callable[[str], str]) -> str | None:
    """None for any other event. `name` gives a unit's name from its id."""
    match event:
        case events.RefereeMoved(unit, at, facing, turret):
            aimed = f", turret {COMPASS[turret]}" if turret else ""
            return f"The referee puts {name(unit)} at {square_text(at)}, facing {COMPASS[facing]}{aimed}"
        case events.RefereeChanged(unit, status, wounds):
            left = "" if wounds is None else f", with {count(wounds, 'wound')} left"
            return f"The referee rules that {name(unit)} is {status}{left}"
        case events.RefereeAdded(unit, at):
            return f"The referee adds {name(unit)} at {square_text(at)}"
        case events.RefereeRemoved(unit):
            return f"The referee removes {name(unit)}"
        case events.RefereeLaidSmoke(size, at, fire):
            return f"The referee {'lights a fire' if fire else f'lays {size} smoke'} at {square_text(at)}"
        case events.RefereeClearedSmoke(number):
            return f"The referee clears {count(number, 'cloud')}"
        case events.RefereeSetWind(wind):
            return f"The referee sets the wind: {wind_text(wind)}"
        case events.RefereeForcedDice(()):
            return "The referee frees the dice"
        case events.RefereeForcedDice(faces):
            return f"The referee forces the next dice: {' '.join(f'[{face}]' for face in faces)}"
        case events.RefereeCalledArtillery():
            return "The referee runs an artillery phase"
    return None
