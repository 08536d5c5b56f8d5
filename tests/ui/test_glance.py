"""The window says who is winning, what just happened and what would go wrong, without being asked."""

from dataclasses import replace

import pygame
import pytest

from game.ai.evaluation.choice import Choice
from game.ai.players import PLAYERS
from game.content.victories import victories
from game.rules.core.orders import Order
from game.rules.core.scenario import Objective
from game.ui.screens.replay import ReplayScreen
from game.ui.widgets import motion
from game.wording.hints import reason_text
from tests import tabletop as kit
from tests.tabletop import blue, red
from tests.ui.clicker import answer, next_decision, play_out
from tests.ui.hand import Hand

HOLD_B = {"objectives": (Objective("hold", zones=("B",), points=2),)}, {}
HIT = 6, 6


def solo(*units, dice=(), **options):
    hand = Hand.at_table(kit.scenario(*units, **options), ("human", "idle"))
    next_decision(hand)
    match = hand.navigator.seat.match
    match.state = match.state.forcing(*dice)
    return hand


def duel(target=kit.HERO, **options):
    return solo(
        blue("a", kit.RIFLEMAN, (3, 4)), red("x", target, (12, 4)), red("y", kit.HERO, (30, 8)), **options
    )


def shoot(hand):
    hand.click((12, 4))
    hand.press("Confirm")


def orders_on_show(hand):
    return [spot.name for spot in hand.app.gui.hotspots if spot.name.startswith("order ")]


def test_the_objectives_the_lead_and_the_turns_left_are_on_screen():
    hand = solo(blue("a", kit.HERO, (9, 4)), red("x", kit.HERO, (30, 4)), sides=HOLD_B, turns=5)
    assert {"Hold B · +2", "Blue ahead", "0 +2", "4 more turns after this"} <= set(hand.texts())
    assert "Met, as far as you know" in hand.tip("objective 0 0")


def test_a_zone_is_contested_only_by_an_enemy_that_is_known():
    for marks, state in ((None, "Contested"), (kit.column(12, "#"), "Met")):
        units = blue("a", kit.HERO, (9, 4)), red("x", kit.HERO, (14, 4))
        assert state in solo(*units, sides=HOLD_B, on=kit.strips(marks)).tip("objective 0 0")


def test_the_recap_says_who_fell_and_which_order_failed():
    units = blue("a", kit.RIFLEMAN, (3, 4)), blue("b", kit.figure(kit.AXE), (3, 6))
    hand = solo(*units, red("x", kit.MINION, (12, 4)), red("y", kit.HERO, (30, 4)), dice=HIT)
    answer(hand, [Order("a", "shoot", target="x"), Order("b", "attack", target="y")])
    next_decision(hand)
    fall, failure = hand.screen.battle.playback.recap.lines
    assert (fall.text, fall.at) == ("a felled x. Bleeding: it may die unless aided", (12, 4))
    assert failure.text.startswith("b: Attack failed. ") and hand.spot("recap 2")


def test_the_log_waits_for_the_dice_and_a_line_unfolds_to_them():
    hand, sentence = duel(dice=HIT), "Blue a shoots and hits Red x"
    shoot(hand)
    while not hand.screen.stage.dice:
        hand.frame()
    assert sentence not in hand.log()
    next_decision(hand)
    entries = hand.screen.battle.playback.log.entries
    assert not any("against Defence" in text for text in hand.texts())
    hand.click_at(hand.spot(f"log {[entry.text for entry in entries].index(sentence)}").area.midleft)
    assert any("against Defence" in text for text in hand.texts())


@pytest.mark.parametrize("hindrance", [None, "reduced motion", "taken"])
def test_the_camera_leans_in_on_a_kill_unless_it_is_not_wanted(hindrance, monkeypatch):
    hand, leans = duel(kit.MINION, dice=HIT), set()
    monkeypatch.setattr(motion, "reduced", lambda: hindrance == "reduced motion")
    shoot(hand)
    if hindrance == "taken":
        hand.wheel((8, 4), -1)
    while hand.planner is None:
        hand.frame(0.2)
        leans.add(hand.screen.stage.framing.lean)
    assert (max(leans) > 1) == (hindrance is None)


def test_an_order_that_would_fail_says_so_first():
    hand = solo(blue("a", kit.figure(kit.AXE), (3, 4)), red("x", kit.HERO, (28, 4)))
    hand.press("order attack")
    tip = hand.tip((28, 4))
    assert tip.startswith("Would fail as things stand") and "to hit" not in tip


def test_the_preview_names_the_weapon_and_says_why_it_is_a_fist():
    assert "Rifle" in duel().tip((12, 4)).splitlines()[0]
    hand = solo(blue("a", kit.figure(kit.HEAVY_GUN, kit.KNIFE), (3, 4)), red("x", kit.HERO, (4, 4)))
    hand.press("order attack")
    assert "Bare hands, because this is not in hand: knife" in hand.tip((4, 4))


def test_a_drag_that_cannot_be_driven_says_why():
    hand = solo(blue("t", replace(kit.TANK, speed=2), (4, 4), facing=3), red("x", kit.HERO, (28, 4)))
    hand.drag(hand.pixel((6, 4)), hand.pixel((2, 4)))
    assert not hand.planner.orders and any("(V2)" in text for text in hand.texts())


