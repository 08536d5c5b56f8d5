"""What tooltips and cards say."""

from game.content.language import msg, tr, trn
from game.control import tactics
from game.control.wording.briefing import count, objective_text
from game.control.wording.grid import wound_text
from game.control.wording.orders import VERBS, order_text, short_name, square_text, timing, verb_help
from game.control.wording.rolls import dice_name, modifier_lines, percent, what_is_needed
from game.rules.arena.attack import weapon_damage
from game.rules.arena.rolls import AttackRoll
from game.rules.board.squares import Square
from game.rules.core.assessment import Assessment
from game.rules.core.cards import RANGED, SHIELDS, Gear
from game.rules.core.field import Field
from game.rules.core.orders import Order, Refusal
from game.rules.core.units import Figure, Unit
from game.rules.core.view import Outlook, View
from game.rules.grid import weapons
from game.rules.grid.actions import Action
from game.rules.grid.rolls import Damage, GridAttack
from game.rules.smoke.clouds import lifetime
from game.rules.vehicles.armour import AntiTankShot
from game.ui import theme
from game.ui.battle.planner import Preview
from game.ui.battle.turn_planner import TurnPlanner
from game.ui.gui import Row
from game.ui.table.conditions import conditions

_MOST_ODDS = 4
_FAVOURS = {
    "open": "+2 to rifles and heavy guns shooting into it",
    "tight": "+2 to pistols and light weapons",
    "dense": "+2 to heavy melee weapons",
    "hazardous": "+2 to reach weapons",
    "neutral": "favours no weapon",
}
_COSTS = {
    "free": msg("A free action"),
    "move": msg("A move action"),
    "standard": msg("A standard action"),
    "full": msg("A full action"),
    "whole turn": msg("It takes the whole turn"),
}


def note(text: str) -> Row:
    return Row(text, theme.MUTED, 12)


def odds_rows(field: Field, odds: Assessment, brief: bool = False) -> list[Row]:
    attack = isinstance(odds, AttackRoll | GridAttack | AntiTankShot) and odds.target
    headline = f"{percent(odds.chance)} {'to hit' if attack else odds.name.lower()}"
    if odds.target:
        headline += f"{'' if attack else ':'} {short_name(field, odds.target)}"
    colour = theme.GOOD if odds.chance >= 0.5 else theme.WARN if odds.chance >= 0.25 else theme.BAD
    rows = [
        Row(headline, colour, 13 if brief else 16, True),
        Row(f"{what_is_needed(odds)} ({odds.rule})", size=12),
    ]
    if isinstance(odds, GridAttack):
        outcomes = odds.outcomes
        chances = tr(
            "Critical {critical} · Puts it down {down}",
            critical=percent(outcomes.critical),
            down=percent(outcomes.down),
        )
        rows.insert(1, Row(chances, size=12, bold=not brief))
        if brief:
            return rows[:2]
    rows += [Row(line, theme.BRASS, 12) for line in modifier_lines(odds)]
    if isinstance(odds, GridAttack):
        dice, armour = " + ".join(map(dice_name, odds.damages)), odds.damages[0].absorption
        text = msg("Damage {dice}, less {armour} for armour") if armour else msg("Damage {dice}")
        rows.append(note(tr(text, dice=dice, armour=armour)))
    elif odds.damage and not brief:
        rows.append(
            note("Damage: " + ", ".join(f"{n} ({percent(chance)})" for n, chance in odds.damage.items()))
        )
    if isinstance(odds, AntiTankShot):
        pierce = f"{odds.penetration} + d6 must beat {odds.face} armour {odds.armour}"
        rows.append(note(f"{percent(odds.chance_to_penetrate)} of hits penetrate: {pierce} (V4)"))
    return rows


def _timing_rows(view: View, order: Order) -> list[Row]:
    verb = view.decision.verbs(view, order.actor)[order.verb or ""] if view.decision else None
    if isinstance(verb, Action) and view.decision and not view.decision.reaction:
        return [note(tr(_COSTS[verb.price(view.field, view.field.figure(order.actor), order).kind]))]
    return [note(when)] if (when := timing(view, order)) else []


