"""A frame or a Series as a signal. A column of dates is no channel, and is never changed."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...limits import Limit
from ...readable import listing
from ..arrays import cast
from .recording import Recording
from .timeline import as_dates


class DatedBatch(list[Any]):
    """Frames that have a column of dates. As an array, for a network, it has the channels alone."""

    def __init__(self, frames: Iterable[Any], numbers: NDArray[Any]) -> None:
        super().__init__(frames)
        self._numbers = numbers

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._numbers, dtype)


def from_pandas(x: Any, *, time_first: bool) -> Recording:
    import pandas

    Limit.SIGNAL.check(x.size)
    x = x.copy()
    frame = x.to_frame() if x.ndim == 1 else x
    columns = [frame.iloc[:, place] for place in range(frame.shape[1])]
    channels = [place for place, one in enumerate(columns) if one.dtype.kind in "biuf"]
    dated = [_dates_in(one.name, one.dtype, one.array) for one in columns if _other(one.dtype)]
    _check_columns(channels, dated, time_first)
    numbers = frame.iloc[:, channels]
    alike = len(set(numbers.dtypes)) == 1 and np.asarray(numbers).dtype != object
    array = np.asarray(numbers) if alike else numbers.to_numpy(float, na_value=np.nan)
    plain = not dated and all(one.dtype == array.dtype for one in columns)

    def rebuilt(one: NDArray[Any]) -> Any:
        if plain:
            return type(frame)(one, frame.index, frame.columns)
        cells = {place: column.array for place, column in enumerate(columns)}
        for place, new, old in zip(channels, one.T, array.T, strict=True):
            cells[place] = _pandas_cells(columns[place], new, old)
        built = type(frame)(cells, frame.index, copy=True)
        built.columns = frame.columns
        return built

    across, along = (frame.columns[channels], frame.index)[:: 1 if time_first else -1]
    unnamed = x.name is None if x.ndim == 1 else across.equals(pandas.RangeIndex(len(across)))
    names = None if unnamed else list(across)
    dates = next((one for one in (as_dates(along), *dated) if one is not None), None)
    if x.ndim == 2:
        wrap, rest = _listed(rebuilt, bool(dated)), _places(range(len(columns)), channels)
        return Recording(array, wrap, True, None, names, dates, date_columns=rest)
    series = _listed(lambda one: rebuilt(one[:, None]).iloc[:, 0].rename(x.name), False)
    return Recording(array[:, 0], series, True, None, names, dates)


def _other(dtype: Any) -> bool:
    return dtype.kind not in "biuf"


def _pandas_cells(column: Any, new: NDArray[Any], old: NDArray[Any]) -> Any:
    if isinstance(column.dtype, np.dtype):
        # A float cannot hold every 64-bit integer, so a kept cell is taken from the column itself.
        return np.where(new == old, column.to_numpy(), cast(new, column.dtype))
    whole = column.dtype.kind != "f" and new.dtype.kind == "f"
    return type(column)(new.round() if whole else new).astype(column.dtype).array


def is_columnar(x: Any) -> bool:
    """Whether this is a polars or Arrow table, or a polars Series."""
    from narwhals import dependencies as known

    return known.is_polars_dataframe(x) or known.is_pyarrow_table(x) or known.is_polars_series(x)


def from_columnar(x: Any, *, time_first: bool) -> Recording:
    import narwhals as nw

    frame = nw.from_native(x.to_frame() if len(x.shape) == 1 else x, eager_only=True).clone()
    Limit.SIGNAL.check(frame.shape[0] * frame.shape[1])
    schema = frame.schema
    channels = [name for name, kind in schema.items() if kind.is_numeric() or kind == nw.Boolean]
    others = [name for name in schema if name not in channels]
    dated = [_dates_in(name, schema[name], _columnar_dates(frame[name])) for name in others]
    _check_columns(channels, dated, time_first)
    kinds = {schema[name] for name in channels}
    alike = len(kinds) == 1 and not any(frame[name].null_count() for name in channels)
    exact = alike and not schema[channels[0]].is_decimal()
    columns = [np.asarray(frame[name].to_numpy(), None if exact else float) for name in channels]
    array = np.stack(columns, axis=1)

    def cells(name: str, new: NDArray[Any], old: NDArray[Any]) -> Any:
        kept, kind = (new == old) | np.isnan(new), schema[name]
        if not exact and (kind.is_integer() or kind == nw.Boolean):
            new = np.where(kept, 0, new.round())
        fresh, same = (
            nw.new_series(name, one, backend=frame.implementation) for one in (new, kept)
        )
        return fresh if exact else frame[name].zip_with(same, fresh.cast(kind))

    def rebuilt(one: NDArray[Any]) -> Any:
        pairs = zip(channels, one.T, array.T, strict=True)
        changed = [cells(*pair) for pair in pairs if not np.array_equal(*pair[1:], equal_nan=True)]
        return (frame.with_columns(changed) if changed else frame.clone()).to_native()

    names, dates = channels if time_first and any(channels) else None, next(iter(dated), None)
    if len(x.shape) == 2:
        wrap, rest = _listed(rebuilt, bool(dated)), _places(schema, channels)
        return Recording(array, wrap, True, None, names, dates, date_columns=rest)
    series = _listed(lambda one: rebuilt(one[:, None]).to_series(), False)
    return Recording(array[:, 0], series, True, None, names, dates)


def as_released(x: Any) -> Recording | None:
    """A polars or Arrow table as NumPy converts it, which is how 0.1.0 gave it to the model."""
    import narwhals as nw

    try:
        array = np.asarray(x)
    except TypeError:
        return None
    if array.dtype.kind not in "biuf":
        return None
    found = Recording(array, np.asarray, True, converted=True)
    if array.ndim == 1:
        return found
    frame = nw.from_native(x, eager_only=True)
    dated = [name for name, kind in frame.schema.items() if kind.is_temporal()]
    if not dated:
        return replace(found, names=frame.columns)
    note = (
        f"The model gets an array in which {listing(dated)} is a channel of numbers. To give it "
        "frames whose dates are never hidden, pass axes=('time', 'channel')."
    )
    dates = as_dates(_columnar_dates(frame[dated[0]]))
    return replace(found, names=frame.columns, dates=dates, notes=(note,))


def _columnar_dates(column: Any) -> NDArray[Any]:
    if getattr(column.dtype, "time_zone", None):
        # NumPy would give the time in Greenwich.
        column = column.dt.replace_time_zone(None)
    return np.asarray(column.to_numpy())


def _dates_in(name: Any, dtype: Any, values: Any) -> Any:
    if (dates := as_dates(values)) is None:
        raise ValueError(
            f"The signal's column {listing([name])} holds {dtype}, which is not numbers or dates.\n"
            "Drop that column, make it the index, or convert it, as pd.to_datetime does."
        )
    return dates


def _check_columns(channels: list[Any], dated: list[Any], time_first: bool) -> None:
    if not channels:
        raise ValueError("The signal has no column of numbers.\nPass one for each channel.")
    if dated and not time_first:
        raise ValueError(
            "The frame has a column of dates, so its rows are steps in time.\n"
            "Pass axes=('time', 'channel')."
        )


def _places(columns: Iterable[Any], channels: list[Any]) -> tuple[int, ...]:
    """Those of the columns that are no channels."""
    known = set(channels)
    return tuple(place for place, column in enumerate(columns) if column not in known)


def _listed(rebuilt: Callable[[NDArray[Any]], Any], dated: bool) -> Callable[[NDArray[Any]], Any]:
    def wrap(arrays: NDArray[Any]) -> list[Any]:
        frames = map(rebuilt, arrays)
        return DatedBatch(frames, arrays) if dated else list(frames)

    return wrap
