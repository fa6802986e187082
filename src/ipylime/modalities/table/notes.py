"""Cautions about a row and its reference rows."""

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np

from ...readable import listing, loose, percent, shorten
from .cells import Kind, wording
from .column import Column
from .frames import Frame
from .spellings import SPELT, spells
from .text_columns import is_prose

# A text column is judged by this many of its values.
_TRIED = 40
_MOST_ABOUT_THE_ROW = 3
_MOST_NAMED = 20
_NEARLY_ALL = 0.85


def cautions(columns: Sequence[Column], apart: Collection[int], data: Frame) -> list[str]:
    """`data` is the whole of the reference data, of which the columns may hold a sample."""
    own = {index: column for index, column in enumerate(columns) if index not in apart}
    texts = {column: _texts(column) for column in own.values() if column.kind == "category"}
    about_row = itertools.chain(_novelties(own, data), *map(_respelt, texts, texts.values()))
    return [*itertools.islice(about_row, _MOST_ABOUT_THE_ROW), *_unparsed(texts)]


def unsplit(name: str, column: Column) -> str:
    return (
        f"{name} is free text, and is weighed whole against other rows' texts. To see "
        f"which of its words matter, pass features={{{column.name!r}: 'words'}}."
    )


def ordinary(leaders: Mapping[str, float]) -> list[str]:
    """A note if any of these labels, each with its share of the rows, is true of nearly all."""
    common = [
        f"{shorten(label)} ({percent(share)})"
        for label, share in leaders.items()
        if share >= _NEARLY_ALL
    ]
    if not common:
        return []
    return [
        f"Nearly every row shares {' and '.join(common)}. A weight is measured against the few "
        "rows that differ, so it can be large for an ordinary value. To see what sets this row "
        'apart from the average, use method="shapley".'
    ]


def _texts(column: Column) -> list[str]:
    rows = np.unique(column.numbers[:1000], return_index=True)[1][:_TRIED]
    return [value for value in map(column.value, rows.tolist()) if isinstance(value, str)]


def _novelties(columns: dict[int, Column], data: Frame) -> Iterator[str]:
    for index, column in columns.items():
        # Nearly every free text is new.
        if column.is_novel() and not is_prose(column):
            whole = data.select([index]).led_by([column.value(0)])
            if Column.each([column.name], whole, 1, None)[0].is_novel():
                yield _novelty(column)


def _novelty(column: Column) -> str:
    value = column.value(0)
    fact = "is outside the range of data" if column.ordered else "does not occur in data"
    hint = "The model may never have seen the like."
    if isinstance(value, str) and (twin := column.spelling(value, column.start)):
        hint = f"Did you mean {twin!r}?"
    return f"{column.name} = {wording(value)} {fact}. {hint}"


def _respelt(column: Column, texts: list[str]) -> Iterator[str]:
    """The model may well tell spellings apart, so they are pointed out and not merged."""
    own = column.value(0)
    if not isinstance(own, str) or column.is_novel():
        return
    if twins := [text for text in texts if text != own and loose(text) == loose(own)]:
        yield (
            f"{column.name} = {wording(own)} is also spelt {listing(twins, 2)} in data, which "
            "counts as another category. If they are the same, spell them alike."
        )


def _unparsed(texts: dict[Column, list[str]]) -> Iterator[str]:
    """A CSV reader leaves dates as text, and numbers too if one cell is not a plain number."""
    left = {column: own for column, own in texts.items() if _varied(own)}
    for kind in SPELT:
        found = {c: odd for c, own in left.items() if (odd := _strays(kind, own)) is not None}
        left = {column: own for column, own in left.items() if column not in found}
        if found:
            yield _as_text(kind, found)


def _varied(texts: list[str]) -> bool:
    """Four values gain nothing from quartiles, and bare digits may be a postcode."""
    return len(texts) > 4 and not all(text.isdigit() for text in texts)


def _strays(kind: Kind, texts: list[str]) -> list[str] | None:
    """The texts that are not of this kind, or None if they are more than a tenth."""
    most = len(texts) // 10
    odd = list(itertools.islice((text for text in texts if not spells(kind, text)), most + 1))
    return odd if len(odd) <= most else None


def _as_text(kind: Kind, strays: dict[Column, list[str]]) -> str:
    *names, last = (column.name for column in strays)
    if len(names) >= _MOST_NAMED:
        names, last = names[: _MOST_NAMED - 1], f"{len(strays) - _MOST_NAMED + 1:,} more"
    subject = f"{', '.join(names)} and {last} hold" if names else f"{last} holds"
    odd = dict.fromkeys(itertools.chain(*strays.values()))
    besides = f", besides {listing(odd, 2)}" if odd else ""
    return (
        f"{subject} {kind}s as text{besides}, so each value is a category of its own. Convert "
        f"{'each' if names else 'the'} column to {kind}s to have it explained by ranges."
    )
