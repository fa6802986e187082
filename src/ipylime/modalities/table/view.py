"""A row as its values, and its features as statements about them."""

from collections.abc import Sequence
from typing import Any

from ...samples import Indices
from ..view import View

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

    def depicts(self, d: int, segments: Indices | None) -> bool:
        return len(self.values) == d

    def noun(self, features: Sequence[str]) -> str:
        return "column"

    def payload(self, features: Sequence[str], segments: Indices | None) -> dict[str, Any]:
        # A field's menu and range would list values of the reference rows.
        return super().payload(features, segments) | {"fields": []}

    def opposite(self, name: str, label: str) -> str:
        """
        >>> TableView(["50"]).opposite("age", "age > 48")
        'age ≤ 48'
        """
        for sign, other in _OPPOSITES.items():
            if label.startswith(name + sign):
                return name + other + label.removeprefix(name + sign)
        return f"not ({label})"
