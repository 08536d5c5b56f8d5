"""`smokeline`: the commands. Exit code 2 is bad input."""

import io
import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from game.cli import arguments
from game.cli.arguments import Json, Players, Rules, ScenarioName, Seed
from game.cli.odds import odds
from game.cli.terminal import say, say_json, say_table, warn
from game.content.errors import InputError
from game.content.scenarios import check_file, list_scenarios
from game.control.batch import Tally, play_batch
from game.control.export import record_data
from game.control.match import Match
from game.control.terms import Terms, fresh_seed
from game.control.wording.log import describe

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(odds)


@app.callback(invoke_without_command=True)
def menu(context: typer.Context) -> None:
    """Smokeline: squads, tanks and drifting smoke. With no command, it opens the menu."""
    if context.invoked_subcommand is None:
        from game.ui.launch import open_menu  # only the window's commands pay for loading pygame

        open_menu()


@app.command()
def play(
    scenario: ScenarioName,
    rules: Rules = None,
    players: Annotated[
        str, typer.Option(metavar="A,B", help="Each is human or a computer player.")
    ] = "human,recruit",
    seed: Annotated[int | None, typer.Option(help="One seed gives one battle.")] = None,
    fog: Annotated[
        bool | None, typer.Option("--fog/--no-fog", help="On unless both sides are human.")
    ] = None,
) -> None:
    """Play a scenario in the window."""
    loaded, names = arguments.playable(scenario, rules), arguments.player_names(players)
    from game.ui.launch import open_battle

    open_battle(loaded, Terms(names, fresh_seed() if seed is None else seed, fog=fog))


@app.command("list")
def list_(as_json: Json = False) -> None:
    """List the built-in scenarios and your own."""
    entries = list_scenarios()
    warn(line for entry in entries if entry.error for line in entry.error.splitlines())
    rows = [{"name": e.name, "title": e.title, "rules": e.rules} for e in entries if not e.error]
    if as_json:
        say_json(rows)
    else:
        say_table(("Name", "Title", "Rules"), (tuple(row.values()) for row in rows))


@app.command()
def check(file: Annotated[str, typer.Argument(metavar="FILE")], as_json: Json = False) -> None:
    """Validate a map, a scenario or a card file."""
    checked = check_file(file)
    warn(checked.warnings)
    report: dict[str, object] = {"kind": checked.kind, "title": checked.title, "warnings": checked.warnings}
    size = ""
    if game_map := checked.map:
        zones = [{"name": zone.name, "kind": zone.kind, "squares": zone.squares} for zone in game_map.zones]
        report |= {
            "width": game_map.width,
            "height": game_map.height,
            "terrain": game_map.terrain,
            "zones": zones,
        }
        report["elevation"] = game_map.elevation
        size = f", {game_map.width} × {game_map.height} squares, {len(zones)} named zones"
    if as_json:
        say_json(report)
    else:
        say(f"{file}: OK ({checked.kind}{size})")


@app.command()
def run(
    scenario: ScenarioName,
    rules: Rules = None,
    players: Players = "recruit,recruit",
    seed: Seed = 1,
    turns: Annotated[int | None, typer.Option(min=1, help="Stop after this turn.")] = None,
    as_json: Json = False,
) -> None:
    """Play one battle with no window, and print the referee's log."""
    match = Match(arguments.playable(scenario, rules).scenario, arguments.computer_players(players), seed)
    for record in match.play(turns):
        if as_json:
            say_json(record_data(record))
        elif entry := describe(record.turn, record.event, record.field):
            indent = {"turn": "", "heading": "  "}.get(entry.weight, "    ")
            for line in (entry.text, *(f"    {detail}" for detail in entry.details)):
                say(indent + line)


@app.command()
def simulate(
    scenario: ScenarioName,
    rules: Rules = None,
    players: Players = "recruit,recruit",
    games: Annotated[int, typer.Option(min=1, max=10_000_000)] = 100,
    seed: Seed = 1,
    jobs: Annotated[int | None, typer.Option(min=1, max=256, help="Processes; all cores by default.")] = None,
    as_json: Json = False,
) -> None:
    """Play many battles, and count the wins."""
    battle, bots = arguments.playable(scenario, rules).scenario, arguments.computer_players(players)
    outcomes = play_batch(battle, bots, games, seed, jobs or min(os.cpu_count() or 1, -(-games // 10)))
    console = Console(stderr=True)
    tally = Tally.of(
        track(outcomes, "Playing", games, console=console, transient=True, disable=not console.is_terminal)
    )
    if as_json:
        say_json(asdict(tally))
        return
    names = zip(battle.setup.sides, arguments.player_names(players), tally.wins, strict=True)
    rows = [*((side.name, player, wins) for side, player, wins in names), ("Draws", "", tally.draws)]
    say_table(
        ("Side", "Player", "Battles", "Share"), ((a, b, str(n), f"{n / games:.0%}") for a, b, n in rows)
    )
    say(f"A battle averaged {tally.turns / games:.1f} turns and {tally.decisions / games:.0f} decisions.")


@app.command()
def render(
    source: Annotated[str, typer.Argument(metavar="SCENARIO|MAP")],
    out: Annotated[Path, typer.Argument(metavar="OUT.png")],
) -> None:
    """Draw a battlefield to a picture file. It needs no display."""
    from game.ui.portrait import render_file

    render_file(source, out)


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # some consoles cannot show every letter
    try:
        app(prog_name="smokeline")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
