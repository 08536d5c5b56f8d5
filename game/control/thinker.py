"""Computer players think in one long-lived process, so that the window never waits for them."""

import io
import multiprocessing
import os
import pickle
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import suppress
from typing import Any

from game.ai.veteran.choice import Choice
from game.ai.veteran.player import Veteran
from game.content.language import spoken
from game.control.lab.workers import become_worker
from game.control.match import Match
from game.rules.core.orders import Order
from game.rules.core.scenario import Setup
from game.rules.core.state import State


class Thinker:
    """Ask every frame: the answer is None until it is ready. One for an earlier state is never given."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._sent: Setup | None = None
        self._asked: tuple[State, object, Future[Any]] | None = None

    def warm_up(self) -> None:
        """Start the process now, so that the first question does not wait for it."""
        with suppress(BrokenExecutor, OSError):
            self._worker().submit(spoken)

    def orders(self, match: Match) -> Sequence[Order] | None:
        """What the deciding side's player answers, just as `let_computer_decide` would have it."""
        assert match.state.decision
        orders: Sequence[Order] | None = self._answer(
            match, match.players[match.state.decision.side], "decide"
        )
        return orders

    def hint(self, match: Match) -> list[Choice] | None:
        """What the veteran would order for the deciding side, and why."""
        advice: list[Choice] | None = self._answer(match, _ADVISER, "advise")
        return advice

    @property
    def busy(self) -> bool:
        return self._asked is not None and not self._asked[2].done()

    def wait(self, seconds: float | None = None) -> None:
        """Until the last question is answered."""
        wait([self._asked[2]] if self._asked else [], seconds)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = self._sent = self._asked = None

    def _answer(self, match: Match, player: object, method: str) -> Any:
        view = match.view()
        try:
            if not (self._asked and self._asked[0] is match.state and self._asked[1] is player):
                self._asked = (
                    match.state,
                    player,
                    self._send(view.field.setup, (player, method, view, match.rng(view.side))),
                )
            return self._asked[2].result() if self._asked[2].done() else None
        except (BrokenExecutor, OSError):  # the worker was killed, or this machine cannot start one
            self.close()
            return getattr(player, method)(view, match.rng(view.side))

    def _send(self, setup: Setup, question: object) -> Future[Any]:
        fresh = None if setup is self._sent else pickle.dumps(setup)
        self._sent, packed = setup, io.BytesIO()
        _Packer(packed, setup).dump(question)
        return self._worker().submit(_think, fresh, packed.getvalue())

    def _worker(self) -> ProcessPoolExecutor:
        if self._pool is None:
            # Never a fork: SDL has started.
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin, (spoken(),))
        return self._pool


_ADVISER = Veteran()


class _Packer(pickle.Pickler):
    """The set-up goes once, so that the worker's board keeps the tables that it works out."""

    def __init__(self, file: io.BytesIO, setup: Setup) -> None:
        super().__init__(file)
        self._setup = setup

    def persistent_id(self, obj: object) -> str | None:
        return "setup" if obj is self._setup else None


class _Unpacker(pickle.Unpickler):
    setup: Setup

    def persistent_load(self, pid: object) -> Setup:
        return self.setup


def _begin(language: str) -> None:
    become_worker(language)
    if hasattr(os, "nice"):  # on a machine with few cores, frames come first
        os.nice(5)


def _think(setup: bytes | None, question: bytes) -> object:
    if setup:
        _Unpacker.setup = pickle.loads(setup)
    player, method, view, rng = _Unpacker(io.BytesIO(question)).load()
    return getattr(player, method)(view, rng)
