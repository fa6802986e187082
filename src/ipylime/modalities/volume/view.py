"""A volume's slices, with its regions tinted."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

import numpy as np
from msgspec import Meta

from ...layout import upright_order
from ...readable import number
from ...samples import Indices
from ..raster.painting import Picture, check_pictures, painted, plot_regions, unknown_fill
from ..view import Tints, View

_SIDE = 384
_MAP_SIDE = 128
_MOST_RUNS = 120_000
_MOST_STILLS = 4


class VolumeView(View, tag="volume", frozen=True):
    pictures: Annotated[list[Picture], Meta(min_length=1)]
    """Upright, one for each of `shown`."""
    shown: list[Annotated[int, Meta(ge=0)]]
    """The slices that have a picture, rising."""
    axes: list[str]
    """Those of the label map."""
    rate: Annotated[float, Meta(gt=0)] | None
    """Frames per second."""
    first_format: ClassVar[int] = 2
    has_panel: ClassVar[bool] = True

    @property
    def panel_height(self) -> float:
        return 4.2

    def depicts(self, d: int, segments: Indices | None) -> bool:
        check_pictures(self.pictures)
        named = sorted(self.axes) in (["depth", "height", "width"], ["height", "time", "width"])
        return (
            segments is not None
            and named
            and segments.ndim == 3
            and len(self.shown) == len(self.pictures)
            and self.shown == sorted(set(self.shown))
            and self.shown[-1] < len(self.upright(segments))
            and bool(segments.min() >= 0 and segments.max() < d)
        )

    def noun(self, features: Sequence[str]) -> str:
        return "region"

    @property
    def slice_noun(self) -> str:
        return "frame" if "time" in self.axes else "slice"

    def upright(self, segments: Indices | None) -> Indices:
        """The label map as (slice, height, width)."""
        assert segments is not None
        return segments.transpose(upright_order(self.axes))

    def maps(self, segments: Indices | None, side: int = _MAP_SIDE) -> Indices:
        """The label map of each picture, at most this long on a side."""
        from ...pictures import resized

        upright = self.upright(segments)
        scale = min(1, side / max(upright.shape[1:]))
        shape = tuple(max(1, round(length * scale)) for length in upright.shape[1:])
        return np.array([resized(upright[at], shape) for at in self.shown])

    def payload(self, features: Sequence[str], segments: Indices | None) -> dict[str, Any]:
        """The front end traces the outlines, a slice at a time, from runs of labels."""
        from ..raster.labels import runs

        count, *size = self.upright(segments).shape
        side = _MAP_SIDE
        while True:
            maps = self.maps(segments, side)
            changed = np.append(True, (maps[1:] != maps[:-1]).any(axis=(1, 2)))
            packed = [np.ravel(runs(one), order="F") for one in maps[changed]]
            if sum(map(len, packed)) <= 2 * _MOST_RUNS:
                break
            side //= 2
        height, width = (max(1, round(length * _SIDE / max(size))) for length in size)
        return super().payload(features, segments) | {
            "filled": [unknown_fill()],
            "asked": len(features),
            "slice": self.slice_noun,
            "count": count,
            "width": width,
            "height": height,
            "coarse": max(size) < 100,
            "rows": maps.shape[1],
            "columns": maps.shape[2],
            "maps": [one.tolist() for one in packed],
            "mapped": (np.cumsum(changed) - 1).tolist(),
            "peaks": peaks(maps, len(features)).tolist(),
        }

    def _stills(self, tints: Tints) -> list[tuple[str, str, Indices]]:
        """The title, picture and label map of the slices that show the weightiest regions best."""
        maps = self.maps(tints.segments)
        best, chosen = peaks(maps, len(tints.features)), list[int]()
        areas = _areas(maps, len(tints.features))
        for feature in tints.used:
            if len(chosen) < _MOST_STILLS and not any(
                2 * areas[place, feature] >= areas[best[feature], feature] for place in chosen
            ):
                chosen.append(best[feature])
        upright = self.upright(tints.segments)
        return [
            (self._title(self.shown[place]), self.pictures[place], upright[self.shown[place]])
            for place in sorted(chosen) or [len(maps) // 2]
        ]

    def _title(self, index: int) -> str:
        return f"{self.slice_noun} {index}" + (
            f", {seconds(index, self.rate)} s" if self.rate else ""
        )

    def html(self, tints: Tints) -> str:
        from ...pictures import to_element

        stills = self._stills(tints)
        width = 420 if len(stills) == 1 else 206
        figures = "".join(
            f'<div style="width:{width}px;max-width:100%;font-size:12px">'
            f"{to_element(painted(url, labels, tints)[0], title.capitalize())}<br>{title}</div>"
            for title, url, labels in stills
        )
        return f'<div style="display:flex;flex-wrap:wrap;gap:8px;max-width:420px">{figures}</div>'

    def plot(self, panel: Any, tints: Tints) -> None:
        stills = self._stills(tints)
        columns, rows = min(len(stills), 2), (len(stills) + 1) // 2
        panel.set_axis_off()
        for place, (title, url, labels) in enumerate(stills):
            row, column = divmod(place, columns)
            box = column / columns, 1 - (row + 1) / rows, 0.97 / columns, 1 / rows - 0.06
            plot_regions(inner := panel.inset_axes(box), url, labels, tints)
            inner.set_title(title, size=9, pad=3)


def seconds(frame: int, rate: float) -> str:
    """With just the decimals that tell one frame from the next."""
    return number(round(frame / rate, max(0, math.ceil(math.log10(rate)))), 9)


def _areas(maps: Indices, count: int) -> Indices:
    return np.array([np.bincount(one.ravel(), minlength=count) for one in maps])


def peaks(maps: Indices, count: int) -> Indices:
    """For each region, the middle one of the maps in which it is about at its largest."""
    areas = _areas(maps, count)
    large = (np.flatnonzero(column) for column in (areas >= 0.9 * areas.max(axis=0)).T)
    return np.array([places[len(places) // 2] for places in large])
