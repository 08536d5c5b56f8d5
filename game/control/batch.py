"""Many battles of one scenario. Battle n uses seed + n, so the tally is the same on any number of cores."""

import multiprocessing
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from game.ai.players import Player
from game.control.match import Match
from game.rules.core.scenario import Scenario


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    turns: int
    decisions: int


@dataclass(frozen=True, slots=True)
class Tally:
    games: int
    wins: tuple[int, int]
    draws: int
    decisions: int
    turns: int

    @staticmethod
    def of(outcomes: Iterable[Outcome]) -> "Tally":
        each = list(outcomes)
        winners = [outcome.winner for outcome in each]
        wins = winners.count(0), winners.count(1)
        return Tally(
            len(each), wins, winners.count(None), sum(o.decisions for o in each), sum(o.turns for o in each)
        )


@dataclass(frozen=True)
class _Fixture:
    scenario: Scenario
    players: tuple[Player, Player]

    def play(self, seed: int) -> Outcome:
        match = Match(self.scenario, self.players, seed)
        while match.state.result is None:
            match.let_computer_decide()
        return Outcome(match.state.result.winner, match.state.field.turn, sum(match.decisions))


_worker_fixture: list[_Fixture] = []  # sent to each worker once, so that its board keeps its tables


def _adopt(fixture: _Fixture) -> None:
    _worker_fixture.append(fixture)


def _play_in_worker(seed: int) -> Outcome:
    return _worker_fixture[0].play(seed)


def play_batch(
    scenario: Scenario, players: tuple[Player, Player], games: int, seed: int, jobs: int
) -> Iterator[Outcome]:
    fixture, seeds = _Fixture(scenario, players), range(seed, seed + games)
    if min(jobs, games) <= 1:
        yield from map(fixture.play, seeds)
        return
    # Spawned, never forked: the map reader has already loaded SDL.
    with multiprocessing.get_context("spawn").Pool(min(jobs, games), _adopt, (fixture,)) as pool:
        yield from pool.imap(_play_in_worker, seeds)
