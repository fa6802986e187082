"""How the values that columns draw are spread, and numbers that tell those values apart.

Many short columns are worked on together, since a NumPy call for each would take most of the time.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from ...samples import Floats, Indices, Masks

# A tail begins this many interquartile ranges beyond a quartile.
_FENCE = 3
# It is long if cutting it off leaves less than this share of the variance.
_LONG = 0.25
_TRAITS_PER_CATEGORY = 7


class ColumnSpreads:
    """Each column's numbers by row, and the rows that it draws. `steps` counts its thresholds."""

    def __init__(
        self, numbers: Sequence[Floats], drawn: Sequence[Masks], ordered: Sequence[bool], steps: int
    ) -> None:
        self.numbers, self._drawn, self._ordered = numbers, drawn, np.array(ordered)
        cells = np.array(numbers)
        counted = np.isfinite(cells) & np.array(drawn) & self._ordered[:, None]
        ranked = np.where(counted, cells, np.inf)
        ranked.sort(axis=1)
        self._counts = counts = counted.sum(axis=1)
        shares = [(0, 1), (1, 4), (1, 2), (3, 4), *((i + 1, steps + 1) for i in range(steps))]
        places = np.array([*(counts * part // whole for part, whole in shares), counts - 1])
        marks = ranked[np.arange(len(cells)), places]
        self._medians, self._thresholds, ends = marks[2], marks[4:-1], marks[[0, -1]]
        self._bodied = (ends[0] > -1e150) & (ends[0] < ends[1]) & (ends[1] < 1e150)
        """False where the values are all equal, or too large to square."""
        low, first, third, high = np.where(self._bodied, marks[[0, 1, 3, -1]], 0)
        fence = _FENCE * (third - first)
        self.bodies = np.array([np.maximum(low, first - fence), np.minimum(high, third + fence)]).T
        """The ends of each column's range without its tails."""
        self.long = (self.bodies[:, 0] > low) | (self.bodies[:, 1] < high)
        """Whether the tails hold most of the variance."""
        if len(tailed := self.long.nonzero()[0]):
            counted = counted[tailed]
            whole = np.where(counted, cells[tailed], 0)
            cut = self._cut(whole, tailed)
            self.long[tailed] = _squares(cut, counted) < _LONG * _squares(whole, counted)

    def _cut(self, cells: Floats, columns: Indices) -> Floats:
        low, high = self.bodies[columns].T[..., None]
        return np.asarray(np.minimum(np.maximum(cells, low), high))

    def traits(self) -> tuple[Indices, Floats, Masks]:
        """Each trait's column, its value in every row, and the rows that are drawn."""
        drawn = np.array(self._drawn)
        columns, values = map(np.concatenate, zip(*self._traits(drawn), strict=True))
        order = columns.argsort(kind="stable")
        return columns[order], values[order], drawn[columns[order]]

    def _traits(self, drawn: Masks) -> Iterator[tuple[Indices, Floats | Masks]]:
        """An ordered column has its value, its gaps, its square, and thresholds for trees.

        One with a long tail also has its value with the tail cut off.
        """
        cells = filled = np.array(self.numbers)
        valued = self._counts.nonzero()[0]
        gaps = ~np.isfinite(cells)
        gappy = valued[(gaps & drawn).any(axis=1)[valued]]
        if len(gappy):
            known = np.where(drawn & ~gaps, cells, 0) / np.maximum(self._counts, 1)[:, None]
            filled = cells.copy()
            filled[gappy] = np.where(gaps, known.sum(axis=1, keepdims=True), cells)[gappy]
        yield valued, filled[valued]
        yield gappy, gaps[gappy]
        # Few samples reach a tail, so a curve that is fitted to the rest would run wild there.
        bodied = self._bodied.nonzero()[0]
        cut = self._cut(filled[bodied], bodied)
        yield bodied, (cut - self._medians[bodied, None]) ** 2
        yield bodied[self.long[bodied]], cut[self.long[bodied]]
        below = np.full(len(cells), -np.inf)
        for thresholds in self._thresholds:
            new = valued[(thresholds > below)[valued]]
            yield new, cells[new] > thresholds[new, None]
            below = thresholds
        for column in (~self._ordered).nonzero()[0]:
            values, counts = np.unique(cells[column, drawn[column]], return_counts=True)
            common = values[np.argsort(-counts, kind="stable")][:-1][:_TRAITS_PER_CATEGORY]
            common = common[~np.isnan(common)]
            yield np.full(len(common), column), cells[column] == common[:, None]


def _squares(cells: Floats, counted: Masks) -> Floats:
    """Each column's sum of squares about its mean."""
    means = (cells * counted).sum(axis=1, keepdims=True) / counted.sum(axis=1, keepdims=True)
    centred = (cells - means) * counted
    return np.asarray(np.einsum("ij,ij->i", centred, centred))
