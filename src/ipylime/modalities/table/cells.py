"""One column's values, whatever library held them: their kind, their order, their wording."""

import datetime as dt
import math
from collections.abc import Hashable
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...readable import loose, number, shorten
from ...samples import Floats

Kind: TypeAlias = Literal["number", "boolean", "date", "duration", "category"]

EPOCH = dt.datetime(1970, 1, 1)
DAY = 86_400
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_EXPECTED = {
    "number": "numbers",
    "boolean": "True or False",
    "date": "dates, such as '2024-03-31'",
    "duration": "durations, such as timedelta(days=3)",
}


@dataclass(frozen=True)
class Cells:
    """A number for each cell, NaN where it is missing.

    Dates and durations count seconds, and a zoned date counts by its own clock. A category's
    number only tells it from the others.
    """

    kind: Kind
    numbers: Floats


def missing(value: Any) -> bool:
    if value is None or type(value).__name__ == "NAType":
        return True
    return not isinstance(value, list | np.ndarray) and bool(value != value)


def plain(value: Any) -> Any:
    """A NumPy, Arrow or torch scalar as Python's own."""
    if isinstance(value, np.datetime64 | np.timedelta64):
        return value.astype(f"{value.dtype.char}8[us]").item()
    if hasattr(value, "as_py"):
        return value.as_py()
    return value.item() if getattr(value, "ndim", None) == 0 else value


def _kind(value: Any) -> Kind:
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, Real | Decimal):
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


def read(values: NDArray[Any], *, categorical: bool) -> Cells:
    code = values.dtype.kind
    if code in "biuf" and not categorical:
        return Cells("boolean" if code == "b" else "number", values.astype(float))
    if code in "Mm" and not categorical:
        since = values - np.datetime64(0, "s") if code == "M" else values
        return Cells("date" if code == "M" else "duration", since / np.timedelta64(1, "s"))
    index: dict[Hashable, int] = {}
    try:
        places = [index.setdefault(value, len(index)) for value in values.tolist()]
    except TypeError:
        return read(np.array([repr(value) for value in values]), categorical=True)
    distinct = [plain(value) for value in index]
    kinds = {_kind(value) for value in distinct if not missing(value)}
    if len(kinds) == 1 and not categorical and (kind := kinds.pop()) != "category":
        return Cells(kind, np.array([measure(value) for value in distinct])[places])
    numbers = [math.nan if missing(value) else place for place, value in enumerate(distinct)]
    return Cells("category", np.array(numbers, dtype=float)[places])


def coerce(value: Any, kind: Kind, column: Hashable) -> Any:
    """A value as people type it, as the type that a column of this kind holds."""
    value = plain(value)
    if missing(value) or kind == "category" or _kind(value) == kind:
        return value
    text = loose(value)
    try:
        if not text:
            return None
        if kind == "number":
            return int(value) if isinstance(value, bool) or text.isdigit() else float(value)
        if kind == "boolean":
            return _TRUTHS[text.removesuffix(".0")]
        if kind == "date":
            return dt.datetime.fromisoformat(value.strip())
    except (AttributeError, KeyError, TypeError, ValueError):
        pass
    raise ValueError(
        f"The value {shorten(repr(value))} does not suit the column {column!r}.\n"
        f"That column holds {_EXPECTED[kind]}."
    )


def from_number(value: float, kind: Kind) -> Any:
    """The inverse of `measure`."""
    if kind == "date":
        return EPOCH + dt.timedelta(seconds=value)
    if kind == "duration":
        return dt.timedelta(seconds=value)
    return bool(value) if kind == "boolean" else value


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
        return str(dt.timedelta(seconds=value.total_seconds())).removesuffix(", 0:00:00")
    if _kind(value) == "number":
        # Four digits go without a comma, because they are so often a year.
        text = number(float(value), digits)
        return text.replace(",", "") if abs(value) < 10_000 else text
    return shorten(str(value), 60) if str(value).strip() else repr(value)
