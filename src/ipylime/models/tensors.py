"""A batch as the tensor that a PyTorch module expects."""

import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..layout import Layout
from .arrays import as_numbers, channels_first, in_shape
from .intake import Intake
from .media import Note, declared_bands, in_bands, unit_pixels
from .predictor import UnsuitableInputError


def as_input(batch: Any, layout: Layout, module: Any, takes: Intake, note: Note) -> Any:
    """Follow PyTorch's conventions. A tensor follows them already, unless its axes are named."""
    torch, image = sys.modules["torch"], layout.holds == "pixels"
    if layout.holds in ("strings", "lists"):
        if hasattr(module, "config"):
            raise UnsuitableInputError(
                "This model reads tokens, not text.\n"
                "Pass its tokenizer with it: Explain((model, tokenizer), text)."
            )
        return batch
    bytes_read = takes.dtype == torch.uint8
    # Bytes are a video's brightness, but the 16 bits of a scan are measurements.
    bright = image or (layout.holds == "voxels" and str(batch.dtype).endswith("uint8"))
    if isinstance(batch, torch.Tensor) and not (layout.axes and (takes.bands or takes.shape)):
        if not bright or batch.dtype != torch.uint8 or takes.like is None or bytes_read:
            return batch
        return torch.as_tensor(unit_pixels(as_numbers(batch), note))
    if layout.holds == "anything" and not isinstance(batch, np.ndarray):
        return batch
    if image:
        batch, layout = in_bands(batch, layout, takes.bands or declared_bands(takes.shape), note)
    array = as_numbers(batch)
    array = unit_pixels(array, note) if bright and not bytes_read else array
    if takes.shape is not None:
        array = in_shape(array, layout, takes.shape)
    elif layout.has_channels and not takes.rearranges:
        array = _arranged(array, layout, takes)
    # One copy puts the axes in order, and keeps a module that works in place off the user's data.
    tensor = torch.from_numpy(np.array(array, order="C"))
    if takes.dtype is not None:
        return tensor.to(takes.dtype)
    if takes.indices and array.dtype.kind in "iu":
        return tensor.long()
    # Doubles lose nothing on the way to the module's own dtype.
    kept = tensor if tensor.is_floating_point() else tensor.double()
    return kept if takes.like is not None else kept.to(torch.get_default_dtype())


def placed(value: Any, like: Any, dtype: Any = None) -> Any:
    """Tensors go to the device of `like`, and floats take its dtype unless another is declared."""
    if isinstance(value, Mapping):
        return {name: placed(one, like) for name, one in value.items()}
    if not hasattr(value, "is_floating_point"):
        return value
    if like is None:
        return value.to(dtype or value.dtype)
    return value.to(like.device, dtype or (like if value.is_floating_point() else value).dtype)


def _arranged(array: NDArray[Any], layout: Layout, takes: Intake) -> NDArray[Any]:
    """Channels first, or one flat row, as the module's first layer suggests."""
    image = layout.holds == "pixels"
    if layout.holds == "voxels":
        if takes.dimensions == 3:
            array = channels_first(array, layout)
        elif takes.dimensions == 2 and layout.channel_axis is not None:
            # Each frame is read as a picture.
            array = np.moveaxis(channels_first(array, layout), 1, -3)
    elif takes.channels or (image and layout.channel_axis is not None):
        array = channels_first(array, layout)
    if image and takes.channels == 3 and array.shape[1] in (1, 4):
        return array[:, :3] if array.shape[1] == 4 else array.repeat(3, axis=1)
    if takes.features == array[0].size:
        return array.reshape(len(array), -1)
    return array
