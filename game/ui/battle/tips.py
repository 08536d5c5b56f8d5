"""What tooltips and cards say."""

from typing import get_args

from game.control.wording.briefing import count, objective_text
from game.control.wording.orders import VERBS, order_text, short_name, square_text, timing
from game.control.wording.rolls import modifier_lines, percent, what_is_needed
from game.rules.arena.attack import weapon_damage
from game.rules.arena.rolls import AttackRoll
from game.rules.board.squares import Square
from game.rules.board.zones import Attribute
from game.rules.core.assessment import Assessment
from game.rules.core.cards import SHIELDS, Gear
from game.rules.core.field import Field
from game.rules.core.orders import Order, Refusal
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.core.view import Outlook, View
from game.rules.smoke.clouds import lifetime
from game.rules.vehicles.armour import AntiTankShot
from game.ui import theme
from game.ui.battle.planner import Preview
from game.ui.gui import Row
from game.ui.table.pieces import conditions

_MOST_ODDS = 4
_FAVOURS = {
    "open": "+2 to rifles and heavy guns shooting into it",
    "tight": "+2 to pistols and light weapons",
    "dense": "+2 to heavy melee weapons",
    "hazardous": "+2 to reach weapons",
    "neutral": "favours no weapon",
}


def note(text: str) -> Row:
    return Row(text, theme.MUTED, 12)


def odds_rows(field: Field, odds: Assessment, brief: bool = False) -> list[Row]:
    attack = isinstance(odds, AttackRoll | AntiTankShot) and odds.target
    headline = f"{percent(odds.chance)} {'to hit' if attack else odds.name.lower()}"
    if odds.target:
        headline += f"{'' if attack else ':'} {short_name(field, odds.target)}"
    colour = theme.GOOD if odds.chance >= 0.5 else theme.WARN if odds.chance >= 0.25 else theme.BAD
    rows = [
        Row(headline, colour, 13 if brief else 16, True),
        Row(f"{what_is_needed(odds)} ({odds.rule})", size=12),
    ]
    rows += [Row(line, theme.BRASS, 12) for line in modifier_lines(odds)]
    if odds.damage and not brief:
        rows.append(
            note("Damage: " + ", ".join(f"{n} ({percent(chance)})" for n, chance in odds.damage.items()))
        )
    if isinstance(odds, AntiTankShot):
        pierce = f"{odds.penetration} + d6 must beat {odds.face} armour {odds.armour}"
        rows.append(note(f"{percent(odds.chance_to_penetrate)} of hits penetrate: {pierce} (V4)"))
    return rows


def _timing_rows(view: View, order: Order) -> list[Row]:
    return [note(when)] if (when := timing(view, order)) else []


def preview_rows(view: View, preview: Preview) -> list[Row]:
    if preview.refusal or not preview.forecast:
        return [Row(VERBS[preview.order.verb or "wait"][0], bold=True), Row(str(preview.refusal), theme.BAD)]
    field, expected = view.field, preview.forecast
    rows = [Row(order_text(field, preview.order), bold=True)]
    for index, odds in enumerate(expected.odds[:_MOST_ODDS]):
        rows += odds_rows(field, odds, brief=index > 0)
    if len(expected.odds) > _MOST_ODDS:
        rows.append(note(f"and {len(expected.odds) - _MOST_ODDS} more"))
    if warning := expected.warning:
        rows.append(Row(str(warning), theme.WARN))
        if not expected.odds and isinstance(preview.order.target, str):
            rows.append(note("You may still give the order: it is tested when it resolves (A4)."))
    return [*rows, *_timing_rows(view, preview.order)]


def verb_rows(view: View, draft: Order, rule: str, refusal: Refusal | None) -> list[Row]:
    name, what = VERBS[draft.verb or "wait"]
    return [
        Row(f"{name} ({rule})", bold=True),
        Row(what),
        *([Row(str(refusal), theme.BAD)] if refusal else _timing_rows(view, draft)),
    ]


