"""The changes that the model has judged, and the requests by which a search asks for more."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from ..modalities.moves import Alternatives
from .goals import Goal, Judged
from .moves import Change, features
from .scope import Scope

_T = TypeVar("_T")
# A result that is unlike real rows gives way to a realistic one with one more change, but not two.
_ODD = 1.5


class Request(NamedTuple):
    changes: Sequence[Change] = ()
    again: bool = False
    """Whether to ask even about changes that were judged before, as a noisy model needs."""
    samples: bool = False
    """Whether the explanation's own sampling must be finished first."""


Steps: TypeAlias = Generator[Request, None, _T]
"""A search never calls the model. It yields requests, and resumes once they are in `Trials`."""


class Verdict(NamedTuple):
    met: bool
    progress: float
    target: int
    output: float
    tied: bool


class Trials:
    def __init__(self, goal: Goal, own: Judged, scope: Scope) -> None:
        self.goal, self.scope = goal, scope
        self.choices: Mapping[int, Alternatives] = {}
        """The features that may change."""
        self.verdicts: dict[Change, Verdict] = {}
        self.alone = defaultdict[int, list[int]](list)
        """By feature, the codes that have been tried as the only move."""
        self.results: list[Change] = []
        """Minimal changes, best first. None has all the features of another."""
        self.promised: list[Change] = []
        """Changes that work, and wait to be made minimal in the same model calls as others."""
        self._taken: list[frozenset[int]] = []
        self.nearest: Change = ()
        """Of the changes that fail, the one that comes nearest."""
        self.record([()], own)

    def record(self, changes: Sequence[Change], judged: Judged) -> None:
        verdicts = self.verdicts
        answers = map(Verdict, *(column.tolist() for column in judged))
        for change, verdict, valid in zip(changes, answers, self.scope.valid(changes), strict=True):
            if change and not valid:
                verdict = verdict._replace(met=False)
            if change in verdicts:
                # A noisy model must agree every time, so its worst answer stands.
                verdicts[change] = min(verdict, verdicts[change])
                continue
            verdicts[change] = verdict
            if len(change) == 1:
                self.alone[change[0][0]].append(change[0][1])
            if valid and not verdict.met:
                ahead = self.nearness(change) - self.nearness(self.nearest)
                # Rounding alone must not make a longer change look nearer.
                slack = 1e-7 * abs(verdicts[()].progress)
                if ahead > slack or (ahead >= -slack and len(change) < len(self.nearest)):
                    self.nearest = change

    def met(self, change: Change) -> bool:
        return self.verdicts[change].met

    def overshoots(self, change: Change) -> bool:
        return self.verdicts[change].progress > self.goal.width

    def nearness(self, change: Change) -> float:
        """How far inside the goal the answer is. It is negative on either side."""
        progress = self.verdicts[change].progress
        return min(progress, self.goal.width - progress)

    def cost(self, change: Change) -> float:
        return float(sum(self.choices[feature].costs[code] for feature, code in change))

    def rank(self, change: Change) -> tuple[int, float, float, Change]:
        """Fewer features first, then shorter moves, then the clearer answer."""
        return len(change), self.cost(change), -float(f"{self.nearness(change):.5g}"), change

    def size(self, change: Change) -> float:
        """The features that it changes, and more if that makes it unlike real rows."""
        return len(change) + _ODD * bool(self.scope.oddity(change))

    def best(self, n: int) -> list[Change]:
        """The results to offer, the fewest changes first."""
        return sorted(self.results[:n], key=len)

    def is_new(self, changed: frozenset[int]) -> bool:
        """Whether a change to these features could be a result beside the present ones."""
        return not any(map(changed.issuperset, self._taken))

    def promise(self, change: Change) -> None:
        self.promised.append(change)
        self._taken.append(features(change))

    def accept(self, changes: Iterable[Change]) -> None:
        """Add minimal changes to the results, in place of any that were promised."""
        self.promised = []
        ranked, self.results, self._taken = sorted({*self.results, *changes}, key=self.rank), [], []
        for change in sorted(ranked, key=lambda change: (len(change), self.size(change))):
            if self.is_new(features(change)):
                self.results.append(change)
                self._taken.append(features(change))
        self.results.sort(key=self.size)
