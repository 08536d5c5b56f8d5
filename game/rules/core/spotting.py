"""B7: keeping each side's knowledge true to what its units see."""

from collections.abc import Iterator, Mapping

from game.rules.board.frozen import replace
from game.rules.board.squares import distance, near
from game.rules.core.assessment import D20Check, Modifier
from game.rules.core.events import Event, FoundChanged, Hid, LostSight, Overlooked, Spotted
from game.rules.core.field import SIDES, Cloud, Field
from game.rules.core.resolution import Resolution
from game.rules.core.scouting import having_seen, in_view, is_stale, newly_changed, unknown_changes
from game.rules.core.units import OFF_TABLE, Figure, Unit, Vehicle, touching
from game.rules.core.view import Knowledge, Mark, without_strangers
from game.rules.core.vision import Lookout, any_sees, sees_unit, through_engine_smoke
from game.rules.message import say

ENGINE_SMOKE = Modifier("V5", say("through engine smoke"), 7)


def look(battle: Resolution) -> None:
    """Call after anything that can change what is seen."""
    for event in learn(battle):
        battle.emit(event)


def learn(battle: Resolution, glimpses: Mapping[str, Unit | None] | None = None) -> list[Event]:
    """Bring knowledge up to date, and return the news for the caller to emit after its own.

    `glimpses` holds units as their enemy last saw them during a move, or None if it did not.
    """
    news: list[Event] = []
    first, second = (_learn(battle, side, glimpses or {}, news) for side in SIDES)
    battle.knowledge = first, second
    return news


def _learn(
    battle: Resolution, side: int, glimpses: Mapping[str, Unit | None], news: list[Event]
) -> Knowledge:
    field, known = battle.field, battle.knowledge[side]
    observers = field.active(side)
    spotted, marks, lookout = set(), dict(known.marks), Lookout(field, observers)
    riders = list(known.riders)
    for enemy in field.units.values():
        if enemy.side == side:
            continue
        was_spotted = enemy.id in known.spotted
        if enemy.status == "aboard":
            if was_spotted and isinstance(enemy, Figure) and enemy.aboard in known.spotted:
                riders.append(replace(enemy, effects=()))
            elif was_spotted:
                marks[enemy.id] = Mark(
                    without_strangers(glimpses.get(enemy.id) or _afoot(enemy), battle.outlook(side)),
                    field.turn,
                )
                news.append(LostSight(side, enemy.id, marks[enemy.id].unit.at))
            else:
                _cool(field, observers, marks, enemy.id)
        elif enemy.status in OFF_TABLE:
            marks.pop(enemy.id, None)
        elif _still_sees(lookout, enemy) if was_spotted else _spots(battle, lookout, enemy, news):
            spotted.add(enemy.id)
            marks.pop(enemy.id, None)
        elif last := _last_seen(field, enemy, was_spotted, glimpses):
            marks[enemy.id] = Mark(without_strangers(last, battle.outlook(side)), field.turn)
            if was_spotted:
                news.append(LostSight(side, enemy.id, last.at))
        else:
            _cool(field, observers, marks, enemy.id)
    doors = known.open_doors.symmetric_difference(
        door for door in field.open_doors ^ known.open_doors if any_sees(field, observers, door)
    )
    riders = [
        r
        for r in riders
        if r.id not in spotted and r.id not in marks and field.units[r.id].status != "exited"
    ]
    known = Knowledge(
        frozenset(spotted), marks, doors, known.altered, known.mines, tuple(riders), known.plan, known.visited
    )
    if is_stale(field, known) and (changed := unknown_changes(field, known)):
        before, known = known, having_seen(field, known, in_view(field, side, known, changed))
        if found := newly_changed(before, known):
            news.append(FoundChanged(side, found))
    return known


def _afoot(passenger: Unit) -> Unit:
    return replace(passenger, status="active", aboard=None) if isinstance(passenger, Figure) else passenger


def _cool(field: Field, observers: list[Unit], marks: dict[str, Mark], id: str) -> None:
    if (mark := marks.get(id)) and not mark.cold and any_sees(field, observers, mark.unit.at):
        marks[id] = replace(mark, cold=True)


def _still_sees(lookout: Lookout, enemy: Unit) -> bool:
    """Once spotted, a unit takes no check until sight of it is lost. A wreck is terrain, and stays known."""
    if isinstance(enemy, Vehicle) and not enemy.active:
        return True
    return lookout.sees(enemy)


def _spots(battle: Resolution, lookout: Lookout, enemy: Unit, news: list[Event]) -> bool:
    field, side = battle.field, 1 - enemy.side
    watchers = list(lookout.watchers(enemy))
    for observer in watchers:
        if in_plain_sight(field, observer, enemy):
            news.append(Spotted(side, enemy.id, enemy.at, observer.id))
            return True
    if enemy.hidden and "concealment" in field.setup.options:
        return False  # `search` makes its one check
    for observer in watchers:
        if (observer.id, enemy.id) in battle.spotting_checks:
            continue
        battle.spotting_checks |= {(observer.id, enemy.id)}
        roll = _check(field, observer, enemy).roll(battle.roll)
        if roll.success:
            news.append(Spotted(side, enemy.id, enemy.at, observer.id, roll))
            return True
        news.append(Overlooked(enemy.id, observer.id, roll))
    return False


