"""What the list's search box finds: a position, a condition on a column, or any text."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ...dataset.matching import CommonFeature
from ...dataset.records import Record
from ...readable import loose

_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "=": operator.eq,
    "≠": operator.ne,
    "≤": operator.le,
    "≥": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
_CONDITION = re.compile(rf"(.+?)\s*({'|'.join(_SIGNS)})\s*(.*)")


class Search:
    def __init__(self, known: Mapping[str, CommonFeature]) -> None:
        self._known = known
        self._texts: dict[int, str] = {}

    def matching(self, records: list[Record], query: str) -> list[Record]:
        if not (records and (wanted := loose(query))):
            return records
        if wanted.startswith("#") and wanted[1:].isdecimal():
            return [one for one in records if str(one.index) == wanted[1:]]
        if (condition := _CONDITION.fullmatch(wanted)) and _cells(records[0]):
            column, sign, value = condition.groups()
            cells = [_cell(one, column) for one in records]
            if any(cells):
                # A sparse row lists only the columns that are not zero.
                pairs = zip(records, cells, strict=True)
                return [one for one, cell in pairs if not value or _holds(cell or "0", sign, value)]
        return [one for one in records if wanted in self._text(one)]

    def _text(self, record: Record) -> str:
        if record.index not in self._texts:
            parts = [
                "".join(record.explanation._display["instance"].get("pieces", ())),
                *_cells(record),
                *(self._known[key].label for key in record.members),
                record.predicted,
            ]
            self._texts[record.index] = loose("\n".join(parts))
        return self._texts[record.index]


def _cells(record: Record) -> Sequence[str]:
    """A row's values as they are shown. Other instances have none."""
    cells: Sequence[str] = record.explanation._display["instance"].get("values", ())
    return cells


def _cell(record: Record, column: str) -> str | None:
    place = _places(record.explanation.features).get(column)
    return None if place is None else _cells(record)[place]


@lru_cache(maxsize=1)
def _places(features: tuple[str, ...]) -> dict[str, int]:
    return {loose(name): place for place, name in reversed(list(enumerate(features)))}


def _holds(cell: str, sign: str, value: str) -> bool:
    compare = _SIGNS[sign]
    try:
        return compare(*(float(text.replace(",", "")) for text in (cell, value)))
    except ValueError:
        # Dates are written year first, so they sort as text. Words and gaps have no order.
        ordered = cell[:1].isdecimal() and value[:1].isdecimal()
        return (ordered or compare in (operator.eq, operator.ne)) and compare(loose(cell), value)
