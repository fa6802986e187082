"""A row as its values, and its features as statements about them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import msgspec

from ...readable import percent, shorten
from ...samples import Indices
from ..prose import Scrap, paragraph
from ..view import Tints, View

_MOST_SHOWN = 14
_OPPOSITES = {
    " > ": " ≤ ",
    " ≤ ": " > ",
    " < ": " ≥ ",
    " ≥ ": " < ",
    " = ": " is not ",
    " is missing": " is not missing",
}


class TableView(View, tag="table", frozen=True):
    values: list[str]
    shares: list[Annotated[float, msgspec.Meta(ge=0, le=1)]] | None = None
    """Of the reference rows, those in each feature's bin. Readers of format 1 pass over it."""

    def depicts(self, d: int, segments: Indices | None) -> bool:
        return len(self.values) == d and (self.shares is None or len(self.shares) == d)

    def noun(self, features: Sequence[str]) -> str:
        return "column"

    def payload(self, features: Sequence[str], segments: Indices | None) -> dict[str, Any]:
        # A field's menu and range would list values of the reference rows.
        return {"kind": "table", "values": self.values, "fields": []}

    def details(self, labels: Sequence[str]) -> list[str]:
        """
        >>> TableView(["50", "cook"], [0.25, 0.9]).details(["age > 48", "job = cook"])
        ['50 · like 25% of rows', '90% of rows']
        """
        found = []
        for place, (label, value) in enumerate(zip(labels, self.values, strict=True)):
            said = label.endswith((f" = {value}", " is missing"))
            parts = [] if said else [shorten(" ".join(value.split()), 24)]
            if self.shares:
                parts.append(f"{'' if said else 'like '}{percent(self.shares[place])} of rows")
            found.append(" · ".join(parts))
        return found

    def _scraps(self, tints: Tints, between: str) -> Iterator[Scrap]:
        """Of many columns, those that are marked in some way."""
        shown = list(range(len(self.values)))
        if len(shown) > _MOST_SHOWN:
            shown = sorted({*tints.used[:_MOST_SHOWN], *tints.hidden, *tints.changes})
        for feature in shown:
            yield Scrap(between * (feature != shown[0]), None)
            value = " ".join(tints.changes.get(feature, self.values[feature]).split())
            cell = f"{shorten(tints.features[feature], 30)}: {shorten(value, 50)}"
            yield Scrap(cell, feature, "cell")
        if rest := len(self.values) - len(shown):
            yield Scrap(f"{between * bool(shown)}{rest:,} more column{'s' * (rest > 1)}", None)

    def html(self, tints: Tints) -> str:
        return paragraph(self._scraps(tints, "\n"), tints)

    def banner(self, figure: Any, points: Any, room: float, tints: Tints) -> float:
        from ..typesetting import typeset

        return typeset(figure, points, room, self._scraps(tints, " · "), tints)

    def opposite(self, name: str, label: str) -> str:
        """
        >>> TableView(["50"]).opposite("age", "age > 48")
        'age ≤ 48'
        """
        for sign, other in _OPPOSITES.items():
            if label.startswith(name + sign):
                return name + other + label.removeprefix(name + sign)
        return f"not ({label})"
