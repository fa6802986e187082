"""One column's values, whatever library held them: their kind, their order, their wording."""

import datetime as dt
import math
from collections.abc import Hashable
from decimal import Decimal
from numbers import Real
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...readable import number, shorten
from ...samples import Floats

Kind: TypeAlias = Literal["number", "boolean", "date", "duration", "category"]

EPOCH = dt.datetime(1970, 1, 1)
DAY = 86_400
_MAY_BE_NAN = (float, np.floating, Decimal, dt.datetime, np.datetime64, np.timedelta64)


class ColumnNumbers(NamedTuple):
    """A number for each cell, NaN where it is missing.

    Dates and durations count seconds, and a zoned date counts by its own clock. A category's
    number only tells it from the others.
    """

    kind: Kind
    numbers: Floats


class _FineDate(dt.datetime):
    nanosecond = 0


class _FineDuration(dt.timedelta):
    nanoseconds = 0


def with_nanoseconds(value: Any, count: int) -> Any:
    """Python's times stop at microseconds, so the rest rides along under pandas' names."""
    if not count or value is None:
        return value
    if isinstance(value, dt.timedelta):
        duration = _FineDuration(value.days, value.seconds, value.microseconds)
        duration.nanoseconds = count
        return duration
    date = _FineDate.combine(value.date(), value.timetz())
    date.nanosecond = count
    return date


def nanoseconds(value: Any) -> int:
    return getattr(value, "nanosecond", 0) or getattr(value, "nanoseconds", 0)


def missing(value: Any) -> bool:
    if isinstance(value, _MAY_BE_NAN):
        return bool(value != value)
    return value is None or type(value).__name__ == "NAType"


def same(one: Any, other: Any) -> bool:
    """Equality in which a gap equals a gap, and a cell may hold a list."""
    if missing(one) or missing(other):
        return missing(one) and missing(other)
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return np.array_equal(one, other)
    return bool(one == other)


def plain(value: Any) -> Any:
    """A NumPy, Arrow or torch scalar as Python's own."""
    if isinstance(value, np.datetime64 | np.timedelta64):
        extra = int(value.astype(np.int64)) % 1000 if value.dtype.name.endswith("[ns]") else 0
        return with_nanoseconds(value.astype(f"{value.dtype.char}8[us]").item(), extra)
    if getattr(value, "ndim", None) == 0:
        return value.item()
    return value.as_py() if hasattr(value, "as_py") else value


def kind_of(value: Any) -> Kind:
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, (float, Real, Decimal)):
        return "number"
    if isinstance(value, dt.date):
        return "date"
    return "duration" if isinstance(value, dt.timedelta) else "category"


def measure(value: Any) -> float:
    """The number for a value of any kind but a category."""
    if missing(value):
        return math.nan
    if isinstance(value, dt.datetime):
        value = value.replace(tzinfo=None) - EPOCH
    elif isinstance(value, dt.date):
        value = value - EPOCH.date()
    return value.total_seconds() if isinstance(value, dt.timedelta) else float(value)


def read(values: NDArray[Any], *, categorical: bool) -> ColumnNumbers:
    code = values.dtype.kind
    if code in "biuf" and not categorical:
        return ColumnNumbers("boolean" if code == "b" else "number", values.astype(float))
    if code in "Mm" and not categorical:
        since = values - np.datetime64(0, "s") if code == "M" else values
        return ColumnNumbers("date" if code == "M" else "duration", since / np.timedelta64(1, "s"))
    index: dict[Hashable, int] = {}
    try:
        places = [index.setdefault(value, len(index)) for value in values.tolist()]
    except TypeError:
        texts = [None if missing(value) else repr(value) for value in values]
        return read(np.array(texts, dtype=object), categorical=True)
    distinct = [plain(value) for value in index]
    kinds = {kind_of(value) for value in distinct if not missing(value)}
    if len(kinds) == 1 and not categorical and (kind := kinds.pop()) != "category":
        return ColumnNumbers(kind, np.array([measure(value) for value in distinct])[places])
    numbers = [math.nan if missing(value) else place for place, value in enumerate(distinct)]
    return ColumnNumbers("category", np.array(numbers, dtype=float)[places])


def from_number(value: float, kind: Kind) -> Any:
    """The inverse of `measure`."""
    if kind == "date":
        return EPOCH + dt.timedelta(seconds=value)
    if kind == "duration":
        return dt.timedelta(seconds=value)
    return bool(value) if kind == "boolean" else value


def basic(value: Any) -> Any:
    """A cell in one of the few types that every reader of results knows."""
    if missing(value):
        return None
    if (kind := kind_of(value)) == "category":
        return str(value)
    return value if type(value) is int else from_number(measure(value), kind)


def wording(value: Any, digits: int = 4) -> str:
    """A value for reading.

    >>> wording(1500.0), wording(2019), wording(dt.datetime(2020, 12, 22)), wording(None)
    ('1500', '2019', '2020-12-22', 'missing')
    """
    if missing(value):
        return "missing"
    if isinstance(value, dt.datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}".removesuffix(":00").removesuffix(" 00:00")
    if isinstance(value, dt.timedelta):
        seconds = value.total_seconds()
        return "-" * (seconds < 0) + str(dt.timedelta(0, abs(seconds))).removesuffix(", 0:00:00")
    if kind_of(value) == "number":
        # Four digits go without a comma, because they are so often a year.
        text = number(float(value), digits)
        return text.replace(",", "") if abs(value) < 10_000 else text
    return shorten(str(value), 60) if str(value).strip() else repr(value)


def told_apart(old: Any, new: Any) -> tuple[str, str]:
    """Two values for reading, with as many digits as it takes for them to differ."""
    digits = next((d for d in range(4, 17) if wording(old, d) != wording(new, d)), 4)
    return wording(old, digits), wording(new, digits)
