"""An image with its regions tinted."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from ...samples import Indices
from ..raster.painting import Picture, check_pictures, painted, plot_regions, unknown_fill
from ..view import FORMAT_2, Tints, View

_TRACED_SIDE = 384


class ImageView(View, tag="image", frozen=True):
    picture: Picture
    transposed: Annotated[bool, FORMAT_2] = False
    """Whether the label map has its width first. The picture is always upright."""
    has_panel: ClassVar[bool] = True

    def fill(self) -> str:
        """The picture with every region hidden."""
        return unknown_fill()

    def depicts(self, d: int, segments: Indices | None) -> bool:
        check_pictures([self.picture])
        if segments is None or segments.ndim != 2:
            return False
        return bool(segments.min() >= 0 and segments.max() < d)

    def upright(self, segments: Indices | None) -> Indices:
        """The label map as it lies over the picture."""
        assert segments is not None
        return segments.T if self.transposed else segments

    def noun(self, features: Sequence[str]) -> str:
        return "region"

    def payload(self, features: Sequence[str], segments: Indices | None) -> dict[str, Any]:
        from ...pictures import resized
        from .regions import trace

        segments = self.upright(segments)
        scale = _TRACED_SIDE / max(segments.shape)
        height, width = (max(1, round(length * scale)) for length in segments.shape)
        return super().payload(features, segments) | {
            "filled": self.fill(),
            "asked": len(features),
            "width": width,
            "height": height,
            "coarse": max(segments.shape) < 100,
            "regions": trace(resized(segments, (height, width)), len(features)),
        }

    def html(self, tints: Tints) -> str:
        from ...pictures import to_element

        picture, _ = painted(self.picture, self.upright(tints.segments), tints, self.fill())
        return to_element(picture, "The image")

    def plot(self, panel: Any, tints: Tints) -> None:
        plot_regions(panel, self.picture, self.upright(tints.segments), tints, self.fill())


class FilledImageView(ImageView, tag="image", frozen=True):
    """A widget's, which no JSON file holds."""

    filled: Picture = ""

    def fill(self) -> str:
        return self.filled
