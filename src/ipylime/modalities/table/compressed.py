"""SciPy's sparse matrices and arrays, handled without ever making them dense."""

import sys
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...readable import find, unique
from ..arrays import unwrap

_MOST_ROWS = 2000


def is_sparse(rows: Any) -> bool:
    """Whether this is a sparse matrix or array, or a list of those."""
    sparse = sys.modules.get("scipy.sparse")
    parts = rows if isinstance(rows, list | tuple) else [rows]
    return bool(sparse and parts and all(map(sparse.issparse, parts)))


def as_csr(rows: Any) -> Any:
    """One or more rows in CSR form, which may share memory with the user's."""
    from scipy import sparse

    if sparse.issparse(rows):
        return (rows.reshape((1, -1)) if rows.ndim == 1 else rows).tocsr()
    if is_sparse(rows):
        return sparse.vstack(list(map(as_csr, rows)), format="csr")
    array = unwrap(rows)[0]
    if array.dtype.kind not in "biuf" or array.ndim not in (1, 2):
        raise ValueError(
            f"A {type(rows).__name__} that is not rows of numbers cannot go with sparse rows.\n"
            "Pass both the row and data as the model reads them, such as X[:1] and X."
        )
    return sparse.csr_matrix(array)


def sampled(data: Any) -> Any:
    """A copy of the reference rows that are used, which are the same for every seed."""
    rows = as_csr(data)
    count = rows.shape[0]
    if not count:
        raise ValueError("data is empty.\nPass the training data, or a few hundred rows of it.")
    chosen = np.random.default_rng(0).choice(count, min(count, _MOST_ROWS), replace=False)
    return rows[np.sort(chosen)]


@dataclass(frozen=True)
class WithoutEntries:
    """Gives a model sparse rows of their full width, with nothing stored in some columns."""

    columns: tuple[int, ...]

    def __call__(self, rows: Any) -> Any:
        rows = as_csr(rows).copy()
        kept = ~np.isin(rows.indices, self.columns)
        starts = np.append(0, kept.cumsum())[rows.indptr].astype(rows.indptr.dtype)
        return type(rows)((rows.data[kept], rows.indices[kept], starts), shape=rows.shape)


class ColumnNames:
    """The names of all the columns. Hashed features can number millions, and have none."""

    def __init__(self, width: int, given: Sequence[Hashable] | None) -> None:
        if given is not None and len(given) != width:
            raise ValueError(
                f"feature_names has {len(given):,} names, but the row has {width:,} columns.\n"
                "Give one name for each column, in order."
            )
        self.width = width
        self._names = None if given is None else unique(map(str, given))

    def name(self, column: int) -> str:
        return self._names[column] if self._names else f"column {column}"

    @cached_property
    def _columns(self) -> Mapping[Hashable, int]:
        return {name: column for column, name in enumerate(self._names or ())}

    def column(self, name: Hashable) -> int:
        """A column by its name, or else its position."""
        if self._names and not isinstance(name, int | np.integer):
            known = self._columns.get(name)
            return find("column", name, self._names) if known is None else known
        digits = str(name).removeprefix("column ")
        if not (digits.isdecimal() and int(digits) < self.width):
            raise ValueError(
                f"There is no column {name!r}.\nGive a position from 0 to {self.width - 1}"
                + ("." if self._names else ", or name the columns with feature_names=.")
            )
        return int(digits)
