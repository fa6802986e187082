"""Reference rows, and what can be learnt from them before the instance is known."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from .frames import Frame, as_frame
from .sorted_column import SortedColumn

# Larger reference data is sampled. A row's index then fits in the 16 bits of a code.
_MOST_ROWS = 60_000
_MOST_CELLS = 4_000_000


class Reference:
    """The user's `data`, for one instance."""

    def __init__(self, data: Any) -> None:
        self.frame = as_frame(data)
        if not len(self.frame):
            raise ValueError("data is empty.\nPass the training data, or a few hundred rows of it.")

    def sampled(self, chosen: Frame) -> tuple[Frame, list[SortedColumn] | None]:
        """The rows to use, from some columns of `frame`, and those columns if sorted."""
        most = min(_MOST_ROWS, max(2000, _MOST_CELLS // len(chosen.names)))
        if len(chosen) <= most:
            return chosen, None
        rows = np.random.default_rng(0).choice(len(chosen), most, replace=False)
        return chosen.rows(np.sort(rows)), None


class CachedReference(Reference):
    """Passed as `data` for many instances, so that it is sampled, read and sorted once."""

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self._data = data
        self._samples: dict[tuple[Hashable, ...], tuple[Frame, list[SortedColumn]]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        # A frame holds modules, and the columns are quicker to sort again than to send.
        return type(self), (self._data,)

    def sampled(self, chosen: Frame) -> tuple[Frame, list[SortedColumn]]:
        names = tuple(chosen.names)
        if names not in self._samples:
            sample = super().sampled(chosen)[0]
            # A copy, so that the sorting stays true if the user's table is changed later.
            sample = sample.rows(np.arange(len(sample)))
            self._samples[names] = (
                sample,
                [SortedColumn(sample.cells(i)) for i in range(len(names))],
            )
        return self._samples[names]
