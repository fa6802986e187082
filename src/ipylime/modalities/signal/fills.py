"""What stands in for the hidden parts of a signal."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...readable import find, loose
from ...samples import Floats, Indices
from ..arrays import cast, unwrap
from ..base import bad_choice

_FILLS = "'mean', 'line', a number, one for each channel, or a signal of the same shape"


def filled_tracks(
    fill: Any,
    array: NDArray[Any],
    by_channel: Callable[[NDArray[Any]], NDArray[Any]],
    edges: Indices,
    names: Sequence[str],
) -> NDArray[Any]:
    """Shaped (channels, time)."""
    tracks = by_channel(array)
    if isinstance(fill, str):
        if loose(fill) not in ("mean", "line"):
            raise bad_choice("fill", fill, _FILLS)
        values = _lines(tracks, edges) if loose(fill) == "line" else _means(tracks)
    elif isinstance(fill, Mapping) or _is_by_name(fill, array):
        values = _means(tracks)
        for name, value in fill.items():
            if np.ndim(value) or np.asarray(value).dtype.kind not in "biuf":
                raise bad_choice("fill", fill, _FILLS)
            values[find("channel", name, names)] = value
    else:
        values = unwrap(fill)[0]
        if values.dtype.kind not in "biuf" or values.shape not in ((), array.shape, (len(tracks),)):
            raise bad_choice("fill", fill, _FILLS)
        values = by_channel(values) if values.shape == array.shape else values.reshape(-1, 1)
    return np.broadcast_to(cast(values, tracks.dtype), tracks.shape)


def _is_by_name(fill: Any, array: NDArray[Any]) -> bool:
    """Whether this is a pandas Series whose index names channels, as `frame.mean()` gives."""
    if not hasattr(fill, "iloc") or fill.shape == array.shape:
        return False
    return list(fill.index) != list(range(len(fill)))


def _means(tracks: NDArray[Any]) -> Floats:
    means: Floats = np.ma.masked_invalid(tracks).mean(axis=1, keepdims=True, dtype=float).filled(0)
    return means


def _lines(tracks: NDArray[Any], edges: Indices) -> Floats:
    steps = np.arange(tracks.shape[1])
    knots = np.minimum(edges, steps[-1])
    heights = np.where(np.isfinite(tracks[:, knots]), tracks[:, knots], _means(tracks))
    return np.array([np.interp(steps, knots, row) for row in heights])
