"""What a saved file holds of each modality's instance, and when that can be drawn."""

from typing import Annotated, TypeAlias

import PIL.Image
from msgspec import Meta, Struct

from ..limits import Limit
from ..pictures import from_url
from ..samples import Indices

_Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
_Bound: TypeAlias = Annotated[list[_Share], Meta(min_length=1, max_length=600)]
_Track: TypeAlias = Annotated[list[_Bound], Meta(min_length=2, max_length=2)]


class _View(Struct, tag_field="kind"):
    def depicts(self, d: int, segments: Indices | None) -> bool:
        """Whether it goes with this many features, and this label map."""
        return True


class TextView(_View, tag="text"):
    pieces: list[str]
    owners: list[int]

    def depicts(self, d: int, segments: Indices | None) -> bool:
        return len(self.pieces) // 2 == len(self.owners) and set(self.owners) == set(range(d))


class ImageView(_View, tag="image"):
    picture: Annotated[str, Meta(pattern=r"^data:image/(png|jpeg);base64,[A-Za-z0-9+/=]+\Z")]

    def __post_init__(self) -> None:
        try:
            picture = from_url(self.picture)
            Limit.PIXELS.check(picture.width * picture.height)
            picture.load()
        except (OSError, SyntaxError, ValueError, PIL.Image.DecompressionBombError) as error:
            raise ValueError("its picture cannot be read") from error

    def depicts(self, d: int, segments: Indices | None) -> bool:
        return segments is not None and bool(segments.min() >= 0 and segments.max() < d)


class TableView(_View, tag="table"):
    values: list[str]

    def depicts(self, d: int, segments: Indices | None) -> bool:
        return len(self.values) == d


class SignalView(_View, tag="signal"):
    tracks: Annotated[list[_Track], Meta(min_length=1, max_length=6)]
    edges: list[_Share]
    extent: str

    def __post_init__(self) -> None:
        if any(len(lows) != len(highs) for lows, highs in self.tracks):
            raise ValueError("a track's lows and highs differ in number")

    def depicts(self, d: int, segments: Indices | None) -> bool:
        return len(self.edges) == d + 1 and self.edges == sorted(self.edges)


class CustomView(_View, tag="custom"):
    pass


View: TypeAlias = TextView | ImageView | TableView | SignalView | CustomView
