"""`smokeline odds`: the exact chance of an attack, from the assessment that the game rolls."""

from typing import Annotated

import typer

from game.cli.arguments import Json, rules_named
from game.cli.terminal import say, say_json
from game.content.errors import refusal
from game.content.tables import load_tables
from game.control.wording.rolls import percent, what_is_needed
from game.rules.arena.rolls import AttackRoll
from game.rules.core.assessment import Modifier


def odds(
    defence: Annotated[int, typer.Option(help="The target's Defence.")],
    rules: Annotated[str, typer.Option(help="The ruleset.")] = "arena",
    bonus: Annotated[int, typer.Option(help="Added to the roll.")] = 0,
    light: Annotated[bool, typer.Option("--light", help="Arena: roll 3d10 and keep two.")] = False,
    floor: Annotated[bool, typer.Option("--floor", help="Arena: count each 1 and 2 as 3.")] = False,
    die: Annotated[str | None, typer.Option(metavar="low|middle|high", help="Grid: the die kept.")] = None,
    no_target: Annotated[bool, typer.Option("--no-target", help="The shot is through smoke.")] = False,
    as_json: Json = False,
) -> None:
    """Give the exact chance that an attack hits."""
    rules_named(rules)
    if die is not None:
        raise refusal("--die", "only the Grid rules keep one die of three")
    attack = AttackRoll(
        number=defence,
        modifiers=(Modifier("A3", "bonus", bonus),),
        dice=2 + light,
        floor=3 if floor else 1,
        no_target=load_tables().smoke.no_target if no_target else None,
    )
    if as_json:
        say_json({"hit": float(attack.chance), "exact": str(attack.chance)})
    else:
        halved = ", with No Target" * no_target
        say(f"{what_is_needed(attack)}{halved}: hits {percent(attack.chance)} of the time ({attack.chance})")
