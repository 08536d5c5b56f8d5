"""What tooltips and cards say."""

from game.content.language import msg, term, tr, trn
from game.control import tactics
from game.control.wording.briefing import joined, objective_text
from game.control.wording.grid import wound_text
from game.control.wording.names import card_name, written
from game.control.wording.orders import VERBS, order_text, short_name, square_text, timing, verb_help
from game.control.wording.rolls import dice_name, modifier_lines, percent, refusal_text, what_is_needed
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
    "open": msg("+2 to rifles and heavy guns shooting into it"),
    "tight": msg("+2 to pistols and light weapons"),
    "dense": msg("+2 to heavy melee weapons"),
    "hazardous": msg("+2 to reach weapons"),
    "neutral": msg("favours no weapon"),
}
_CLOUDS = {
    "grenade": msg("Grenade cloud"),
    "small": msg("Small cloud"),
    "medium": msg("Medium cloud"),
    "large": msg("Large cloud"),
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
    chance, target = percent(odds.chance), odds.target and short_name(field, odds.target)
    if attack:
        headline = tr("{chance} to hit {enemy}", chance=chance, enemy=target)
    else:
        headline = ": ".join(filter(None, (f"{chance} {term(odds.name).lower()}", target)))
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
        amounts = ", ".join(f"{n} ({percent(share)})" for n, share in odds.damage.items())
        rows.append(note(tr("Damage: {amounts}", amounts=amounts)))
    if isinstance(odds, AntiTankShot):
        pierce = tr(
            "{chance} of hits penetrate: {penetration} + d6 must beat {face} armour {armour} (V4)",
            chance=percent(odds.chance_to_penetrate),
            penetration=odds.penetration,
            face=term(odds.face),
            armour=odds.armour,
        )
        rows.append(note(pierce))
    return rows


def _timing_rows(view: View, order: Order) -> list[Row]:
    verb = view.decision.verbs(view, order.actor)[order.verb or ""] if view.decision else None
    if isinstance(verb, Action) and view.decision and not view.decision.reaction:
        return [note(tr(_COSTS[verb.price(view.field, view.field.figure(order.actor), order).kind]))]
    return [note(when)] if (when := timing(view, order)) else []


def preview_rows(view: View, preview: Preview) -> list[Row]:
    if preview.refusal or not preview.forecast:
        why = refusal_text(preview.refusal) if preview.refusal else ""
        return [Row(tr(VERBS[preview.order.verb or "wait"][0]), bold=True), Row(why, theme.BAD)]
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
        rows.append(note(tr("and {n} more", n=len(different) - _MOST_ODDS)))
    for (_, enemy), odds in zip(expected.provokes, risks, strict=False):
        risk = tr(
            "Provokes {enemy}: hits {chance} (G8)",
            enemy=short_name(field, enemy),
            chance=percent(odds.chance),
        )
        rows.append(Row(risk, theme.BAD, 12, True))
    if warning := expected.warning:
        rows.append(Row(refusal_text(warning), theme.WARN))
        if not expected.odds and isinstance(preview.order.target, str) and not field.activation:
            rows.append(note(tr("You may still give the order: it is tested when it resolves (A4).")))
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
        *([Row(refusal_text(refusal), theme.BAD)] if refusal else _timing_rows(view, draft)),
    ]


def square_rows(outlook: Outlook, square: Square) -> list[Row]:
    field, board = outlook.field, outlook.field.board
    ground = term(board.terrain_at(square).replace("_", " ")).capitalize()
    if level := board.level_at(square):
        ground = tr("{ground}, level {level}", ground=ground, level=level)
    rows = [note(f"{ground} {square_text(square)}")]
    if zone := board.zone_at(square):
        kind = board.kind_at(square)
        rows.append(note(f"{written(field.setup, zone)}, {term(kind)}: {tr(_FAVOURS[kind])}"))
    if board.terrain_at(square) == "door":
        rows.append(note(tr("It is open") if square in field.open_doors else tr("It is shut")))
    lying = [card_name(item.gear) for item in field.dropped if item.at == square]
    rows += [Row(tr("On the ground: {gear}", gear=", ".join(lying)), theme.BRASS, 12)] * bool(lying)
    for cloud in field.clouds:
        if square in cloud.squares:
            last = lifetime(field.setup, cloud)
            stays = tr("gone on turn {turn}", turn=cloud.placed + last) if last else tr("it burns all battle")
            what = tr("Discharger screen") if cloud.screen else tr(_CLOUDS[cloud.size])
            rows.append(
                Row(tr("{cloud}, age {age}: {stays}", cloud=what, age=cloud.age, stays=stays), size=12)
            )
    return rows


def unit_rows(outlook: Outlook, unit: Unit) -> list[Row]:
    """A heading for a unit on the map. `outlook` says whether its side has it in sight."""
    rows = [Row(written(outlook.field.setup, unit.name), theme.SIDE[unit.side], bold=True)]
    if isinstance(unit, Figure) and tactics.counts_hit_points(outlook.field):
        rows.append(note(wound_text(outlook.field, unit)))
    elif isinstance(unit, Figure) and unit.standing:
        full, held = unit.card.arena.wounds, joined(card_name(item).lower() for item in unit.hands)
        wounds = trn("{left} of {n} wound", "{left} of {n} wounds", full, left=unit.wounds)
        rows.append(note(tr("{wounds}, holding {gear}", wounds=wounds, gear=held) if held else wounds))
    rows += [Row(word.capitalize(), colour, 12) for word, colour in conditions(unit)]
    setup = outlook.field.setup
    rows += [
        Row(
            tr(
                "Objective of {side}: {goal}",
                side=written(setup, side.name),
                goal=objective_text(setup, goal),
            ),
            theme.BRASS,
            12,
        )
        for side in setup.sides
        for goal in side.objectives
        if goal.unit == unit.id
    ]
    if mark := outlook.knowledge.marks.get(unit.id):
        rows.append(note(tr("Out of sight: last seen on turn {turn} (B7)", turn=max(mark.turn, 1))))
    elif not outlook.sees(unit.id):
        rows.append(note(tr("Your side has not spotted it (B7)")))
    return rows


def gear_rows(field: Field, item: Gear) -> list[Row]:
    facts = [term(word.replace("_", " ")) for word in (item.kind, *item.traits)]
    if item.smoke:
        facts.append(tr("smoke size: {size}", size=term(item.smoke)))
    elif tactics.counts_hit_points(field):
        facts += _grid_facts(field, item)
    elif item.kind in SHIELDS:
        whole = item.kind == "great_shield"
        facts.append(tr("spend it to ignore all damage") if whole else tr("spend it to ignore 1 damage"))
    else:
        facts.append(tr("damage {dice}", dice=weapon_damage(field, item)))
    facts += [tr("blast size: {size}", size=term(item.blast))] if item.blast else []
    facts += [tr("range {n}", n=item.range)] * bool(item.range)
    rows = [Row(card_name(item), bold=True), Row(", ".join(facts).capitalize())]
    if gun := item.anti_tank:
        numbers = ", ".join(
            tr("{number} within {reach}", number=number, reach=reach) for reach, number in gun.to_hit
        )
        text = tr("Penetration {n}. Hits a vehicle on {numbers}.", n=gun.penetration, numbers=numbers)
        rows.append(note(text))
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
