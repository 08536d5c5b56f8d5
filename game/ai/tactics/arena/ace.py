"""Arena: each figure's best few orders are tried together, against what a veteran enemy would order."""

from collections.abc import Iterable
from random import Random

import numpy as np

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice, ranked
from game.ai.evaluation.doctrine import Doctrine
from game.ai.evaluation.haze import Disc, discs
from game.ai.evaluation.situation import Briefing
from game.ai.plans.council import Council
from game.ai.rehearsal.arena import Script
from game.ai.rehearsal.openings import Opening, Ordered, opening
from game.ai.rehearsal.playout import Playout
from game.ai.rehearsal.prediction import foreseen, predicted
from game.ai.rehearsal.stage import Stage
from game.ai.rehearsal.trial import Trial
from game.ai.tactics.arena.screening import cloud_of
from game.ai.tactics.planner import Planner, adopt, ends_on, in_planning_order
from game.rules.arena.round import is_surprised
from game.rules.board.frozen import replace
from game.rules.board.sweep import Array
from game.rules.core.choices import check
from game.rules.core.units import Figure
from game.rules.core.view import View

_OPTIONS = 6  # for each figure
_WORTH_TRYING = 0.6  # how far behind the veteran's choice one may be
_MIXING = 0.01  # orders that differ by this much are chosen in the ratio e to 1
_USUAL_UNITS = 12
_LARGEST = 30_000_000  # units by places, squared: its tables then take 60 MB
_BATTLES = 600  # played side by side

Slot = tuple[View, list[Choice]]  # the options for one action, and the view with the orders before it


