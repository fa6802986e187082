"""Stand-ins for Shapley values: the hidden columns of an input all come from one reference row."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from ...samples import Codes, Floats, Indices, Masks, References
from .column import Column
from .groups import Group
from .spreads import ColumnSpreads

_MOST_STEPS, _STEPS = 7, 400
"""Thresholds on one ordered column, and on all of them."""


class WholeRows:
    """At most `most` of the reference rows, which are the same for every instance and seed."""

    def __init__(
        self, groups: Sequence[Group], columns: Sequence[Column], fixed: Collection[int], most: int
    ) -> None:
        """The columns in `fixed` have one stand-in, which is row 1."""
        self._members = [[columns[index] for index in found.members] for found in groups]
        start, count = columns[0].start, len(columns[0].reference)
        rows = start + np.sort(np.random.default_rng(0).permutation(count)[:most])
        codes = np.ones((len(rows), len(groups)), np.uint16)
        for feature, found in enumerate(groups):
            if not any(index in fixed for index in found.members):
                codes[:, feature] = rows[_firsts(self._members[feature], rows)]
        self.deterministic = bool((codes == codes[0]).all())
        self._codes = codes[:1] if self.deterministic else codes

    def combinations(self, mask: Masks) -> tuple[Codes, Floats]:
        """Stand-ins for the hidden features, and the share of each in the mean."""
        codes, counts = np.unique(self._codes * ~mask, axis=0, return_counts=True)
        return codes, counts / counts.sum()

    @cached_property
    def references(self) -> References:
        codes, steps = self._codes.copy(), min(_MOST_STEPS, _STEPS // max(len(self._members), 1))
        owners, numbers, ordered = [], [], []
        for feature, (members, rows) in enumerate(zip(self._members, codes.T, strict=True)):
            rows[_firsts(members, np.append(0, rows))[1:] == 0] = 0
            owners += [feature] * len(members)
            numbers += [column.numbers[np.append(0, rows)] for column in members]
            ordered += [column.ordered for column in members]
        if not owners:
            return References(codes, np.empty((len(codes), 0)), np.empty(0, np.intp))
        drawn = [np.ones(len(codes) + 1, dtype=bool)] * len(owners)
        columns, values, _ = ColumnSpreads(numbers, drawn, ordered, steps).traits()
        # Halves, since the difference of two huge values could overflow.
        features, traits = np.take(owners, columns), values[:, 1:] / 2 - values[:, :1] / 2
        unlike = codes.T[features] != 0
        lowest = traits.min(axis=1, initial=np.inf, where=unlike)
        varied = ((traits > lowest[:, None]) & unlike).any(axis=1)
        traits = traits[varied]
        return References(codes, (traits / np.abs(traits).max(axis=1)[:, None]).T, features[varied])


def _firsts(members: Sequence[Column], rows: Indices) -> Indices:
    """For each of these rows, the place of the first that has the same values."""
    cells = np.stack([column.numbers[rows] for column in members], axis=1)
    equal = (cells == cells[:, None]) | (np.isnan(cells) & np.isnan(cells[:, None]))
    return np.asarray(equal.all(axis=2).argmax(axis=1))
