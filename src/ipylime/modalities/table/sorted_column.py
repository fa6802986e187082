"""One reference column, read and sorted once for all the instances that are compared with it."""

import numpy as np

from ...samples import Floats, Indices
from .cells import ColumnNumbers
from .frames import Frame


class SortedColumn:
    def __init__(self, cells: ColumnNumbers) -> None:
        self._cells = cells
        self._order = cells.numbers.argsort()
        self.representatives = representatives(cells.numbers, self._order)
        # A few rows that are read in place of all. One value settles any kind but a category.
        if cells.kind == "category":
            _, firsts, which = np.unique(cells.numbers, return_index=True, return_inverse=True)
            self._examples = np.sort(firsts)
            self._example_of = self._examples.searchsorted(firsts)[which]
        else:
            self._examples = self._order[:1]

    def led(self, frame: Frame, index: int, start: int) -> tuple[ColumnNumbers, Indices] | None:
        """The column's cells with `start` new ones before them, and the order of the old ones.

        None if the new cells change the column's kind, so that it must be read afresh.
        """
        few = frame.cells_at(index, np.concatenate([np.arange(start), self._examples + start]))
        if few.kind != self._cells.kind:
            return None
        numbers, order = self._cells.numbers, self._order
        if few.kind == "category":
            # Categories are numbered as they appear, so the instance's own has moved to the front.
            numbers = few.numbers[start:][self._example_of]
            order = order[numbers[order].argsort(kind="stable")]
        return ColumnNumbers(few.kind, np.concatenate([few.numbers[:start], numbers])), order


def representatives(numbers: Floats, order: Indices) -> Indices:
    """For each row, the one that stands for all those with its value. `order` sorts them."""
    ranked = numbers[order]
    places = np.arange(len(order))
    places[1:][ranked[1:] == ranked[:-1]] = 0
    places[ranked.searchsorted(np.nan) + 1 :] = 0
    equal = np.empty_like(order)
    equal[order] = order[np.maximum.accumulate(places)]
    return equal
