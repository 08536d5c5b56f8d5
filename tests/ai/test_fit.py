"""Fitting the chance of winning, and the weights that go with it."""

import runpy
from copy import copy
from dataclasses import fields, replace
from random import Random

import numpy as np
import pytest

from game.ai.evaluation.choice import ranked
from game.ai.evaluation.doctrine import Doctrine
from game.ai.evaluation.fitted import FITTED
from game.ai.evaluation.positions import Positions
from game.ai.evaluation.weights import WEIGHTS, Dangers, Squares, Weights
from game.ai.plans.sketch import FEATURES
from game.ai.players import PLAYERS
from game.ai.tactics.planner import Planner
from game.ai.tactics.rulesets import tactics_for
from game.control.match import Match
from tools.fit import regression
from tools.fit.__main__ import fit
from tools.fit.battles import TRAITS, Battle, battle
from tools.fit.explorer import TERMS, Explorer, terms
from tools.generated import generated
from tools.tables import write

both_rulesets = pytest.mark.parametrize("rules", ["arena", "grid"])


def imagined(count, off=(), seed=0):
    """Battles of one turn. `off` has the share by which some weights are too low."""
    rng, names, found = np.random.default_rng(seed), ("value", *TERMS, "worth", *TRAITS), []
    truth = np.array([{"value": 1, "worth": 1, **dict(off)}.get(name, 0) for name in names])
    for _ in range(count):
        drawn, sketch = rng.normal(size=len(names)), rng.normal(size=len(FEATURES))
        score = float(rng.random() < 1 / (1 + np.exp(-0.5 * drawn @ truth - sketch[0])))
        departures, luck = np.split(drawn[None], [1 + len(TERMS)], axis=1)
        found.append(Battle(np.tile(sketch, (1, 2, 1)), np.ones((2, 2)), departures, luck, 0, 10, 6, score))
    return found


def in_contact(rules):
    """A side that has orders to give, and enemies to think about."""
    match = Match(generated(2, rules), (PLAYERS["recruit"],) * 2, 1)
    while not ((view := match.view()).decision.kind in ("orders", "action") and len(view.enemies) > 1):
        match.let_computer_decide()
    planner = Planner(tactics_for(view), Doctrine())
    return planner, view


def test_every_weight_is_fitted_for_some_ruleset_and_none_is_also_set_by_hand():
    names = {each.name for each in fields(Weights)}
    assert {name for figures in FITTED.values() for name in figures} == names == {*FEATURES, *TERMS, *TRAITS}
    assert names.isdisjoint(each.name for each in fields(Doctrine))


def test_the_curve_finds_the_weights_that_made_its_data_and_keeps_none_below_nothing():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(4000, 4))
    wins = rng.random(len(features)) < 1 / (1 + np.exp(-features @ (1.5, 0.5, -1, 0)))
    found = regression.logistic(features, wins, np.ones(len(wins)), positive=3)[0]
    assert found == pytest.approx([1.3, 0.4, 0, 0], abs=0.2)


def test_a_fit_moves_the_weights_that_are_off_and_leaves_the_rest():
    off = {"caution": 0.6, "throwing": -0.5, "heavies": 0.8}
    present = dict.fromkeys(("caution", "throwing", "heavies", "patience", "prize"), (2, 1))
    found = regression.refitted(present, imagined(4000, off))
    assert found.keys() == present.keys()
    for name, (weight, error) in found.items():
        assert weight == pytest.approx(2 * (1 + off.get(name, 0)), abs=3 * error) and error < 0.25, name


def test_a_weight_that_is_well_known_moves_less_and_one_never_in_play_not_at_all():
    battles = imagined(1000, {"caution": 0.6, "patience": 0.6})
    for each in battles:
        each.departures[:, 1 + TERMS.index("healing")] = 0
    found = regression.refitted({"caution": (1, 0.5), "patience": (1, 0.05), "healing": (1, 0.3)}, battles)
    assert found["caution"].weight > 1.3 > 1.2 > found["patience"].weight > found["healing"].weight == 1


def test_an_attack_is_never_worth_more_for_being_put_off():
    assert regression.refitted({"delaying": (0.9, 0.4)}, imagined(1000, {"delaying": 1}))["delaying"][0] < 1


def test_battles_that_show_nothing_are_refused():
    with pytest.raises(ValueError, match="too few battles"):
        regression.refitted(FITTED["arena"], imagined(300, {"value": 0}))


def test_what_a_fit_writes_can_be_read_back_as_weights(tmp_path):
    found = fit("grid", imagined(1000))
    write(tmp_path / "fitted.py", "fit", "FITTED", {"grid": found})
    assert runpy.run_path(str(tmp_path / "fitted.py"))["FITTED"] == {"grid": found}
    assert list(found) == list(FITTED["grid"]) and found["score"][0] > 0.5 > 0.2 > found["rout"][0]


@both_rulesets
def test_a_battle_repeats_and_notes_draws_and_luck(rules):
    first, again = battle(24, rules), battle(24, rules)
    assert np.array_equal(first.departures, again.departures) and np.array_equal(first.luck, again.luck)
    assert first.departures[:, 0].any() and first.luck[:, 0].any()
    assert len(first.forces) - 1 == len(first.sketches) == len(first.luck)


@both_rulesets
def test_draws_depart_from_what_was_expected_by_nothing_on_average(rules):
    planner, view = in_contact(rules)
    appraisal = planner.appraise(view, Random(0))
    choices, values = list(ranked(planner.choices(appraisal, view.decision.actors[0])))[:4], []
    for seed in range(60):
        explorer = Explorer(2, seed)  # so hot that 60 draws meet every order
        explorer.draw(appraisal, choices, "only")
        values += [departure[0] for _, departure in explorer.departures()]
    assert abs(np.mean(values)) < 0.4 * np.std(values)


@both_rulesets
def test_a_squares_terms_are_what_each_weight_really_adds(rules):
    planner, view = in_contact(rules)
    appraisal = planner.appraise(view, Random(0))
    positions = appraisal.positions(view.field.units[view.decision.actors[0]])
    before, changed = positions.values(), set()
    for name in (each.name for each in (*fields(Dangers), *fields(Squares))):
        other = copy(appraisal)
        other.weights = replace(other.weights, **{name: 0.8 * getattr(other.weights, name)})
        afresh = Positions(other, positions.unit).values()
        assert positions.nudged(name, 0.8).values() == pytest.approx(afresh, abs=1e-5), name
        changed |= {name} if (afresh != before).any() else set()
    assert {"caution", "patience"} <= changed


@both_rulesets
def test_an_orders_term_is_what_its_weight_really_adds(rules, monkeypatch):
    planner, view = in_contact(rules)

    def held():
        appraisal = planner.appraise(view, Random(0))
        choices = (each for id in view.decision.actors for each in ranked(planner.choices(appraisal, id)))
        choice = next(each for each in choices if dict(each.deeds).get("holding"))
        return terms(appraisal, [choice])[0, [0, 1 + TERMS.index("holding")]]

    value, part = held()
    monkeypatch.setitem(WEIGHTS, rules, replace(WEIGHTS[rules], holding=2 * WEIGHTS[rules].holding))
    assert part > 0 and held()[0] == pytest.approx(value + part)
