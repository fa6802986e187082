"""Cautions about a row and its reference rows."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...readable import listing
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
            yield from _unparsed(column)


def _novelty(column: Column) -> str:
    value = column.value(0)
    fact = "is outside the range of data" if column.ordered else "does not occur in data"
    hint = "The model may never have seen the like."
    if isinstance(value, str) and (twin := column.spelling(value, column.start)):
        hint = f"Did you mean {twin!r}?"
    return f"{column.name} = {wording(value)} {fact}. {hint}"


def _unparsed(column: Column) -> Iterator[str]:
    """A CSV reader leaves dates as text, and numbers too if one cell is not a number."""
    rows = np.unique(column.numbers[:1000], return_index=True)[1][:_TRIED]
    if len(rows) < _TRIED / 2:
        return
    texts = [value for value in map(column.value, rows.tolist()) if isinstance(value, str)]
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
