"""Cutting an image into regions, and tracing them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...pictures import resized
from ...samples import Indices
from ..raster.labels import label_map, method_and_count, numbered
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


METHODS: dict[str, Callable[[NDArray[np.uint8], int], Indices]] = {
    "slic": _slic,
    "quickshift": _quickshift,
    "felzenszwalb": _felzenszwalb,
    "grid": _grid,
}


def segment(pixels: Pixels, choice: Any) -> Indices:
    """Each pixel's region, numbered from zero without gaps, in the array's order of axes."""
    shape = pixels.height, pixels.width
    method, count = method_and_count(choice, METHODS)
    if method is None:
        return label_map(choice, pixels)
    count = count or min(50, max(16, shape[0] * shape[1] // 25))
    if method == "grid":
        return pixels.as_given(numbered(_grid(np.broadcast_to(np.uint8(0), shape), count)))
    found = numbered(METHODS[method](pixels.stretched(_SIDE), count))
    return pixels.as_given(resized(found, shape))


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
