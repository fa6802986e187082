"""The form of the linear and pairs families: a start, plus a weight for each term that is kept."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..samples import Floats, Masks
from .forms import Line, Words


@dataclass(frozen=True)
class Term:
    features: tuple[int, ...]
    """The weight counts only while its one feature, or both of its two, are kept."""
    weight: float
    margin: float
    """Half the width of the 95% interval."""

    def __post_init__(self) -> None:
        if len(self.features) not in (1, 2):
            raise ValueError("a term is neither a single nor a pair")


@dataclass(frozen=True)
class Sum:
    intercept: float
    terms: tuple[Term, ...]

    @classmethod
    def ranked(cls, intercept: float, terms: Iterable[Term]) -> Self:
        """Largest first. Ties keep the instance's order."""
        terms = list(terms)
        largest = max((abs(term.weight) for term in terms), default=0) or 1
        terms.sort(key=lambda term: (-round(abs(term.weight) / largest, 9), term.features))
        return cls(intercept, tuple(terms))

    @classmethod
    def of_weights(cls, intercept: float, weights: Floats, margins: Floats) -> Self:
        chosen = np.flatnonzero(weights).tolist()
        return cls.ranked(
            intercept, (Term((i,), float(weights[i]), float(margins[i])) for i in chosen)
        )

    @property
    def used(self) -> list[int]:
        return list(dict.fromkeys(feature for term in self.terms for feature in term.features))

    def predict(self, masks: Masks) -> Floats:
        first, last = ([term.features[end] for term in self.terms] for end in (0, -1))
        weights = np.array([term.weight for term in self.terms])
        return np.asarray(self.intercept + (masks[:, first] & masks[:, last]) @ weights)

    def tints(self) -> dict[int, float]:
        singles = {term.features[0]: term.weight for term in self.terms if len(term.features) == 1}
        return dict.fromkeys(self.used, 0.0) | singles

    def entries(self, words: Words) -> list[Line]:
        return [Line(words.names(term.features), term.weight) for term in self.terms]

    outline = entries
