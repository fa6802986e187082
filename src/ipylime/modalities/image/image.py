"""An image as regions."""

from functools import cached_property
from typing import Any

import numpy as np

from ...layout import Box, Ground, Layout
from ...samples import Codes, Indices, Masks
from ..base import Modality, Options
from .dataset import ImageDataset
from .guesses import SPANS, other_kinds, other_layouts
from .view import FilledImageView, ImageView

_SHOWN_SIDE = 720


class Image(Modality):
    layout = Layout("image", "pixels")
    view_type = ImageView
    dataset_type = ImageDataset
    options = ("features", "fill", "axes")
    spans = SPANS
    noun = "region"
    most_samples = 2000
    lasting_names = False
    segments: Indices

    def __init__(self, x: Any, options: Options) -> None:
        from ..raster.hiding import Occlusion, filled_in
        from ..raster.labels import method_and_count
        from .pixels import Pixels
        from .regions import METHODS, segment

        self._pixels = pixels = Pixels(x, options.axes)
        named = () if options.axes is None else pixels.axes
        self.layout = Layout("image", "pixels", pixels.channel_axis, axes=named)
        self.input_bytes = pixels.array.nbytes
        self._method, self._asked = method_and_count(options.features, METHODS)
        self.segments = segment(pixels, options.features)
        self.features = tuple(f"region {index}" for index in range(self.segments.max() + 1))
        rgb = pixels.in_rgb()
        self._filled = filled_in(rgb or pixels, self.segments, options.fill)
        if rgb:
            self._filled = pixels.from_rgb(self._filled)
        self._arrays = Occlusion(pixels, self.segments, self._filled)
        if pixels.guessed:
            self.notes = other_layouts(pixels.array.shape, pixels.axes)
            if not (self.notes or options.declared):
                self.notes = other_kinds(pixels.planes(pixels.array))

    def batch(self, codes: Codes) -> Any:
        return self._pixels.batch(self._arrays(codes))

    def batch_form(self, codes: Codes) -> str:
        form, pixels = super().batch_form(codes), self._pixels
        if pixels.guessed and pixels.array.ndim == 2:
            others = "(for table rows, pass data=), which axes= changes"
            return f"{form}, because a 2-D array is read as an image {others}"
        return form + f", because the array is read as axes={pixels.axes}" * bool(self.notes)

    def instance(self, codes: Codes) -> Any:
        return self._pixels.instance(self._arrays(codes[None]))

    def grounds(self, codes: Codes) -> list[Ground]:
        return [Ground(size=(self._pixels.width, self._pixels.height))]

    def recounted(self, count: int) -> Any:
        return ("grid", count) if self._method == "grid" else count

    def unseen(self, seen: Box | None) -> Masks:
        if seen is None:
            return super().unseen(seen)
        edges = np.round(np.multiply(seen, self.segments.shape[::-1] * 2), 6)
        (left, top), (right, bottom) = np.floor(edges[:2]), np.ceil(edges[2:])
        unseen = np.ones(len(self.features), dtype=bool)
        unseen[self.segments[int(top) : int(bottom), int(left) : int(right)]] = False
        return unseen

    @cached_property
    def view(self) -> ImageView:
        from ...pictures import to_url

        axes = self._pixels.axes
        transposed = axes.index("width") < axes.index("height")
        return ImageView(to_url(self._pixels.picture(_SHOWN_SIDE)), transposed)

    @cached_property
    def filled_view(self) -> ImageView:
        from ...pictures import to_url

        filled = to_url(self._pixels.picture(_SHOWN_SIDE, self._filled))
        return FilledImageView(self.view.picture, self.view.transposed, filled)

    def payload(self) -> dict[str, Any]:
        return super().payload() | {"asked": self._asked or len(self.features)}
