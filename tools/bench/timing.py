"""Timing two things by turns, so that a busy machine slows both alike."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

Work: TypeAlias = Callable[[int], object]  # given the number of the run


@dataclass(frozen=True)
class Row:
    work: str
    detail: str
    ratio: float
    target: float
    at_least: bool  # or else at most

    @property
    def met(self) -> bool:
        return self.ratio >= self.target if self.at_least else self.ratio <= self.target


def by_turns(
    works: list[Work], runs: int, clock: Callable[[], float] = time.process_time
) -> list[list[float]]:
    """The seconds of each run of each work, after one untimed run that loads what it needs."""
    times: list[list[float]] = [[] for _ in works]
    for run in range(runs + 1):
        for work, taken in zip(works, times, strict=True):
            began = clock()
            work(run)
            taken.append(clock() - began)
    return [taken[1:] for taken in times]
