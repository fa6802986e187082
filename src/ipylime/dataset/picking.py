"""Submodular pick: a few explanations that between them cover what matters."""

from array import array
from collections.abc import Hashable, Iterable

import numpy as np

from ..core.settings import count
from ..explanation import Explanation
from .matching import Matcher, checked, entry_of, weighted


class Coverage:
    """The matrix of instances by features, as a growing list of its nonzero cells."""

    def __init__(self) -> None:
        self._columns: dict[Hashable, int] = {}
        self._members = array("q")
        self._rows, self._features, self._sizes = array("q"), array("q"), array("d")

    def add(self, index: int, explanation: Explanation, members: dict[str, list[int]]) -> None:
        self._members.append(index)
        entry = entry_of(explanation)
        for key, features in members.items():
            weights = explanation.weights[features]
            if size := float(np.abs(weights).sum()):
                column = key, entry.is_signed(features[0]) and bool(weights[0] > 0)
                self._rows.append(index)
                self._features.append(self._columns.setdefault(column, len(self._columns)))
                self._sizes.append(size)

    def greedy(self, budget: int) -> tuple[list[int], float]:
        """The picks in order, and the share of all importance that they cover."""
        rows, features, left = np.array(self._rows), np.array(self._features), sorted(self._members)
        importance = np.sqrt(np.bincount(features, np.array(self._sizes)))
        worth, covered = importance.copy(), np.zeros(len(importance), dtype=bool)
        picked: list[int] = []
        while left and len(picked) < budget:
            gains = np.bincount(rows, worth[features], minlength=left[-1] + 1)[left]
            if not gains.any():
                # All is covered, so further picks start a second covering.
                worth = importance.copy()
                gains = np.bincount(rows, worth[features], minlength=left[-1] + 1)[left]
            # A tie goes to the earliest, however the sums happened to round.
            picked.append(left.pop(int(np.argmax(gains >= gains.max() * (1 - 1e-12)))))
            taken = features[rows == picked[-1]]
            worth[taken], covered[taken] = 0, True
        return picked, float(importance[covered].sum() / (importance.sum() or 1))


def pick(explanations: Iterable[Explanation | None], budget: int) -> list[int]:
    """Choose a few explanations that are representative and do not repeat each other.

    A feature's importance is the square root of its summed absolute weights. Each pick is the
    explanation that adds the most importance not yet covered. Texts are matched by word, in any
    letter case, and rows by column, condition and sign. The regions of images and the windows of
    signals are first grouped into concepts by their look.

    Parameters
    ----------
    explanations
        As from `explain_many` or `load`. None, which marks an instance that failed, is skipped.
    budget
        How many to choose. If there are fewer, all are returned.

    Returns
    -------
    list of int
        Positions in `explanations`, the most informative first.

    Examples
    --------
    >>> from ipylime import explain
    >>> def model(texts):
    ...     return [0.5 * ("good" in text) - 0.3 * ("dull" in text) for text in texts]
    >>> pick([explain(model, text) for text in ("good film", "so good", "dull plot")], 2)
    [0, 2]
    """
    budget = count("budget", budget, 0)
    matcher, coverage = Matcher(), Coverage()
    for index, one in checked(explanations).items():
        coverage.add(index, one, matcher.match(one, weighted([one.weights])))
    return coverage.greedy(budget)[0]
