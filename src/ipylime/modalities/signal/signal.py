"""Audio or a time series as windows of time, as channels, or as the cells where the two cross."""

import io
import os
from collections.abc import Hashable, Iterable
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...layout import Layout
from ...limits import Limit
from ...readable import number, unique
from ...samples import Codes, Floats, Masks
from ..arrays import cast, require_numbers, unwrap
from ..axes import Axes, axis_names, channel_axis, read_axes
from ..base import Modality, Options, whole_number
from . import frames, timeline
from .dataset import SignalDataset
from .fills import filled_tracks
from .recording import Recording, read_wav
from .splits import is_named, read_split
from .view import MOST_PLAIN_TRACKS, MOST_SHARED_TRACKS, SignalView, outlines

_LONGEST_FADE = 0.01
"""In seconds."""
_LOWEST_AUDIO_RATE = 3000
_RECORDING = 8000
"""Audio of this many samples is likely to be read by a deep network."""
_CHANNEL_GAP = 2
"""Any two channels count as about this many windows apart."""
_SURELY_TIME = 20
"""An axis this many times as long as the other needs no note."""
_OWN_MEAN = (
    "A hidden channel stays at its own mean, so its weight is for how it varies, and not for its "
    "level. To count the level too, pass fill=0, or each channel's usual value."
)


