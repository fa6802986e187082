"""The preprocessing and the class names that a timm model carries."""

import math
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..layout import Layout, Shrinking
from ..readable import number, unique
from .arrays import as_numbers, channels_first
from .intake import intake
from .media import Pictures
from .predictor import Predictor
from .shrinking import shrinker

_MODES = {1: "L", 3: "RGB"}


def _reader(module: Any) -> Any:
    """The timm model that gets the module's input as it is, if there is one."""
    nn = sys.modules["torch"].nn
    while "mean" not in (getattr(module, "pretrained_cfg", None) or ()):
        if not isinstance(module, nn.Sequential | nn.DataParallel):
            return None
        module = next(module.children(), None)
    return module


class Preparation:
    """Makes a tensor of pictures as timm's evaluation transform does. Other batches pass."""

    def __init__(self, module: Any, predictor: Predictor) -> None:
        self._model, self._predictor = _reader(module), predictor
        self._pictures = Pictures(predictor.note)
        self._prepared: bool | None = None
        if self._model is not None:
            predictor.shrinker = self._shrink

    def _shrink(self, pair: Any, layout: Layout) -> Shrinking | None:
        own = pair[:1]
        if self(own, layout) is own or self._prepared:
            return None
        config, size = self._model.pretrained_cfg, _size(self._model)

        def resizing(own: tuple[int, int]) -> tuple[tuple[int, int], int]:
            width, height = _scaled(np.array(own), size, config).tolist()
            return (width, height), _filter(config)

        return shrinker(self._pictures, resizing, lambda one: self([one], layout))(pair, layout)

    def __call__(self, batch: Any, layout: Layout) -> Any:
        if self._model is None or layout.holds != "pixels" or hasattr(batch, "detach"):
            return batch
        config, bands = self._model.pretrained_cfg, intake(self._model).bands or 3
        if bands not in _MODES:
            return batch
        mean, spread = (_for_bands(config[name], bands) for name in ("mean", "std"))
        if self._prepared is None:
            self._prepared = self._looks_prepared(batch[0], float(((1 - mean) / spread).max()))
        if self._prepared:
            array = channels_first(batch, layout)
        else:
            pictures = [one.convert(_MODES[bands]) for one in self._pictures(batch, layout)]
            array = as_numbers(self._cropped(pictures, config, mean)) / np.float32(255)
            array = np.moveaxis((array.reshape(*array.shape[:3], bands) - mean) / spread, -1, 1)
        return sys.modules["torch"].from_numpy(np.array(array, np.float32, order="C"))

    def _looks_prepared(self, image: Any, white: float) -> bool:
        if not isinstance(image, np.ndarray) or image.dtype.kind != "f":
            return False
        low, high = float(image.min()), float(image.max())
        # Resampling can leave a picture a little outside its range.
        if prepared := (low < -0.1 * max(high, 1) or 1.1 < high <= white + 0.01):
            self._predictor.note(
                f"The pixels run from {number(low)} to {number(high)}, so the image is taken to be "
                "prepared for the model, and is not resized or normalised again."
            )
        return prepared

    def _cropped(
        self, pictures: list[Any], config: Mapping[str, Any], mean: NDArray[Any]
    ) -> list[Any]:
        import PIL.Image

        size, own = _size(self._model), np.array(pictures[0].size)
        scaled = _scaled(own, size, config)
        # A picture that is smaller than the crop is centred on the mean colour.
        kept = np.minimum(scaled, size)
        corner, border = np.rint((scaled - kept) / 2), (size - kept) // 2
        box = np.concatenate([corner, corner + kept]) / np.tile(scaled, 2)
        self._predictor.seen = box[0], box[1], box[2], box[3]
        cut = bool((kept < scaled).any())
        self._predictor.note(
            f"As the model's pretrained_cfg asks, the picture was {'cropped to its centre, ' * cut}"
            f"resized to {size[0]} × {size[1]}{', made grey' * (len(mean) == 1)} and normalised."
            + " The model does not see the edges, and unseen regions have no weight."
            * cut
        )
        ground = PIL.Image.new(pictures[0].mode, size.tolist(), tuple(round(255 * m) for m in mean))
        cropped = [ground.copy() for _ in pictures]
        for made, picture in zip(cropped, pictures, strict=True):
            part = picture.resize(kept.tolist(), _filter(config), (box * np.tile(own, 2)).tolist())
            made.paste(part, border.tolist())
        return cropped


def _filter(config: Mapping[str, Any]) -> int:
    import PIL.Image

    return int(PIL.Image.Resampling[config.get("interpolation", "bicubic").upper()])


def _for_bands(values: Any, bands: int) -> NDArray[Any]:
    """With in_chans=1, timm adds up the first layer's colours, and leaves three means."""
    values = np.array(values, dtype=np.float32, ndmin=1)
    return np.asarray(values if len(values) == bands else np.full(bands, values.mean()))


def _size(model: Any) -> NDArray[Any]:
    """The input's width and height. `img_size` is not written back to the settings."""
    size = getattr(getattr(model, "patch_embed", None), "img_size", None)
    size = size or getattr(model, "img_size", None) or model.pretrained_cfg["input_size"][1:]
    return np.broadcast_to(size, 2)[::-1]


def _scaled(own: NDArray[Any], size: NDArray[Any], config: Mapping[str, Any]) -> NDArray[Any]:
    """The picture's width and height before it is cropped, rounded as timm rounds them."""
    room = np.array([math.floor(length / (config.get("crop_pct") or 1)) for length in size])
    mode = config.get("crop_mode", "center")
    if mode == "squash":
        return room
    if mode == "center" and room[0] == room[1]:
        return np.asarray(room[0] * own // own.min())
    ratio = (own / room).max() if mode == "border" else (own / room).min()
    return np.asarray(np.rint(own / ratio).clip(1).astype(int))


def name_classes(module: Any, answer: Any, predictor: Predictor) -> None:
    """Give the classes their names, unless a head of the user's own has replaced timm's."""
    model, width = _reader(module), getattr(answer, "shape", (0,))[-1]
    if predictor.labels or width != getattr(model, "num_classes", None):
        return
    if len(list(module.parameters())) > len(list(model.parameters())):
        return
    names, data = model.pretrained_cfg.get("label_names"), sys.modules.get("timm.data")
    if not names and data and (subset := data.infer_imagenet_subset(model)):
        names = list(map(data.ImageNetInfo(subset).index_to_description, range(width)))
        predictor.note(
            f"The {width:,} classes are taken to be ImageNet's. If they are not, pass class_names."
        )
    if isinstance(names, list | tuple) and len(names) == width:
        predictor.labels, predictor.numbered = unique(map(str, names)), True
