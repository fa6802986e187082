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

# A sketch is done when no leading weight has a margin above this share of the largest weight.
_LEADERS, _CLEAR = 3, 0.4


class Schedule:
    """Goals for the main run, up to `last` samples. Unless it is `free` to stop, that is the one.

    Each step can be taken twice, so Ctrl-C between two of them changes no number.
    """

    def __init__(self, modality: Modality, last: int, *, free: bool) -> None:
        self._deterministic = modality.deterministic
        self._sketched, d = modality.sketched, len(modality.features)
        first = max(100, 2 * d) if self._sketched else max(250, 5 * d)
        # One more call goes to the check for noise.
        cap = min(last, max(500, 10 * d) - 1) if self._sketched else last
        self._goals = _rising(first, cap) if free else [last]

    @property
    def most(self) -> int:
        """The last goal, or zero once the run has stopped short of it."""
        return max(self._goals, default=0)

    def passed(self, goal: int) -> int:
        """How many of the goals a run has met when it has met this one."""
        return sum(one <= goal for one in self._goals)

    def after(self, goal: int, look: Look) -> int | None:
        """The next goal for a run that has met this one, or None if it is over."""
        passed = self.passed(goal)
        if 0 < passed < len(self._goals) and (seen := look()):
            if self._enough(*seen):
                self._goals = []
            elif not self._sketched:
                # A look costs a regression, so those that could hardly stop the run are left out.
                passed = max(passed, self.passed(int(goal * seen[1].wanted)) - 1)
        return self._goals[passed] if passed < len(self._goals) else None

    def _enough(self, y: Floats, line: LinearFit) -> bool:
        # An output that has not moved yet may still move on a rare sample.
        if not np.ptp(y) and (len(y) < 500 or not self._deterministic):
            return False
        return line.settled or self._clear(line)

    def _clear(self, line: LinearFit) -> bool:
        """Whether this is a sketch whose leading weights stand out from their noise."""
        sizes = np.abs(line.weights)
        widest = line.margins[np.argsort(-sizes, kind="stable")[:_LEADERS]].max()
        return self._sketched and not line.shaky and bool(widest < _CLEAR * sizes.max())

    def unsettled(self, line: LinearFit, calls: int) -> str:
        """Why a run that chose its own length ended with weights that more samples would move."""
        if not self._goals and self._clear(line):
            return (
                f"Sampling stopped after {calls:,} model calls, once the picture was clear. "
                "For finer weights and a surer order, raise num_samples."
            )
        return cautions.unsettled(calls, capped=bool(self._goals))


def _rising(first: int, last: int) -> list[int]:
    """Counts that grow by half."""
    steps = math.ceil(math.log(max(last / first, 1)) / math.log(1.5) - 0.3)
    return [*(round(first * 1.5**step) for step in range(steps)), last]
