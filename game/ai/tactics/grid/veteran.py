"""What a figure could do next under the Grid rules, each worth the best turn that begins with it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import itemgetter

import numpy as np

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice, Idea, Option, Reason, ranked
from game.ai.evaluation.duels import SINGLE_SHOT
from game.ai.evaluation.lines import Lines
from game.ai.tactics.attacks import (
    attack_idea,
    blow_worth,
    shot_worth,
    smothering,
    thrown,
    thrown_idea,
    weighed,
    why_move,
)
from game.ai.tactics.grid.chores import chores
from game.ai.tactics.grid.contests import contests, in_a_hold
from game.ai.tactics.grid.footing import AGAIN, STEP, Footing
from game.ai.tactics.grid.pinning import pins
from game.ai.tactics.smoke.veteran import smoke_grenades
from game.rules.board.frozen import replace
from game.rules.board.squares import Square, adjacent, distance
from game.rules.board.sweep import Array
from game.rules.cards.cards import MELEE, RANGED
from game.rules.core.agenda import Forecast
from game.rules.core.choices import check, forecast
from game.rules.core.movement import taken
from game.rules.core.orders import Order
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.grid import routes, weapons
from game.rules.grid.actions import OPPORTUNITY_ATTACK
from game.rules.grid.grapple import partner
from game.rules.grid.position import flanks
from game.rules.grid.round import ACTIONS, as_complex
from game.rules.grid.state import activation

_SOONER = 0.03  # more than the noise
_ROUND = 0.03  # what a round is worth kept
_LOW_DIE = 0.6  # of an attack
_CLOSING = np.array([1.2] * 4 + [1] * 11 + [0.75] * 10 + [0.25] * 12 + [0], np.float32)  # by half squares
_STANCES = {"aggressive": -0.35, "defensive": 0.25, "charge": -0.1}  # of the danger that it is in
_AS_WELL_PRONE = ("shoot", "burst", "two_pistols", "grenade", "blast", "reload", "ready")


def closing(lines: Lines) -> Array:
    return _CLOSING.take(lines.halves, mode="clip")


def choices(appraisal: Appraisal, figure: Figure) -> Iterator[Option]:
    view, turn = appraisal.view, activation(appraisal.field)
    for order in _emergencies(figure):
        if check(view, order) is None:
            yield Choice(99, order, "emergency")
            return
    if figure.has("grappling") and partner(view.field, figure):
        yield from in_a_hold(appraisal, figure)
        return
    yield from Turn(appraisal, figure, view).choices()
    if not (turn.complex or turn.rolled) and (turn.halves < 2 or appraisal.positions(figure).foes):
        hasty, price = list(Turn(appraisal, figure, as_complex(view)).choices()), appraisal.weights.complexity

        def declared() -> Iterator[Choice]:
            best = next(ranked(hasty))
            value, deeds = best.value - price, (*best.deeds, ("complexity", -price))
            yield Choice(value, Order(figure.id, "complex"), "complex", deeds, best.end)
            if best.order.verb in ("move", "run"):  # G6: it can be declared later, when more is known
                yield Choice(value + _SOONER, best.order, best.reason, deeds, best.end)

        yield Idea(max(option.value for option in hasty) - price, declared)


def _emergencies(figure: Figure) -> Iterator[Order]:
    if figure.has("grappled"):
        yield Order(figure.id, "break_hold")
    if figure.has("alight"):
        yield Order(figure.id, "put_out", target=figure.id)


class Turn(Footing):
    """The orders that could come next, each with the best that can follow it."""

    def choices(self) -> Iterator[Option]:
        yield from self.stays()
        if not self.halves:
            return
        lie = self.resting(self.figure.at)[1]
        for option in self.actions():
            if isinstance(option, Idea):
                again = (
                    option.value
                    + AGAIN * max(option.value, self.aimed(1).item(self.here))
                    + self.best_end(self.halves - 2)[0]
                    if self.attacks > 1
                    else -99
                )
                most = max(option.value + self.best_end(self.halves - 1)[0], again) + 0.04 * lie
                yield Idea(most, partial(self._whole_turns, option.choices))
            else:
                yield from self.whole_turn(option)
        yield from self._moves()

    def stays(self) -> Iterator[Choice]:
        rest, lie = self.resting(self.figure.at)
        if lie and not self.prone:
            yield Choice(rest, Order(self.figure.id, "prone"), "cover", (), (self.figure.at, lie))
        yield Choice(rest - 0.001, Order(self.figure.id, "end"), "stay", (), (self.figure.at, lie))

    def actions(self) -> Iterator[Option]:
        """What it could do where it stands, each at its own worth."""
        figure = self.figure
        yield from self._attacks()
        if self.view is self.appraisal.view:
            armed = bool(self.guns) or (bool(figure.held(MELEE)) and not figure.held(RANGED))
            yield from chores(self.appraisal, figure, armed)

    def _whole_turns(self, choices: Callable[[], Iterable[Choice]]) -> Iterator[Choice]:
        return (each for choice in choices() for each in self.whole_turn(choice))

    def whole_turn(self, choice: Choice) -> Iterator[Choice]:
        """An action, with the best that can follow it."""
        figure, verb = self.figure, choice.order.verb or ""
        cost = ACTIONS[verb].price(self.view.field, figure, choice.order)
        if (left := self.halves - cost.halves) < 0:
            return
        value, end = self.best_end(left, cost.moves)
        value += choice.value + _STANCES.get(verb, 0) * self.positions.exchange(figure.at)[1]
        if cost.moves:
            value = self.risked(value, cost.moves)
        if left and self.attacks > cost.attacks > 0 and verb != "ready":
            same = verb in ("shoot", "attack")
            second = choice.value if same else self.aimed(1).item(self.here)
            rest, nearer = self.best_end(left - 1)
            if (twice := choice.value + AGAIN * second + rest) > value:
                value, end, choice = twice, nearer, choice.times(1 + AGAIN * same)
        yield (choice := self.ending(choice, value, end))
        # The turn ends with its last action, so it must lie down first.
        if self.resting(figure.at)[1] and not (left or self.prone) and verb in _AS_WELL_PRONE:
            yield Choice(value + 0.04, Order(figure.id, "prone"), "cover", choice.deeds, choice.end)

    def _moves(self) -> Iterator[Option]:
        figure, halves = self.figure, self.halves - self.prone
        found = [*self._ways("move", 1, halves), *self._ways("run", 2, halves)]
        if not self.prone:
            yield from (Idea(choice.value, partial(self._on_the_way, choice)) for choice in found)
            yield from self._withdrawals()
            return
        if best := max(found, key=lambda choice: choice.value, default=None):
            value = best.value - 4 * STEP - self._overrated(best.order)
            yield Choice(value, Order(figure.id, "stand"), best.reason, best.deeds, best.end)
        else:
            upright = self.positions.value(figure.at) - self.toll(figure.at)
            yield Choice(upright - 2 * STEP, Order(figure.id, "stand"), "objective")
        if self.spare:
            values = (
                self.flat - self.tolls + self.faith * self.attacks_from(min(self.attacks, self.halves - 1))
            )
            for crawl in self._nearby("crawl", self.view.field.tables.grid.crawl, values - 2 * STEP):
                yield replace(crawl, value=self.risked(crawl.value - self._overrated(crawl.order), 1))

    def _nearby(self, verb: str, far: float, values: Array) -> Iterator[Choice]:
        view, figure, positions = self.appraisal.view, self.figure, self.positions
        ends = (
            routes.reach(view, figure.at, far).mask
            & ~taken(view, figure)
            & ~view.field.board.mask([figure.at])
        )
        for square in positions.best(positions.among(ends), 1, values):
            value = values.item(positions.area.index(square))
            move = Choice(value, Order(figure.id, verb, target=square), why_move(positions, square))
            yield self.ending(move, value, square)

    def _withdrawals(self) -> Iterator[Choice]:
        """G8: the opportunity attack has the low die, which about halves it."""
        if self.halves > 1 and (toll := self.toll(self.figure.at)) > 2 * STEP:
            values = self.rests[0] - self.tolls + 0.55 * toll
            yield from self._nearby("withdraw", self.view.field.tables.grid.withdraw, values)

    def _on_the_way(self, choice: Choice) -> Iterator[Choice]:
        """A move as the rules would have it: what its path draws, and the odds of an attack from its end."""
        for each in self.along(choice):
            less = self._overrated(each.order)
            yield replace(each, value=each.value - less, deeds=(*each.deeds, ("faith", -less)))

    def along(self, choice: Choice) -> Iterator[Choice]:
        """A move, less the attacks that its path draws. Nothing if it would be stopped."""
        view, order, appraisal, figure = self.view, choice.order, self.appraisal, self.figure
        value, far = choice.value, distance(figure.at, order.square)
        near = [e for e in self.enemies if distance(e.at, figure.at) + distance(e.at, order.square) < far + 9]
        if (view.field.pinning or near) and not check(view, order):
            expected = forecast(view, order)
            # The rules let it try to cross a hull that is lost in smoke, but it would only be stopped.
            if any(isinstance(e, Vehicle) and not set(e.squares).isdisjoint(expected.path) for e in near):
                return
            ends = figure.at, order.square  # `tolls` has counted those beside these
            counted = {e.id for e in near if any(adjacent(e.at, end) for end in ends)}
            blows = [odds for odds in expected.odds if odds.message == OPPORTUNITY_ATTACK]
            drawn = [odds for odds in expected.odds if odds.message != OPPORTUNITY_ATTACK]
            drawn += [
                odds for odds, (_, id) in zip(blows, expected.provokes, strict=True) if id not in counted
            ]
            value += appraisal.value(appraisal.shares(Forecast(tuple(drawn))))
        yield replace(choice, value=value)

    def _overrated(self, move: Order) -> float:
        """By how much the duel tables, which know nothing of jams or drugs, flatter an attack."""
        square, stands = move.square, self.prone and move.verb != "crawl"
        count = min(self.attacks, self.halves - stands - (2 if move.verb == "run" else 1))
        seen = [enemy for enemy in self.enemies if count > 0 and self.view.sees(enemy.id)]
        best, enemy = max(
            ((max(self._worths(square, e)), e) for e in seen), key=itemgetter(0), default=(0, None)
        )
        if not (best and enemy):
            return 0
        rough = self.aimed(count).item(self.positions.area.index(square))
        return float(self.faith * rough * (1 - min(self.exactly(square, enemy) / best, 1)))

    def _worths(self, square: Square, enemy: Unit) -> tuple[float, float]:
        """Of a shot and of a blow from there, by the tables."""
        appraisal, figure = self.appraisal, self.figure
        return (
            shot_worth(appraisal, figure, square, enemy, self.hasty) if self.guns else 0,
            adjacent(square, enemy.at)
            and appraisal.weights.blows * blow_worth(appraisal, figure, enemy, self.hasty),
        )

    def exactly(self, square: Square, enemy: Unit) -> float:
        """What one attack from there is worth, at the rules' own odds."""
        shot, blow = self._worths(square, enemy)
        view = replace(self.view, field=self.view.field.with_unit(replace(self.figure, at=square)))
        choice = weighed(
            self.appraisal, Order(self.figure.id, "shoot" if shot > blow else "attack", target=enemy.id), view
        )
        return choice.value if choice else 0

    def third_move(self, moves: int) -> Array | float:
        """G6: what it may gain by one after a run."""
        if moves < 2 or min(self.halves, self.spare) - self.prone < 3:
            return 0
        return 0.8 * self.comes_off(self.prone + 3) * self.positions.moves_on

    def _ways(self, verb: str, moves: int, halves: int) -> Iterator[Choice]:
        """The best few squares to go to, by what it can do there with the rest of its turn."""
        if min(halves, self.spare - self.prone) < moves or not len(among := self.squares(moves)):
            return
        figure, positions, rests = self.figure, self.positions, self.rests[0]
        attacks = min(self.attacks, halves - moves)
        values = self.faith * self.attacks_from(attacks) + rests - self.tolls + self.bedsides
        values = values + self.third_move(moves) * (self.attacks_from(attacks) == 0)
        found = {
            square: values.item(positions.area.index(square)) for square in positions.best(among, 2, values)
        }
        for square, value in found.items():
            there = replace(figure, at=square)
            flank = any(
                isinstance(e, Figure) and adjacent(square, e.at) and flanks(self.view.field, there, e)
                for e in self.enemies
            )
            shoots = self.faith * self.attacks_from(attacks).item(positions.area.index(square))
            reason: Reason = (
                "flank" if flank else "firing position" if shoots else why_move(positions, square)
            )
            move = Choice.of("faith", shoots, Order(figure.id, verb, target=square), reason)
            yield self.ending(move, self.risked(value, self.prone + moves), square)

    def _attacks(self) -> Iterator[Option]:
        appraisal, figure, view = self.appraisal, self.figure, self.view
        if not self.attacks:
            return
        yield from (thrown_idea(appraisal, order, view=view) for order in thrown(appraisal, figure, "blast"))
        for enemy in self.enemies:
            for verb, worth in self._verbs_on(enemy):
                yield attack_idea(appraisal, Order(figure.id, verb, target=enemy.id), worth, view=view)
            if (
                isinstance(enemy, Figure)
                and adjacent(enemy.at, figure.at)
                and self.halves > 1
                and not self.hasty
            ):
                yield from contests(appraisal, figure, enemy)
        if not self.hasty:
            yield from self._sweeps()
            yield from pins(appraisal, figure)
            yield from smothering(appraisal, figure)
        yield from smoke_grenades(appraisal, figure)
        if (self.guns or figure.held(MELEE)) and not figure.has("readied") and appraisal.threats:
            value = self._lying_in_wait() * (_LOW_DIE if self.hasty else 1)
            yield Choice.of("holding", value, Order(figure.id, "ready"), "wait for a shot")

    def _sweeps(self) -> Iterator[Idea]:
        """G5, G7: an automatic's third shot must go to another target."""
        appraisal, figure = self.appraisal, self.figure
        if self.halves > 1 and self.guns and weapons.burst_size(self.view.field, self.guns[0]) > 2:
            shots = sorted(
                ((shot_worth(appraisal, figure, figure.at, e), e.id) for e in self.enemies), reverse=True
            )
            if len(shots) > 1 and shots[1][0] > _ROUND:
                order = Order(figure.id, "burst", target=shots[0][1], others=(shots[1][1],))
                yield attack_idea(appraisal, order, 2 * shots[0][0] + shots[1][0], view=self.view)

    def _verbs_on(self, enemy: Unit) -> Iterator[tuple[str, float]]:
        """Each with about the most that it could be worth."""
        appraisal, figure, full = self.appraisal, self.figure, self.halves > 1
        if self.guns and (shot := shot_worth(appraisal, figure, figure.at, enemy, self.hasty)):
            yield (
                "shoot",
                shot / (SINGLE_SHOT if weapons.stats(self.view.field, self.guns[0]).capacity == 1 else 1),
            )
            if full and (size := weapons.burst_size(self.view.field, self.guns[0])) > 1:
                yield "burst", size * shot
            if full and len(self.guns) > 1:
                yield "two_pistols", appraisal.harm(enemy, 1)  # G12 uses a skill that the tables do not
        if isinstance(enemy, Figure) and (away := distance(enemy.at, figure.at)) < 15:
            blow = appraisal.weights.blows * blow_worth(appraisal, figure, enemy, self.hasty)
            if away < 2:
                yield "attack", 1.2 * blow
                yield from ((verb, 2 * blow) for verb in ("aggressive", "defensive") if full)
                if full and len(figure.held(MELEE)) > 1:
                    yield "two_blades", appraisal.harm(enemy, 1)
            elif full and (figure.held(MELEE) or not self.guns):
                yield "charge", 1.4 * blow

    def _lying_in_wait(self) -> float:
        appraisal, figure, best = self.appraisal, self.figure, 0.0
        for threat in appraisal.foreseen:
            if threat.unit.active and distance(threat.unit.at, figure.at) < 24:
                share = appraisal.duels.between(figure, threat.unit).shot(figure.at, threat.unit.at)
                best = max(best, appraisal.weights.holding * threat.sure * appraisal.harm(threat.unit, share))
        return best