def plan(mind: Planner, view: View, rng: Random, samples: int, rounds: int) -> list[Choice]:
    first = mind.appraise(view, rng)
    council = Council.of(view, first.threats)
    if not council.can_sketch:
        return mind.advise(view, rng)
    predictions = [predicted(Planner(mind.tactics, Doctrine()), first, rng) for _ in range(samples)]
    expected, briefing = foreseen(first, predictions), Briefing(first.threats, first.plan)
    appraisal = mind.appraise(view, rng, expected, briefing)
    smoked, thrown, _ = mind.screened(appraisal, mind.draft(appraisal))
    appraisal = mind.appraise(smoked, rng, expected, briefing)
    slots = _options(mind, appraisal, thrown)
    appraisal.claims.clear()
    dice = np.random.default_rng(rng.getrandbits(64))
    merits = {each[0].order.actor: np.array([choice.value for choice in each]) for _, each in slots}
    # A rehearsal costs more with more units, so a large force gets fewer.
    rounds = min(rounds, -(-rounds * _USUAL_UNITS // len(council.sketch.units)))
    merits |= _rehearsed(appraisal, council, slots, predictions, rounds, dice)
    return [
        each[
            int((merits[each[0].order.actor] + dice.gumbel(0, _MIXING, len(each))).argmax())
            if each[1:]
            else 0
        ]
        for _, each in slots
    ]


def _rehearsed(
    appraisal: Appraisal,
    council: Council,
    slots: list[Slot],
    predictions: list[list[Ordered]],
    rounds: int,
    dice: np.random.Generator,
) -> dict[str, Array]:
    """For each figure with a choice, the merit of each of its options."""
    view, doctrine = appraisal.view, appraisal.doctrine
    ours = [[Ordered(drafted, c.order, ends_on(drafted, c.order)) for c in each] for drafted, each in slots]
    known = {**view.field.units, **{threat.unit.id: threat.unit for threat in appraisal.threats}}
    units = [known.get(unit.id, unit) for unit in council.sketch.units]
    ends = [ordered.end for each in (*ours, *predictions) for ordered in each]
    if (len(units) * (len(units) + len(ends) + council.sketch.atlas.lairs.size)) ** 2 > _LARGEST:
        return {}
    stage = Stage(appraisal, units, ends)
    # Near the end it sees all that is left of the battle, and is worth more.
    trust = doctrine.trust * (1 if appraisal.turns_left > doctrine.horizon else 2)
    openings, trials = _openings(stage, (each[0] for each in ours)), {}
    for options, (_, choices) in zip(ours, slots, strict=True):
        if options[1:]:
            unit = stage.index[options[0].order.actor]
            openings[unit] = [opening(stage, [each]) for each in options]
            unseen = [_unseen(appraisal, stage, *each) for each in zip(choices, openings[unit], strict=True)]
            trials[unit] = Trial(np.array([choice.value for choice in choices]), np.array(unseen), trust)
    if is_surprised(view.field, 1 - view.side):
        openings |= {n: [Opening(stage.places[u.at])] for n, u in enumerate(units) if u.side != view.side}
    # Some battles leave the enemy to the script, in case it does not do as a veteran would.
    replies = [*(_openings(stage, (o for o in each if view.sees(o.order.actor))) for each in predictions), {}]
    script = Script(stage)
    screens = [*(_smoke_thrown(each) for each in predictions), ()]
    for number in range(rounds if trials else 0):
        roles, firsts = (
            {**appraisal.plan.roles, **council.reply(dice.random())},
            openings | replies[number % len(replies)],
        )
        script.clear[0] = stage.clearness(0, screens[number % len(replies)])
        # Who acts first counts for much, so each order of initiative is also played backward.
        initiative = dice.permuted(np.tile(np.arange(len(units)), (doctrine.horizon + 1, 1)), axis=1)
        for turns in (initiative, initiative[:, ::-1]):
            tried = {unit: np.zeros(_BATTLES, np.intp) for unit in firsts}
            tried |= {unit: trial.draw(dice, _BATTLES) for unit, trial in trials.items()}
            game = Playout(stage, roles, _BATTLES, dice)
            script.play(game, turns.tolist(), {unit: (each, tried[unit]) for unit, each in firsts.items()})
            gains = game.gains(view.side, doctrine.victory, doctrine.losses)
            for unit, trial in trials.items():
                trial.note(tried[unit], gains)
    return {units[unit].id: trial.merits for unit, trial in trials.items()}


def _smoke_thrown(prediction: list[Ordered]) -> tuple[Disc, ...]:
    clouds = (cloud_of(each.view, each.order) for each in prediction if each.order.verb == "grenade")
    return discs(replace(prediction[0].view.field, clouds=tuple(filter(None, clouds)))) if prediction else ()


def _openings(stage: Stage, orders: Iterable[Ordered]) -> dict[int, list[Opening]]:
    by_unit: dict[int, list[Ordered]] = {}
    for each in orders:
        if each.order.actor in stage.index:
            by_unit.setdefault(stage.index[each.order.actor], []).append(each)
    return {unit: [opening(stage, each)] for unit, each in by_unit.items()}


def _unseen(appraisal: Appraisal, stage: Stage, choice: Choice, first: Opening) -> float:
    """The part of an order's value that a rehearsal cannot show: smoke, say, or ground gained for later."""
    doctrine, square = appraisal.doctrine, stage.squares[first.place]
    positions = appraisal.positions(appraisal.field.units[choice.order.actor])
    later = positions.lag(square) if appraisal.turns_left > doctrine.horizon else 0
    if first.early or first.late or first.defends or choice.order.verb == "move":
        return -later
    shown = appraisal.value((stage.units[unit], share) for unit, share in first.shares)
    return doctrine.unrehearsed * max(choice.value - positions.value(square) - shown, 0) - later


def _options(mind: Planner, appraisal: Appraisal, thrown: list[Choice]) -> list[Slot]:
    """For each action, the best order of each kind. A vehicle's two depend on each other, so it gets one."""
    view = appraisal.view
    assert view.decision
    found: list[Slot] = [(view, [choice]) for choice in thrown]
    for choice in thrown:
        adopt(appraisal, choice.order)
    throwers = {choice.order.actor for choice in thrown}
    for actor in (each for each in in_planning_order(appraisal) if each not in throwers):
        most = _OPTIONS if isinstance(view.field.units[actor], Figure) else 1
        for _ in range(view.decision.actions(view, actor)):
            appraisal.view = view.drafting([each[0].order for _, each in found])
            kinds: dict[object, Choice] = {}
            for choice in ranked(mind.choices(appraisal, actor)):
                order = choice.order
                aim = order.target if order.verb in ("shoot", "attack") and len(kinds) < 3 else order.item
                kind = order.verb, view.field.board.zone_at(order.square) if order.verb == "move" else aim
                if kinds and (
                    len(kinds) == most or choice.value < next(iter(kinds.values())).value - _WORTH_TRYING
                ):
                    break
                if kind not in kinds and check(appraisal.view, order) is None:
                    kinds[kind] = choice
            if kinds:
                found.append((appraisal.view, list(kinds.values())))
                adopt(appraisal, found[-1][1][0].order)
    return found
