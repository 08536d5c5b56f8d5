"""What the computer players ask of a ruleset's tactics."""

from collections.abc import Iterable
from random import Random
from typing import Protocol

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.belief import Threat
from game.ai.evaluation.choice import Choice, Option
from game.ai.evaluation.doctrine import Doctrine
from game.ai.evaluation.situation import Briefing
from game.rules.core.orders import Order
from game.rules.core.units import Figure, Unit
from game.rules.core.view import View


class Tactics(Protocol):
    def plain_order(self, view: View, figure: Figure, rng: Random) -> Order | None:
        """The recruit's order for a figure."""

    def appraise(
        self, view: View, doctrine: Doctrine, rng: Random, briefing: Briefing, foreseen: list[Threat] | None
    ) -> Appraisal: ...

    def choices(self, appraisal: Appraisal, figure: Figure) -> Iterable[Option]:
        """The orders that the veteran weighs for a figure."""

    def pins(self, appraisal: Appraisal, unit: Unit) -> Iterable[Option]:
        """S12: its pinning fire, each worth what it would be for one action."""

    def ripostes(self, appraisal: Appraisal, orders: Iterable[Order]) -> Iterable[Choice]:
        """The answers to a reaction that are not plain attacks on the targets in `orders`."""

    def next_orders(self, view: View) -> View | None:
        """The view on which it will give this turn's orders, if it gives them all together."""

    def waits(self, appraisal: Appraisal, reaction: Choice) -> bool:
        """Whether a reaction that is worth taking is better kept for later."""
