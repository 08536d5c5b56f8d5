"""G1, G2, G6: what a unit brings to a roll."""

from game.rules.board.frozen import replace
from game.rules.core.assessment import Modifier
from game.rules.core.field import Activation, Field
from game.rules.core.grid_cards import GridAttribute, GridProfile, Skill
from game.rules.core.units import Figure, Unit
from game.rules.grid.rolls import keeping

KEEPS_MIDDLE_OVER = 25  # G6: initiative
WAIVES_TEST_OVER = 30


def profile(unit: Unit) -> GridProfile:
    """A vehicle rolls as one of its crew."""
    return unit.card.grid if isinstance(unit, Figure) else unit.card.crew_card.grid


def turn_of(field: Field, unit: Unit) -> Activation | None:
    turn = field.activation
    return turn if turn and turn.unit == unit.id else None


def score(unit: Unit, name: GridAttribute | Skill, rule: str) -> Modifier:
    return Modifier(rule, name.replace("_", " ").capitalize(), profile(unit).score(name))


def skilled(unit: Unit, attribute: GridAttribute, skill: Skill, rule: str) -> list[Modifier]:
    level = score(unit, skill, rule)
    untrained = Modifier("G2", f"untrained in {skill.replace('_', ' ')}", -1, "die")
    return [score(unit, attribute, rule), level if level.value else untrained]


def acting(field: Field, unit: Unit, modifiers: list[Modifier]) -> list[Modifier]:
    """These modifiers, with what bears on all of a figure's actions: wounds, drugs, a complex turn."""
    if not isinstance(unit, Figure):
        return modifiers
    every = list(modifiers)
    if unit.penalty:
        every.append(Modifier("G15", "wounds", -unit.penalty))
    every += [
        Modifier("G1", e.drug.name, e.drug.actions)
        for e in unit.effects
        if e.kind == "drugged" and e.drug and e.drug.actions
    ]
    turn = turn_of(field, unit)
    if turn and turn.complex and turn.initiative <= KEEPS_MIDDLE_OVER:
        if keeping(tuple(every)) == "low":
            every.append(Modifier("G6", "complex turn, already low", field.tables.grid.complex_penalty))
        else:
            every.append(Modifier("G6", "complex turn", -1, "die"))
    return every


def opposing(modifiers: list[Modifier]) -> list[Modifier]:
    """The same modifiers, for the other party to a roll."""
    return [
        replace(m, label=f"target’s {m.label}", on="other die" if m.on == "die" else "number")
        for m in modifiers
    ]


def can_fight(figure: Figure) -> bool:
    """Whether it is free to strike: not stunned, groggy or in a hold."""
    return figure.active and not any(e.kind in _HELPLESS for e in figure.effects)


_HELPLESS = ("stunned", "roused", "grappled", "grappling")
