"""What is kept of each instance once it is explained."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ..explanation import Explanation
from ..export.report import situation
from ..modalities.dataset import Entry
from ..models import Model
from .matching import Matcher, entry_of, weighted
from .situating import by_class, is_numeric


@dataclass(frozen=True, slots=True)
class Record:
    index: int
    explanation: Explanation
    members: dict[str, list[int]]
    """The instance's own features under each common key."""
    standings: dict[str, float]
    """Each explained class's output, shifted so that the largest wins."""
    weights: dict[str, dict[str, float]]
    """By class, then by common key."""
    clear: frozenset[tuple[str, str]]
    """The classes and keys whose interval leaves out zero, and whose weight is not slight here."""
    predicted: str
    confidence: float
    truth: str | float | None
    error: float
    """1 for a wrong class, or the size of a regression's miss."""
    numeric: bool

    @property
    def entry(self) -> Entry[Any]:
        """Made afresh, since it may hold a decoded picture."""
        return entry_of(self.explanation)


def truth_of(model: Model, label: Any) -> str | float | None:
    """One of `y` in the model's own terms, or None for a gap."""
    if label is None or type(label).__name__ == "NAType" or label != label:
        return None
    if is_numeric(model):
        return float(label) if isinstance(label, Real) and math.isfinite(label) else None
    return model.names[model.find(label)] if model.knows(label) else str(label)


def record(
    index: int, explanation: Explanation, model: Model, matcher: Matcher, label: Any
) -> Record:
    """The explanation has been situated."""
    noted, classes = situation(explanation), list(by_class(explanation))
    assert noted
    members = matcher.match(explanation, weighted(sizes for _, sizes, _ in classes))
    weights: dict[str, dict[str, float]] = {}
    clear = set()
    for name, sizes, margins in classes:
        weights[name], slight = {}, 0.1 * float(np.abs(sizes).max())
        for key, features in members.items():
            if weight := sum(map(sizes.item, features)):
                weights[name][key] = weight
                if abs(weight) > max(slight, math.hypot(*map(margins.item, features))):
                    clear.add((name, key))
    truth, predicted, output = truth_of(model, label), noted.predicted, noted.confidence
    error = abs(output - truth) if isinstance(truth, float) else truth not in (None, predicted)
    standings = {other.name: other.standing for other in noted.alternatives}
    return Record(
        index=index,
        explanation=explanation,
        members=members,
        standings={classes[0][0]: noted.standing} | standings,
        weights=weights,
        clear=frozenset(clear),
        predicted=predicted,
        confidence=output,
        truth=truth,
        error=float(error),
        numeric=is_numeric(model),
    )
