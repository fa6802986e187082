"""A search among rows, such as "28 < age ≤ 37 and sex != 'Female'"."""

import difflib
import math
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from ...readable import loose, shorten
from ..dataset import Entry, SearchTerm
from .cells import kind_of, measure, missing
from .typed import coerce
from .view import TableView

Rows: TypeAlias = Mapping[int, Entry[TableView]]

_COMPARE: dict[str, Callable[[float, float], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
_SPELLINGS = {"==": "=", "!=": "≠", "<>": "≠", "<=": "≤", ">=": "≥", " is not ": "≠", " is ": "="}
_MIRRORED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤"}
_SIGN = re.compile("|".join([*_SPELLINGS, *_COMPARE, "≠"]))
_AND = re.compile(r"""(?<!\w)(?:"[^"]*"|'[^']*')|(\s+and(?:\s+|$)|&+)(?<!\w&)""", re.I)
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def terms(search: str, rows: Rows) -> list[SearchTerm]:
    # A value such as ">50K" only looks like a condition.
    if not _SIGN.search(search) or any(search in row.view.values for row in rows.values()):
        return [SearchTerm(search)]
    cuts = [end for found in _AND.finditer(search) if found[1] for end in found.span()]
    ends = zip([0, *cuts[1::2]], [*cuts[::2], len(search)], strict=True)
    parts = filter(None, (search[start:stop].strip() for start, stop in ends))
    columns = {
        loose(name): name for row in {tuple(r.features) for r in rows.values()} for name in row
    }
    return [term for part in parts if (term := _term(part, columns, rows))]


def _bare(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] + text[-1] in ("''", '""', "``", "“”") else text


def _term(typed: str, columns: Mapping[str, str], rows: Rows) -> SearchTerm | None:
    """None while a condition still lacks its value."""
    signs = list(_SIGN.finditer(typed))
    if not signs:
        return SearchTerm(typed)
    first, last = signs[0], signs[-1]
    # Names and values may hold signs too, so the column is whichever stretch names one.
    for before, after in [*((None, sign) for sign in signs), (last, None), (first, last)]:
        name = typed[before.end() if before else 0 : after.start() if after else None]
        if column := columns.get(loose(_bare(name))):
            break
    else:
        names = (_bare(piece) for piece in _SIGN.split(typed) if piece.strip()[:1].isalpha())
        raise ValueError(
            f"No row has a column “{shorten(name)}”.{_hint(name, columns.values())}"
            if (name := next(names, ""))
            else f"Name a column, as in {min(columns.values())} = …"
        )
    understood, found = column, set(rows)
    if before and (value := _bare(typed[: before.start()])):
        sign = _SPELLINGS.get(before[0], before[0])
        found &= _holding(column, _MIRRORED.get(sign, sign), value, rows)
        understood = f"{value} {sign} {understood}"
    if after and (value := _bare(typed[after.end() :])):
        sign = _SPELLINGS.get(after[0], after[0])
        found &= _holding(column, sign, value, rows)
        understood = f"{understood} {sign} {value}"
    return None if understood == column else SearchTerm(typed, understood, found)


def _hint(name: str, choices: Iterable[str]) -> str:
    spellings = {loose(choice): choice for choice in choices}
    close = [other for other in sorted(spellings) if name and other.startswith(loose(name))]
    close = close or difflib.get_close_matches(loose(name), spellings, n=1)
    return f" Did you mean “{spellings[close[0]]}”?" if close else ""


def _cell(row: Entry[TableView], column: str) -> tuple[Any, str]:
    """A value, and how it is shown. A sparse row lists only the columns that are not zero."""
    if column not in row.features:
        return 0, "0"
    place = row.features.index(column)
    return row.cells[place], row.view.values[place]


def _holding(column: str, sign: str, typed: str, rows: Rows) -> set[int]:
    if sign == "≠":
        return rows.keys() - _holding(column, "=", typed, rows)
    cells = {index: _cell(row, column) for index, row in rows.items()}
    kinds = {kind_of(value) for value, _ in cells.values() if not missing(value)}
    kind = kinds.pop() if len(kinds) == 1 else "category"
    if sign == "=":
        # A value may be copied from the screen, where it is rounded or cut short.
        wanted = loose(typed)
        alike = {i for i, cell in cells.items() if wanted in map(loose, cell)}
        if wanted == "missing" or (alike and kind in ("category", "duration")):
            return alike
    if kind == "category":
        hint = _hint(typed, (shown for _, shown in cells.values()))
        raise ValueError(
            f"No row has {column} = “{shorten(typed)}”.{hint}"
            if sign == "="
            else f"{column} holds categories, which are compared by = or != only."
        )
    bound, plain = math.nan, typed.replace(",", "") if _GROUPED.fullmatch(typed) else typed
    with suppress(ValueError):
        bound = measure(coerce(plain, kind, column))
    if math.isnan(bound):
        example = max((shown for value, shown in cells.values() if not missing(value)), key=len)
        raise ValueError(f"“{shorten(typed)}” is not a value of {column}. Write it like {example}.")
    found = {i for i, (value, _) in cells.items() if _COMPARE[sign](measure(value), bound)}
    return found or (alike if sign == "=" else found)
