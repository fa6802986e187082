"""Each channel's waveform, over its tinted windows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeAlias

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from ...readable import escaped, printable, shorten
from ...samples import Floats, Indices
from ..view import FORMAT_2, Tints, View, colour, shade

if TYPE_CHECKING:
    import PIL.Image

MOST_PLAIN_TRACKS = 6
"""Format 1 holds this many, and no names."""
MOST_SHARED_TRACKS = 64
"""Of channels that are no features themselves, and of any in a static form."""
_MOST_POINTS = 600
_FEWEST_POINTS = 8
_ALL_POINTS = 12_000
_INK = "#6b7480"
_CELL = "padding:0;border:0;background:none;vertical-align:middle;font-size:11px;line-height:1"

_Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
_Bound: TypeAlias = Annotated[list[_Share], Meta(min_length=1, max_length=_MOST_POINTS)]
_Track: TypeAlias = Annotated[list[_Bound], Meta(min_length=2, max_length=2)]


def outlines(tracks: NDArray[Any]) -> list[list[list[float]]]:
    """Each track's lowest and highest value in each short stretch, scaled to 0..1."""
    channels, length = tracks.shape
    points = min(_MOST_POINTS, max(_FEWEST_POINTS, _ALL_POINTS // channels), length)
    starts = np.arange(points) * length // points
    found = []
    for track in tracks:
        bounds: Floats = np.array([f.reduceat(track, starts) for f in (np.fmin, np.fmax)], float)
        known = np.ma.masked_invalid(bounds)
        found.append(((known - known.min()) / known.ptp()).filled(0.5).round(3).tolist())
    return found


class SignalView(View, tag="signal", frozen=True):
    tracks: Annotated[list[_Track], Meta(min_length=1)]
    """For each channel, its lower and upper outline."""
    edges: Annotated[list[_Share], Meta(min_length=2)]
    extent: str
    unit: Annotated[str, Meta(pattern=r"^(window|channel|cell)\Z"), FORMAT_2] = "window"
    """What one feature is. A channel's cells are together, in order of time."""
    names: Annotated[list[str] | None, FORMAT_2] = None
    omitted: Annotated[int, Meta(ge=0), FORMAT_2] = 0
    """How many further channels have no track."""
    dates: Annotated[list[str] | None, FORMAT_2] = None
    """The first and the last."""
    has_panel: ClassVar[bool] = True

    @property
    def windows(self) -> int:
        return len(self.edges) - 1

    @property
    def panel_height(self) -> float:
        return max(super().panel_height, 0.6 + 0.135 * min(len(self.tracks), MOST_SHARED_TRACKS))

    def depicts(self, d: int, segments: Indices | None) -> bool:
        if len({len(bound) for track in self.tracks for bound in track}) > 1:
            raise ValueError("its tracks' lows and highs differ in number")
        lanes = 1 if self.unit == "window" else len(self.tracks)
        if self.names is None and (self.unit != "window" or len(self.tracks) > MOST_PLAIN_TRACKS):
            return False
        return (
            lanes * self.windows == d
            and self.edges == sorted(self.edges)
            and (self.names is None or len(self.names) == len(self.tracks))
            and (self.dates is None or len(self.dates) == 2)
        )

    def noun(self, features: Sequence[str]) -> str:
        return self.unit

    def payload(self, features: Sequence[str], segments: Indices | None) -> dict[str, Any]:
        return super().payload(features, segments) | {"audible": False, "divisible": False}

    def _features(self, row: int) -> slice:
        """Those that lie on a track."""
        first = 0 if self.unit == "window" else row * self.windows
        return slice(first, first + self.windows)

    def _bands(self, row: int, tints: Tints) -> Iterator[tuple[float, float, float, float]]:
        """The start, the stop, the effect and the strength of each tinted window on a track.

        A hidden one is greyed out, more strongly than any weight could.
        """
        effects, strengths = (one[self._features(row)] for one in (tints.effects, tints.strengths))
        for at, (start, stop) in enumerate(pairwise(self.edges)):
            if self._features(row).start + at in tints.hidden:
                yield start, stop, 0, 1.6
            elif strengths[at]:
                yield start, stop, effects[at], strengths[at]

    def _rows(self, tints: Tints) -> tuple[list[int], str]:
        """The tracks to draw, which are the weightiest if there are too many, and what is left."""
        rows = range(len(self.tracks))
        ranked = sorted(rows, key=lambda row: -tints.strengths[self._features(row)].max())
        drawn, count = sorted(ranked[:MOST_SHARED_TRACKS]), len(rows) + self.omitted
        return drawn, f"{len(drawn)} of {count:,} channels" * (count > len(drawn))

    def _picture(self, rows: Sequence[int], band: int, tints: Tints) -> "PIL.Image.Image":
        from PIL import Image, ImageDraw

        width = 1200
        picture = Image.new("RGBA", (width, band * len(rows)))
        pen = ImageDraw.Draw(picture)
        for place, row in enumerate(rows):
            for start, stop, effect, strength in self._bands(row, tints):
                box = start * width, place * band, stop * width, (place + 1) * band
                pen.rectangle(box, fill=(*colour(effect), round(25 + 130 * strength)))
            low, high = band * (place + 0.95 - 0.9 * np.array(self.tracks[row]))
            xs = (np.arange(len(low)) + 0.5) * width / len(low)
            outline = [*zip(xs, high, strict=True), *zip(xs[::-1], low[::-1], strict=True)]
            pen.polygon(outline, fill=_INK)
            pen.line(outline, fill=_INK, width=3)
        return picture

    def html(self, tints: Tints) -> str:
        from ...pictures import to_element

        rows, rest = self._rows(tints)
        band = max(120, 360 // len(rows))
        if self.names is None and self.dates is None:
            return to_element(self._picture(rows, band, tints), "The signal")
        # A row for each channel keeps its name beside it, also where styles are stripped.
        band = min(band, max(42, 1200 // len(rows)))
        lines = [
            (
                escaped(shorten(self.names[row], 30)) if self.names else "",
                to_element(self._picture([row], band, tints), "A channel"),
            )
            for row in rows
        ]
        first, last = map(escaped, self.dates or ("0", self.extent))
        lines.append(("", f'{first} &emsp; {rest} <span style="float:right">{last}</span>'))
        body = "".join(
            f'<tr style="background:none"><td dir="auto" style="{_CELL};padding-right:6px;'
            f'text-align:right">{name}</td><td style="{_CELL};text-align:left">{track}</td></tr>'
            for name, track in lines
        )
        style = "border-collapse:collapse;margin:0;color:inherit;table-layout:auto"
        return f'<table style="{style}">{body}</table>'

    def plot(self, panel: Any, tints: Tints) -> None:
        rows, rest = self._rows(tints)
        for place, row in enumerate(rows):
            for start, stop, effect, strength in self._bands(row, tints):
                tint = *shade(effect), 0.1 + 0.45 * strength
                panel.fill_between([start, stop], -place, 1 - place, color=tint, linewidth=0)
            low, high = 0.9 * np.array(self.tracks[row]) + 0.05 - place
            xs = (np.arange(len(low)) + 0.5) / len(low)
            panel.fill_between(xs, low, high, color="0.3", linewidth=0.6, zorder=2)
        panel.set(xlim=(0, 1), ylim=(1 - len(rows), 1), yticks=[], xlabel=rest)
        if self.names:
            names = [printable(shorten(self.names[row], 22)) for row in rows]
            size = 9 if len(rows) < 16 else 7.5
            panel.set_yticks(0.5 - np.arange(len(rows)), names, parse_math=False, size=size)
            panel.tick_params(axis="y", length=0)
        dates = [date.replace(" ", "\n") for date in self.dates or ()]
        ends = map(printable, dates or ("0", self.extent))
        panel.set_xticks([0, 1], list(ends), parse_math=False, size=9)
        for label, side in zip(panel.get_xticklabels(), ("left", "right"), strict=True):
            label.set_horizontalalignment(side)
        panel.spines[["left", "top", "right"]].set_visible(False)
