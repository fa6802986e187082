"""A text with its features highlighted."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from ...readable import escaped
from ...samples import Indices
from ..view import Tints, View, css, shade
from .spans import Scrap

_ROLES = {
    "": "{}",
    "found": '<span data-found style="border-bottom:2px solid">{}</span>',
    "tag": '<small style="margin:0 4px;padding:0 6px;border:1px solid;border-radius:1em">'
    "<b>{}</b></small>",
}
_TAG = {"color": "w", "bbox": {"fc": "black", "lw": 0, "boxstyle": "round,pad=0.3"}}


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
        def tinted(scrap: Scrap) -> str:
            if scrap.feature is None or not (strength := tints.strengths[scrap.feature]):
                return escaped(scrap.text)
            tint = css(tints.effects[scrap.feature], 0.1 + 0.4 * strength)
            return (
                f'<mark style="{tint};color:inherit;border-radius:4px">{escaped(scrap.text)}</mark>'
            )

        runs = groupby(self._scraps(tints), lambda scrap: scrap.role)
        body = "".join(_ROLES[role].format("".join(map(tinted, run))) for role, run in runs)
        style = "flex:1 1 280px;white-space:pre-wrap;line-height:1.8;max-height:340px;overflow:auto"
        return f'<div dir="auto" style="{style};text-align:start">{body}</div>'

    def banner(self, figure: Any, points: Any, room: float, tints: Tints) -> float:
        from matplotlib.patches import Rectangle

        from .typesetting import LEADING, SIZE, lay_out, size_of

        def paint(colour: Any, left: float, bottom: float, *size: float) -> None:
            box = Rectangle((left, bottom), *size, facecolor=colour, lw=0, transform=points)
            figure.add_artist(box)

        words = lay_out(self._scraps(tints), room)
        for (text, feature, role), line, left, width in words:
            baseline = -LEADING * (line + 0.75)
            if feature is not None and (strength := tints.strengths[feature]):
                tint = *shade(tints.effects[feature]), 0.1 + 0.4 * strength
                paint(tint, left - 1.5, baseline - 4, width + 3, SIZE + 4)
            if role == "found":
                paint("black", left - 3, baseline - 5.5, width + 6, 1.5)
            word = figure.text(left, baseline, text, size=size_of(role), transform=points)
            word.set(parse_math=False, **_TAG if role == "tag" else {})
        return LEADING * (words[-1].line + 1) + 6 if words else 0
