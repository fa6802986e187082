"""Cutting an image into regions, and tracing them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...limits import Limit
from ...pictures import resized
from ...readable import loose
from ...samples import Indices
from ..arrays import unwrap
from ..base import bad_choice, whole_number
from .pixels import Pixels

# Regions are found on a copy no larger than this, so their cost does not grow with the image.
_SIDE = 384


def _grid(rgb: NDArray[np.uint8], count: int) -> Indices:
    height, width = rgb.shape[:2]
    rows = min(max(1, round((count * height / width) ** 0.5)), height, count)
    columns = min(max(1, round(count / rows)), width)
    across = np.arange(width) * columns // width
    labels: Indices = (np.arange(height) * rows // height)[:, None] * columns + across
    return labels


def _slic(rgb: NDArray[np.uint8], count: int) -> Indices:
    from skimage.segmentation import slic

    image = rgb.astype(np.float32) / 255
    # A little blur keeps fur and grass from fraying the outlines.
    blur = min(rgb.shape[:2]) // 100 * 0.7
    labels: Indices = slic(
        image, count, compactness=14, max_num_iter=4, sigma=blur, min_size_factor=0.3
    )
    # On noise, or on very few pixels, the superpixels merge into a handful.
    return labels if labels.max() > count / 3 else _grid(rgb, count)


def _quickshift(rgb: NDArray[np.uint8], count: int) -> Indices:
    from skimage.segmentation import quickshift

    size = max(1.0, 4 * (rgb.size / 3) ** 0.5 / 224)
    return np.asarray(quickshift(rgb, ratio=0.2, kernel_size=size, max_dist=50 * size, rng=0))


def _felzenszwalb(rgb: NDArray[np.uint8], count: int) -> Indices:
    from skimage.segmentation import felzenszwalb

    return np.asarray(felzenszwalb(rgb, scale=100, min_size=max(2, rgb.size // (12 * count))))


_METHODS: dict[str, Callable[[NDArray[np.uint8], int], Indices]] = {
    "slic": _slic,
    "quickshift": _quickshift,
    "felzenszwalb": _felzenszwalb,
    "grid": _grid,
}


def method_and_count(choice: Any) -> tuple[str | None, int | None]:
    """The way of cutting that `features` asks for, which a label map has not, and the count."""
    pair = isinstance(choice, tuple | list) and len(choice) == 2 and isinstance(choice[0], str)
    if not pair and np.ndim(choice) > 0:
        return None, None
    method, count = (
        choice if pair else (choice, None) if isinstance(choice, str) else ("slic", choice)
    )
    if loose(method) not in _METHODS or not (count is None or (whole_number(count) and count > 0)):
        choices = f"a count, a label map, one of {list(_METHODS)} or a pair such as ('grid', 30)"
        raise bad_choice("features", choice, choices)
    Limit.FEATURES.check(count or 0)
    return loose(method), count and int(count)


def segment(pixels: Pixels, choice: Any) -> Indices:
    """Each pixel's region, numbered from zero without gaps."""
    shape = pixels.height, pixels.width
    method, count = method_and_count(choice)
    if method is None:
        return _numbered(_label_map(choice, shape))
    count = count or min(50, max(16, shape[0] * shape[1] // 25))
    if method == "grid":
        return _numbered(_grid(np.broadcast_to(np.uint8(0), shape), count))
    return resized(_numbered(_METHODS[method](pixels.stretched(_SIDE), count)), shape)


def _label_map(choice: Any, shape: tuple[int, int]) -> NDArray[Any]:
    labels = unwrap(choice)[0]
    if labels.shape not in (shape, (*shape, 1), (1, *shape)):
        raise ValueError(
            f"The label map has shape {labels.shape}, but the image is {shape[0]} × {shape[1]}.\n"
            "Give one label for each pixel."
        )
    return labels.reshape(shape)


def runs(labels: NDArray[Any]) -> tuple[NDArray[Any], Indices]:
    """The flattened labels as runs: each one's label and length."""
    flat = labels.ravel()
    starts = np.append(0, np.flatnonzero(flat[1:] != flat[:-1]) + 1)
    return flat[starts], np.diff(starts, append=flat.size)


def _numbered(labels: NDArray[Any]) -> Indices:
    values, lengths = runs(labels)
    distinct, numbers = np.unique(values, return_inverse=True)
    Limit.FEATURES.check(len(distinct))
    return np.repeat(numbers.astype(np.int16), lengths).reshape(labels.shape)


def trace(labels: Indices, count: int) -> list[dict[str, Any]]:
    """Each region's outline as an SVG path, and its bounding box."""
    from scipy.ndimage import find_objects
    from skimage.measure import approximate_polygon, find_contours

    traced = []
    for index, box in enumerate(find_objects(labels + 1, count)):
        rows, columns = box or (slice(0, 1), slice(0, 1))
        path = ""
        for contour in find_contours(np.pad(labels[rows, columns] == index, 1), 0.5):
            points = approximate_polygon(contour, 0.8)[:, ::-1] + (columns.start, rows.start) - 0.5
            path += "M" + " ".join(f"{x:g},{y:g}" for x, y in points) + "Z"
        traced.append({"path": path, "box": [columns.start, rows.start, columns.stop, rows.stop]})
    return traced
