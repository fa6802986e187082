"""Rows in polars or Arrow, through narwhals."""

import datetime as dt
import sys
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....limits import Limit
from ....samples import Indices
from ..cells import EPOCH, kind_of, missing, nanoseconds, with_nanoseconds
from ..typed import as_text, in_type_of
from .frame import Frame
from .matrix import holds

_NANOSECONDS = {"s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}


class ColumnarFrame(Frame):
    def __init__(self, data: Any) -> None:
        import narwhals

        if not hasattr(data, "shape"):
            raise TypeError(
                f"A {type(data).__name__} does not hold its rows yet.\nPass data.collect()."
            )
        Limit.COLUMNS.check(data.shape[1])
        self._container = type(data)
        one_batch = self._container.__name__ == "RecordBatch"
        table = sys.modules["pyarrow"].table(data) if one_batch else data
        self._nw, frame = narwhals, narwhals.from_native(table, eager_only=True)
        self._backend = frame.implementation
        super().__init__(frame.columns, list(frame.iter_columns()))

    def value(self, row: int, column: int) -> Any:
        cell = self.columns[column][row : row + 1]
        if getattr(cell.dtype, "time_unit", None) != "ns" or cell.null_count():
            return cell.to_list()[0]
        ticks = cell.cast(self._nw.Int64).item()
        whole = self._series([ticks - ticks % 1000], cell).item()
        return with_nanoseconds(whole, ticks % 1000)

    def _take(self, column: Any, rows: Indices) -> Any:
        return column[rows.astype(np.int64)]

    def _array(self, column: Any) -> tuple[NDArray[Any], bool]:
        dtype, nw = column.dtype, self._nw
        if dtype == nw.Datetime:
            return column.dt.replace_time_zone(None).to_numpy(), False
        if dtype.is_float() or dtype.is_integer() or dtype in (nw.Date, nw.Duration):
            return column.to_numpy(), False
        values = np.fromiter(column.to_list(), dtype=object, count=len(column))
        return values, isinstance(dtype, nw.Categorical | nw.Enum)

    def order(self, column: int) -> list[Any]:
        values = self.columns[column]
        if isinstance(values.dtype, self._nw.Enum):
            return list(values.dtype.categories)
        native = values.to_native()
        ranked = getattr(getattr(native, "type", None), "ordered", False)
        return list(native.chunks[-1].dictionary.to_pylist()) if ranked else []

    def _series(self, values: list[Any], like: Any = None) -> Any:
        """Built natively, because narwhals has no name for some of the types that must be kept."""
        native = None if like is None else like.to_native()
        if self._backend.is_polars():
            built = sys.modules["polars"].Series(values, dtype=getattr(native, "dtype", None))
        else:
            built = sys.modules["pyarrow"].chunked_array([values], getattr(native, "type", None))
        return self._nw.from_native(built, series_only=True)

    def _led_by(self, value: Any, column: Any) -> Any:
        if missing(value):
            value = value if isinstance(value, float) and column.dtype.is_float() else None
        else:
            value, column = self._fitted(value, column)
        first, native = self._series([value], column).to_native(), column.to_native()
        if self._backend.is_polars():
            joined = sys.modules["polars"].concat([first.alias(native.name), native], rechunk=True)
        else:
            # Joined last and moved to the front, so that a dictionary's codes stay as they were.
            arrow, order = sys.modules["pyarrow"], np.roll(np.arange(len(native) + 1), 1)
            last = arrow.chunked_array([*native.chunks, *first.chunks]).combine_chunks()
            joined = arrow.chunked_array([last.take(order)])
        return self._nw.from_native(joined, series_only=True)

    def _joined(self, columns: Sequence[Any]) -> Any:
        natives = [column.to_native() for column in columns]
        if self._backend.is_polars():
            joined = sys.modules["polars"].concat(natives, rechunk=True)
        else:
            arrow, chunks = sys.modules["pyarrow"], [c for one in natives for c in one.chunks]
            joined = arrow.chunked_array([arrow.concat_arrays(chunks)])
        return self._nw.from_native(joined, series_only=True)

    def _fitted(self, value: Any, column: Any) -> tuple[Any, Any]:
        """The value in the column's type, and the column in a type that has room for the value."""
        dtype, nw, kind = column.dtype, self._nw, kind_of(value)
        if dtype.is_numeric() and kind == "number":
            if dtype.is_decimal():
                return round(Decimal(str(value)), dtype.scale), column
            if dtype.is_integer() and holds(np.dtype(str(dtype).lower()), value):
                return int(value), column
            return float(value), column if dtype.is_float() else column.cast(nw.Float64)
        if (dtype, kind) in ((nw.Datetime, "date"), (nw.Duration, "duration")):
            return self._ticks(value, column), column
        if dtype == nw.Date and kind == "date":
            return dt.date(value.year, value.month, value.day), column
        if isinstance(dtype, nw.Enum) and as_text(value) not in dtype.categories:
            column = column.cast(nw.String).cast(nw.Enum([*dtype.categories, as_text(value)]))
        if dtype in (nw.String, nw.Enum) or isinstance(self._example(column), str):
            return as_text(value), column
        if column.null_count() == len(column) and dtype != nw.Categorical:
            # The type of a column with no values is only its reader's guess.
            return value, self._series([value, *[None] * len(column)])[1:]
        return value, column

    def _example(self, column: Any) -> Any:
        return next(iter(column.drop_nulls()[:1].to_list()), None)

    def _ticks(self, value: Any, column: Any) -> int:
        """A date or duration as the column stores it, which is the way to keep nanoseconds."""
        if isinstance(value, dt.timedelta):
            since = dt.timedelta(value.days, value.seconds, value.microseconds)
        else:
            time = in_type_of(self._series([0], column).item(), value)
            since = dt.datetime.combine(time.date(), time.time()) - EPOCH
            since -= time.utcoffset() or dt.timedelta()
        total = since // dt.timedelta(microseconds=1) * 1000 + nanoseconds(value)
        return total // _NANOSECONDS[column.dtype.time_unit]

    def _worded(self, texts: list[Any], like: Any) -> Any:
        return self._series(texts, like if like.dtype == self._nw.String else None)

    def _assemble(self, columns: list[Any]) -> Any:
        natives = [column.to_native() for column in columns]
        if self._backend.is_polars():
            return self._container(dict(zip(self.names, natives, strict=True)))
        arrays = [native.combine_chunks() for native in natives]
        return self._container.from_arrays(arrays, self.names)
