"""The wind, objectives and the result in words."""

from game.control.wording.rolls import dice_text
from game.rules.board.squares import COMPASS
from game.rules.core.events import Fate, Result
from game.rules.core.scenario import Objective, Setup, Wind


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def wind_text(wind: Wind | None) -> str:
    if wind is None:
        return "not yet rolled"
    return f"{wind.inches}″ toward the {COMPASS[wind.toward]}" if wind.inches else "calm"


def objective_text(setup: Setup, objective: Objective) -> str:
    names = {muster.id: muster.name for side in setup.sides for muster in side.roster}
    unit = names.get(objective.unit or "")
    return {
        "rout": "Rout the enemy",
        "hold": f"Hold {' and '.join(objective.zones)}",
        "exit": f"Get {unit or count(objective.count, 'unit')} off the {objective.edge} edge",
        "destroy": f"Destroy {unit}",
        "protect": f"Protect {unit}",
        "deny": "Deny the enemy its objective",
    }[objective.kind]


def objectives_text(setup: Setup, side: int) -> str:
    return "; ".join(objective_text(setup, goal) for goal in setup.sides[side].objectives) or "Rout the enemy"


def verdict(setup: Setup, result: Result) -> str:
    return "A draw" if result.winner is None else f"Victory for {setup.sides[result.winner].name}"


def why(setup: Setup, result: Result) -> str:
    loser = "Each side" if result.winner is None else setup.sides[1 - result.winner].name
    return {
        "rout": f"No unit of {'either side' if result.winner is None else loser} can act",
        "withdrew": f"{loser} reached its break point and withdrew",
        "conceded": f"{loser} conceded",
        "objective": "The objectives decided it",
        "turn limit": f"Time ran out, with objective points at {result.points[0]} to {result.points[1]}",
    }[result.reason]


def fate_text(fate: Fate) -> str:
    """A17, G15."""
    if fate.state:
        return _grid_fate(fate)
    zeal = f" (Zeal {dice_text(fate.roll)})" if fate.roll else ""
    if fate.dead:
        return f"Bled to death{zeal}"
    if fate.wounds is None:
        return {"active": "Intact", "reserve": "Never arrived", "exited": "Left the table"}.get(
            fate.status, fate.status.capitalize()
        )
    if fate.box is None:
        return "Left the table unhurt" if fate.status == "exited" else "Unhurt"
    state = {"bleeding": f"Bleeding, but lives{zeal}", "out of action": "Out of action; wakes with 1 wound"}
    rest = "an hour’s rest" if fate.rest == "hour" else "a day’s rest"
    return f"{state.get(fate.status, count(fate.wounds, 'wound') + ' left')}. {fate.box}: {rest}"


def _grid_fate(fate: Fate) -> str:
    if fate.dead:
        return "Dead"
    left = count(fate.wounds or 0, "hit point") + " left"
    state = "No wound" if fate.state == "unhurt" else f"A {fate.state} wound"
    status = {"exited": "; left the table", "unconscious": "; unconscious"}.get(fate.status, "")
    return f"{state}, {left}{status}"
