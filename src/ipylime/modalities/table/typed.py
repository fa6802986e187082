"""A value as people type it, or as another library holds it, in the type of its column."""

import datetime as dt
from collections.abc import Hashable
from decimal import Decimal
from typing import Any

from ...readable import loose, shorten
from .cells import Kind, kind_of, missing, plain, wording

_GAPS = ("", "na", "n/a", "nan", "nat", "none", "null", "<na>")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_EXPECTED = {
    "number": "numbers, such as 1250 or 0.125",
    "boolean": "True or False",
    "date": "dates, such as '2024-03-31'",
    "duration": "durations, such as timedelta(days=3)",
}


def coerce(value: Any, kind: Kind, column: Hashable) -> Any:
    """A value of this kind, or a missing one. An empty cell is missing."""
    value = plain(value)
    if missing(value) or kind == "category" or kind_of(value) == kind:
        return value
    text = loose(value)
    try:
        if text in _GAPS:
            return None
        if kind == "number":
            return int(value) if isinstance(value, bool) or text.isdigit() else float(value)
        if kind == "boolean":
            return _TRUTHS[text.removesuffix(".0")]
        if kind == "date":
            return dt.datetime.fromisoformat(text.upper().replace("/", "-"))
    except (KeyError, TypeError, ValueError):
        pass
    raise ValueError(
        f"The value {shorten(repr(value))} does not suit the column {column!r}.\n"
        f"Give a value like the others there, which are {_EXPECTED[kind]}, or None for a gap."
    )


def in_type_of(example: Any, value: Any) -> Any:
    """The same number or date in the type of another, where that loses nothing."""
    kind = kind_of(value)
    if kind != kind_of(example):
        return value
    if isinstance(example, Decimal):
        return Decimal(str(value))
    if kind == "number":
        whole = isinstance(example, int) and isinstance(value, float) and value.is_integer()
        return int(value) if whole else value
    if kind != "date":
        return value
    time = value if isinstance(value, dt.datetime) else dt.datetime.combine(value, dt.time())
    if not isinstance(example, dt.datetime):
        return time.date() if time.time() == dt.time() else value
    if time.tzinfo or not example.tzinfo:
        return time
    # A pytz zone that is simply attached would have its offset of the nineteenth century.
    localize = getattr(example.tzinfo, "localize", None)
    return localize(time) if localize else time.replace(tzinfo=example.tzinfo)


def as_text(value: Any) -> str:
    """A value for a column of strings.

    >>> as_text(2.0), as_text("2.0"), as_text(dt.datetime(2020, 12, 22))
    ('2', '2.0', '2020-12-22')
    """
    if isinstance(value, dt.datetime):
        return wording(value)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
