"""The rules by which a model turns its outputs into a prediction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..readable import number
from ..samples import Floats, Indices
from .kinds import PROBABILITY, Kind

TIE = -1
"""In place of a class, where no one class wins."""


@dataclass(frozen=True)
class DecisionRule:
    """The class with the largest output wins."""

    sure: ClassVar[bool] = True
    """Whether the model is known to follow this rule."""
    rivalry: ClassVar[bool] = True
    """Whether one class's win is the others' loss."""

    def decide(self, outputs: Floats) -> Indices:
        """The class that wins in each row."""
        top = outputs.max(axis=1, keepdims=True)
        tied = (outputs >= top - 1e-12 * np.abs(top)).sum(axis=1) > 1
        return np.where(tied, TIE, outputs.argmax(axis=1))

    def level(self, kind: Kind, target: int) -> float | None:
        """The output at which the decision turns for this class, where that is known."""
        return kind.level if kind.bounded else None

    def standing(self, kind: Kind, outputs: Floats, scale: Callable[[Floats], Floats]) -> Floats:
        """The outputs on this scale, shifted so that the largest wins."""
        return scale(outputs.astype(float))

    def wording(self, kind: Kind, names: Sequence[str]) -> str | None:
        """The rule in a few words, if it is not the one that people expect."""
        return None


@dataclass(frozen=True)
class FirstLargest(DecisionRule):
    """Of equal outputs the first wins. Votes often tie, and asking would double the calls."""

    def decide(self, outputs: Floats) -> Indices:
        return np.asarray(outputs.argmax(axis=1))


@dataclass(frozen=True)
class Asked(DecisionRule):
    """The model keeps its rule to itself. The largest output is only a guess at its decision."""

    sure = False


@dataclass(frozen=True)
class Amounts(DecisionRule):
    """A regression decides nothing. Its first output is the one to explain."""

    def decide(self, outputs: Floats) -> Indices:
        return np.zeros(len(outputs), dtype=np.intp)


@dataclass(frozen=True)
class Each(DecisionRule):
    """Any number of classes may hold at once: each does while its output is above the level."""

    rivalry = False

    def decide(self, outputs: Floats) -> Indices:
        return np.asarray(outputs.argmax(axis=1))

    def level(self, kind: Kind, target: int) -> float | None:
        return kind.level


@dataclass(frozen=True)
class Threshold(DecisionRule):
    """Of two classes, the one at `place` wins when its output is at least `least`."""

    place: int
    least: float

    @staticmethod
    def check(least: float, kind: Kind, count: int, declared: str | None) -> None:
        """Refuse a user's threshold that cannot apply to outputs like these."""
        if not kind.graded:
            problem = "returns only labels.\nPass its predict_proba, or leave threshold out"
        elif count == 1 and declared in (None, PROBABILITY.name):
            problem = (
                "gives a single number.\nIf that is for the second class, give two class_names"
            )
        elif not kind.decides:
            problem = "is a regression.\nLeave threshold out"
        elif count != 2:
            problem = f"has {count:,}.\nLeave threshold out"
        elif declared == PROBABILITY.name and not 0 <= least <= 1:
            raise ValueError(f"threshold={least!r} is not a probability.\nUse 0 to 1, such as 0.2.")
        else:
            return
        raise ValueError(f"threshold needs outputs for two classes, and the model {problem}.")

    def decide(self, outputs: Floats) -> Indices:
        return np.where(outputs[:, self.place] >= self.least, self.place, 1 - self.place)

    def level(self, kind: Kind, target: int) -> float:
        return self.least if target == self.place else float(kind.opposite(np.array(self.least)))

    def standing(self, kind: Kind, outputs: Floats, scale: Callable[[Floats], Floats]) -> Floats:
        own = outputs[:, self.place].astype(float)
        pair = np.column_stack([kind.opposite(own), own])[:, :: 1 if self.place else -1]
        return scale(pair) - scale(np.array([self.level(kind, 0), self.level(kind, 1)]))

    def wording(self, kind: Kind, names: Sequence[str]) -> str | None:
        if self.least == kind.level:
            return None
        # Rounded as an output is, a tuned threshold could look as if it were on the wrong side.
        figure = f"{number(100 * self.least)}%" if kind is PROBABILITY else number(self.least)
        return f"threshold {figure} for {names[self.place]}"
