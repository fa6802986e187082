"""How far sampling goes: the counts at which the weights are looked at, and when it may stop."""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from ..modalities import Modality
from ..samples import Floats
from ..surrogates import LinearFit
from . import cautions

Look: TypeAlias = Callable[[], tuple[Floats, LinearFit] | None]
"""Gives the outputs so far and the line through them, or None if the class has not been seen."""


class Schedule:
    """Goals for the main run, up to `last` samples. Unless it is `free` to stop, that is the one.

    Each step can be taken twice, so Ctrl-C between two of them changes no number.
    """

    def __init__(self, modality: Modality, last: int, *, free: bool) -> None:
        self._deterministic = modality.deterministic
        self._goals = _rising(max(250, 5 * len(modality.features)), last) if free else [last]

    @property
    def most(self) -> int:
        """The last goal, or zero once the run has stopped short of it."""
        return max(self._goals, default=0)

    def passed(self, goal: int) -> int:
        """How many looks a run has had when it has met this goal."""
        return sum(one <= goal for one in self._goals)

    def after(self, goal: int, look: Look) -> int | None:
        """The next goal for a run that has met this one, or None if it is over."""
        passed = self.passed(goal)
        if 0 < passed < len(self._goals) and (seen := look()) and self._enough(*seen):
            self._goals = []
        return self._goals[passed] if passed < len(self._goals) else None

    def _enough(self, y: Floats, line: LinearFit) -> bool:
        # An output that has not moved yet may still move on a rare sample.
        if not np.ptp(y) and (len(y) < 500 or not self._deterministic):
            return False
        return line.settled

    def unsettled(self, line: LinearFit, calls: int) -> str:
        """Why a run that chose its own length ended with weights that more samples would move."""
        return cautions.unsettled(calls, capped=bool(self._goals))


def _rising(first: int, last: int) -> list[int]:
    """Counts that grow by half."""
    steps = math.ceil(math.log(max(last / first, 1)) / math.log(1.5) - 0.3)
    return [*(round(first * 1.5**step) for step in range(steps)), last]
