"""A text with its features highlighted."""

from collections.abc import Sequence
from typing import Any

from ...readable import escaped, printable
from ...samples import Indices
from ..view import Tints, View, css, shade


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

    def html(self, tints: Tints) -> str:
        pieces = [escaped(piece) for piece in self.pieces]
        for place, feature in enumerate(self.owners):
            if strength := tints.strengths[feature]:
                tint = css(tints.effects[feature], 0.1 + 0.4 * strength)
                style = f"{tint};color:inherit;border-radius:4px"
                pieces[2 * place + 1] = f'<mark style="{style}">{pieces[2 * place + 1]}</mark>'
        style = "flex:1 1 280px;white-space:pre-wrap;line-height:1.8;max-height:340px;overflow:auto"
        return f'<div dir="auto" style="{style};text-align:start">{"".join(pieces)}</div>'

    def banner(self, figure: Any, points: Any, room: float, tints: Tints) -> float:
        from matplotlib.patches import Rectangle

        from .typesetting import LEADING, SIZE, lay_out

        words = lay_out(list(map(printable, self.pieces)), self.owners, room)
        for word in words:
            baseline = -LEADING * (word.line + 0.75)
            figure.text(
                word.left, baseline, word.text, size=SIZE, transform=points, parse_math=False
            )
            if word.feature is not None and (strength := tints.strengths[word.feature]):
                tint = *shade(tints.effects[word.feature]), 0.1 + 0.4 * strength
                box = (word.left - 1.5, baseline - 4), word.width + 3, SIZE + 4
                figure.add_artist(Rectangle(*box, facecolor=tint, linewidth=0, transform=points))
        return LEADING * (words[-1].line + 1) + 6 if words else 0
