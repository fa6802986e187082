"""One column of the reference rows, as seen from the row that is explained."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from ...readable import position
from ...samples import Floats, Indices, Masks
from .cells import DAY, from_number, measure, same, wording
from .frames import Frame
from .sorted_column import Sorted, SortedColumn, sorted_columns

_MOST_SPELLINGS = 1000


class Column:
    """Row 0 of the frame is the instance, and the reference rows begin at `start`."""

    def __init__(self, name: str, frame: Frame, index: int, start: int, read: Sorted) -> None:
        self.name, self._frame, self._index, self.start = name, frame, index, start
        (self.kind, self.numbers), self._order, ranked, self.representatives = read
        self.ordered = self.kind in ("number", "date", "duration")
        self.own: float = self.numbers.item(0)
        self.reference = self.numbers[start:]
        self.known = ranked[: ranked.searchsorted(np.nan)] if math.isnan(ranked[-1]) else ranked
        """The reference values in order, without the gaps."""
        self._low, self._high = self._bin()
        self.alike = self._inside(self.numbers)
        """The rows that share the instance's quartile bin or category."""
        if np.count_nonzero(self.alike[start:]) == len(self.reference):
            self._low = self._high = None
            self.alike = self._inside(self.numbers)

    @classmethod
    def each(
        cls, names: Sequence[str], frame: Frame, start: int, presorted: list[SortedColumn] | None
    ) -> list[Self]:
        read = zip(names, sorted_columns(frame, start, presorted), strict=True)
        return [cls(name, frame, index, start, one) for index, (name, one) in enumerate(read)]

    @property
    def ranked(self) -> Indices:
        """The row of the frame that holds each of `known`."""
        return self._order[: len(self.known)] + self.start

    def value(self, row: int) -> Any:
        return self._frame.value(row, self._index)

    def usual(self) -> Any:
        """The median, or the commonest category. It is always a value that a row holds."""
        if not len(known := self.known):
            return self.value(self.start)
        values, counts = np.unique(known, return_counts=True)
        usual = known[(len(known) - 1) // 2] if self.ordered else values[counts.argmax()]
        return self.value(int(np.argmax(self.reference == usual)) + self.start)

    def spelling(self, value: Any, first: int) -> Any:
        """How the rows from `first` on spell this category, or None."""
        rows = np.unique(self.numbers[first:], return_index=True)[1][:_MOST_SPELLINGS] + first
        known = [text for text in map(self.value, rows.tolist()) if isinstance(text, str)]
        place = position(value, known)
        return None if place is None else known[place]

    def _bin(self) -> tuple[float | None, float | None]:
        """The ends of the instance's quartile bin, or None twice where only its value is alike."""
        known = self.known
        if not self.ordered or math.isnan(own := self.own) or not len(known):
            return None, None
        if (top := known.item(-1)) == known.item(0):
            return None, None
        edges = []
        for quarter in (1, 2, 3):
            below, part = divmod((len(known) - 1) * quarter, 4)
            low, high = known.item(below), known.item(below + bool(part))
            edges.append(low + (high - low) * part / 4 if math.isfinite(high - low) else low)
        if edges[-1] >= top:
            # A value that fills the top quarter gets a bin of its own.
            below_top = known.item(known.searchsorted(top) - 1)
            edges = [min(edge, below_top) for edge in edges]
        place = bisect_left(edges, own)
        return [-math.inf, *edges][place], [*edges, math.inf][place]

    def _inside(self, numbers: Floats) -> Masks:
        if self._low is None or self._high is None:
            return np.isnan(numbers) if math.isnan(self.own) else numbers == self.own
        below = numbers <= self._high
        return below if self._low == -math.inf else below & (numbers > self._low)

    def is_alike(self, value: Any) -> bool:
        """Whether an edit to this value leaves the column's label true."""
        if self.kind != "category":
            return bool(self._inside(np.array(measure(value))))
        return same(self.value(0), value)

    @cached_property
    def step(self) -> float | None:
        """The unit that every value is a whole number of, if there is one."""
        units = (1,) if self.kind == "number" else (DAY, 60, 1)
        finite = self.known[np.isfinite(self.known)]
        return next((unit for unit in units if not (finite % unit).any()), None)

    @property
    def label(self) -> str:
        name, low, high = self.name, self._low, self._high
        if math.isnan(self.own):
            return f"{name} is missing"
        if low is None or high is None or self._alone_in(low, high):
            return f"{name} = {wording(self.value(0))}"
        if low == -math.inf:
            return f"{name} ≤ {self._edge(high)}"
        if high == math.inf:
            return f"{name} > {self._edge(low)}"
        return f"{self._edge(low)} < {name} ≤ {self._edge(high)}"

    def _alone_in(self, low: float, high: float) -> bool:
        """Whether the reference rows have the instance's own value in this bin, and no other."""
        known = self.known
        start = known.searchsorted(low, "right")
        if start == len(known) or known.item(start) != self.own:
            return False
        return bool(known.item(known.searchsorted(high, "right") - 1) == self.own)

    def _edge(self, edge: float) -> str:
        """A bin's end, rounded as far as leaves the label true of the instance."""
        if (
            self.own.is_integer()
            and self.step
            and self.own % self.step == 0
            and math.isfinite(edge)
        ):
            edge -= edge % self.step
        if self.kind != "number":
            return wording(from_number(edge, self.kind))
        digits = 4
        while digits < 15 and (self.own > edge) != (self.own > float(f"{edge:.{digits}g}")):
            digits += 1
        return wording(edge, digits)

    def is_novel(self) -> bool:
        """Whether the instance is outside the range, or the categories, of the reference rows."""
        known, own = self.known, self.own
        if math.isnan(own) or self.kind == "boolean" or not len(known):
            return False
        if self.kind == "category":
            # In free text or identifiers, every row is new.
            return own not in known and len(np.unique(known)) <= len(known) / 2
        low, high = known.item(0), known.item(-1)
        return max(low - own, own - high) > (high - low) / 20
