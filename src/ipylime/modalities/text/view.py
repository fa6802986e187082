"""A text with its features highlighted."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...samples import Indices
from ..prose import Scrap, paragraph
from ..view import Tints, View


class TextView(View, tag="text", frozen=True):
    pieces: list[str]
    """The whole text. The odd pieces belong to features, and the even ones lie between."""
    owners: list[int]

    def depicts(self, d: int, segments: Indices | None) -> bool:
        return len(self.pieces) // 2 == len(self.owners) and set(self.owners) == set(range(d))

    def noun(self, features: Sequence[str]) -> str:
        return "passage" if any(len(name.split()) > 2 for name in features) else "word"

    def condition(self, name: str, label: str, kept: bool) -> str:
        return super().condition(name, f"“{label}”", kept)

    def _scraps(self, tints: Tints) -> Iterator[Scrap]:
        """The pieces, cut where the thing that was found starts and stops, with its tag."""
        span, at = tints.spot and tints.spot.span, 0
        start, stop = span or (0, 0)
        for place, piece in enumerate(self.pieces):
            feature = self.owners[place // 2] if place % 2 else None
            low, high = (min(max(end - at, 0), len(piece)) for end in (start, stop))
            for text, role in ((piece[:low], ""), (piece[low:high], "found")):
                if text:
                    yield Scrap(text, feature, role)
            if tints.spot and at < stop <= at + len(piece):
                yield Scrap(tints.spot.label, None, "tag")
            if piece[high:]:
                yield Scrap(piece[high:], feature)
            at += len(piece)

    def html(self, tints: Tints) -> str:
        return paragraph(self._scraps(tints), tints)

    def banner(self, figure: Any, points: Any, room: float, tints: Tints) -> float:
        from ..typesetting import typeset

        return typeset(figure, points, room, self._scraps(tints), tints)
