"""A signal as the user gave it: its numbers, their names and dates, and the way back."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...limits import Limit
from ...readable import number

# libsndfile reads a file that is cut short as far as it goes, and says so only in its log.
_CUT = re.compile(r"^data : \d+ \(should be", re.MULTILINE)


@dataclass(frozen=True)
class Recording:
    array: NDArray[Any]
    wrap: Callable[[NDArray[Any]], Any]
    """Gives a stack of such arrays the form that the model reads."""
    time_first: bool = False
    """Whether the container says so. A bare array says nothing."""
    rate: float | None = None
    names: Sequence[Any] | None = None
    dates: Any = None
    """One for each step, in an array or an index."""
    notes: tuple[str, ...] = ()
    converted: bool = False
    """Whether it is a frame that reaches the model as an array."""
    date_columns: tuple[int, ...] = ()
    """The places of a frame's columns that hold dates, and are no channels."""


def read_wav(path: Any, expected: float | None) -> Recording:
    """The samples as float32 from -1 to 1, as audio libraries give them."""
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
    return Recording(samples, np.asarray, True, rate, notes=(note,) if cut else ())


def _unreadable(path: Any, cause: str) -> ValueError:
    return ValueError(
        f"{os.fspath(path)} is cut short, damaged, or not a WAV file that can be read: {cause}\n"
        "Export the audio again, or pass its samples as an array with sample_rate=. For 64-bit "
        "integers, take rate, samples = scipy.io.wavfile.read(path), and pass samples / 2**63."
    )
