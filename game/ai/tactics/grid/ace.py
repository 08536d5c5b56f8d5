"""Grid: the ace tries a figure's whole turns, with every attack in them at the rules' own odds."""

from collections.abc import Iterator
from random import Random

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice, best_legal
from game.ai.tactics.grid.turns import WholeTurns
from game.ai.tactics.planner import Planner
from game.ai.tactics.transport import has_errands
from game.rules.board.frozen import replace
from game.rules.core.choices import check
from game.rules.core.orders import Order
from game.rules.core.units import Figure
from game.rules.core.view import View
from game.rules.grid.round import as_complex
from game.rules.grid.state import activation

_UNSEARCHED = ("withdraw", "crawl")


def plan(mind: Planner, view: View, rng: Random) -> list[Choice]:
    assert view.decision
    appraisal, unit = mind.appraise(view, rng), view.field.units[view.decision.actors[0]]
    best = best_legal(view, mind.choices(appraisal, unit.id))
    if best and isinstance(unit, Figure) and _is_free(appraisal, unit, best):
        best = best_legal(view, _turns(appraisal, unit))
    return [best] if best else []


def _is_free(appraisal: Appraisal, figure: Figure, plain: Choice) -> bool:
    """It has an enemy to think about, and nothing else that it must do first."""
    errand = has_errands(appraisal.view) and plain.reason == "objective"
    bound = plain.reason == "emergency" or plain.order.verb in _UNSEARCHED or figure.has("grappling")
    return figure.status == "active" and not (errand or bound) and bool(appraisal.positions(figure).foes)


def _turns(appraisal: Appraisal, figure: Figure) -> Iterator[Choice]:
    view, turn = appraisal.view, activation(appraisal.field)
    yield from WholeTurns(appraisal, figure, view).whole()
    if not (turn.complex or turn.rolled):
        for choice in WholeTurns(appraisal, figure, as_complex(view)).whole():
            value = choice.value - appraisal.weights.complexity
            # G6: it can be declared after a move, when more is known.
            if choice.order.verb in ("move", "run") and not check(view, choice.order):
                yield replace(choice, value=value)
            elif not check(as_complex(view), choice.order):
                yield Choice(value, Order(figure.id, "complex"), "complex")
