"""Many rows, matched by column and condition, and the taking out of columns."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...readable import find
from ...samples import Codes
from ..dataset import Cleaner, Dataset, Entry, Mixer, SearchTerm
from . import conditions
from .alignment import count_rows, pick_row
from .compressed import as_csr, is_sparse, sampled
from .frames import as_frame, is_frame
from .reference import CachedReference
from .view import TableView

# Rows that are sampled side by side each hold their own reference rows and samples.
_MOST_COMPANY, _COMPANY_CELLS = 8, 2**21


@dataclass(frozen=True)
class WithoutColumns:
    """Gives a model its own columns, with some of them dropped or else held at one value."""

    keys: tuple[Hashable, ...]
    usual: Mapping[int, Any]
    """A typical value for each unwanted column, by its place in `keys`."""
    drop: bool

    def __call__(self, rows: Any) -> Any:
        frame = as_frame(rows)
        if frame.named:
            frame = frame.select([find("column", key, frame.names) for key in self.keys])
        elif len(frame.names) != len(self.keys):
            raise ValueError(
                f"These rows have {len(frame.names)} columns, and the model reads "
                f"{len(self.keys)}.\nPass all the original columns, the marked ones too."
            )
        own, places = np.arange(len(frame)), range(len(self.keys))
        if self.drop:
            kept = [place for place in places if place not in self.usual]
            return frame.select(kept).gather([own] * len(kept))
        extra = np.full_like(own, len(own))
        frame = frame.followed_by({place: [value] for place, value in self.usual.items()})
        return frame.gather([extra if place in self.usual else own for place in places])


class TableEntry(Entry[TableView]):
    def is_signed(self, feature: int) -> bool:
        return True

    @property
    def text(self) -> str:
        return "\n".join(self.view.values)

    @property
    def values(self) -> dict[str, Any]:
        """An explanation that was made on its own has only the rounded values that it shows."""
        return dict(zip(self.features, self.cells or map(_read, self.view.values), strict=True))


def _read(shown: str) -> Any:
    with suppress(ValueError):
        return float(shown.replace(",", ""))
    return None if shown == "missing" else shown


class Rows(Dataset):
    """X may be a frame or a sparse matrix, which gives its rows in containers of its own kind."""

    def _split(self, X: Any) -> Any:
        self._framed = is_frame(X) or hasattr(X, "tocsr")
        return X if is_frame(X) else as_csr(X) if self._framed else super()._split(X)

    def __len__(self) -> int:
        return count_rows(self._items) if self._framed else len(self._items)

    def __getitem__(self, index: int) -> Any:
        index = range(len(self))[index]
        return pick_row(self._items, index) if self._framed else self._items[index]

    def take(self, rows: Sequence[int]) -> Any:
        return _gathered(self._items, rows) if is_frame(self._items) else super().take(rows)


class TableDataset(Rows):
    entry_type, noun, cleanable = TableEntry, "row", True

    def __init__(self, X: Any, data: Any = None, features: Any = None) -> None:
        super().__init__(X, data, features)
        self.data = _own_reference(self._items) if data is None else data
        sparse = is_sparse(self._items) or is_sparse(self.data)
        self._sparse = as_csr(self._items) if sparse else None
        self.reference = sampled(self.data) if sparse else CachedReference(self.data)
        self.header = as_frame(X).names if is_frame(X) else None

    def is_gap(self, index: int) -> bool:
        return not self._framed and super().is_gap(index)

    def take(self, rows: Sequence[int]) -> Any:
        return _gathered(self._items, rows) if self._sparse is None else self._sparse[list(rows)]

    def company(self, sample: Any, budget: int) -> int:
        if self._sparse is not None:
            return 1
        cells = len(sample.keys) * (len(sample.frame) + budget)
        return min(_MOST_COMPANY, max(1, _COMPANY_CELLS // cells))

    def mixer(self, samples: Sequence[Any]) -> Mixer | None:
        frame, start = samples[0].frame, samples[0].columns[0].start
        # A row may have widened a column's type, or added a category to it.
        if not all(one.keys == samples[0].keys and frame.is_like(one.frame) for one in samples):
            return None
        joint = frame.stacked([one.frame.rows(np.arange(start)) for one in samples])

        def mix(wanted: Mapping[int, Codes]) -> Any:
            blocks = []
            for place, codes in wanted.items():
                rows = samples[place].by_column(codes).T.astype(np.intp, order="C")
                blocks.append(rows + (rows < start) * (len(frame) + place * start))
            return joint.gather(list(np.hstack(blocks)))

        return mix

    def fingerprints(self) -> list[int]:
        if self._sparse is not None:
            rows = self._sparse.copy().tolil()
            return [hash(repr(row)) for row in zip(rows.rows, rows.data, strict=True)]
        frame = as_frame(self._items)
        places = range(len(frame.names))
        return [hash(repr([frame.value(row, i) for i in places])) for row in range(len(frame))]

    def terms(self, search: str, entries: conditions.Rows) -> list[SearchTerm]:
        return conditions.terms(search, entries)

    def markable(self, sample: Any, name: Hashable) -> str:
        return str(sample.feature(name))

    def cleaners(self, sample: Any, names: Sequence[str]) -> list[Cleaner]:
        if self._sparse is not None:
            return [sample.without(names)]
        groups = (sample.groups[sample.features.index(name)] for name in names)
        usual = {i: sample.columns[i].usual() for group in groups for i in group.members}
        if len(usual) == len(sample.keys):
            raise ValueError("Every column is marked, so nothing is left to learn from.\nKeep one.")
        return [WithoutColumns(tuple(sample.keys), usual, drop) for drop in (True, False)]


def _gathered(table: Any, rows: Sequence[int]) -> Any:
    frame = as_frame(table)
    return frame.gather([np.array(rows, dtype=np.intp)] * len(frame.names))


def _own_reference(rows: Any) -> Any:
    """The rows as their own reference, which takes them to be a whole table."""
    if not isinstance(rows, list) or is_sparse(rows):
        return rows
    if any(hasattr(row, "keys") or hasattr(row, "_fields") or is_frame(row) for row in rows):
        raise ValueError(
            "X is a list of named rows, which cannot serve as their own reference.\n"
            "Pass them as one table, such as pandas.DataFrame(X), or add data=X_train."
        )
    if len({len(row) if hasattr(row, "__len__") else 0 for row in rows}) > 1:
        raise ValueError(
            "The items of X differ in length, so they are not the rows of a table.\n"
            "For signals, pass sample_rate= or modality='signal'."
        )
    return rows
