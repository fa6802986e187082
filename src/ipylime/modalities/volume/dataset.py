"""Many volumes. Scans are often aligned, so regions are matched by place and brightness."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ...samples import Indices
from ..dataset import Appearance, Dataset, Entry
from .view import VolumeView, peaks

if TYPE_CHECKING:
    import PIL.Image

_SIDE = 48
_PLACES = {
    "slice": ("first slices", "middle slices", "last slices"),
    "frame": ("early", "midway", "late"),
}
_ROWS, _COLUMNS = ("top", "middle", "bottom"), ("left", "centre", "right")


class VolumeEntry(Entry[VolumeView]):
    @cached_property
    def _maps(self) -> Indices:
        return self.view.maps(self.segments, _SIDE)

    @cached_property
    def _peaks(self) -> Indices:
        return peaks(self._maps, len(self.features))

    def _picture(self, place: int) -> "PIL.Image.Image":
        from ...pictures import from_url

        _, rows, columns = self._maps.shape
        return from_url(self.view.pictures[place]).convert("RGB").resize((columns, rows))

    def identify(self, feature: int) -> Appearance:
        place, whole = self._peaks[feature], self.view.upright(self.segments)
        # A region can be too small to survive the shrinking.
        labels = self._maps if (self._maps[place] == feature).any() else whole
        centre = (np.argwhere(labels == feature).mean(axis=0) + 0.5) / labels.shape
        pixels = np.asarray(self._picture(place)) / 255
        inside = pixels[self._maps[place] == feature]
        if not len(inside):
            inside = pixels[tuple((centre[1:] * pixels.shape[:2]).astype(int))][None]
        shade = ("dark", "grey", "bright")[min(2, int(3 * inside.mean()))]
        names = _PLACES[self.view.slice_noun], _ROWS, _COLUMNS
        depth, row, column = (three[int(3 * at)] for three, at in zip(names, centre, strict=True))
        point = np.hstack([1.5 * centre, 0.55 * inside.mean(axis=0)])
        return Appearance(point, (f"{shade}, {row} {column}, {depth}",))

    def thumbnail(self, feature: int | None) -> str:
        import PIL.Image

        from ...pictures import to_url

        if feature is None:
            return to_url(self._picture(len(self._maps) // 2))
        place = self._peaks[feature]
        pixels, inside = np.asarray(self._picture(place)), self._maps[place] == feature
        faded = np.where(inside[..., None], pixels, 0.35 * pixels + 84)
        return to_url(PIL.Image.fromarray(faded.astype(np.uint8)))


class VolumeDataset(Dataset):
    entry_type, noun, has_concepts = VolumeEntry, "volume", True

    def _unstack(self, X: Any) -> Any:
        if X.ndim < 4:
            raise self._not_several(X)
        return X
