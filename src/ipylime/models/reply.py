"""Reading what a model returned for a batch."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..readable import listing
from .arrays import as_array

ONE_AT_A_TIME = (
    "If it takes one instance at a time, pass this instead: "
    "lambda batch: [model(one) for one in batch]"
)
_EVERY_LABEL = "Return a score for every label. A Hugging Face pipeline can be passed as it is."


@dataclass(frozen=True)
class Reply:
    """An array with one row for each input, and its columns' names if it came with any."""

    values: NDArray[Any]
    names: list[Hashable] | None
    vector: bool
    """Whether it came as one bare answer for each input, not as a column."""

    @property
    def worded(self) -> bool:
        return self.values.dtype.kind not in "biuf"


def read(reply: Any, count: int, width: int | None) -> Reply:
    """Accept an array, a tensor, a frame, a list of labels, or `{label: score}` dicts.

    A model that has shown its `width` may squeeze away the batch axis of a single input.
    """
    if reply is None:
        raise ValueError("The model returned None.\nReturn one answer for each input of the batch.")
    try:
        values, names = _opened(reply)
    except _UnevenError as error:
        raise ValueError(
            "The model returned answers of different lengths.\n"
            "Return the same outputs, in the same order, for every input."
        ) from error
    if count == 1 and values.size == width:
        values = values.reshape(1, -1)
    if values.ndim == 0 or len(values) != count:
        got = f"{len(values):,} answer{'s' * (len(values) != 1)}" if values.ndim else "one answer"
        raise ValueError(
            f"The model was given a batch of {count:,} input{'s' * (count > 1)} and returned "
            f"{got}.\nIt must return a list or array with one row for each input. {ONE_AT_A_TIME}"
        )
    if sum(length > 1 for length in values.shape[1:]) > 1 or not values.size:
        raise ValueError(
            f"The model returned an array of shape {values.shape}.\n"
            "Wrap it so that it returns one number, or one row of numbers, for each input."
        )
    rows = values.reshape(count, -1)
    return Reply(_settled(rows) if rows.dtype == object else rows, names, values.ndim == 1)


def has_places(reply: Any) -> bool:
    """Whether it holds the records of a model that finds things."""
    answers = reply if isinstance(reply, list) else ()
    firsts = (one[0] for one in answers if isinstance(one, list) and one)
    return any(
        isinstance(one, Mapping) and "score" in one and one.keys() & {"box", "mask", "word"}
        for one in firsts
    )


class _UnevenError(Exception):
    pass


def _opened(reply: Any) -> tuple[NDArray[Any], list[Hashable] | None]:
    reply = list(reply) if isinstance(reply, Iterator) else reply
    if isinstance(reply, Mapping):
        if "logits" in reply:
            return _array(reply["logits"]), None
        # A dict of columns. One of bare numbers is the answer for a single instance.
        columns = _array(list(reply.values()))
        return (columns.T if columns.ndim == 2 else np.array(0.0)), list(reply)
    if hasattr(reply, "columns"):
        return _array(reply), list(getattr(reply, "column_names", reply.columns))
    if isinstance(reply, Sequence) and reply and _scores(reply[0]) is not None:
        return _by_name([_scores(one) or {} for one in reply])
    return _array(reply.toarray() if hasattr(reply, "toarray") else reply), None


def _array(reply: Any) -> NDArray[Any]:
    if isinstance(reply, list) and any(isinstance(one, str) for one in reply):
        # Beside strings, NumPy would spell NaN out as a label.
        return np.array(reply, dtype=object)
    try:
        # Copied, since a model may write its next answer into the same buffer.
        return np.array(as_array(reply))
    except ValueError as error:
        raise _UnevenError from error


def _scores(answer: Any) -> Mapping[Hashable, Any] | None:
    """One input's score for each label, if that is what the answer holds."""
    if isinstance(answer, Mapping):
        if "labels" in answer and "scores" in answer:
            return dict(zip(answer["labels"], answer["scores"], strict=True))
        if "label" in answer and "score" in answer:
            raise ValueError(f"The model returned only its top label's score.\n{_EVERY_LABEL}")
        return answer
    if not (isinstance(answer, list) and answer and isinstance(answer[0], Mapping)):
        return None
    if "label" not in answer[0] or "score" not in answer[0]:
        return None
    scores: dict[Hashable, Any] = {}
    # Two classes can share a name, as ImageNet's cranes do. The name then stands for both.
    for record in answer:
        scores[record["label"]] = scores.get(record["label"], 0) + record["score"]
    return scores


def _by_name(rows: list[Mapping[Hashable, Any]]) -> tuple[NDArray[Any], list[Hashable]]:
    names = list(rows[0])
    for row in rows:
        if odd := row.keys() ^ rows[0].keys():
            raise ValueError(
                f"The model scored {listing(sorted(odd, key=str), 3)} for only some inputs.\n"
                + _EVERY_LABEL
            )
    return np.array([[row[name] for name in names] for row in rows], dtype=object), names


def _settled(rows: NDArray[Any]) -> NDArray[Any]:
    """Objects as the numbers that they are, or else as labels. A gap of any kind becomes NaN."""
    cells = [
        np.nan if cell is None or type(cell).__name__ == "NAType" else cell for cell in rows.flat
    ]
    if all(isinstance(cell, int | np.integer | np.bool_) for cell in cells):
        return np.array(cells).reshape(rows.shape)
    numeric = not any(isinstance(cell, str) or not hasattr(cell, "__float__") for cell in cells)
    return np.fromiter(cells, float if numeric else object).reshape(rows.shape)