def _check(field: Field, observer: Unit, enemy: Unit, *more: Modifier) -> D20Check:
    smoke = (ENGINE_SMOKE,) if through_engine_smoke(field, observer, enemy) else ()
    return D20Check(
        rule="B7", message=say("Spotting check"), number=observer.card.spot, modifiers=(*smoke, *more)
    )


def search_check(field: Field, observer: Unit, enemy: Unit) -> D20Check | None:
    """O2: None if it is too far off. Any nearer, distance alone always leaves one chance in twenty."""
    table, away = field.tables.options, min(distance(eye, enemy.at) for eye in observer.eyes)
    if away > table.spot_far:
        return None
    penalty = max(min(int(away) - table.spot_near, observer.card.spot - 1), 0)
    return _check(field, observer, enemy, *[Modifier("O2", say("distance"), penalty)] * bool(penalty))


def search(battle: Resolution) -> None:
    """O2: in the end phase a side makes one check for each hidden enemy, with its best observer."""
    field = battle.field
    for enemy in field.on_table if "concealment" in field.setup.options else ():
        side = 1 - enemy.side
        known = battle.knowledge[side]
        if not enemy.hidden or enemy.id in known.spotted:
            continue
        watchers = Lookout(field, field.active(side)).watchers(enemy)
        checks = [(check, each.id) for each in watchers if (check := search_check(field, each, enemy))]
        if not checks:
            continue
        check, observer = max(checks, key=lambda pair: pair[0].chance)
        roll = check.roll(battle.roll)
        if roll.success:
            marks = {id: mark for id, mark in known.marks.items() if id != enemy.id}
            battle.know(side, spotted=known.spotted | {enemy.id}, marks=marks)
            battle.emit(Spotted(side, enemy.id, enemy.at, observer, roll))
        else:
            battle.emit(Overlooked(enemy.id, observer, roll))


def in_plain_sight(field: Field, observer: Unit, enemy: Unit) -> bool:
    """Seen, with no spotting check to make."""
    if enemy.hidden:
        return False
    return sees_unit(field, observer, enemy) and not through_engine_smoke(field, observer, enemy)


def _last_seen(
    field: Field, enemy: Unit, was_spotted: bool, glimpses: Mapping[str, Unit | None]
) -> Unit | None:
    if any(is_own_screen(cloud, enemy) for cloud in field.clouds):
        return enemy  # S8
    return glimpses.get(enemy.id, enemy if was_spotted else None)


def is_own_screen(cloud: Cloud, unit: Unit) -> bool:
    """S11, V8: a unit's own discharger screen or grenade, while it is in it or directly behind it."""
    return cloud.owner == unit.id and touching(unit, cloud.squares)


def glimpses_along(field: Field, poses: list[Unit]) -> Iterator[tuple[str, Unit]]:
    """The enemies that a mover has in plain sight somewhere on its way."""
    lookout = Lookout(field, poses)
    for enemy in field.on_table:
        if enemy.side != poses[0].side and any(
            in_plain_sight(field, p, enemy) for p in lookout.watchers(enemy)
        ):
            yield enemy.id, enemy


def break_cover(battle: Resolution, unit: Unit, facing: int | None = None) -> None:
    """B7: a unit that attacks no longer lies hidden. A figure turns that way."""
    was_hidden = battle.field.units[unit.id].hidden
    turn = {"facing": facing or unit.facing} if isinstance(unit, Figure) else {}
    battle.update(unit, hidden=False, still=False, **turn)
    if was_hidden:
        look(battle)


def can_hide(field: Field, unit: Unit) -> bool:
    """B7, V14, O2: whether the ground where it stands can hide it."""
    board = field.board
    small = isinstance(unit, Figure) or unit.card.towed
    if small and any(board.ground_at(square).hides for square in unit.squares):
        return True
    if isinstance(unit, Figure) or "concealment" not in field.setup.options:
        return False
    grounds = (board.ground_at(square) for square in near(unit.squares) if square in board)
    return any(ground.hides and ground.levels_tall for ground in grounds)


def lie_low(battle: Resolution) -> None:
    """B7: in the end phase, a unit that spent the turn still, on ground that can hide it, lies hidden."""
    for unit in battle.field.on_table:
        if not unit.still:
            battle.update(unit, still=True)
        elif unit.active and not unit.hidden and can_hide(battle.field, unit):
            battle.update(unit, hidden=True)
            battle.emit(Hid(unit.side, unit.id))


def note_visits(battle: Resolution) -> None:
    """Where a side has been, so that a player with no memory need not look there twice."""
    field = battle.field
    for side in SIDES:
        here = dict.fromkeys(map(field.zone_of, field.active(side)), field.turn)
        battle.know(side, visited=tuple((dict(battle.knowledge[side].visited) | here).items()))
