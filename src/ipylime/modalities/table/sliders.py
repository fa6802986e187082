"""The rows that show how the output varies along each slider."""

import numpy as np

from ...samples import Codes, Floats
from .fields import Single
from .frames import Frame

_POSITIONS = 24
# Every point is a mean over the hidden columns' stand-ins, so there can only be a few of those.
_STAND_INS = 12


def stops(slider: Single, edited: Frame) -> Floats:
    low, high, step = slider.control()["range"]
    even = np.clip((np.linspace(low, high, _POSITIONS) / step).round() * step, low, high)
    now = slider.position(edited)
    inside = isinstance(now, float) and low <= now <= high
    return np.unique(np.append(even, [now] if inside else []))


def backgrounds(codes: Codes, shares: Floats) -> tuple[Codes, Floats]:
    """A few of the hidden columns' stand-ins, spread as all of them are."""
    if len(codes) <= _STAND_INS:
        return codes, shares
    places = shares.cumsum().searchsorted((np.arange(_STAND_INS) + 0.5) / _STAND_INS)
    return codes[places], np.full(_STAND_INS, 1 / _STAND_INS)