class Signal(Modality):
    layout = Layout("signal", "waves")
    view_type = SignalView
    dataset_type = SignalDataset
    options = ("features", "fill", "feature_names", "sample_rate", "axes")
    spans = (("time",),)
    most_samples = 2000

    def __init__(self, x: Any, options: Options) -> None:
        self._source = source = _recording(x, options)
        require_numbers(source.array, "signal")
        Limit.SIGNAL.check(source.array.size)
        self._array, self.notes = source.array.copy(), source.notes
        self._rate = rate = source.rate or options.sample_rate
        self._audio = rate is not None and rate >= _LOWEST_AUDIO_RATE
        given, shape = options.axes, self._array.shape
        named = () if given is None else read_axes(given, shape, "signal", self.spans)
        axes = named or self._guess_axes()
        self.layout = Layout(
            "signal",
            "waves",
            channel_axis(axes),
            rate,
            axes=named,
            date_columns=source.date_columns,
        )
        self.input_bytes = self._array.nbytes
        self._tracks = self._by_channel(self._array)
        channels, length = self._tracks.shape
        self._names = _channel_names(source.names, options.feature_names, channels)
        self._choice, self._dates = options.features, source.dates
        self.noun, count = read_split(options.features, channels, length)
        self._edges = np.arange(count + 1) * length // count
        self.features = self._crossed([f"window {index}" for index in range(count)])
        self.lasting_names = self.noun == "channel"
        if self.noun != "window" and not self._audio:
            self.most_samples = Modality.most_samples
        self.sketched = self._audio and length >= _RECORDING and self.noun != "channel"
        self._filled = self._fill(options.fill)
        if self._dates is not None and not timeline.in_order(self._dates):
            self._dates = None
            self.notes += ("The dates are out of order, or some are missing, so none are shown.",)

    def _guess_axes(self) -> Axes:
        """The longer axis is time, unless the container says otherwise."""
        shape = self._array.shape
        if len(shape) not in (1, 2):
            raise ValueError(
                f"An array of shape {shape} is not one signal.\n"
                "Pass (time,), (time, channels) or (channels, time). For a video, name its axes, "
                "as in axes=('time', 'height', 'width', 'channel')."
            )
        if len(shape) == 1 or self._source.time_first:
            return ("time", "channel")[: len(shape)]
        axes = ("channel", "time") if shape[0] < shape[1] else ("time", "channel")
        if min(shape) > 1 and max(shape) < _SURELY_TIME * min(shape):
            self.notes += (
                f"The array of shape {shape} was read as {max(shape):,} steps of {min(shape):,} "
                f"channels, which is axes={axes}. If it is the other way round, pass "
                f"axes={axes[::-1]}.",
            )
        return axes

    def _by_channel(self, array: NDArray[Any]) -> NDArray[Any]:
        """A (..., channels, time) view of an array, or a batch, in this signal's layout."""
        if self.layout.channel_axis is None:
            return array[..., None, :]
        return array.swapaxes(-1, -2) if self.layout.channel_axis else array

    @cached_property
    def _channels(self) -> tuple[str, ...]:
        return self._names or tuple(f"channel {index}" for index in range(len(self._tracks)))

    @cached_property
    def places(self) -> Floats | None:
        if self.noun == "channel":
            return None
        lanes, windows = np.divmod(np.arange(len(self.features)), len(self._edges) - 1)
        return np.column_stack([windows, _CHANNEL_GAP / 2**0.5 * np.eye(lanes[-1] + 1)[lanes]])

    def _crossed(self, windows: Iterable[str]) -> tuple[str, ...]:
        """A name for each feature, from one for each window. A channel's cells are together."""
        if self.noun == "window":
            return tuple(windows)
        if self.noun == "channel":
            return self._channels
        return tuple(f"{channel}, {window}" for channel in self._channels for window in windows)

    def _fill(self, fill: Any) -> NDArray[Any]:
        """The tracks with every feature hidden."""
        if fill is None:
            fill = 0 if self._audio and self._tracks.dtype.kind != "u" else "mean"
            self.notes += (_OWN_MEAN,) * (self.noun == "channel" and fill == "mean")
        elif hasattr(fill, "columns"):
            fill = _recording(fill, Options(axes=self.layout.axes or None)).array
        return filled_tracks(fill, self._array, self._by_channel, self._edges, self._channels)

    def _arrays(self, codes: Codes) -> NDArray[Any]:
        """Fade inside a hidden window where it meets a kept one, so kept windows stay exact."""
        out = np.repeat(self._array[None], len(codes), axis=0)
        tracks = self._by_channel(out)
        # By input, lane and window. One lane is one channel, or else all of them.
        codes = codes.reshape(len(codes), len(self.features) // (len(self._edges) - 1), -1)
        kept = np.pad(~codes, ((0, 0), (0, 0), (1, 1)))

        def put(chosen: Masks, part: slice, values: NDArray[Any]) -> None:
            rows, lanes = np.nonzero(chosen)
            channels = slice(None) if self.noun == "window" else lanes
            tracks[rows, channels, part] = values[channels]

        for window, (start, stop) in enumerate(pairwise(self._edges)):
            hidden = codes[..., window]
            put(hidden, slice(start, stop), self._filled[:, start:stop])
            fade = (stop - start) // 4
            if self._rate and self._audio:
                fade = min(fade, round(_LONGEST_FADE * self._rate))
            gain = np.cos(np.linspace(0, np.pi / 2, fade + 2)[1:-1]) ** 2
            for beside, part, ramp in (
                (kept[..., window], slice(start, start + fade), gain),
                (kept[..., window + 2], slice(stop - fade, stop), gain[::-1]),
            ):
                if (meeting := hidden & beside).any():
                    mixed = ramp * self._tracks[:, part] + (1 - ramp) * self._filled[:, part]
                    put(meeting, part, cast(mixed, out.dtype))
        return out

    def batch(self, codes: Codes) -> Any:
        return self._source.wrap(self._arrays(codes))

    def playback(self, mask: Masks) -> bytes:
        """A mono WAV file, on the scale of the whole signal's peak."""
        from scipy.io import wavfile

        whole, heard = (
            np.nan_to_num(tracks.mean(axis=0, dtype=np.float32))
            for tracks in (self._tracks, self._by_channel(self._arrays(~mask[None])[0]))
        )
        level = (heard - whole.mean()) / (np.abs(whole - whole.mean()).max() or 1)
        file = io.BytesIO()
        wavfile.write(file, round(self._rate or 0), cast(level * 26_000, np.dtype(np.int16)))
        return file.getvalue()

    def recounted(self, count: int) -> Any:
        if not is_named(self._choice):
            return count
        return ("cells" if self.noun == "cell" else "windows", count)

    @cached_property
    def _undated(self) -> tuple[str, ...]:
        if self._rate is None:
            return self._crossed(timeline.step_labels(self._edges))
        return self._crossed(timeline.second_labels(self._edges, self._rate))

    @cached_property
    def labels(self) -> tuple[str, ...]:
        if self._dates is None:
            return self._undated
        return self._crossed(timeline.date_labels(self._edges, self._dates))

    def mask(self, hidden: Iterable[Hashable]) -> Masks:
        """A feature can also be given by its position, or by its label without dates."""
        others: dict[Hashable, str] = dict(zip(self._undated, self.features, strict=True))
        others |= {i: name for i, name in enumerate(self.features) if str(i) not in self._channels}
        given = [hidden] if isinstance(hidden, str) else hidden
        return super().mask(
            others.get(one, one) if isinstance(one, str) or whole_number(one) else one
            for one in given
        )

    @cached_property
    def view(self) -> SignalView:
        channels, length = self._tracks.shape
        shown = MOST_SHARED_TRACKS if self.noun == "window" else channels
        plain = self.noun == "window" and not self._names and channels <= MOST_PLAIN_TRACKS
        ends = [0, length - 1]
        return SignalView(
            outlines(self._tracks[:shown]),
            (self._edges / length).round(5).tolist(),
            f"{number(length / self._rate)} s" if self._rate else f"{length:,} steps",
            self.noun,
            None if plain else list(self._channels[:shown]),
            max(0, channels - shown),
            None if self._dates is None else timeline.stamps(self._dates, ends),
        )

    def payload(self) -> dict[str, Any]:
        # Another split would give the model frames in place of its array.
        divisible = len(self._tracks) > 1 and not self._source.converted
        return super().payload() | {"audible": self._audio, "divisible": divisible}


def _recording(x: Any, options: Options) -> Recording:
    if isinstance(x, str | os.PathLike):
        found = read_wav(x, options.sample_rate)
        if options.axes is not None and axis_names(options.axes)[:1] == ("channel",):
            raise ValueError("A WAV file is read with time first.\nLeave axes out.")
        return found
    time_first = options.axes is None or axis_names(options.axes)[:1] != ("channel",)
    if hasattr(x, "iloc"):
        return frames.from_pandas(x, time_first=time_first)
    if not frames.is_columnar(x):
        return Recording(*unwrap(x), time_first=hasattr(x, "columns"))
    marked = options.declared or options.sample_rate is not None
    released = marked and options.axes is None and not is_named(options.features)
    return (released and frames.as_released(x)) or frames.from_columnar(x, time_first=time_first)


def _channel_names(own: Any, given: Any, count: int) -> tuple[str, ...]:
    names = own if given is None else [given] if isinstance(given, str) else list(given)
    if names is None:
        return ()
    if len(names) != count:
        raise ValueError(
            f"feature_names has {len(names):,} names, but the signal was read as {count:,} "
            f"channel{'s' * (count > 1)}.\nGive one name for each channel, or say which axis holds "
            "them with axes=."
        )
    return unique(" ".join(map(str, one)) if isinstance(one, tuple) else str(one) for one in names)
