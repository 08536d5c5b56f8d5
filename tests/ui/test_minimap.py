"""The minimap, and the shapes that tell sides and zones apart."""

from typing import get_args

import numpy as np
import pygame
import pytest
from pygame import Rect, Vector2

from game.rules.board.zones import ZoneKind
from game.ui.battlefield.ground import _draw_zone_edge
from game.ui.battlefield.pieces import emblem
from tests import tabletop as kit
from tests.tabletop import blue, red
from tests.ui.clicker import next_decision
from tests.ui.hand import Hand

WALLED = kit.board(("." * 30 + "#" + "." * 29 + " ") * 60)


def battle(enemy_at=(50, 50), fog=True):
    units = blue("a", kit.HERO, (3, 4)), red("x", kit.HERO, enemy_at)
    hand = Hand.at_table(kit.scenario(*units, on=WALLED), ("human", "idle"), fog=fog)
    next_decision(hand)
    return hand


def test_a_click_moves_the_camera_and_orders_nothing_and_it_can_be_hidden():
    hand = battle()
    area, camera = hand.spot("Minimap").area.inflate(-8, -8), hand.screen.stage.camera
    hand.click_at(area.topleft + Vector2(45.5, 30.5) * area.width / 60)
    assert Vector2(camera.square(camera.port.center)).distance_to((45, 30)) <= 1
    assert hand.planner.orders == []
    hand.key(pygame.K_m)
    assert not hand.spot("Minimap")
    hand.press("Map switch")
    assert hand.spot("Minimap")


def test_it_keeps_the_fogs_secrets():
    def pixels(*where, **terms):
        hand = battle(*where, **terms)
        hand.picture()
        return pygame.image.tobytes(hand.app.gui.screen.subsurface(hand.spot("Minimap").area), "RGB")

    assert pixels((50, 50)) == pixels((40, 10))
    assert pixels((50, 50), fog=False) != pixels((40, 10), fog=False)


def test_sides_and_zones_differ_with_no_colour():
    def outline(surface):
        return pygame.image.tobytes(pygame.mask.from_surface(surface).to_surface(), "RGB")

    def border(kind):
        surface = pygame.Surface((20, 20), pygame.SRCALPHA)
        _draw_zone_edge(surface, Rect(0, 0, 20, 20), (0, -1), kind)
        return outline(surface)

    assert len(set(map(border, get_args(ZoneKind)))) == len(get_args(ZoneKind))
    assert len({outline(pygame.transform.scale(emblem(side, 8), (16, 16))) for side in (0, 1)}) == 2


@pytest.mark.parametrize(("name", "snowy"), [("winter-wood", True), ("crossing", False)])
def test_snow_is_white_and_grass_is_green(name, snowy):
    hand = Hand.at_battle(name, ("human", "idle"), fog=False)
    if not hand.spot("Minimap"):
        hand.key(pygame.K_m)
    hand.picture()
    pixels = pygame.surfarray.array3d(hand.app.gui.screen.subsurface(hand.spot("Minimap").area))
    _, g, b = np.median(pixels, axis=(0, 1))
    assert (b > 0.9 * g > 150) == snowy
