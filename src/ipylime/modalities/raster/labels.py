"""Label maps: the region of each pixel or voxel."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...limits import Limit
from ...readable import loose
from ...samples import Indices
from ..arrays import unwrap
from ..base import bad_choice, whole_number
from .raster import Raster


def method_and_count(choice: Any, methods: Collection[str]) -> tuple[str | None, int | None]:
    """The way of cutting that `features` asks for, which a label map has not, and the count."""
    pair = isinstance(choice, tuple | list) and len(choice) == 2 and isinstance(choice[0], str)
    if not pair and np.ndim(choice) > 0:
        return None, None
    method, count = (
        choice if pair else (choice, None) if isinstance(choice, str) else ("slic", choice)
    )
    if loose(method) not in methods or not (count is None or (whole_number(count) and count > 0)):
        choices = f"a count, a label map, one of {list(methods)} or a pair such as ('grid', 30)"
        raise bad_choice("features", choice, choices)
    Limit.FEATURES.check(count or 0)
    return loose(method), count and int(count)


def label_map(choice: Any, raster: Raster) -> Indices:
    """The user's own regions, in the array's order of axes."""
    labels, whole = unwrap(choice)[0], raster.array.shape
    shape = tuple(n for n, name in zip(whole, raster.axes, strict=True) if name != "channel")
    if labels.shape not in [
        shape,
        *((*shape[:at], 1, *shape[at:]) for at in range(len(whole) + 1)),
    ]:
        raise ValueError(
            f"The label map has shape {labels.shape}, but the {raster.noun} is "
            f"{' × '.join(map(str, shape))}.\n"
            f"Give one label for each {'pixel' if len(shape) == 2 else 'voxel'}."
        )
    return numbered(labels.reshape(shape))


def runs(labels: NDArray[Any]) -> tuple[NDArray[Any], Indices]:
    """The flattened labels as runs: each one's label and length."""
    flat = labels.ravel()
    starts = np.append(0, np.flatnonzero(flat[1:] != flat[:-1]) + 1)
    return flat[starts], np.diff(starts, append=flat.size)


def numbered(labels: NDArray[Any]) -> Indices:
    """From zero, without gaps."""
    values, lengths = runs(labels)
    distinct, numbers = np.unique(values, return_inverse=True)
    Limit.FEATURES.check(len(distinct))
    return np.repeat(numbers.astype(np.int16), lengths).reshape(labels.shape)
