"""A batch as the plain array that a model reads."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..layout import Layout
from ..readable import listing, position, shorten
from .predictor import UnsuitableInputError

_BUILD_INPUTS = "Pass a table with a column for each, or a function that builds the model's inputs."


def as_array(batch: Any) -> NDArray[Any]:
    """A tensor, a frame, or a list of pictures, series or texts, in NumPy."""
    if hasattr(batch, "detach"):
        batch = batch.detach().cpu()
        # NumPy has no bfloat16.
        narrow = batch.is_floating_point() and batch.element_size() < 4
        return np.asarray((batch.float() if narrow else batch).numpy())
    if hasattr(batch, "toarray"):
        return np.asarray(batch.toarray())
    if isinstance(batch, list) and batch and not np.isscalar(batch[0]):
        return np.stack([as_array(one) for one in batch])
    return np.asarray(batch)


def as_numbers(batch: Any) -> NDArray[Any]:
    """Like `as_array`, for a model that reads nothing else. A gap in a frame becomes NaN."""
    if hasattr(batch, "iloc"):
        batch = batch.to_numpy(dtype=object, na_value=np.nan)
    array = as_array(batch)
    try:
        return array if array.dtype.kind in "biuf" else array.astype(float)
    except (TypeError, ValueError) as error:
        raise UnsuitableInputError(
            f"This model reads only numbers, and the instance holds something else ({error}).\n"
            "Pass a function that encodes a batch as in training, then calls the model."
        ) from error


def flat(batch: Any, layout: Layout) -> Any:
    """Images and signals as one row each. Anything else is left as it is."""
    if not layout.has_channels:
        return batch
    return as_array(batch).reshape(len(batch), -1)


def channels_first(array: NDArray[Any], layout: Layout) -> NDArray[Any]:
    if layout.channel_axis is None:
        return array[:, None]
    return np.moveaxis(array, layout.channel_axis + 1, 1)


def in_shape(array: NDArray[Any], layout: Layout, shape: Sequence[int | None]) -> NDArray[Any]:
    """Arrange a batch for a model that declares one input's shape, with None for any length."""
    options = [array]
    if layout.has_channels:
        first = channels_first(array, layout)
        options += [np.moveaxis(first, 1, -1), first]
    options += [array.reshape(len(array), -1), array[..., None], array[:, None]]
    if array.size == len(array):
        options.append(array.ravel())
    for option in options:
        if option.ndim == len(shape) + 1 and all(
            wanted in (None, found) for wanted, found in zip(shape, option.shape[1:], strict=True)
        ):
            return option
    advice = "Resize it" if layout.holds == "pixels" else "Prepare it as in training"
    raise UnsuitableInputError(
        f"The model reads inputs of shape {tuple(shape)}, and this {layout.noun} has shape "
        f"{array.shape[1:]}.\n{advice}, or pass a function that does so and then calls the model."
    )


def by_input(
    batch: Any,
    layout: Layout,
    inputs: Sequence[str],
    widths: Sequence[int | None] | None = None,
    note: Callable[[str], None] = lambda _: None,
) -> list[Any]:
    """Share out a batch among a model's inputs: by keys or column names, or else by position.

    `widths` says how many numbers each input takes, by default one.
    """
    keyed, widths = isinstance(batch, dict), widths or [1] * len(inputs)
    if len(inputs) == 1 and not keyed:
        return [batch]
    keys = list(batch) if keyed else _column_names(batch)
    # Exporters put underscores in place of the characters that a name may not have.
    cleaned = ["".join(sign if sign.isalnum() else "_" for sign in str(key)) for key in keys]
    places = [keys.index(name) if name in keys else position(name, cleaned) for name in inputs]
    absent = [name for name, place in zip(inputs, places, strict=True) if place is None]
    if layout.holds == "rows" and len(absent) == len(inputs):
        return _by_position(batch, inputs, widths, note)
    if absent:
        raise UnsuitableInputError(
            f"The model has several inputs, and the instance has nothing for {listing(absent)}.\n"
            + _BUILD_INPUTS
        )
    if unread := [key for place, key in enumerate(keys) if place not in places]:
        note(f"The model has no input for {listing(unread)}, which it therefore does not read.")
    return [batch[keys[place]] for place in places if place is not None]


def _by_position(
    batch: Any, inputs: Sequence[str], widths: Sequence[int | None], note: Callable[[str], None]
) -> list[Any]:
    count, known = batch.shape[1], [width or 0 for width in widths]
    if all(width in (count, None) for width in widths) and any(known):
        note(f"Each of the model's {len(inputs)} inputs is given the whole row.")
        return [batch] * len(inputs)
    if None in widths or sum(known) != count:
        takes = ", ".join(f"{n!r} takes {w or 'any'}" for n, w in zip(inputs, widths, strict=True))
        raise UnsuitableInputError(
            f"The table's {count:,} columns cannot be shared among the model's inputs: "
            f"{shorten(takes, 200)}.\n{_BUILD_INPUTS}"
        )
    note(f"The table's columns are shared out in order among the inputs {listing(inputs)}.")
    parts = np.split(as_array(batch), np.cumsum(known[:-1]), axis=1)
    return [part[:, 0] if part.shape[1] == 1 else part for part in parts]


def _column_names(batch: Any) -> list[Any]:
    return list(getattr(batch, "column_names", getattr(batch, "columns", ())))
