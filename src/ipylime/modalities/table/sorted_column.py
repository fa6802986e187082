"""Reading and sorting the reference columns, for one instance or once for many."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...samples import Floats, Indices, narrow_blocks
from .cells import ColumnNumbers
from .frames import Frame


class Sorted(NamedTuple):
    """A column's cells, and what sorting its reference rows shows."""

    cells: ColumnNumbers
    order: Indices
    ranked: Floats
    representatives: Indices
    """For each reference row, the one that stands for all those with its value."""


class SortedColumn:
    """One reference column, for all the instances that are compared with it."""

    def __init__(self, cells: ColumnNumbers) -> None:
        [self._sorted] = _sorted([cells], 0)
        # A few rows that are read in place of all. One value settles any kind but a category.
        if cells.kind == "category":
            _, firsts, which = np.unique(cells.numbers, return_index=True, return_inverse=True)
            self._examples: Indices = np.sort(firsts)
            self._example_of = self._examples.searchsorted(firsts)[which]
        else:
            self._examples = self._sorted.order[:1]

    def led(self, frame: Frame, index: int, start: int) -> Sorted | None:
        """The column with `start` new cells before it.

        None if the new cells change the column's kind, so that it must be read afresh.
        """
        few = frame.cells_at(index, np.concatenate([np.arange(start), self._examples + start]))
        (kind, numbers), order, ranked, representatives = self._sorted
        if few.kind != kind:
            return None
        if kind == "category":
            # Categories are numbered as they appear, so the instance's own has moved to the front.
            numbers = few.numbers[start:][self._example_of]
            order = order[numbers[order].argsort(kind="stable")]
            ranked = numbers[order]
        cells = ColumnNumbers(kind, np.concatenate([few.numbers[:start], numbers]))
        return Sorted(cells, order, ranked, representatives)


def sorted_columns(frame: Frame, start: int, presorted: list[SortedColumn] | None) -> list[Sorted]:
    """Every column of a frame whose reference rows begin at `start`."""
    if presorted:
        return [
            column.led(frame, index, start) or _sorted([frame.cells(index)], start)[0]
            for index, column in enumerate(presorted)
        ]
    cells = [frame.cells(index) for index in range(len(frame.names))]
    parts = narrow_blocks(len(cells), len(frame))
    return [one for part in parts for one in _sorted(cells[part], start)]


def _sorted(columns: Sequence[ColumnNumbers], start: int) -> list[Sorted]:
    numbers = np.array([column.numbers[start:] for column in columns])
    order = numbers.argsort(axis=1)
    flat = order + np.arange(0, numbers.size, numbers.shape[1])[:, None]
    ranked = numbers.take(flat)
    # Gaps are sorted last, and count as equal.
    places = np.arange(numbers.size).reshape(numbers.shape)
    places[:, 1:] *= (ranked[:, 1:] != ranked[:, :-1]) & ~np.isnan(ranked[:, :-1])
    equal = np.empty(numbers.size, np.min_scalar_type(numbers.shape[1]))
    equal[flat.ravel()] = order.take(np.maximum.accumulate(places.ravel()))
    return list(map(Sorted, columns, order, ranked, equal.reshape(numbers.shape)))
