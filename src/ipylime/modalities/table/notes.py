"""Cautions about a row and its reference rows."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...readable import listing, loose
from .cells import Kind, wording
from .column import Column
from .frames import Frame
from .typed import coerce

# A text column is judged by this many of its values. With under half as many, it is a category.
_TRIED = 40


def cautions(columns: Sequence[Column], data: Frame) -> Iterator[str]:
    """`data` is the whole of the reference data, of which the columns may hold a sample."""
    for index, column in enumerate(columns):
        if column.is_novel():
            whole = Column(column.name, data.select([index]).led_by([column.value(0)]), 0, 1)
            if whole.is_novel():
                yield _novelty(column)
    for column in columns:
        if column.kind == "category":
            rows = np.unique(column.numbers[:1000], return_index=True)[1][:_TRIED]
            values = list(map(column.value, rows.tolist()))
            texts = [value for value in values if isinstance(value, str)]
            if len(values) >= _TRIED / 2:
                yield from _unparsed(column, texts)
            if isinstance(column.value(0), str) and not column.is_novel():
                yield from _respelt(column, texts)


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
    if twins := [text for text in texts if text != own and loose(text) == loose(own)]:
        yield (
            f"{column.name} = {wording(own)} is also spelt {listing(twins, 2)} in data, which "
            "counts as another category. If they are the same, spell them alike."
        )


def _unparsed(column: Column, texts: list[str]) -> Iterator[str]:
    """A CSV reader leaves dates as text, and numbers too if one cell is not a number."""
    # Text that is all digits is more likely a code, such as a postcode.
    if all(text.isdigit() for text in texts):
        return
    kinds: tuple[Kind, ...] = ("number", "date")
    for kind in kinds:
        odd = [text for text in texts if not _reads_as(kind, text)]
        if len(odd) <= len(texts) / 10:
            besides = f", besides {listing(odd, 2)}" if odd else ""
            yield (
                f"{column.name} holds {kind}s as text{besides}, so each value is a category of its "
                f"own. Convert the column to {kind}s to have it explained by ranges."
            )
            return


def _reads_as(kind: Kind, text: str) -> bool:
    try:
        coerce(text, kind, "")
    except ValueError:
        return False
    return True
