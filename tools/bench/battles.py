"""Whole battles, beside Catanatron's."""

from collections.abc import Iterator

from catanatron import Color, Game, RandomPlayer

from game import load_scenario
from game.ai.players import PLAYERS
from game.control.match import Match
from game.rules.rulesets import RULESETS
from tools.bench.timing import Row, by_turns

_PEER_GAMES = 3  # to each battle


def _catan(run: int) -> None:
    for game in range(_PEER_GAMES):
        Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed=1 + run * _PEER_GAMES + game).play()


def _battles(player: str, rules: str, games: int, target: float) -> Row:
    scenario, decisions = load_scenario("crossing", rules), []

    def battle(seed: int) -> None:
        match = Match(scenario, (PLAYERS[player], PLAYERS[player]), seed)
        while match.state.decision:
            match.let_computer_decide()
        decisions.append(sum(match.decisions))

    ours, peer = by_turns([battle, _catan], games)
    rate, peer_rate = games / sum(ours), games * _PEER_GAMES / sum(peer)
    detail = f"{rate:.1f}/s beside {peer_rate:.0f}/s; {sum(decisions[1:]) / games:.0f} decisions a battle"
    return Row(f"{player} battles of crossing, {rules}", detail, rate / peer_rate, target, at_least=True)


def random_battles() -> Iterator[Row]:
    return (_battles("random", rules, 60, 0.3) for rules in RULESETS)


def veteran_battles() -> Iterator[Row]:
    return (_battles("veteran", rules, 20, 0.02) for rules in RULESETS)
