"""A batch as the plain array that a model reads."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..layout import Layout, upright_order
from ..readable import listing
from .predictor import UnsuitableInputError


def as_array(batch: Any) -> NDArray[Any]:
    """A tensor, a frame, or a list of pictures, series or texts, in NumPy."""
    if hasattr(batch, "detach"):
        batch = batch.detach().cpu()
        # NumPy has no bfloat16.
        narrow = batch.is_floating_point() and batch.element_size() < 4
        return np.asarray((batch.float() if narrow else batch).numpy())
    if hasattr(batch, "toarray"):
        return np.asarray(batch.toarray())
    listed = isinstance(batch, list) and not hasattr(batch, "__array__")
    if listed and batch and not np.isscalar(batch[0]):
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
    if layout.holds == "several":
        raise UnsuitableInputError(
            "This model reads one row, and the instance has the parts "
            f"{listing(slot.name for slot in layout.slots)}.\n"
            "Pass a function that builds its rows from them and then calls the model."
        )
    if not layout.has_channels:
        return batch
    return as_array(batch).reshape(len(batch), -1)


def channels_first(array: NDArray[Any], layout: Layout) -> NDArray[Any]:
    if layout.channel_axis is None:
        return array[:, None]
    return np.moveaxis(array, layout.channel_axis + 1, 1)


def upright(array: NDArray[Any], layout: Layout) -> NDArray[Any]:
    """Channels first, and then any named axes in their usual order: slices, height, width."""
    first = channels_first(array, layout)
    return first.transpose(0, 1, *np.add(2, upright_order(layout.axes))) if layout.axes else first


def in_shape(array: NDArray[Any], layout: Layout, shape: Sequence[int | None]) -> NDArray[Any]:
    """Arrange a batch for a model that declares one input's shape, with None for any length."""
    options = [array]
    if layout.has_channels:
        first = channels_first(array, layout)
        options += [np.moveaxis(first, 1, -1), first]
    if layout.axes:
        usual = upright(array, layout)
        # A video's channels can also lie between its frames and their rows.
        options += [np.moveaxis(usual, 1, -1), usual, usual.swapaxes(1, 2)]
        options += [usual[:, 0]] * (layout.channel_axis is None)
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
