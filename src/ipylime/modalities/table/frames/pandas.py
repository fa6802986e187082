"""Rows in a pandas DataFrame."""

import sys
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ....limits import Limit
from ....samples import Indices
from ..cells import ColumnNumbers, Kind, kind_of, missing, nanoseconds, read
from ..typed import as_text, in_type_of
from .frame import Frame
from .matrix import holds, prepended


class PandasFrame(Frame):
    """Each column is a NumPy array where that loses nothing, and otherwise a pandas array."""

    def __init__(self, data: Any) -> None:
        Limit.COLUMNS.check(data.shape[1])
        self._pd, self._header = sys.modules["pandas"], data.columns
        super().__init__(data.columns.tolist(), [self._bare(one) for _, one in data.items()])

    @staticmethod
    def _bare(series: Any) -> Any:
        bare = isinstance(series.dtype, np.dtype) and series.dtype.kind not in "Mm"
        return series.to_numpy() if bare else series.array

    def select(self, columns: Sequence[int]) -> Self:
        other = super().select(columns)
        other._header = self._header[list(columns)]
        return other

    def _take(self, column: Any, rows: Indices) -> Any:
        return column[rows] if isinstance(column, np.ndarray) else column.take(rows.astype(np.intp))

    def _array(self, column: Any) -> tuple[NDArray[Any], bool]:
        if isinstance(column, np.ndarray):
            return column, False
        if isinstance(column, self._pd.arrays.DatetimeArray | self._pd.arrays.TimedeltaArray):
            naive = column.tz_localize(None) if column.dtype.kind == "M" else column
            return np.asarray(naive), False
        if column.dtype.kind in "iuf":
            return column.to_numpy(float, na_value=np.nan), False
        return np.asarray(column.astype(object)), column.dtype.name == "category"

    def cells(self, column: int) -> ColumnNumbers:
        values = self.columns[column]
        if values.dtype.name == "category":
            places, codes = self._pd.factorize(values.codes)
            # The same numbers as below, where a gap is no category and takes up none.
            numbers = np.where(codes < 0, np.nan, np.cumsum(codes >= 0) - 1)
            return ColumnNumbers("category", numbers[places])
        if values.dtype.kind not in "OU":
            return super().cells(column)
        # pandas finds the distinct values several times faster than a loop over the cells.
        try:
            places, distinct = self._pd.factorize(values)
        except (TypeError, NotImplementedError):
            return super().cells(column)
        array, categorical = self._array(distinct)
        found = read(array, categorical=categorical)
        return ColumnNumbers(found.kind, np.append(found.numbers, np.nan)[places])

    def kind(self, column: int) -> Kind:
        return "category" if self.columns[column].dtype.name == "category" else super().kind(column)

    def order(self, column: int) -> list[Any]:
        values = self.columns[column]
        if getattr(getattr(values.dtype, "pyarrow_dtype", None), "ordered", False):
            return list(values.__arrow_array__().chunks[-1].dictionary.to_pylist())
        return list(values.categories) if getattr(values.dtype, "ordered", False) else []

    def _led_by(self, value: Any, column: Any) -> Any:
        if isinstance(column, np.ndarray):
            return prepended(value, column)
        pd, dtype = self._pd, column.dtype
        if isinstance(dtype, pd.SparseDtype):
            dense = prepended(value, np.asarray(column, dtype.subtype))
            return pd.arrays.SparseArray(dense, fill_value=dtype.fill_value)
        if dtype.name == "category":
            value = None if missing(value) else _category(value, column.categories)
            if value is not None and value not in column.categories:
                # Added last, so that the codes which a booster was trained on stay as they were.
                column = column.add_categories([value])
            return column.take(np.arange(-1, len(column)), allow_fill=True, fill_value=value)
        if missing(value):
            value = None
        elif dtype.kind in "Mm":
            value = self._time(value, dtype)
        elif dtype.kind in "iu" and not holds(dtype.numpy_dtype, value):
            column = column.astype("Float64" if kind_of(value) == "number" else object)
        elif dtype.type is str:
            value = as_text(value)
        elif len(known := column.dropna()):
            value = in_type_of(known[0], value)
        elif dtype.name.startswith("null"):
            column = column.astype(object)
        first = pd.Series([value], dtype=object).astype(column.dtype)
        return self._joined([self._bare(first), column])

    def _joined(self, columns: Sequence[Any]) -> Any:
        if isinstance(first := columns[0], np.ndarray):
            return np.concatenate(columns)
        # Despite its underscore, this is part of the interface that every pandas array has.
        return first._concat_same_type(list(columns))

    def _time(self, value: Any, dtype: Any) -> Any:
        """A date on the column's own clock, or a duration, to the nanosecond."""
        pd = self._pd
        time = pd.Timedelta(value) if dtype.kind == "m" else pd.Timestamp(value)
        if lost := nanoseconds(value) - nanoseconds(time):
            time += pd.Timedelta(lost, "ns")
        if dtype.kind == "m":
            return time
        zone = getattr(getattr(dtype, "pyarrow_dtype", dtype), "tz", None)
        if time.tz:
            return time.tz_convert(zone)
        # A slider can stop on an hour that the clocks skip or repeat.
        return time.tz_localize(zone, ambiguous=True, nonexistent="shift_forward")

    def _worded(self, texts: list[Any], like: Any) -> Any:
        if isinstance(like, np.ndarray) or like.dtype.type is not str:
            return np.array(texts, dtype=object)
        return self._pd.array(texts, dtype=like.dtype)

    def _assemble(self, columns: list[Any]) -> Any:
        pd = self._pd
        if all(isinstance(c, np.ndarray) and c.dtype == columns[0].dtype for c in columns):
            block = np.array(columns).T
            return pd.DataFrame(block, columns=self._header.copy(), dtype=block.dtype, copy=False)
        # Left to itself, pandas would turn a column of objects into strings or dates.
        kept = [pd.Series(c, dtype=object) if c.dtype == object else c for c in columns]
        frame = pd.DataFrame(dict(enumerate(kept)), copy=False)
        frame.columns = self._header.copy()
        return frame


def _category(value: Any, categories: Any) -> Any:
    """The category that a value stands for, such as 2 for "2", or else the value."""
    if value in categories:
        return value
    return next((known for known in categories if as_text(known) == as_text(value)), value)
