"""The containers that rows come in, behind one interface."""

import copy
import datetime as dt
import sys
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from decimal import Decimal
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ...limits import Limit
from ...samples import Indices
from ..arrays import unwrap
from .cells import Cells, Kind, missing, plain, read


class Frame(ABC):
    """Named columns in their own library's types. No method changes a column in place."""

    named = True

    def __init__(self, names: Sequence[Hashable], columns: list[Any]) -> None:
        self.names, self.columns = list(names), columns

    @abstractmethod
    def _take(self, column: Any, rows: Indices) -> Any: ...

    @abstractmethod
    def _array(self, column: Any) -> tuple[NDArray[Any], bool]:
        """The column in NumPy, and whether its type says that it is categorical."""

    @abstractmethod
    def _led_by(self, value: Any, column: Any) -> Any:
        """The column with a value put first. Its dtype widens only if the value needs that."""

    @abstractmethod
    def _assemble(self, columns: list[Any]) -> Any: ...

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def value(self, row: int, column: int) -> Any:
        return plain(self.columns[column][row])

    def cells(self, column: int) -> Cells:
        values, categorical = self._array(self.columns[column])
        return read(values, categorical=categorical)

    def kind(self, column: int) -> Kind:
        """The column's kind, from its first rows where those settle it."""
        values, categorical = self._array(self.columns[column][:64])
        head = read(values, categorical=categorical)
        worded = head.kind == "category" and not np.isnan(head.numbers).all()
        return head.kind if worded or values.dtype != object else self.cells(column).kind

    def _with(self, columns: list[Any]) -> Self:
        other = copy.copy(self)
        other.columns = columns
        return other

    def select(self, columns: Sequence[int]) -> Self:
        other = self._with([self.columns[index] for index in columns])
        other.names = [self.names[index] for index in columns]
        return other

    def rows(self, rows: Indices) -> Self:
        return self._with([self._take(column, rows) for column in self.columns])

    def led_by(self, values: Sequence[Any]) -> Self:
        """This frame with a new first row."""
        return self._with([self._led_by(*pair) for pair in zip(values, self.columns, strict=True)])

    def with_first(self, values: Mapping[int, Any]) -> Self:
        """This frame with some cells of its first row replaced."""
        columns, rest = list(self.columns), np.arange(1, len(self))
        for index, value in values.items():
            columns[index] = self._led_by(value, self._take(columns[index], rest))
        return self._with(columns)

    def gather(self, rows: Sequence[Indices]) -> Any:
        """A new native container, in which each column takes its own rows."""
        return self._assemble([self._take(*pair) for pair in zip(self.columns, rows, strict=True)])


def _holds(dtype: np.dtype[Any], value: Any) -> bool:
    """Whether a NumPy dtype can store this value without changing its meaning."""
    if dtype.kind in "iu":
        whole = not missing(value) and np.iinfo(dtype).min <= value <= np.iinfo(dtype).max
        return bool(whole and value == int(value))
    return not (dtype.kind in "bSU" and missing(value))


class _Array(Frame):
    named = False

    def __init__(self, data: Any) -> None:
        array, self._wrap = unwrap(data)
        if array.dtype.kind == "U" and not isinstance(data, np.ndarray):
            array = np.array(data, dtype=object)
        if array.ndim != 2:
            raise ValueError(
                f"data is a {type(data).__name__} of shape {array.shape}, not rows and columns.\n"
                "Pass a dense 2-D array, or a pandas, polars or Arrow table."
            )
        Limit.COLUMNS.check(array.shape[1])
        super().__init__(range(array.shape[1]), list(array.T))

    def _take(self, column: Any, rows: Indices) -> Any:
        return column.take(rows) if column.flags.contiguous else column[rows]

    def _array(self, column: Any) -> tuple[NDArray[Any], bool]:
        return column, False

    def _led_by(self, value: Any, column: Any) -> Any:
        if not _holds(column.dtype, value):
            column = column.astype(float if column.dtype.kind in "biu" else object)
        if column.dtype.kind in "SU":
            return np.append(str(value), column)
        out = np.empty(len(column) + 1, column.dtype)
        out[0] = None if missing(value) and column.dtype != object else value
        out[1:] = column
        return out

    def _assemble(self, columns: list[Any]) -> Any:
        return self._wrap(np.ascontiguousarray(np.array(columns).T))


