"""Features and conditions in the words that suit the instance."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..surrogates import Condition

_OPPOSITES = {
    " > ": " ≤ ",
    " ≤ ": " > ",
    " < ": " ≥ ",
    " ≥ ": " < ",
    " = ": " is not ",
    " is missing": " is not missing",
}


@dataclass(frozen=True)
class Wording:
    """
    >>> Wording(("age",), ("age > 48",), "table").clause([Condition(0, kept=False)])
    'age ≤ 48'
    >>> Wording(("not",), ("not",), "text").clause([Condition(0, kept=False)])
    '“not” is hidden'
    """

    features: tuple[str, ...]
    labels: tuple[str, ...]
    kind: str

    def names(self, features: Iterable[int]) -> str:
        return " & ".join(self.labels[feature] for feature in features)

    def clause(self, conditions: Iterable[Condition]) -> str:
        return " and ".join(map(self._phrase, conditions)) or "Always"

    def opposite(self, feature: int) -> str:
        """What is true of a column while it is hidden."""
        name, label = self.features[feature], self.labels[feature]
        for sign, other in _OPPOSITES.items():
            if label.startswith(name + sign):
                return name + other + label.removeprefix(name + sign)
        return f"not ({label})"

    def _phrase(self, condition: Condition) -> str:
        label = self.labels[condition.feature]
        if self.kind == "table":
            return label if condition.kept else self.opposite(condition.feature)
        name = f"“{label}”" if self.kind == "text" else label
        return f"{name} is {'kept' if condition.kept else 'hidden'}"
