"""An image as regions."""

import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from ...layout import Box, Ground, Layout, Shrinker
from ...samples import Codes, Floats, Indices, Masks
from ..base import Modality, Options
from .dataset import ImageDataset
from .guesses import SPANS, other_kinds, other_layouts
from .view import FilledImageView, ImageView

if TYPE_CHECKING:
    from .miniature import Miniature

_SHOWN_SIDE = 720
# A picture of this many pixels is a photo, and so is likely to be read by a deep network.
_PHOTO = 96 * 96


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
    _miniature: "Miniature | None" = None

    def __init__(self, x: Any, options: Options) -> None:
        from ..raster.hiding import filled_in
        from ..raster.labels import method_and_count
        from .pasting import paster
        from .pixels import Pixels
        from .regions import METHODS, segment

        self._pixels = pixels = Pixels(x, options.axes)
        named = () if options.axes is None else pixels.axes
        self.layout = Layout("image", "pixels", pixels.channel_axis, axes=named)
        self.input_bytes = pixels.array.nbytes
        self.sketched = pixels.height * pixels.width >= _PHOTO
        self._method, self._asked = method_and_count(options.features, METHODS)
        self.segments = segment(pixels, options.features)
        self.features = tuple(f"region {index}" for index in range(self.segments.max() + 1))
        rgb = pixels.in_rgb()
        self._filled = filled_in(rgb or pixels, self.segments, options.fill)
        if rgb:
            self._filled = pixels.from_rgb(self._filled)
        self._arrays = paster(pixels, self._filled, self.segments)
        if pixels.guessed:
            self.notes = other_layouts(pixels.array.shape, pixels.axes)
            if not (self.notes or options.declared):
                self.notes = other_kinds(pixels.planes(pixels.array))

    def batch(self, codes: Codes) -> Any:
        if self._miniature:
            return self._miniature.batch(codes)
        return self._pixels.batch(self._arrays(codes))

    def shrunk(self, shrinker: Shrinker) -> Self:
        from .miniature import Miniature

        pair = self.batch(np.repeat([[False], [True]], len(self.features), axis=1))
        shrinking = shrinker(pair, self.layout)
        miniature = shrinking and Miniature.of(shrinking, self._pixels.upright(self.segments))
        if not miniature:
            return self
        small = copy.copy(self)
        small._miniature, small.input_bytes = miniature, miniature.input_bytes
        return small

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

    @cached_property
    def places(self) -> Floats | None:
        from scipy.ndimage import find_objects

        # A small image's model is quicker to ask again than a prior is to fit.
        if not self.sketched:
            return None
        boxes = find_objects(self.segments + 1)
        return np.array([[(side.start + side.stop) / 2 for side in box] for box in boxes])

    def unseen(self, seen: Box | None) -> Masks:
        if seen is None:
            return super().unseen(seen)
        upright = self._pixels.upright(self.segments)
        edges = np.round(np.multiply(seen, upright.shape[::-1] * 2), 6)
        (left, top), (right, bottom) = np.floor(edges[:2]), np.ceil(edges[2:])
        unseen = np.ones(len(self.features), dtype=bool)
        unseen[upright[int(top) : int(bottom), int(left) : int(right)]] = False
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
