"""The engine's quick ways give what its plain ones do."""

import dataclasses
import pickle
from random import Random

import pytest

from game.rules.board.frozen import replace
from game.rules.board.sight import Sight
from game.rules.board.squares import box
from tests.tabletop import HERO, TANK, Table, blue, board, red


@pytest.mark.parametrize("seed", range(12))
def test_b6_a_remembered_line_is_the_line_traced_square_by_square(seed):
    rng = Random(seed)

    def rows(marks):
        return " ".join("".join(rng.choices(marks, k=13)) for _ in range(9))

    ground = board(rows("." * 14 + "#TTD"), levels=rows("0" * 20 + "12" * (seed % 2)))

    def patch():
        return frozenset(s for s in box(rng.choice(ground.squares), rng.randint(0, 1)) if s in ground)

    for _ in range(3):
        doors = frozenset(s for s in ground.squares if ground.terrain_at(s) == "door" and rng.random() < 0.5)
        sight = Sight(ground, doors, (patch(),), tuple((patch(), rng.randint(1, 3)) for _ in range(3)))
        for _ in range(700):
            a, b = rng.choices(ground.squares, k=2)
            assert sight.line(a, b) == sight.trace(a, b) == sight.trace(b, a), (a, b)


def test_a_changed_copy_forgets_what_the_original_had_worked_out():
    tank = Table(blue("t", TANK, (4, 4)), red("x", HERO, (20, 4)))["t"]
    assert (4, 4) in tank.hull
    moved = replace(tank, at=(14, 4))
    assert moved == dataclasses.replace(tank, at=(14, 4))
    assert (4, 4) not in moved.hull
    with pytest.raises(TypeError, match="wings"):
        replace(tank, wings=2)


def test_a_view_goes_to_a_worker_without_its_caches():
    view = Table(blue("t", TANK, (4, 4)), red("x", HERO, (20, 4))).view()
    assert view.field.sight.line((0, 0), (9, 8)) and view.field.board.memo
    sent = pickle.loads(pickle.dumps(view))
    assert (sent, sent.field.board.memo) == (view, {})
