"""Audio or a time series as windows of time."""

import io
import os
import re
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...layout import Layout
from ...limits import Limit
from ...readable import loose, number
from ...samples import Codes, Floats, Masks
from ..arrays import cast, require_numbers, unwrap
from ..axes import read_axes
from ..base import Modality, Options, bad_choice, whole_number
from .dataset import SignalDataset
from .view import MOST_POINTS, MOST_TRACKS, SignalView

_WINDOWS = 20
_LONGEST_FADE = 0.01
"""In seconds."""
_LOWEST_AUDIO_RATE = 3000
# libsndfile reads a file that is cut short as far as it goes, and says so only in its log.
_CUT = re.compile(r"^data : \d+ \(should be", re.MULTILINE)
_FILLS = "'mean', 'line', a number or a signal of the same shape"


class Signal(Modality):
    layout = Layout("signal", "waves")
    view_type = SignalView
    dataset_type = SignalDataset
    options = ("features", "fill", "sample_rate", "axes")
    spans = (("time",),)
    noun = "window"
    most_samples = 2000
    lasting_names = False

    def __init__(self, x: Any, options: Options) -> None:
        rate = options.sample_rate
        if from_file := isinstance(x, str | os.PathLike):
            x, rate, self.notes = _read_wav(x, rate)
        array, self._wrap = unwrap(x)
        if hasattr(x, "iloc"):
            array, self._wrap = _unwrap_pandas(x.copy())
        require_numbers(array, "signal")
        Limit.SIGNAL.check(array.size)
        given = options.axes
        axes = None if given is None else read_axes(given, array.shape, "signal", self.spans)
        if array.ndim not in (1, 2):
            raise ValueError(
                f"An array of shape {array.shape} is not one signal.\n"
                "Pass (time,), (time, channels) or (channels, time)."
            )
        self._array, self._rate = array.copy(), rate
        self._audio = rate is not None and rate >= _LOWEST_AUDIO_RATE
        time_first = from_file or hasattr(x, "columns")
        by_rows = array.ndim == 2 and array.shape[0] < array.shape[1] and not time_first
        by_rows = axes[0] == "channel" if axes else by_rows
        self.layout = Layout("signal", "waves", None if array.ndim == 1 else 1 - by_rows, rate)
        self.input_bytes = array.nbytes
        self._tracks = self._by_channel(self._array)
        length = self._tracks.shape[1]
        count = _WINDOWS if options.features is None else options.features
        if not whole_number(count) or count < 1:
            raise bad_choice("features", count, "a number of windows")
        count = min(count, length)
        Limit.FEATURES.check(count)
        self._edges = np.arange(count + 1) * length // count
        self.features = tuple(f"window {index}" for index in range(count))
        self._filled = self._fill(options.fill)

    def _by_channel(self, array: NDArray[Any]) -> NDArray[Any]:
        """A (..., channels, time) view of an array, or a batch, in this signal's layout."""
        if self.layout.channel_axis is None:
            return array[..., None, :]
        return array.swapaxes(-1, -2) if self.layout.channel_axis else array

    def _fill(self, fill: Any) -> NDArray[Any]:
        """The tracks with every window hidden."""
        tracks = self._tracks
        if fill is None:
            fill = 0 if self._audio and tracks.dtype.kind != "u" else "mean"
        if isinstance(fill, str):
            if loose(fill) not in ("mean", "line"):
                raise bad_choice("fill", fill, _FILLS)
            known = np.ma.masked_invalid(tracks)
            values = known.mean(axis=1, keepdims=True, dtype=float).filled(0)
            if loose(fill) == "line":
                steps = np.arange(tracks.shape[1])
                knots = np.minimum(self._edges, steps[-1])
                heights = np.where(np.isfinite(tracks[:, knots]), tracks[:, knots], values)
                values = np.array([np.interp(steps, knots, row) for row in heights])
        else:
            values = unwrap(fill)[0]
            if values.dtype.kind not in "biuf" or values.shape not in ((), self._array.shape):
                raise bad_choice("fill", fill, _FILLS)
            values = self._by_channel(values) if values.ndim else values
        return np.broadcast_to(cast(values, tracks.dtype), tracks.shape)

    def _arrays(self, codes: Codes) -> NDArray[Any]:
        """Fade inside a hidden window where it meets a kept one, so kept windows stay exact."""
        out = np.repeat(self._array[None], len(codes), axis=0)
        tracks = self._by_channel(out)
        kept = np.pad(~codes, ((0, 0), (1, 1)))
        for window, (start, stop) in enumerate(pairwise(self._edges)):
            hidden = codes[:, window]
            tracks[hidden, :, start:stop] = self._filled[:, start:stop]
            fade = (stop - start) // 4
            if self._rate and self._audio:
                fade = min(fade, round(_LONGEST_FADE * self._rate))
            gain = np.cos(np.linspace(0, np.pi / 2, fade + 2)[1:-1]) ** 2
            for beside, part, ramp in (
                (kept[:, window], slice(start, start + fade), gain),
                (kept[:, window + 2], slice(stop - fade, stop), gain[::-1]),
            ):
                mixed = ramp * self._tracks[:, part] + (1 - ramp) * self._filled[:, part]
                tracks[hidden & beside, :, part] = cast(mixed, out.dtype)
        return out

    def batch(self, codes: Codes) -> Any:
        return self._wrap(self._arrays(codes))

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

    @cached_property
    def labels(self) -> tuple[str, ...]:
        if self._rate is None:
            return tuple(f"steps {start}–{stop - 1}" for start, stop in pairwise(self._edges))
        digits = len(str(len(self.features))) + 1
        times = [number(edge / self._rate, digits) for edge in self._edges]
        return tuple(f"{start}–{stop} s" for start, stop in pairwise(times))

    @cached_property
    def view(self) -> SignalView:
        length = self._tracks.shape[1]
        return SignalView(
            [_outline(track) for track in self._tracks[:MOST_TRACKS]],
            (self._edges / length).round(5).tolist(),
            f"{number(length / self._rate)} s" if self._rate else f"{length:,} steps",
        )

    def payload(self) -> dict[str, Any]:
        return super().payload() | {"audible": self._audio, "channels": len(self._tracks)}


