"""What the steps of a signal are called: dates, seconds, or their numbers."""

import datetime as dt
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ...readable import number, unique
from ...samples import Indices

_ISO = re.compile(r"\d{4}-\d\d(-\d\d([T ]\d\d:.*)?)?")


def as_dates(values: Any) -> Any:
    """A column or an index, if it holds dates, periods or durations. ISO text is read as dates."""
    if values.dtype.kind in "mM" or hasattr(values.dtype, "freq"):
        return values
    if values.dtype.kind in "biuf" or not len(values):
        return None
    cells = []
    for cell in values:
        if isinstance(cell, str) and cell.strip():
            if not _ISO.fullmatch(cell := cell.strip()):
                return None
            try:
                # A bare month stays as it is written.
                cell = dt.datetime.fromisoformat(cell) if len(cell) > len("2024-03") else cell
            except ValueError:
                return None
        elif not (isinstance(cell, dt.date | dt.time | dt.timedelta) or _is_gap(cell)):
            return None
        cells.append(None if _is_gap(cell) else cell)
    return np.array(cells, object) if any(cell is not None for cell in cells) else None


def _is_gap(cell: Any) -> bool:
    return str(cell).strip() in ("", "None", "nan", "NaT", "<NA>")


def in_order(dates: Any) -> bool:
    """Whether they rise or fall throughout, so that a window lies between its first and last."""
    try:
        before, after = dates[:-1], dates[1:]
        rising, falling = (np.asarray(one, bool) for one in (before <= after, before >= after))
    except (TypeError, ValueError):
        return False
    return bool(rising.all() or falling.all())


def step_labels(edges: Indices) -> tuple[str, ...]:
    return tuple(f"steps {start}–{stop - 1}" for start, stop in pairwise(edges))


def second_labels(edges: Indices, rate: float) -> tuple[str, ...]:
    digits = len(str(len(edges) - 1)) + 1
    times = [number(edge / rate, digits) for edge in edges]
    return tuple(f"{start}–{stop} s" for start, stop in pairwise(times))


def date_labels(edges: Indices, dates: Any) -> tuple[str, ...]:
    """Each window's first and last date."""
    ends = stamps(dates, [step for start, stop in pairwise(edges) for step in (start, stop - 1)])
    return unique(map(_stretch, ends[::2], ends[1::2]))


def _stretch(first: str, last: str) -> str:
    """With a time of day, a year or a day that the two share is said once."""
    if first == last:
        return first
    day, _, clock = last.rpartition(" ")
    if day and first.rpartition(" ")[0] == day:
        return f"{first}–{clock}"
    year = first[: len("2024-")] if _ISO.fullmatch(day) else ""
    return f"{first} – {last.removeprefix(year)}"


def stamps(dates: Any, steps: Sequence[int]) -> list[str]:
    """The dates at these steps, no finer than it takes to write them all."""
    cells = [_plain(dates[step]) for step in steps]
    if not all(isinstance(cell, dt.datetime) for cell in cells):
        return [str(cell).removeprefix("0 days ") for cell in cells]
    texts = [cell.strftime("%Y-%m-%d %H:%M:%S.%f") for cell in cells]
    for idle in ("000", ".000", ":00", " 00:00"):
        if not all(text.endswith(idle) for text in texts):
            break
        texts = [text.removesuffix(idle) for text in texts]
    return texts


def _plain(cell: Any) -> Any:
    if isinstance(cell, np.datetime64 | np.timedelta64):
        return cell.astype(f"{cell.dtype.kind}8[us]").item()
    return cell
