"""The order, wording and colours that every static form shares."""

from typing import TYPE_CHECKING

import numpy as np

from .. import readable
from ..samples import Floats

if TYPE_CHECKING:
    from ..explanation import Explanation

# Blue and orange stay apart in every common kind of colour blindness.
FOR = (36, 112, 224)
AGAINST = (217, 105, 10)


def colour(weight: float) -> tuple[int, int, int]:
    return FOR if weight > 0 else AGAINST


def ranked(explanation: "Explanation") -> list[int]:
    """The selected features, largest first. Ties keep the instance's order."""
    sizes = np.abs(explanation.weights)
    order = np.argsort(-np.round(sizes / (sizes.max() or 1), 9), kind="stable")
    return [int(index) for index in order if sizes[index]]


def strengths(explanation: "Explanation") -> Floats:
    """How strongly to colour each feature, from 0 to 1."""
    sizes = np.abs(explanation.weights)
    return sizes / (sizes.max() or 1) * (0.3 if explanation._display["doubtful"] else 1)


def headline(explanation: "Explanation") -> str:
    name, kind = explanation._display["name"], explanation._display["kind"]
    return f"{name}: {'score ' * (kind == 'score')}{readable.output(explanation.prediction, kind)}"


def quality(explanation: "Explanation") -> str:
    fit = f"{readable.fit(explanation.fidelity)} (R² {explanation.fidelity:.2f})"
    parts = [fit if explanation.weights.any() else "Nothing to fit"]
    parts += ["exact"] * explanation.exact + [f"{explanation.num_calls:,} model calls"]
    return " · ".join(parts)


def plain_text(explanation: "Explanation") -> str:
    weights = explanation.as_list()
    figures = [readable.signed(weight, abs(weights[0][1])) for _, weight in weights]
    width = max(map(len, figures), default=0)
    lines = [
        f"  {figure:>{width}}  {readable.shorten(' '.join(label.split()))}"
        for figure, (label, _) in zip(figures, weights, strict=True)
    ]
    return "\n".join([headline(explanation), quality(explanation), *lines, *explanation.notes])
