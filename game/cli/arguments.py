"""The arguments that several commands share."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from game.ai.players import PLAYERS, Player
from game.content.errors import refusal, unknown
from game.content.language import tr
from game.content.scenarios import LoadedScenario, load_scenario
from game.control.match import with_rules
from game.control.players import names_a_bot, player_named
from game.rules.core.scenario import Scenario
from game.rules.rulesets import RULESETS

ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A name from `list`, or a path.")]
Rules = Annotated[str | None, typer.Option(help="The ruleset, instead of the scenario's own.")]
Players = Annotated[
    str, typer.Option(metavar="A,B", help=f"Who plays each side: {', '.join(PLAYERS)} or FILE.py:CLASS.")
]
Seed = Annotated[int, typer.Option(help="One seed gives one battle.")]
Json = Annotated[bool, typer.Option("--json", help="Print only JSON.")]

_HAND_MADE = (".toml", ".tmx", ".tmj", ".tsx", ".tsj")


def rules_named(name: str, source: object = "--rules") -> str:
    if name.lower() not in RULESETS:
        raise refusal(source, unknown("ruleset", name, RULESETS))
    return name.lower()


def with_chosen_rules(scenario: Scenario, rules: str | None) -> Scenario:
    return scenario if rules is None else with_rules(scenario, rules_named(rules))


def playable(name: str, rules: str | None) -> LoadedScenario:
    loaded = load_scenario(name)
    chosen = (
        rules_named(rules) if rules is not None else rules_named(loaded.scenario.setup.rules, loaded.path)
    )
    return replace(loaded, scenario=with_rules(loaded.scenario, chosen))


def player_names(text: str) -> tuple[str, str]:
    names = [name if names_a_bot(name) else name.lower() for name in map(str.strip, text.split(","))]
    if len(names) != 2:
        raise refusal("--players", tr("name one player for each of the two sides, as in recruit,random"))
    for name in names:
        if names_a_bot(name):
            player_named(name)
        elif name != "human" and name not in PLAYERS:
            raise refusal("--players", unknown("player", name, ("human", *PLAYERS)))
    return names[0], names[1]


def computer_names(text: str) -> tuple[str, str]:
    names = player_names(text)
    if "human" in names:
        raise refusal("--players", tr("a human needs the window: use `play`"))
    return names


def computer_players(text: str) -> tuple[Player, Player]:
    first, second = computer_names(text)
    return player_named(first), player_named(second)


def keep_sources_safe(*outputs: Path | None, sources: Iterable[Path | None] = ()) -> None:
    """A slip in the order of the arguments must not cost someone a scenario, a map or a script."""
    inputs = {os.path.realpath(source) for source in sources if source}
    for out in filter(None, outputs):
        if out.suffix.lower() in _HAND_MADE or os.path.realpath(out) in inputs:
            raise refusal(out, tr("this names a file to read, not one to write; choose another name"))
