"""Reading what a model returned for a batch."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..readable import shorten

ONE_AT_A_TIME = (
    "If it takes one instance at a time, pass this instead: "
    "lambda batch: [model(one) for one in batch]"
)


@dataclass(frozen=True)
class Reply:
    """An array with one row for each input, and its columns' names if it came with any."""

    values: NDArray[Any]
    names: list[Hashable] | None = None


def read(reply: Any, count: int, *, proven: bool) -> Reply:
    """Accept an array, tensor, frame, list of labels, or `{label: score}` dicts.

    A model that has `proven` it takes batches may squeeze away the batch axis of a single input.
    """
    names = None
    if hasattr(reply, "detach"):
        reply = reply.detach().cpu()
        reply = reply.double() if reply.is_floating_point() else reply
    elif hasattr(reply, "columns") and not isinstance(reply, Mapping):
        names = list(getattr(reply, "column_names", None) or reply.columns)
    elif isinstance(reply, Mapping):
        names, reply = list(reply), np.array(list(reply.values())).T
        reply = reply if reply.ndim == 2 else np.float64("nan")
    elif isinstance(reply, Sequence) and reply and all(isinstance(r, Mapping) for r in reply):
        names = list(dict.fromkeys(name for row in reply for name in row))
        reply = _by_name(reply, names)
    try:
        values = np.array(reply)
    except ValueError as error:
        raise ValueError(
            "The model returned answers of different lengths.\n"
            "Return the same outputs, in the same order, for every input."
        ) from error
    if proven and count == 1 and (values.ndim == 0 or len(values) != 1):
        values = values[None]
    if values.ndim == 0 or len(values) != count:
        got = f"{len(values):,} answers" if values.ndim else "a single answer"
        raise ValueError(
            f"The model was given a batch of {count:,} inputs and returned {got}.\n"
            f"It must return one row for each input. {ONE_AT_A_TIME}"
        )
    if sum(length > 1 for length in values.shape[1:]) > 1 or not values.size:
        raise ValueError(
            f"The model returned an array of shape {values.shape}.\n"
            "Wrap it so that it returns one number, or one row of numbers, for each input."
        )
    if values.dtype == object:
        values = _settled(values)
    return Reply(values.reshape(count, -1) if values.ndim > 2 else values, names)


def _by_name(rows: Sequence[Mapping[Hashable, Any]], names: list[Hashable]) -> list[list[Any]]:
    if set(names) == {"label", "score"}:
        raise ValueError(
            "The model returned only its top label and that label's score.\n"
            "Return a {label: score} dict with every label, for each input."
        )
    if short := next((row for row in rows if len(row) != len(names)), None):
        missing = next(name for name in names if name not in short)
        raise ValueError(
            f"The model gave no score for {missing!r} in {shorten(repr(short))}.\n"
            "Return a score for every label, for each input."
        )
    return [[row[name] for name in names] for row in rows]


def _settled(values: NDArray[Any]) -> NDArray[Any]:
    """Objects as the numbers or strings that they are. None is a missing number."""
    gaps = np.array([value is None or value != value for value in values.flat])
    if gaps.any():
        return np.where(gaps, np.nan, 0.0).reshape(values.shape)
    return np.array(values.tolist())
