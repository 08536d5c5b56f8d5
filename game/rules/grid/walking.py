"""G8, S12: a move is walked a stretch at a time, stopping wherever it sets something off."""

from dataclasses import dataclass

from game.rules.board.frozen import replace
from game.rules.core.agenda import Step
from game.rules.core.events import Gait, Halted
from game.rules.core.movement import carry
from game.rules.core.resolution import Resolution
from game.rules.core.spotting import look
from game.rules.core.units import Figure
from game.rules.grid import reactions, wounds
from game.rules.grid.abilities import turn_of
from game.rules.grid.events import Did
from game.rules.grid.position import within_reach
from game.rules.grid.routes import Path
from game.rules.ordnance import hazards, pinning


@dataclass(frozen=True)
class Walking(Step):
    unit: str
    path: Path
    gait: Gait
    offered: tuple[tuple[str, str], ...] = ()  # each enemy is asked once in a move for each kind of reaction

    def run(self, battle: Resolution) -> None:
        figure = battle.field.units.get(self.unit)
        if not isinstance(figure, Figure) or not self._can_go_on(figure):
            return
        path = self._as_far_as_a_shut_door(battle, figure)
        end, offers = self._next_stop(battle, figure, path)
        # It can pause only on an empty square, so an attack as it passes a friend comes a step early.
        while 0 < end < len(path) - 1 and (
            battle.field.unit_at(path[end]) or path[end] in battle.field.flames
        ):
            end -= 1
        asked = (*self.offered, *((o.reaction.kind, o.reaction.actors[0]) for o in offers))
        offers = [replace(offer, at=path[end]) for offer in offers]
        if end < len(path) - 1:
            battle.then(replace(self, path=self.path[end:], offered=asked))
        elif len(path) < len(self.path):
            battle.then(_AtTheDoor(figure.id))
        battle.then(*offers)
        if end:
            self._go(battle, figure, path[: end + 1])

    def _can_go_on(self, figure: Figure) -> bool:
        floored = figure.has("prone") and self.gait != "crawls"
        return figure.active and figure.at == self.path[0] and not (floored or figure.has("stunned"))

    def _as_far_as_a_shut_door(self, battle: Resolution, figure: Figure) -> Path:
        shut = (i for i, square in enumerate(self.path) if i and battle.field.is_shut(square))
        return self.path[: next(shut, len(self.path))]

    def _next_stop(self, battle: Resolution, figure: Figure, path: Path) -> tuple[int, list[reactions.Offer]]:
        field = battle.field
        waiting = [e for e in reactions.in_wait(field, figure) if ("readied", e.id) not in self.offered]
        for index, square in enumerate(path):
            offers = [
                reactions.opportunity(enemy, figure, square, self.gait == "withdraws")
                for enemy in reactions.opportunists(field, figure, square)
                if ("opportunity", enemy.id) not in self.offered
            ]
            if index and not field.unit_at(square):
                offers += [
                    reactions.readied_attack(enemy, figure, square)
                    for enemy in waiting
                    if reactions.covers(battle, enemy, figure, square)
                ]
                there = replace(figure, at=square) if field.pinning else figure
                # O4: it cannot pause in flames, so pinning fire must wait for the next square.
                if square not in field.flames and any(
                    pinning.exposed(field, pin, there) for pin in field.pinning
                ):
                    return index, offers
            if offers:
                return index, offers
        return len(path) - 1, []

    def _go(self, battle: Resolution, figure: Figure, path: Path) -> None:
        hold = figure.effect("grappling")
        wet = self.gait in ("moves", "runs") and battle.field.board.terrain_at(path[-1]) == "water"
        if hazards.walk(battle, figure, path, "swims" if wet else self.gait):
            battle.agenda = [
                step for step in battle.agenda if not (isinstance(step, Walking) and step.unit == self.unit)
            ]
        at = battle.field.figure(figure.id).at
        if hold and hold.other and at != figure.at:
            captive = battle.field.figure(hold.other)
            trail = [square for square in path[: path.index(at)] if not battle.field.unit_at(square)]
            carry(battle, captive, (captive.at, *trail), "is dragged")


@dataclass(frozen=True)
class _AtTheDoor(Step):
    """It took a door for open, which somebody has shut."""

    unit: str

    def run(self, battle: Resolution) -> None:
        look(battle)
        if figure := battle.field.units.get(self.unit):
            battle.emit(Halted(figure.side, figure.id))


def entered(battle: Resolution, figure: Figure) -> None:
    field = battle.field
    battle.relieve(figure, "climbing")
    pinning.cease_fire(battle, figure.id)
    if hold := figure.effect("grappled") or figure.effect("grappling"):
        other = field.units.get(hold.other or "")
        dragging = figure.has("shielded") and turn_of(field, figure)
        if not (dragging or (other and within_reach(field, figure.at, other.at))):
            wounds.part(battle, figure)
    if figure.has("alight") and field.board.terrain_at(figure.at) == "water":
        battle.relieve(figure, "alight")
        battle.emit(Did(figure.id, "put out"))
    pinning.catch(battle, [figure])
