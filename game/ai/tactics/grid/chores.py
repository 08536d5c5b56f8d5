"""G5, G16: arms, doors, climbs and the wounded."""

from collections.abc import Iterator

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice
from game.ai.tactics.attacks import blow_worth, breaches, known_nearby, shot_worth
from game.ai.tactics.grid.recruit import obstacles, upkeep
from game.rules.board.frozen import replace
from game.rules.board.squares import adjacent, distance
from game.rules.cards.cards import MELEE, RANGED, fits_hands
from game.rules.core.choices import check, forecast
from game.rules.core.orders import Order
from game.rules.core.units import Figure
from game.rules.grid import weapons, wounds

_TREATMENTS = ("stabilise", "rouse", "heal", "surgery", "improve")
_SKILLED = 7  # Intelligence and medicine, below which nothing is worth trying


def chores(appraisal: Appraisal, figure: Figure, armed: bool) -> Iterator[Choice]:
    """The recruit's lists serve for some, with values put to them."""
    view, positions = appraisal.view, appraisal.positions(figure)
    prospect = positions.exchange(figure.at)[0]
    for order in upkeep(view, figure, 0.2 if prospect else 0):
        if order.verb not in _TREATMENTS and not check(view, order):
            yield Choice(0.04 if armed else 0.3 + prospect, order, "weapon")
    for order in obstacles(view, figure, positions.on_foot):
        yield Choice(6 * positions.urge + 0.02, order, "objective")
        if order.verb == "climb":  # a third of the way, for half the time
            yield Choice(2 * positions.urge + 0.01, replace(order, verb="clamber"), "objective")
    yield from breaches(appraisal, figure)
    yield from _rearming(appraisal, figure)
    for friend in appraisal.friends:
        if isinstance(friend, Figure) and friend.has("alight") and adjacent(friend.at, figure.at):
            yield Choice(appraisal.harm(friend, 0.5), Order(figure.id, "put_out", target=friend.id), "treat")
    for patient in patients(appraisal, figure):
        for verb, worth in cures(appraisal, patient).items() if distance(patient.at, figure.at) < 2 else ():
            if not check(view, order := Order(figure.id, verb, target=patient.id)):
                chance = float(forecast(view, order).odds[0].chance)
                begun = any(each.kind == verb and each.other == patient.id for each in figure.effects)
                value = chance * worth * (2 if begun else 1)
                yield (
                    Choice(value, order, "aid")
                    if verb == "stabilise"
                    else Choice.of("healing", value, order, "treat")
                )


def patients(appraisal: Appraisal, figure: Figure) -> list[Figure]:
    return appraisal.hurt if figure.card.grid.intelligence + figure.card.grid.medicine >= _SKILLED else []


def cures(appraisal: Appraisal, patient: Figure) -> dict[str, float]:
    """What each treatment is worth if it works, for each turn that it takes."""
    field, weights = appraisal.field, appraisal.weights
    if patient.status == "dying":
        return {} if patient.has("stabilised") else {"stabilise": appraisal.doctrine.mercy}
    whole, worth = wounds.hit_points(field.tables, patient.card), appraisal.worth(patient)
    lost, state = whole - patient.wounds, wounds.state_of(field, patient)
    if not patient.standing:  # it could only walk, which may hold a zone
        return {"rouse": worth * (0.15 if state >= wounds.GRAVE else 0.5)}
    point = weights.healing * worth / whole * min(appraisal.turns_left / 2, 1)
    found = {"heal": point * min(lost, 2), "surgery": point * min(lost, 6.5) / 2}
    if state:
        found["improve"] = point * (lost - wounds.lost_at(field.tables, patient.card, state - 1) + 1) / 2
    return found | ({"rouse": 0.25 * worth} if patient.has("stunned") else {})


def _rearming(appraisal: Appraisal, figure: Figure) -> Iterator[Choice]:
    """A stowed weapon is worth what it adds over this turn and the next. Full hands are emptied first."""
    stowed = [item for item in weapons.stowed(figure) if item.kind in (*MELEE, *RANGED)]
    enemies = known_nearby(appraisal, figure, 3) if stowed else []

    def best(armed: Figure) -> float:
        blows = (blow_worth(appraisal, armed, e) for e in enemies if distance(e.at, figure.at) < 2)
        return max((*blows, *(shot_worth(appraisal, armed, figure.at, e) for e in enemies)), default=0)

    now = best(figure)
    for item in stowed if enemies else ():
        if item.kind in RANGED and weapons.cannot_use(appraisal.field, figure, item):
            continue
        gain = (best(replace(figure, hands=(item,))) - now) * min(
            appraisal.turns_left + 1, 1.5 * appraisal.weights.rearming
        )
        if gain > 0.05 and fits_hands((*figure.hands, item)):
            yield Choice.of("rearming", gain, Order(figure.id, "draw", item.key), "weapon")
        elif gain > 0.05:
            yield Choice.of("rearming", gain, Order(figure.id, "stow", figure.hands[0].key), "weapon", -now)
