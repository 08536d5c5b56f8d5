"""Arena: what a veteran in the enemy's place would order, in battles that fit the view."""

from random import Random

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.belief import Threat
from game.ai.rehearsal.openings import Ordered
from game.ai.tactics.planner import Planner, ends_on
from game.rules.arena.round import GiveOrders, is_surprised
from game.rules.board.frozen import replace
from game.rules.board.squares import Square
from game.rules.core.view import Mark
from game.rules.imagine import imagine

_LONG_AGO = -99


def predicted(foe: Planner, appraisal: Appraisal, rng: Random) -> list[Ordered]:
    """Those never seen stand about where the veteran supposes."""
    view, side = appraisal.view, 1 - appraisal.view.side
    guesses = {t.unit.id: Mark(t.unit, _LONG_AGO, cold=True) for t in appraisal.threats if t.guessed}
    hinted = replace(view.knowledge, marks={**view.knowledge.marks, **guesses})
    state = imagine(replace(view, knowledge=hinted, draft=()), rng)
    if not (actors := state.field.actors(side)) or is_surprised(state.field, side):
        return []
    theirs = replace(state, plans=(), decision=GiveOrders(side, actors)).view(side)
    orders, found = list(foe.decide(theirs, rng)), list[Ordered]()
    for number, order in enumerate(orders):
        drafted = theirs.drafting(orders[:number])
        found.append(Ordered(drafted, order, ends_on(drafted, order)))
    return found


def foreseen(appraisal: Appraisal, predictions: list[list[Ordered]]) -> list[Threat]:
    """Where the enemy will stand. It may not do as a veteran would, so the plain guess keeps some weight."""
    faith, found = appraisal.doctrine.predicted, dict[tuple[str, Square], Threat]()
    guesses = [replace(threat, sure=(1 - faith) * threat.sure) for threat in appraisal.foreseen]
    for prediction in predictions:
        ends = {each.order.actor: each.end for each in prediction}
        for threat in appraisal.threats:
            there = replace(threat.unit, at=ends.get(threat.unit.id, threat.unit.at))
            guesses.append(replace(threat, unit=there, sure=faith * threat.sure / len(predictions)))
    for threat in guesses:
        before = found.get(key := (threat.unit.id, threat.unit.at))
        found[key] = replace(threat, sure=threat.sure + (before.sure if before else 0))
    return list(found.values())
