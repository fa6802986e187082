"""A sparse row, as a table of its non-zero entries alone."""

import copy
import itertools
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np

from ...limits import Limit
from ...samples import Codes, Masks
from ..base import Options
from .alignment import require_one
from .cells import missing
from .column import Column
from .compressed import ColumnNames, WithoutEntries, as_csr, is_sparse, sampled
from .frames.matrix import holds
from .groups import chosen
from .rows import rebuild
from .table import Table
from .typed import coerce

_NO_DATA = "There is no data to take values from, so a hidden entry is zero."


class _SparseColumn(Column):
    def _bin(self) -> tuple[float | None, float | None]:
        """A negative entry is not like the zeros that end its quartile."""
        low, high = super()._bin()
        return low, float(self.known[self.known < 0].max(initial=self.own)) if high == 0 else high


class SparseTable(Table):
    """Only the row's non-zero columns are ever dense. A batch is spread back to the full width."""

    column_type = _SparseColumn

    def __init__(self, x: Any, options: Options) -> None:
        row = as_csr(x).copy()
        require_one(row.shape[0])
        row.sum_duplicates()
        width, filled = row.shape[1], row.data != 0
        data = type(row)((1, width), dtype=row.dtype)
        data = data if options.data is None else sampled(options.data)
        if data.shape[1] != width:
            raise ValueError(
                f"The row has {width:,} columns, but data has {data.shape[1]:,}.\n"
                "Make both with the same fitted vectoriser or encoder."
            )
        if not filled.any():
            raise ValueError(
                "The row has no non-zero entry, so there is nothing to explain.\nPick another row."
            )
        Limit.FEATURES.check(int(filled.sum()))
        self._container = type(row if is_sparse(x) else data)
        self._dtype = np.result_type(row.dtype, data.dtype)
        self._read = options.columns if len(options.columns or ()) == width else None
        given = self._read if options.feature_names is None else options.feature_names
        self._names = ColumnNames(width, given)
        self._entries: list[int] = row.indices[filled].tolist()
        # To XGBoost a stored zero is a value and an absent one is a gap, so these are sent too.
        self._others: dict[int, Any] = dict.fromkeys(row.indices[~filled].tolist(), 0)
        self._own = {column: self._names.name(column) for column in self._entries}
        self._groups = {
            str(name): list(map(self._names.column, members))
            for name, members in chosen(options.features).items()
        }
        narrow = Options(
            data[:, self._entries].toarray().astype(self._dtype),
            self._grouping(),
            self._parted(options.fill)[0],
            list(self._own.values()),
        )
        super().__init__(row.data[filled], narrow)
        self._x, self._places = copy.deepcopy(x), self._entries
        # A model that needs dense input gets it, so a batch of very wide rows must be short.
        self.input_bytes += width // 4
        # Most columns are rare, so a value beyond their range in the sample is nothing to remark.
        self.notes = (_NO_DATA,) if options.data is None else ()
        if options.data is None:
            self.shares = None

    def _grouping(self) -> dict[str, list[str]]:
        """The user's groups as far as this row has them. No other entries are taken for one-hot."""
        groups = {
            name: present
            for name, members in self._groups.items()
            if (present := [self._own[column] for column in members if column in self._own])
        }
        taken = {name for members in groups.values() for name in members}
        return {name: [name] for name in self._own.values() if name not in taken} | groups

    def _parted(self, values: Any) -> tuple[Any, dict[int, Any]]:
        """Values for the row's entries by name, and for its other columns by position."""
        if not hasattr(values, "items"):
            return values, {}
        cells: dict[int, Any] = {}
        for name, value in values.items():
            whole = name in self._groups and isinstance(value, Mapping)
            for member, cell in value.items() if whole else [(name, value)]:
                cells[self._names.column(member)] = cell
        own = {self._own[column]: cells.pop(column) for column in [*cells] if column in self._own}
        return own, {i: coerce(cell, "number", self._names.name(i)) for i, cell in cells.items()}

    @property
    def header(self) -> Sequence[Hashable]:
        return self._read or list(map(self._names.name, range(self._names.width)))

    def feature(self, name: Hashable) -> str:
        if name in self._groups:
            return str(name)
        column = self._names.column(name)
        owners = (group for group, members in self._groups.items() if column in members)
        return next(owners, self._names.name(column))

    def without(self, features: Iterable[str]) -> WithoutEntries:
        """What takes these features out of any rows, whether or not this row has them."""
        members = (self._groups.get(name) or [self._names.column(name)] for name in features)
        return WithoutEntries(tuple(itertools.chain(*members)))

    def mask(self, hidden: Iterable[Hashable]) -> Masks:
        names = [hidden] if isinstance(hidden, str) else hidden
        return super().mask(map(self._present, names))

    def _present(self, name: Hashable) -> Hashable:
        if name in self.features or name in self.labels:
            return name
        if (feature := self.feature(name)) not in self.features:
            raise ValueError(
                f"{feature!r} is zero in this row, so it is not one of its features.\n"
                "Name a non-zero entry, or give this one a value with values=."
            )
        return feature

    def typed(self, values: Mapping[Any, Any]) -> dict[int, Any]:
        return super().typed(self._parted(values)[0])

    def edited(self, values: Mapping[Any, Any]) -> tuple[Self, Masks]:
        other, kept = super().edited(values)
        changes = self._parted(values)[1].items()
        other._others = self._others | {
            i: np.nan if missing(v) else v for i, v in changes if v != 0
        }
        return other, kept

    def batch(self, codes: Codes) -> Any:
        others = list(self._others.values())
        dtype = (
            self._dtype if all(holds(self._dtype, value) for value in others if value) else float
        )
        block = super().batch(codes)
        block = block.astype(float) if block.dtype == object else block
        block = np.hstack([block, np.tile(np.array(others, dtype), (len(block), 1))])
        columns = np.array([*self._entries, *self._others])
        order = columns.argsort()
        block = block[:, order]
        stored = (block != 0) | (order >= len(self._entries))
        starts = np.append(0, stored.sum(axis=1).cumsum())
        # scikit-learn's trees and support vector machines read only 32-bit indices.
        index = np.int32 if self._names.width < 2**31 else np.int64
        places = np.broadcast_to(columns[order], block.shape)[stored].astype(index)
        parts = block[stored], places, starts.astype(index)
        return self._container(parts, shape=(len(block), self._names.width))

    def instance(self, codes: Codes) -> Any:
        x = self._x
        if not is_sparse(x):
            changes = {self._places[i]: value for i, value in self._changes(codes).items()}
            return rebuild(x, changes | self._others)
        row = self.batch(codes[None])
        return type(x)([row] if isinstance(x, list | tuple) else row.reshape(x.shape))
