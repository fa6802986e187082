"""A scan as supervoxels, or a video as regions over time."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...layout import Layout
from ...limits import Limit
from ...samples import Codes, Floats, Indices
from ..arrays import require_numbers, unwrap
from ..axes import read_axes
from ..base import Modality, Options
from .dataset import VolumeDataset
from .view import VolumeView, seconds

_MOST_SHOWN = 160
_SHOWN_PIXELS = 6_000_000
"""In all the slices together."""
_SHOWN_SIDE = 512


class Volume(Modality):
    layout = Layout("volume", "voxels")
    view_type = VolumeView
    dataset_type = VolumeDataset
    options = ("features", "fill", "sample_rate", "axes")
    spans = (("depth", "height", "width"), ("time", "height", "width"))
    noun = "region"
    most_samples = 1000
    lasting_names = False
    segments: Indices

    def __init__(self, x: Any, options: Options) -> None:
        from ..raster.hiding import Occlusion, filled_in
        from ..raster.labels import method_and_count
        from ..raster.raster import Raster
        from .supervoxels import METHODS, segment

        if options.axes is None:
            raise ValueError(
                "The shape of a volume does not say which axis is which.\n"
                f"Pass axes={self.spans[0]} for a scan, or {self.spans[1]} for a video, in the "
                "array's order, and with 'channel' if it has one."
            )
        array, self._wrap = unwrap(x)
        require_numbers(array, "volume")
        axes = read_axes(options.axes, array.shape, "volume", self.spans)
        Limit.VOXELS.check(array.size)
        self._rate, video = options.sample_rate, "time" in axes
        if self._rate is not None and not video:
            raise ValueError("sample_rate has no effect without a 'time' axis.\nLeave it out.")
        self._method, self._asked = method_and_count(options.features, METHODS)
        self._raster = raster = Raster(array, axes, "video" if video else "volume")
        self._slice = "frame" if video else "slice"
        self.layout = Layout(raster.noun, "voxels", raster.channel_axis, axes=axes)
        self.input_bytes = raster.array.nbytes
        self.segments = segment(raster, options.features)
        self.features = tuple(f"region {index}" for index in range(self.segments.max() + 1))
        self._arrays = Occlusion(
            raster, self.segments, filled_in(raster, self.segments, options.fill)
        )

    def batch(self, codes: Codes) -> Any:
        return self._wrap(self._arrays(codes))

    def recounted(self, count: int) -> Any:
        return count if self._method in (None, "slic") else (self._method, count)

    @cached_property
    def _boxes(self) -> list[tuple[slice, ...]]:
        from scipy.ndimage import find_objects

        return list(find_objects(self._raster.upright(self.segments + 1)))

    @cached_property
    def places(self) -> Floats:
        """As shares of each axis, since neither a voxel's size nor a frame's length is known."""
        middles = [[(side.start + side.stop) / 2 for side in box] for box in self._boxes]
        return np.asarray(np.array(middles) / self._raster.size)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        pairs = zip(self.features, self._boxes, strict=True)
        return tuple(f"{name}, {self._stretch(box[0])}" for name, box in pairs)

    def _stretch(self, along: slice) -> str:
        if self._rate:
            return f"{seconds(along.start, self._rate)}–{seconds(along.stop, self._rate)} s"
        if along.stop - along.start == 1:
            return f"{self._slice} {along.start}"
        return f"{self._slice}s {along.start}–{along.stop - 1}"

    @cached_property
    def _shown(self) -> list[int]:
        """Evenly spread slices, and one more for each region that those would miss."""
        count = self._raster.size[0]
        shown = np.linspace(0, count - 1, min(count, _MOST_SHOWN)).round().astype(int).tolist()
        for along, *_ in self._boxes:
            missed = not any(along.start <= index < along.stop for index in shown)
            if missed and len(shown) < 2 * _MOST_SHOWN:
                shown.append(along.start)
        return sorted(shown)

    def _pictures(self, array: NDArray[Any]) -> list[str]:
        """The shown slices of an array in this layout."""
        from ...pictures import to_url
        from ..raster.raster import render
        from .supervoxels import levels

        planes, (_, height, width) = self._raster.planes(array), self._raster.size
        scale = (_SHOWN_PIXELS / (len(self._shown) * height * width)) ** 0.5
        side = min(_SHOWN_SIDE, int(max(height, width) * scale))
        # PNG keeps small slices sharp, but takes several times the room.
        lossy = len(self._shown) * height * width > _SHOWN_PIXELS / 20
        black_and_white = levels(self._raster)
        return [to_url(render(planes[at], side, black_and_white), lossy) for at in self._shown]

    @cached_property
    def view(self) -> VolumeView:
        axes = [name for name in self._raster.axes if name != "channel"]
        return VolumeView(self._pictures(self._raster.array), self._shown, axes, self._rate)

    def payload(self) -> dict[str, Any]:
        filled = self._pictures(self._arrays(np.ones((1, len(self.features)), bool))[0])
        return super().payload() | {
            "filled": filled if len(set(filled)) > 1 else filled[:1],
            "asked": self._asked or len(self.features),
        }
