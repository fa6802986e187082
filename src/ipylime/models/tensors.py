"""A batch as the tensor that a PyTorch module expects."""

import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..layout import Layout
from .arrays import as_numbers, channels_first
from .media import Note, Pictures, unit_pixels
from .predictor import UnsuitableInputError


def as_input(batch: Any, layout: Layout, module: Any, note: Note) -> Any:
    """Follow PyTorch's conventions. A tensor is taken to follow them already."""
    torch = sys.modules["torch"]
    first = next((part for part in module.modules() if list(part.parameters(False))), None)
    if layout.modality == "text":
        if hasattr(module, "config"):
            raise UnsuitableInputError(
                "This model reads tokens, not text.\n"
                "Pass its tokenizer with it: Explain((model, tokenizer), text)."
            )
        return batch
    if isinstance(batch, torch.Tensor):
        if layout.modality != "image" or batch.dtype != torch.uint8 or first is None:
            return batch
        return torch.as_tensor(unit_pixels(as_numbers(batch), note))
    if layout.modality == "custom" and not isinstance(batch, np.ndarray):
        return batch
    if layout.modality == "image" and "mean" in getattr(module, "pretrained_cfg", ()):
        array = _as_in_timm(Pictures(note)(batch, layout), module.pretrained_cfg, note)
    elif layout.modality in ("image", "signal"):
        array = _arranged(as_numbers(batch), layout, first, note)
    else:
        array = as_numbers(batch)
    tensor = torch.tensor(np.ascontiguousarray(array))
    if isinstance(first, torch.nn.Embedding | torch.nn.EmbeddingBag) and array.dtype.kind in "iu":
        return tensor.long()
    # Doubles lose nothing on the way to the module's own dtype.
    kept = tensor if tensor.is_floating_point() else tensor.double()
    return kept if first is not None else kept.to(torch.get_default_dtype())


def _arranged(array: NDArray[Any], layout: Layout, first: Any, note: Note) -> NDArray[Any]:
    """Channels first, or one flat row, as the module's first layer suggests."""
    channels = getattr(first, "in_channels", None)
    image = layout.modality == "image"
    array = unit_pixels(array, note) if image else array
    if channels or (image and layout.channel_axis is not None):
        array = channels_first(array, layout)
    if image and channels == 3 and array.shape[1] in (1, 4):
        return array[:, :3] if array.shape[1] == 4 else array.repeat(3, axis=1)
    if getattr(first, "in_features", None) == array[0].size:
        return array.reshape(len(array), -1)
    return array


def _as_in_timm(pictures: list[Any], config: Mapping[str, Any], note: Note) -> NDArray[Any]:
    """Resize, crop and normalise by the settings that a timm model carries."""
    import PIL.Image
    import PIL.ImageOps

    _, height, width = config["input_size"]
    size, margin = (width, height), (1 - config.get("crop_pct", 1)) / 2
    note(
        f"The picture was cropped to its centre, resized to {width} × {height} and normalised, as "
        "the model's pretrained_cfg asks. The model does not see the edges."
    )
    bicubic = PIL.Image.Resampling.BICUBIC
    array = as_numbers([PIL.ImageOps.fit(one, size, bicubic, margin) for one in pictures]) / 255
    return np.asarray(np.moveaxis((array - config["mean"]) / config["std"], -1, 1))
