"""Rows in a NumPy array, a tensor or nested lists."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ....limits import Limit
from ....samples import Indices
from ...arrays import unwrap
from ..cells import kind_of, missing, nanoseconds, plain
from ..typed import as_text, in_type_of
from .frame import Frame

_KINDS = {"b": "boolean", "f": "number", "M": "date", "m": "duration"}


class MatrixFrame(Frame):
    named = False
    _block: NDArray[Any] | None = None
    """All the columns, one to a row, if they are parts of one array."""

    def __init__(self, data: Any) -> None:
        array, self._wrap = unwrap(data)
        if array.dtype.kind == "U" and not isinstance(data, np.ndarray):
            # NumPy would turn the numbers beside a string into strings too.
            array = np.array(data, dtype=object)
        if array.ndim != 2:
            shape = getattr(data, "shape", array.shape)
            raise ValueError(
                f"data is a {type(data).__name__}{f' of shape {shape}' * bool(shape)}, not "
                "rows and columns.\nPass a 2-D array, or a pandas, polars or Arrow table."
            )
        Limit.COLUMNS.check(array.shape[1])
        super().__init__(range(array.shape[1]), list(array.T))

    def _with(self, columns: list[Any]) -> Self:
        other = super()._with(columns)
        other._block = None
        return other

    def led_by(self, values: Sequence[Any]) -> Self:
        types = {column.dtype for column in self.columns}
        if self.named or len(types) != 1:
            return super().led_by(values)
        if (dtype := types.pop()).kind == "f" and all(type(value) is float for value in values):
            block = np.empty((len(values), len(self) + 1), dtype)
            block[:, 0], block[:, 1:] = values, self.columns
        else:
            led = super().led_by(values)
            if len({column.dtype for column in led.columns}) > 1:
                return led
            block = np.array(led.columns)
        led = self._with(list(block))
        led._block = block
        return led

    def mixed(self, rows: Indices, texts: Mapping[int, list[Any]]) -> Any:
        if texts or self._block is None:
            return super().mixed(rows, texts)
        return self._wrap(self._block.take(rows + np.arange(0, self._block.size, len(self))))

    def _take(self, column: Any, rows: Indices) -> Any:
        return column.take(rows) if column.flags.contiguous else column[rows]

    def _array(self, column: Any) -> tuple[NDArray[Any], bool]:
        return column, False

    def _led_by(self, value: Any, column: Any) -> Any:
        return prepended(value, column)

    def _joined(self, columns: Sequence[Any]) -> Any:
        return np.concatenate(columns)

    def _worded(self, texts: list[Any], like: Any) -> Any:
        return np.array(texts, dtype=str if like.dtype.kind == "U" else object)

    def _assemble(self, columns: list[Any]) -> Any:
        same = all(column.dtype == columns[0].dtype for column in columns)
        block = np.array(columns, dtype=columns[0].dtype if same else None)
        return self._wrap(np.ascontiguousarray(block.T))


class RecordFrame(MatrixFrame):
    """A structured array, whose fields are named columns."""

    named = True

    def __init__(self, data: Any) -> None:
        Limit.COLUMNS.check(len(data.dtype.names))
        self._container, self._row = type(data), data.dtype.type
        self.names = list(data.dtype.names)
        self.columns = [data[name] for name in self.names]

    def _assemble(self, columns: list[Any]) -> Any:
        fields = [(name, column.dtype) for name, column in zip(self.names, columns, strict=True)]
        records = np.empty(len(columns[0]), (self._row, fields))
        for name, column in zip(self.names, columns, strict=True):
            records[str(name)] = column
        return records.view(self._container)


def holds(dtype: np.dtype[Any], value: Any) -> bool:
    """Whether a NumPy dtype can store this value without changing its meaning."""
    if missing(value):
        return dtype.kind in "fMmO"
    if dtype.kind in "iu":
        bounds = np.iinfo(dtype)
        fits = kind_of(value) == "number" and bounds.min <= value <= bounds.max
        return bool(fits and value == int(value))
    return _KINDS.get(dtype.kind) in (None, kind_of(value))


def prepended(value: Any, column: NDArray[Any]) -> NDArray[Any]:
    """A NumPy column with a value put first, in a wider dtype if its own cannot hold that."""
    dtype, gap = column.dtype, missing(value)
    if not holds(dtype, value):
        numeric = dtype.kind in "iu" and (gap or kind_of(value) == "number")
        dtype = np.dtype(float if numeric else object)
    elif dtype.kind in "SU":
        return np.append(value if isinstance(value, bytes) else as_text(value), column)
    elif dtype.kind == "O" and not gap:
        example = next((cell for cell in column[:1000] if not missing(cell)), None)
        value = in_type_of(plain(example), value)
    out = np.empty(len(column) + 1, dtype)
    out[0], out[1:] = None if gap and dtype.kind != "O" else value, column
    if dtype.kind in "Mm" and not gap and nanoseconds(value):
        out[0] += np.timedelta64(nanoseconds(value), "ns")
    return out
