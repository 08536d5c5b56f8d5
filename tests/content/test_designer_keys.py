"""House rules, deployment, reinforcements and break points, as a scenario file gives them."""

import shutil

import pytest

from game.content.errors import InputError
from game.content.scenarios import load_scenario
from tests.content.drafts import FORMATS, SAMPLES

BASE = """title = "T"
map = "map.tmx"
turns = 4
{top}
[[sides]]
name = "Blue"
units = [{{ card = "rifleman", at = [0, 0] }}, {{ card = "rifleman", at = [0, 1]{unit} }}]
{side}
[[sides]]
name = "Red"
units = [{{ card = "rifleman", at = [11, 0] }}]
"""


def test_the_sample_sets_them_all():
    scenario = load_scenario(str(FORMATS / "scenario-1.toml")).scenario
    setup, (deployment,) = scenario.setup, scenario.deployments
    assert (setup.tables.arena.free_move, setup.tables.smoke.drift_straight[5]) == (4, 6)
    assert (setup.board.grounds["woods"].foot, setup.board.grounds["woods"].hides) == (3, False)
    assert (setup.sides[0].break_point, setup.sides[0].roster[1].arrives) == (75, 2)
    assert deployment.hidden and {(0, 0), (1, 7)} < deployment.area
    assert set(filter(setup.board.walkable, setup.board.zones["Copse"].squares)) < deployment.area


@pytest.mark.parametrize(
    ("keys", "line", "cause"),
    [
        ({"top": "house_rules.arena.free_mov = 4"}, 4, "arena.free_move"),
        ({"top": "house_rules.arena.move = 1.5"}, 4, "whole number from 0 to 100"),
        ({"top": "house_rules.grid.hit_points = 0"}, 4, "from 1 to 100"),
        ({"top": "house_rules.terrain.woods.hides = 1"}, 4, "true or false"),
        ({"top": "house_rules.smoke.fire = 'huge'"}, 4, "'large'"),
        ({"top": "house_rules = 3"}, 4, "table"),
        ({"unit": ", arrives = 5"}, 7, "ends on turn 4"),
        ({"side": "break_point = 0"}, 8, "at least 1"),
        ({"side": "deployment = { hidden = true }"}, 8, "zones or areas"),
        ({"side": "deployment = { areas = [[0, 0, 12, 1]] }"}, 8, "off the map"),
        ({"side": "deployment = { areas = [[2, 2, 3, 3]] }"}, 8, "none of the side’s units"),
        ({"side": "deployment = { zones = ['Hutt'] }"}, 8, "Hut"),
    ],
)
def test_a_fault_names_its_line_and_cause(tmp_path, keys, line, cause):
    shutil.copytree(SAMPLES / "csv", tmp_path, dirs_exist_ok=True)
    path = tmp_path / "s.toml"
    path.write_text(BASE.format(**{"top": "", "unit": "", "side": "", **keys}), encoding="utf-8")
    with pytest.raises(InputError) as caught:
        load_scenario(str(path))
    (problem,) = caught.value.problems
    assert (problem.line, cause in problem.cause) == (line, True), problem