def _outline(track: NDArray[Any]) -> list[list[float]]:
    """The lowest and highest value in each short stretch, scaled to 0..1."""
    points = min(MOST_POINTS, len(track))
    starts = np.arange(points) * len(track) // points
    bounds: Floats = np.array([f.reduceat(track, starts) for f in (np.fmin, np.fmax)], dtype=float)
    known = np.ma.masked_invalid(bounds)
    scaled: list[list[float]] = ((known - known.min()) / known.ptp()).filled(0.5).round(3).tolist()
    return scaled


def _unwrap_pandas(x: Any) -> tuple[NDArray[Any], Callable[[NDArray[Any]], Any]]:
    """Like `unwrap`, but a batch is a list of Series or frames with the index and dtypes of `x`."""
    dtypes = [x.dtype] if x.ndim == 1 else x.dtypes.tolist()
    if others := [dtype for dtype in dtypes if dtype.kind not in "biuf"]:
        raise ValueError(
            f"The signal has a column of {others[0]}, which is not numbers.\n"
            "Drop that column, or make it the index."
        )
    array = np.asarray(x)
    if array.dtype == object or len(set(dtypes)) > 1:
        array = x.to_numpy(float, na_value=np.nan)
    whole = np.array([dtype.kind != "f" for dtype in dtypes]) & (array.dtype.kind == "f")
    names = {"name": x.name} if x.ndim == 1 else {"columns": x.columns}

    def wrap(arrays: NDArray[Any]) -> list[Any]:
        rounded = np.where(whole, arrays.round(), arrays) if whole.any() else arrays
        return [type(x)(one, x.index, **names).astype(x.dtypes) for one in rounded]

    return array, wrap


def _read_wav(path: Any, expected: float | None) -> tuple[Floats, float, tuple[str, ...]]:
    """The samples as float32 from -1 to 1, as audio libraries give them, their rate, and notes."""
    import soundfile

    try:
        # Opened here, so that a file that is absent raises Python's own error.
        with open(path, "rb") as stored, soundfile.SoundFile(stored) as file:
            Limit.SIGNAL.check(file.frames * file.channels)
            samples, rate = file.read(file.frames, dtype="float32"), file.samplerate
            cut = _CUT.search(file.extra_info)
    except soundfile.LibsndfileError as error:
        raise _unreadable(path, error.error_string) from error
    if not samples.size:
        raise _unreadable(path, "It holds no samples.")
    if expected not in (None, rate):
        raise ValueError(
            f"sample_rate is {expected:g}, but the file was recorded at {rate} Hz.\n"
            "Leave sample_rate out, or resample the audio and pass the array."
        )
    note = f"The file ends after {number(len(samples) / rate)} s, sooner than its header says."
    return samples, rate, (note,) if cut else ()


def _unreadable(path: Any, cause: str) -> ValueError:
    return ValueError(
        f"{os.fspath(path)} is cut short, damaged, or not a WAV file that can be read: {cause}\n"
        "Export the audio again, or pass its samples as an array with sample_rate=. For 64-bit "
        "integers, take rate, samples = scipy.io.wavfile.read(path), and pass samples / 2**63."
    )
