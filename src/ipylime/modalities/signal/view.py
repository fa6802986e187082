"""A waveform over its tinted windows."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, TypeAlias

import numpy as np
from msgspec import Meta

from ...readable import printable
from ...samples import Indices
from ..view import Tints, View, colour, shade

MOST_POINTS = 600
MOST_TRACKS = 6

_Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
_Bound: TypeAlias = Annotated[list[_Share], Meta(min_length=1, max_length=MOST_POINTS)]
_Track: TypeAlias = Annotated[list[_Bound], Meta(min_length=2, max_length=2)]


class SignalView(View, tag="signal", frozen=True):
    tracks: Annotated[list[_Track], Meta(min_length=1, max_length=MOST_TRACKS)]
    """For each channel, its lower and upper outline."""
    edges: list[_Share]
    extent: str
    has_panel: ClassVar[bool] = True

    def depicts(self, d: int, segments: Indices | None) -> bool:
        if any(len(lows) != len(highs) for lows, highs in self.tracks):
            raise ValueError("a track's lows and highs differ in number")
        return len(self.edges) == d + 1 and self.edges == sorted(self.edges)

    def noun(self, features: Sequence[str]) -> str:
        return "window"

    def payload(self, features: Sequence[str], segments: Indices | None) -> dict[str, Any]:
        return super().payload(features, segments) | {
            "audible": False,
            "channels": len(self.tracks),
        }

    def html(self, tints: Tints) -> str:
        from PIL import Image, ImageDraw

        from ...pictures import to_element

        width, band = 1200, max(120, 360 // len(self.tracks))
        picture = Image.new("RGBA", (width, band * len(self.tracks)))
        pen = ImageDraw.Draw(picture)
        for index in np.flatnonzero(tints.strengths):
            start, stop = self.edges[index : index + 2]
            tint = (*colour(tints.effects[index]), round(25 + 130 * tints.strengths[index]))
            pen.rectangle((start * width, 0, stop * width, picture.height), fill=tint)
        for row, bounds in enumerate(self.tracks):
            low, high = band * (row + 0.95 - 0.9 * np.array(bounds))
            xs = (np.arange(len(low)) + 0.5) * width / len(low)
            outline = [*zip(xs, high, strict=True), *zip(xs[::-1], low[::-1], strict=True)]
            pen.polygon(outline, fill="#6b7480")
            pen.line(outline, fill="#6b7480", width=2)
        return to_element(picture, "The signal")

    def plot(self, panel: Any, tints: Tints) -> None:
        for index in np.flatnonzero(tints.strengths):
            tint = *shade(tints.effects[index]), 0.1 + 0.45 * tints.strengths[index]
            panel.axvspan(*self.edges[index : index + 2], color=tint, linewidth=0)
        for row, bounds in enumerate(self.tracks):
            low, high = 0.9 * np.array(bounds) + 0.05 - row
            xs = (np.arange(len(low)) + 0.5) / len(low)
            panel.fill_between(xs, low, high, color="0.3", linewidth=0.6, zorder=2)
        panel.set(xlim=(0, 1), ylim=(1 - len(self.tracks), 1), yticks=[])
        panel.set_xticks([0, 1], ["0", printable(self.extent)], parse_math=False)
        panel.spines[["left", "top", "right"]].set_visible(False)