class _Pandas(Frame):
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
        return np.asarray(column.astype(object)), column.dtype.name == "category"

    def _led_by(self, value: Any, column: Any) -> Any:
        pd, gap = self._pd, missing(value)
        if isinstance(column, np.ndarray):
            if not _holds(column.dtype, value):
                column = column.astype(object if column.dtype == bool else float)
            out = np.empty(len(column) + 1, column.dtype)
            out[0], out[1:] = None if gap and column.dtype != object else value, column
            return out
        if column.dtype.name == "category":
            if not gap and value not in column.categories:
                # Added last, so that the codes which a booster was trained on stay as they were.
                column = column.add_categories([value])
        elif isinstance(column, pd.arrays.DatetimeArray) and not gap:
            value = pd.Timestamp(value)
            value = value.tz_convert(column.tz) if value.tz else value.tz_localize(column.tz)
        elif column.dtype.kind in "iu" and not gap and not _holds(column.dtype.numpy_dtype, value):
            column = column.astype("Float64")
        first = pd.Series([None if gap else value], dtype=object).astype(column.dtype)
        return pd.concat([first, pd.Series(column)], ignore_index=True).array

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


class _Narwhals(Frame):
    """polars and Arrow."""

    def __init__(self, data: Any) -> None:
        import narwhals

        self._nw, frame = narwhals, narwhals.from_native(data, eager_only=True)
        Limit.COLUMNS.check(len(frame.columns))
        self._backend = frame.implementation
        super().__init__(frame.columns, list(frame.iter_columns()))

    def _take(self, column: Any, rows: Indices) -> Any:
        return column[rows.astype(np.int64)]

    def _is_categorical(self, column: Any) -> bool:
        return isinstance(column.dtype, self._nw.Categorical | self._nw.Enum)

    def _array(self, column: Any) -> tuple[NDArray[Any], bool]:
        if column.dtype.is_float() or column.dtype.is_integer():
            return column.to_numpy(), False
        values = np.fromiter(column.to_list(), dtype=object, count=len(column))
        return values, self._is_categorical(column)

    def _led_by(self, value: Any, column: Any) -> Any:
        dtype, nw = column.dtype, self._nw
        if missing(value):
            value = value if isinstance(value, float) and dtype.is_float() else None
        elif dtype.is_integer():
            if _holds(np.dtype(str(dtype).lower()), value):
                value = int(value)
            else:
                column = column.cast(nw.Float64)
        elif dtype.is_float() or dtype.is_decimal():
            value = float(value) if dtype.is_float() else Decimal(str(value))
        elif isinstance(dtype, nw.Enum) and value not in dtype.categories:
            column = column.cast(nw.String).cast(nw.Enum([*dtype.categories, value]))
        elif dtype == nw.Date and isinstance(value, dt.datetime):
            value = value.date()
        elif dtype == nw.Datetime:
            if not isinstance(value, dt.datetime):
                value = dt.datetime.combine(value, dt.time())
            if dtype.time_zone and not value.tzinfo:
                value = value.replace(tzinfo=column.drop_nulls()[0].tzinfo)
        # Built natively, because narwhals has no name for some of the types that must be kept.
        native = column.to_native()
        if self._backend.is_polars():
            polars = sys.modules["polars"]
            joined = polars.concat([polars.Series(native.name, [value], native.dtype), native])
        else:
            arrow = sys.modules["pyarrow"]
            joined = arrow.chunked_array([*native.chunks, arrow.array([value], native.type)])
            order = np.roll(np.arange(len(joined)), 1)
            joined = arrow.chunked_array([joined.combine_chunks().take(order)])
        return nw.from_native(joined, series_only=True)

    def _assemble(self, columns: list[Any]) -> Any:
        named = {str(name): column for name, column in zip(self.names, columns, strict=True)}
        return self._nw.from_dict(named, backend=self._backend).to_native()


def is_frame(data: Any) -> bool:
    """Whether this is a table with named columns."""
    return hasattr(data, "columns") and not isinstance(data, Mapping)


def as_frame(data: Any) -> Frame:
    if not is_frame(data):
        return _Array(data)
    return _Pandas(data) if hasattr(data, "iloc") else _Narwhals(data)
