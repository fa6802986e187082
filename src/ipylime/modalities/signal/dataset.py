"""Many signals. Windows are matched by the look of their outline, and the rest by channel."""

import math
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from ...samples import Floats
from ..dataset import Appearance, CommonFeature, Dataset, Entry
from .splits import by_window
from .view import SignalView

_THUMBNAIL = 48


class SignalEntry(Entry[SignalView]):
    @cached_property
    def _tracks(self) -> Floats:
        return np.array(self.view.tracks)

    @cached_property
    def _spans(self) -> list[slice]:
        length = self._tracks.shape[2]
        starts = [min(math.floor(edge * length + 0.01), length - 1) for edge in self.view.edges]
        ends = pairwise([*starts[:-1], length])
        return [slice(start, max(stop, start + 1)) for start, stop in ends]

    def identify(self, feature: int) -> Appearance | CommonFeature:
        if self.view.names and self.view.unit != "window":
            name = self.view.names[feature // self.view.windows]
            return CommonFeature(name, name, name)
        channels = np.zeros((6, 9))
        for parts, (low, high) in zip(channels, self._tracks, strict=False):
            span, middle = self._spans[feature], (low + high) / 2
            line, usual = middle[span], np.median(middle)
            power = np.abs(np.fft.rfft(line - line.mean(), max(len(line), 8))[1:]) ** 2
            bands = [np.sqrt(2 * band.sum()) / len(line) for band in np.array_split(power, 4)]
            third = max(1, len(line) // 3)
            parts[:] = (
                1.5 * (line.mean() - usual),
                high[span].max() - usual,
                low[span].min() - usual,
                (high[span] - low[span]).mean(),
                0.7 * (line[-third:].mean() - line[:third].mean()),
                *(2.5 * band for band in bands),
            )
        top, bottom, _, slope = channels[np.abs(channels).sum(axis=1).argmax(), 1:5].tolist()
        swing = "flat" if top - bottom < 0.2 else "gentle" if top - bottom < 0.55 else "strong"
        side = "high" if top + bottom > 0.3 else "low" if top + bottom < -0.3 else "centred"
        trend = "rising" if slope > 0.05 else "falling" if slope < -0.05 else "steady"
        return Appearance(channels.ravel(), (f"{swing}, {side}", f"{swing}, {side}, {trend}"))

    def thumbnail(self, feature: int | None) -> str:
        from PIL import Image, ImageDraw

        from ...pictures import to_url

        part = self._tracks
        if feature is not None:
            row, window = divmod(feature, self.view.windows)
            part = (part if self.view.unit == "window" else part[[row]])[:, :, self._spans[window]]
        low, high = (2 + (1 - part[np.ptp(part, axis=(1, 2)).argmax()]) * (_THUMBNAIL - 4)).tolist()
        across = np.linspace(1, _THUMBNAIL - 2, len(low)).tolist()
        outline = [*zip(across, high, strict=True), *zip(across[::-1], low[::-1], strict=True)]
        picture = Image.new("LA", (_THUMBNAIL, _THUMBNAIL))
        pen = ImageDraw.Draw(picture)
        pen.polygon(outline, fill=(128, 255))
        pen.line(outline, fill=(128, 255), width=2)
        return to_url(picture)


class SignalDataset(Dataset):
    entry_type, noun = SignalEntry, "signal"

    def __init__(self, X: Any, data: Any = None, features: Any = None) -> None:
        super().__init__(X, data, features)
        self.has_concepts = by_window(features)