def square_rows(outlook: Outlook, square: Square) -> list[Row]:
    field, board = outlook.field, outlook.field.board
    ground = board.terrain_at(square).replace("_", " ").capitalize()
    level = f", level {board.level_at(square)}" if board.level_at(square) else ""
    rows = [note(f"{ground}{level} {square_text(square)}")]
    if zone := board.zone_at(square):
        rows.append(note(f"{zone}, {board.kind_at(square)}: {_FAVOURS[board.kind_at(square)]}"))
    for cloud in field.clouds:
        if square in cloud.squares:
            last = lifetime(field.setup, cloud)
            stays = f"gone on turn {cloud.placed + last}" if last else "it burns all battle"
            kind = "Discharger screen" if cloud.screen else f"{cloud.size.capitalize()} cloud"
            rows.append(Row(f"{kind}, age {cloud.age}: {stays}", size=12))
    return rows


def unit_rows(outlook: Outlook, unit: Unit) -> list[Row]:
    """A heading for a unit on the map. `outlook` says whether its side has it in sight."""
    rows = [Row(unit.name, theme.SIDE[unit.side], bold=True)]
    if isinstance(unit, Figure) and unit.standing:
        held = " and ".join(item.name.lower() for item in unit.hands)
        rows.append(
            note(f"{unit.wounds} of {count(unit.card.arena.wounds, 'wound')}{held and f', holding {held}'}")
        )
    rows += [Row(word.capitalize(), colour, 12) for word, colour in conditions(unit)]
    setup = outlook.field.setup
    rows += [
        Row(f"Objective of {side.name}: {objective_text(setup, goal)}", theme.BRASS, 12)
        for side in setup.sides
        for goal in side.objectives
        if goal.unit == unit.id
    ]
    if mark := outlook.knowledge.marks.get(unit.id):
        rows.append(note(f"Out of sight: last seen on turn {max(mark.turn, 1)} (B7)"))
    elif not outlook.sees(unit.id):
        rows.append(note("Your side has not spotted it (B7)"))
    return rows


def gear_rows(field: Field, item: Gear) -> list[Row]:
    facts = [item.kind.replace("_", " "), *item.traits]
    if item.smoke:
        facts.append(f"{item.smoke}-sized smoke")
    elif item.kind in SHIELDS:
        facts.append("spend it to ignore " + ("all damage" if item.kind == "great_shield" else "1 damage"))
    else:
        facts.append(f"damage {weapon_damage(field, item)}")
    facts += [f"{item.blast} blast"] * bool(item.blast) + [f"range {item.range}"] * bool(item.range)
    rows = [Row(item.name, bold=True), Row(", ".join(facts).capitalize())]
    if gun := item.anti_tank:
        numbers = ", ".join(f"{number} within {reach}" for reach, number in gun.to_hit)
        rows.append(note(f"Penetration {gun.penetration}. Hits a vehicle on {numbers}."))
    return rows


def card_facts(unit: Unit) -> list[Row]:
    if isinstance(unit, Vehicle):
        armour, gun = unit.card.armour, "lost" if unit.gun_lost else "loaded" if unit.loaded else "empty"
        parts = [f"Gun {gun}"] * bool(unit.card.main_gun) + [f"Dischargers {unit.dischargers}"]
        return [
            Row(f"Armour {armour['front']} front · {armour['side']} side · {armour['rear']} rear", size=12),
            note(f"Speed {unit.card.speed} · Bog {unit.card.bog} · Crew {unit.card.crew}"),
            note(" · ".join(parts)),
        ]
    profile = unit.card.arena
    rows = [Row(f"Wounds {unit.wounds} of {profile.wounds} · Defence {profile.defence}", size=12)]
    if unit.card.inert:
        return [*rows, note("An objective: it never acts")]
    rows.append(note("  ".join(f"{name.capitalize()} {profile.bonus(name)}" for name in get_args(Attribute))))
    gifts = ["Mighty"] * profile.mighty + [talent.name for talent in profile.talents]
    for ability in profile.abilities:
        left = unit.uses_left(ability)
        gifts.append(ability.name if left is None else f"{ability.name} × {left}")
    return [*rows, note(" · ".join(gifts))] if gifts else rows
