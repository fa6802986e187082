"""A picture that a view holds, with its regions tinted."""

from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import numpy as np
from msgspec import Meta

from ...layout import Spot
from ...limits import Limit
from ...readable import printable
from ...samples import Indices, Masks
from ..view import NEITHER, Tints, colour

if TYPE_CHECKING:
    import PIL.Image

Picture: TypeAlias = Annotated[
    str, Meta(pattern=r"^data:image/(png|jpeg);base64,[A-Za-z0-9+/=]+\Z")
]

_MOST_NUMBERED = 15


def check_pictures(urls: list[str]) -> None:
    """Refuse those of a saved file unless they can all be drawn."""
    from PIL.Image import DecompressionBombError

    from ...pictures import from_url

    try:
        pixels = 0
        for picture in map(from_url, urls):
            Limit.PIXELS.check(pixels := pixels + picture.width * picture.height)
            picture.load()
    except (OSError, SyntaxError, ValueError, DecompressionBombError) as error:
        raise ValueError("its picture cannot be read") from error


def unknown_fill() -> str:
    """An explanation does not keep the fill, so a hidden region is only greyed out."""
    import PIL.Image

    from ...pictures import to_url

    return to_url(PIL.Image.new("RGB", (1, 1), NEITHER))


def painted(
    url: str, upright: Indices, tints: Tints, fill: str | None = None
) -> tuple["PIL.Image.Image", Indices]:
    """The selected regions tinted and outlined, the rest dimmed, and each pixel's region."""
    import PIL.Image
    from scipy.ndimage import maximum_filter, minimum_filter

    from ...pictures import from_url, resized

    picture = from_url(url).convert("RGB")
    if (zoom := 480 // max(picture.size)) > 1:
        size = zoom * picture.width, zoom * picture.height
        picture = picture.resize(size, PIL.Image.Resampling.NEAREST)
    labels = resized(upright, (picture.height, picture.width))
    hidden = np.isin(labels, list(tints.hidden))
    if hidden.any():
        filling = from_url(fill or unknown_fill()).convert("RGB")
        filling = filling.resize(picture.size, PIL.Image.Resampling.NEAREST)
        picture.paste(filling, mask=PIL.Image.fromarray(hidden))
    if tints.marked == "none":
        return picture, labels
    strength, chosen = tints.strengths, _chosen(tints)
    paint = np.array([colour(effect) for effect in tints.effects]) * chosen[:, None]
    opacity = np.where(chosen, 0.04 + 0.2 * strength, 0.3 * chosen.any())[labels] * ~hidden
    edges = maximum_filter(labels, 4) != minimum_filter(labels, 4)
    opacity = np.where(edges & chosen[labels], 0.5 + 0.5 * strength.max(), opacity)[..., None]
    mixed = np.asarray(picture) * (1 - opacity) + paint[labels] * opacity
    dashes = np.indices(labels.shape).sum(axis=0) % 12 < 6
    mixed[hidden & ~minimum_filter(hidden, 5) & dashes] = 255
    picture = PIL.Image.fromarray(mixed.astype(np.uint8))
    if tints.spot:
        _outline(picture, tints.spot)
    return picture, labels


def _chosen(tints: Tints) -> Masks:
    """The regions that are tinted."""
    signs = {"for": [1], "against": [-1], "both": [-1, 0, 1], "none": []}[tints.marked]
    chosen: Masks = (tints.strengths > 0) & np.isin(np.sign(tints.effects), signs)
    chosen[list(tints.hidden)] = False
    return chosen


def _outline(picture: "PIL.Image.Image", spot: Spot) -> None:
    """White on black shows on any ground, and is not taken for a weight."""
    from PIL.ImageDraw import Draw

    unit = max(picture.size) / 480
    for ink, width in (("black", 7), ("white", 3)):
        for loop in spot.outline:
            # Round to the second corner again, so that the first is joined like the rest.
            corners = np.multiply([*loop, *loop[:2]], np.subtract(picture.size, 1))
            Draw(picture).line(corners.ravel().tolist(), ink, round(width * unit), "curve")


def plot_regions(
    panel: Any, url: str, upright: Indices, tints: Tints, fill: str | None = None
) -> None:
    """The painted picture, with the numbers by which the chart names its regions."""
    from scipy.ndimage import distance_transform_edt

    picture, labels = painted(url, upright, tints, fill)
    panel.imshow(np.asarray(picture))
    panel.set_axis_off()
    if tints.marked == "none":
        return
    if tints.spot and tints.spot.outline:
        corner = np.multiply(min(tints.spot.outline[0], key=sum), picture.size) + 8
        tag = panel.text(*corner, printable(tints.spot.label), size=8, weight="bold", va="top")
        box = {"fc": "w", "lw": 0.5, "boxstyle": "round,pad=0.25"}
        tag.set(parse_math=False, in_layout=False, bbox=box)
    chosen = _chosen(tints)
    for feature in [i for i in tints.used if chosen[i] or i in tints.hidden][:_MOST_NUMBERED]:
        # The point deepest inside, since a bent region's centre can lie outside it.
        depth = distance_transform_edt(np.pad(labels[::3, ::3] == feature, 1))[1:-1, 1:-1]
        if depth.any():
            y, x = np.argwhere(depth == depth.max()).tolist()[0]
            name = printable(tints.features[feature]).removeprefix("region ")
            label = panel.text(3 * x, 3 * y, name, size=7, color="w", ha="center", va="center")
            box = {"fc": "#0008", "lw": 0, "boxstyle": "round,pad=0.2"}
            label.set(parse_math=False, bbox=box)