def test_few_orders_are_on_show_and_an_ability_has_its_own_name():
    medic = kit.figure(kit.RIFLE, grenades=(kit.FRAG,), abilities=(kit.HEAL,))
    hand = solo(blue("a", medic, (3, 4)), red("x", kit.HERO, (12, 4)))
    assert "order shoot" in orders_on_show(hand) and len(orders_on_show(hand)) <= 6
    hand.press("group Aid")
    assert "Heal" in hand.texts() and "order shoot" not in orders_on_show(hand)
    hand.key(pygame.K_5, "5")  # whichever group is open
    assert hand.planner.orders == [Order("a", "hold")]


def test_a_tooltip_is_short_until_its_key_is_pressed():
    hand = duel(kit.figure(kit.RIFLE, kit.KNIFE))
    hand.point(hand.pixel((12, 4)))
    short = hand.texts()
    hand.key(pygame.K_F7)
    assert any(text.startswith("F7 for more") for text in short) and len(hand.texts()) > len(short)


def test_several_figures_move_with_one_click():
    hand = solo(*(blue(id, kit.HERO, (2, y)) for y, id in enumerate("abc", 3)), red("x", kit.HERO, (30, 4)))
    hand.press("Move together")
    hand.click((11, 4))
    assert [(o.verb, o.target) for o in hand.planner.orders] == [("move", (11, y)) for y in (3, 4, 5)]


def test_a_battery_stands_by_until_it_is_called_from_the_roster():
    hand = duel(sides=({"batteries": (kit.battery(),)}, {}))
    hand.press("Stand by")
    for _ in range(2):
        assert next_decision(hand).decision.actors == ("a",)
        answer(hand, [Order("a", "defend")])
    next_decision(hand)
    hand.press("unit guns")
    answer(hand, [Order("a", "defend")])
    assert next_decision(hand).decision.actors == ("guns",)


def test_the_grid_seat_passes_with_one_click():
    units = blue("a", kit.fighter(), (2, 3)), red("x", kit.fighter(), (12, 4))
    hand = Hand.at_table(kit.scenario(*units, on=kit.strips(kit.column(6, "#")), rules="grid"), fog=True)
    first = next_decision(hand).view.side
    hand.press("End turn")
    clicks = hand.clicks
    while not hand.screen.battle.curtain:
        hand.frame(0.5)
    hand.press("I am ready")
    while hand.planner is None:
        hand.frame(0.5)
    assert (hand.planner.view.side, hand.clicks) == (1 - first, clicks + 1)


def test_the_hint_says_the_sides_plan():
    hand = duel()
    hand.press("Hint")
    name, _ = hand.screen.battle.hint.plan
    assert name.capitalize() in hand.texts()


def test_a_hint_with_no_order_still_says_the_plan(monkeypatch):
    monkeypatch.setattr("game.ai.veteran.Veteran.advise", lambda *_: [])
    hand = duel()
    hand.press("Hint")
    hint = hand.screen.battle.hint
    assert hint.advice == [] and {hint.plan[0].capitalize(), "It would give no order here."} <= set(
        hand.texts()
    )


def test_the_ending_tells_the_battle_and_rewatches_its_turning_point():
    hand = solo(blue("a", kit.RIFLEMAN, (3, 4)), red("x", kit.MINION, (12, 4)), dice=HIT)
    play_out(hand, PLAYERS["recruit"])
    hand.frame()
    assert {"Points, turn by turn", "1 of 1 attack hit", "1 enemy felled", "Blue a felled Red x."} <= set(
        hand.texts()
    )
    assert victories() == {"Test": ["arena"]} and hand.spot("Next: ")
    hand.press("Rewatch it")
    assert isinstance(hand.screen, ReplayScreen)


def test_a_lesson_opens_from_the_menu_with_its_task_above_the_map():
    hand = Hand.at_menu()
    hand.press("Lessons")
    hand.press(hand.app.gui.hotspots[0].name)
    hand.frame()
    assert hand.spot("Understood").area.bottom < hand.screen.stage.camera.port.top


def test_a_list_scrolls_by_its_bar():
    hand = Hand.at_menu()
    hand.press("Solo battle")
    bar = hand.spot("bar of scenarios").area
    assert hand.spot("Crossing") and not hand.spot("Winter Wood")
    hand.point(bar.midtop)
    hand.drag(bar.midtop, bar.midbottom)
    assert hand.spot("Winter Wood") and not hand.spot("Crossing")


def test_a_hint_gives_a_reason_once_for_the_units_that_share_it(monkeypatch):
    advice = [Choice(0, Order(id, "defend"), "brace") for id in "ab"]
    monkeypatch.setattr("game.ai.veteran.Veteran.advise", lambda *_: advice)
    units = blue("a", kit.HERO, (3, 4)), blue("b", kit.HERO, (3, 6)), red("x", kit.HERO, (20, 4))
    hand = Hand.at_table(kit.scenario(*units), ("human", "idle"))
    next_decision(hand)
    hand.press("Hint")
    assert " ".join(hand.texts()).count(reason_text("brace")) == 1
