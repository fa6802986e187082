"""An image with its regions tinted."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

import numpy as np
from msgspec import Meta

from ...limits import Limit
from ...readable import printable
from ...samples import Indices
from ..view import NEITHER, Tints, View, colour

if TYPE_CHECKING:
    import PIL.Image

_TRACED_SIDE = 384
_MOST_NUMBERED = 15


class ImageView(View, tag="image", frozen=True):
    picture: Annotated[str, Meta(pattern=r"^data:image/(png|jpeg);base64,[A-Za-z0-9+/=]+\Z")]
    has_panel: ClassVar[bool] = True

    def depicts(self, d: int, segments: Indices | None) -> bool:
        from PIL.Image import DecompressionBombError

        from ...pictures import from_url

        try:
            picture = from_url(self.picture)
            Limit.PIXELS.check(picture.width * picture.height)
            picture.load()
        except (OSError, SyntaxError, ValueError, DecompressionBombError) as error:
            raise ValueError("its picture cannot be read") from error
        return segments is not None and bool(segments.min() >= 0 and segments.max() < d)

    def noun(self, features: Sequence[str]) -> str:
        return "region"

    def payload(self, features: Sequence[str], segments: Indices | None) -> dict[str, Any]:
        import PIL.Image

        from ...pictures import resized, to_url
        from .regions import trace

        assert segments is not None
        scale = _TRACED_SIDE / max(segments.shape)
        height, width = (max(1, round(length * scale)) for length in segments.shape)
        return super().payload(features, segments) | {
            # An explanation does not keep the fill, so a hidden region is only greyed out.
            "filled": to_url(PIL.Image.new("RGB", (1, 1), NEITHER)),
            "asked": len(features),
            "width": width,
            "height": height,
            "coarse": max(segments.shape) < 100,
            "regions": trace(resized(segments, (height, width)), len(features)),
        }

    def html(self, tints: Tints) -> str:
        from ...pictures import to_element

        return to_element(self._painted(tints)[0], "The image")

    def plot(self, panel: Any, tints: Tints) -> None:
        """The painted image, with the numbers by which the chart names its regions."""
        from scipy.ndimage import distance_transform_edt

        picture, labels = self._painted(tints)
        panel.imshow(np.asarray(picture))
        panel.set_axis_off()
        for feature in tints.used[:_MOST_NUMBERED]:
            # The point deepest inside, since a bent region's centre can lie outside it.
            depth = distance_transform_edt(np.pad(labels[::3, ::3] == feature, 1))[1:-1, 1:-1]
            if depth.any():
                y, x = np.argwhere(depth == depth.max()).tolist()[0]
                name = printable(tints.features[feature]).removeprefix("region ")
                label = panel.text(3 * x, 3 * y, name, size=7, color="w", ha="center", va="center")
                box = {"fc": "#0008", "lw": 0, "boxstyle": "round,pad=0.2"}
                label.set(parse_math=False, bbox=box)

    def _painted(self, tints: Tints) -> tuple["PIL.Image.Image", Indices]:
        """The selected regions tinted and outlined, the rest dimmed, and each pixel's region."""
        import PIL.Image
        from scipy.ndimage import maximum_filter, minimum_filter

        from ...pictures import from_url, resized

        assert tints.segments is not None
        picture = from_url(self.picture).convert("RGB")
        if (zoom := 480 // max(picture.size)) > 1:
            size = zoom * picture.width, zoom * picture.height
            picture = picture.resize(size, PIL.Image.Resampling.NEAREST)
        labels = resized(tints.segments, (picture.height, picture.width))
        strength = tints.strengths
        chosen = strength > 0
        paint = np.array([colour(effect) for effect in tints.effects]) * chosen[:, None]
        opacity = np.where(chosen, 0.04 + 0.2 * strength, 0.3 * chosen.any())[labels]
        edges = maximum_filter(labels, 4) != minimum_filter(labels, 4)
        opacity = np.where(edges & chosen[labels], 0.5 + 0.5 * strength.max(), opacity)[..., None]
        painted = np.asarray(picture) * (1 - opacity) + paint[labels] * opacity
        return PIL.Image.fromarray(painted.astype(np.uint8)), labels
