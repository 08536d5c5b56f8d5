"""One set of tactics for each ruleset. Nothing else in the AI asks which rules are in play."""

from random import Random
from typing import Protocol

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.belief import Threat
from game.ai.evaluation.choice import Choice
from game.ai.evaluation.doctrine import Doctrine
from game.ai.evaluation.situation import Briefing, closing_by_zone
from game.ai.tactics.arena import ace as arena_ace
from game.ai.tactics.arena import recruit as arena_recruit
from game.ai.tactics.arena import shots as arena_shots
from game.ai.tactics.arena import veteran as arena_veteran
from game.ai.tactics.base import Tactics
from game.ai.tactics.grid import ace as grid_ace
from game.ai.tactics.grid import contests
from game.ai.tactics.grid import pinning as grid_pinning
from game.ai.tactics.grid import recruit as grid_recruit
from game.ai.tactics.grid import veteran as grid_veteran
from game.ai.tactics.planner import Planner
from game.rules.arena.round import GiveOrders
from game.rules.board.frozen import replace
from game.rules.core.view import View
from game.rules.grid.round import Act


class SearchingTactics(Tactics, Protocol):
    def search(self, mind: Planner, view: View, rng: Random, samples: int, rounds: int) -> list[Choice]:
        """The ace's answer."""


class ArenaTactics:
    plain_order = staticmethod(arena_recruit.order_for)
    choices = staticmethod(arena_veteran.choices)
    pins = staticmethod(arena_shots.pins)
    ripostes = staticmethod(arena_shots.held_throws)
    waits = staticmethod(arena_shots.better_later)

    def appraise(
        self, view: View, doctrine: Doctrine, rng: Random, briefing: Briefing, foreseen: list[Threat] | None
    ) -> Appraisal:
        return Appraisal(view, doctrine, closing_by_zone, rng, briefing, foreseen)

    def next_orders(self, view: View) -> View | None:
        return replace(view, decision=GiveOrders(view.side, view.field.actors(view.side)), draft=())

    def search(self, mind: Planner, view: View, rng: Random, samples: int, rounds: int) -> list[Choice]:
        if isinstance(view.decision, GiveOrders):
            return arena_ace.plan(mind, view, rng, samples, rounds)
        return mind.advise(view, rng)


class GridTactics:
    plain_order = staticmethod(grid_recruit.action_for)
    choices = staticmethod(grid_veteran.choices)
    pins = staticmethod(grid_pinning.pins)
    ripostes = staticmethod(contests.weighed_contests)

    def appraise(
        self, view: View, doctrine: Doctrine, rng: Random, briefing: Briefing, foreseen: list[Threat] | None
    ) -> Appraisal:
        # A figure throws after it has moved, and can step round a cloud.
        doctrine = replace(doctrine, bombing=1.5 * doctrine.bombing, shells=5 * doctrine.shells)
        if isinstance(view.decision, Act):
            return Appraisal(
                view, replace(doctrine, advances=0, ambushes=0), grid_veteran.closing, rng, briefing, foreseen
            )
        # Deploying, plotting and reacting look further ahead than one figure's turn.
        return Appraisal(view, doctrine, closing_by_zone, rng, briefing, foreseen)

    def next_orders(self, view: View) -> View | None:
        return None

    def waits(self, appraisal: Appraisal, reaction: Choice) -> bool:
        return False

    def search(self, mind: Planner, view: View, rng: Random, samples: int, rounds: int) -> list[Choice]:
        if isinstance(view.decision, Act):
            return grid_ace.plan(mind, view, rng)
        return mind.advise(view, rng)


TACTICS: dict[str, SearchingTactics] = {"arena": ArenaTactics(), "grid": GridTactics()}


def tactics_for(view: View) -> SearchingTactics:
    return TACTICS[view.field.ruleset.name]
