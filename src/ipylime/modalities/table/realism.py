"""Whether a changed row has two values that the reference rows hardly ever have together."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...samples import Masks
from .column import Column
from .groups import Group

# A pair is odd if it is this many times rarer than it would be in independent columns.
_RARER = 30
_FEW_VALUES = 20


class Realism:
    """A set of reference rows is an integer with a bit for each, so that overlaps count quickly."""

    def __init__(self, groups: Sequence[Group], columns: Sequence[Column]) -> None:
        self._groups, self._columns = groups, columns
        self._total = len(columns[0].reference)
        # Where this many rows are expected, chance empties one of a change's pairs 2% of the time.
        self._telling = math.log(len(groups)) + 4
        self._near: dict[tuple[int, int], tuple[int, int]] = {}

    def odd_pair(self, change: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        """The oddest two features with their codes, of which the first is changed, or else none."""
        codes, worst, pair = dict(change), self._telling, []
        for move in change:
            rows, count = self._like(*move)
            if count < worst:
                continue
            for feature in range(len(self._groups)):
                other = feature, codes.get(feature, 0)
                others, size = self._like(*other)
                expected = count * size / self._total
                if expected > worst and _RARER * (rows & others).bit_count() <= expected:
                    worst, pair = expected, [move, other]
        return pair

    def _like(self, feature: int, code: int) -> tuple[int, int]:
        """The reference rows that are like one row of the frame in a feature, and their count."""
        if (feature, code) not in self._near:
            alike = [self._alike(index, code) for index in self._groups[feature].members]
            rows = int.from_bytes(np.packbits(np.logical_and.reduce(alike)).tobytes())
            self._near[feature, code] = rows, rows.bit_count()
        return self._near[feature, code]

    def _alike(self, index: int, code: int) -> Masks:
        column = self._columns[index]
        value, known = column.numbers[code], column.known
        if math.isnan(value):
            return np.isnan(column.reference)
        if not self._smooth[index]:
            return np.asarray(column.reference == value)
        # A tenth of the rows, or as many more as it takes for two such stretches to overlap.
        width = min(max(len(known) // 10, int((2 * self._telling * len(known)) ** 0.5)), len(known))
        middle = (known.searchsorted(value) + known.searchsorted(value, "right")) // 2
        start = min(max(middle - width // 2, 0), len(known) - width)
        low, high = float(known[start]), float(known[start + width - 1])
        return (column.reference >= low) & (column.reference <= high)

    @cached_property
    def _smooth(self) -> list[bool]:
        """For each column, whether it has too many values to be judged one value at a time."""
        most = max(2, min(_FEW_VALUES, math.sqrt(self._total / self._telling)))
        return [
            one.ordered and int(np.count_nonzero(one.known[1:] != one.known[:-1])) >= most
            for one in self._columns
        ]
