"""V7, V8: smoke dischargers."""

from dataclasses import replace

from game.rules.board.squares import Square, along_and_across, is_diagonal, neighbours
from game.rules.core.agenda import Forecast
from game.rules.core.assessment import D20Check
from game.rules.core.battle import Battle
from game.rules.core.events import Checked
from game.rules.core.orders import Order, Refusal
from game.rules.core.units import Vehicle
from game.rules.core.view import View
from game.rules.smoke.clouds import lay_smoke
from game.rules.vehicles.events import CrewWorked
from game.rules.vehicles.turret import CrewAction, traversed


def fit_dischargers(battle: Battle) -> None:
    for vehicle in battle.field.vehicles:
        if vehicle.card.dischargers:
            check = D20Check(rule="V7", name="Dischargers fitted", number=vehicle.card.dischargers)
            roll = check.roll(battle.roll)
            battle.update(vehicle, dischargers="ready" if roll.success else "none")
            battle.emit(Checked(vehicle.id, roll))


def screen(vehicle: Vehicle) -> list[Square]:
    """The ring of squares round the hull, as far back from the turret's side as one square past each corner.

    The middle comes first. A turret that points at a corner of the hull covers half the ring.
    """

    def measure(square: Square) -> tuple[int, int]:
        return along_and_across((square[0] - vehicle.at[0], square[1] - vehicle.at[1]), vehicle.turret)

    at_a_corner = is_diagonal(vehicle.turret) != is_diagonal(vehicle.facing)
    face = max(measure(square)[0] for square in vehicle.squares)
    back = 1 if at_a_corner else face - is_diagonal(vehicle.turret)
    ring = {square for under in vehicle.squares for square in neighbours(under)} - vehicle.hull
    covered = [square for square in ring if measure(square)[0] >= back]
    return sorted(covered, key=lambda square: (abs(measure(square)[1]), -measure(square)[0], square))


class FireDischargers(CrewAction):
    name = "dischargers"
    rule = "V8"

    def refusal(self, view: View, draft: Order) -> Refusal | None:
        state = view.field.vehicle(draft.actor).dischargers
        if state == "none":
            return Refusal("V7", "No dischargers are fitted")
        if state == "fired" or any(order.verb == self.name for order in view.drafted(draft.unit)):
            return Refusal("V8", "The dischargers are spent")
        return None

    def forecast(self, view: View, order: Order) -> Forecast:
        vehicle = view.field.vehicle(order.actor)
        squares = screen(replace(vehicle, turret=traversed(view.field, vehicle, order.turret)))
        return Forecast(area=frozenset(square for square in squares if square in view.field.board))

    def act(self, battle: Battle, vehicle: Vehicle, order: Order) -> None:
        battle.update(vehicle, dischargers="fired")
        battle.emit(CrewWorked(vehicle.id, "dischargers"))
        squares = screen(vehicle)
        x, y = squares[0]
        offsets = tuple((sx - x, sy - y) for sx, sy in squares)
        lay_smoke(battle, "grenade", "discharger", (x, y), vehicle.id, offsets)