def preview_rows(view: View, preview: Preview) -> list[Row]:
    if preview.refusal or not preview.forecast:
        return [Row(VERBS[preview.order.verb or "wait"][0], bold=True), Row(str(preview.refusal), theme.BAD)]
    field, expected = view.field, preview.forecast
    rows = [Row(order_text(field, preview.order), bold=True)]
    if expected.cost:
        rows.append(
            Row(
                tr("Path: {n} squares", n=f"{expected.cost:g}")
                if expected.cost != 1
                else tr("Path: 1 square"),
                size=12,
            )
        )
    risks = [odds for odds in expected.odds if odds.name == "Opportunity attack"]
    rolls = [odds for odds in expected.odds if odds not in risks]
    different = [odds for index, odds in enumerate(rolls) if odds not in rolls[:index]]
    for index, odds in enumerate(different[:_MOST_ODDS]):
        rows += odds_rows(field, odds, brief=index > 0)
        if (times := rolls.count(odds)) > 1:
            rows.append(Row(tr("Rolled {n} times", n=times), size=12, bold=True))
    if len(different) > _MOST_ODDS:
        rows.append(note(f"and {len(different) - _MOST_ODDS} more"))
    for (_, enemy), odds in zip(expected.provokes, risks, strict=False):
        risk = tr(
            "Provokes {enemy}: hits {chance} (G8)",
            enemy=short_name(field, enemy),
            chance=percent(odds.chance),
        )
        rows.append(Row(risk, theme.BAD, 12, True))
    if warning := expected.warning:
        rows.append(Row(str(warning), theme.WARN))
        if not expected.odds and isinstance(preview.order.target, str) and not field.activation:
            rows.append(note("You may still give the order: it is tested when it resolves (A4)."))
    return [*rows, *_timing_rows(view, preview.order)]


def from_there_rows(planner: TurnPlanner, preview: Preview) -> list[Row]:
    """For a move: whom it could hit from where it ends, and the cover there."""
    view, chances = planner.view, planner.chances_after(preview)
    if chances is None or not view.enemies:
        return []
    rows = [Row(tr("From there:") if chances else tr("No attack from there"), theme.MUTED, 12)]
    for id, odds in sorted(chances.items(), key=lambda pair: -pair[1].chance)[:6]:
        text = tr("{chance} to hit {enemy}", chance=percent(odds.chance), enemy=short_name(view.field, id))
        rows.append(Row(text, theme.BRASS, 12, True))
    if isinstance(planner.unit, Figure):
        for full in tactics.shelter(view, [preview.order.square]).values():
            cover = tr("Cover from every known enemy") if full else tr("Cover from some known enemies")
            rows.append(Row(cover, theme.COVER, 12))
    return rows


def complex_rows(planner: TurnPlanner) -> list[Row]:
    """G6: its price in the odds."""
    rows = []
    for id, (now, then) in list(planner.price_of_complex().items())[:6]:
        enemy = short_name(planner.view.field, id)
        text = tr(
            "{enemy}: {now} becomes {then}", enemy=enemy, now=percent(now.chance), then=percent(then.chance)
        )
        rows.append(Row(text, theme.WARN if then.chance < now.chance else theme.GOOD, 12, True))
    return rows


def verb_rows(view: View, draft: Order, refusal: Refusal | None) -> list[Row]:
    assert view.decision
    verb = view.decision.verbs(view, draft.actor)[draft.verb or "wait"]
    return [
        Row(f"{tr(VERBS[verb.name][0])} ({verb.rule})", bold=True),
        Row(verb_help(verb)),
        *([Row(str(refusal), theme.BAD)] if refusal else _timing_rows(view, draft)),
    ]


def square_rows(outlook: Outlook, square: Square) -> list[Row]:
    field, board = outlook.field, outlook.field.board
    ground = board.terrain_at(square).replace("_", " ").capitalize()
    level = f", level {board.level_at(square)}" if board.level_at(square) else ""
    rows = [note(f"{ground}{level} {square_text(square)}")]
    if zone := board.zone_at(square):
        rows.append(note(f"{zone}, {board.kind_at(square)}: {_FAVOURS[board.kind_at(square)]}"))
    if board.terrain_at(square) == "door":
        rows.append(note(tr("It is open") if square in field.open_doors else tr("It is shut")))
    lying = [item.gear.name for item in field.dropped if item.at == square]
    rows += [Row(tr("On the ground: {gear}", gear=", ".join(lying)), theme.BRASS, 12)] * bool(lying)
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
    if isinstance(unit, Figure) and tactics.counts_hit_points(outlook.field):
        rows.append(note(wound_text(outlook.field, unit)))
    elif isinstance(unit, Figure) and unit.standing:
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
    elif tactics.counts_hit_points(field):
        facts += _grid_facts(field, item)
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


def _grid_facts(field: Field, item: Gear) -> list[str]:
    if item.kind in SHIELDS:
        return [tr("+{n} defence", n=field.tables.grid.shields.get(item.kind, 0))]
    if item.kind == "charge":
        return []
    stats = weapons.stats(field, item)
    facts = [tr("damage {dice}", dice=dice_name(Damage(stats.dice, stats.sides, stats.plus)))]
    if item.kind in RANGED:
        short, medium, long = weapons.ranges(field, item)
        facts.append(tr("ranges {short}/{medium}/{long}", short=short, medium=medium, long=long))
    if stats.capacity:
        facts.append(trn("{n} round a magazine", "{n} rounds a magazine", stats.capacity))
    return facts
