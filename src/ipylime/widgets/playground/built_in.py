"""Models of two features, given by formulas. Each makes a different point about a local line."""

from collections.abc import Callable

import numpy as np

from ...samples import Floats

CLASSES = ("orange", "blue")
START = (-0.05, 0.08)


def _classifier(score: Callable[[Floats, Floats], Floats]) -> Callable[[Floats], Floats]:
    def probabilities(points: Floats) -> Floats:
        blue = 1 / (1 + np.exp(-score(points[:, 0], points[:, 1])))
        return np.column_stack([1 - blue, blue])

    return probabilities


MODELS = {
    "wave": _classifier(lambda a, b: 4 * (b - 0.6 * np.sin(2.8 * a))),
    "straight": _classifier(lambda a, b: 2 * b - a),
    "island": _classifier(lambda a, b: 7 * (0.65 - np.hypot(a - 0.5, b))),
    "quadrants": _classifier(lambda a, b: 8 * a * b),
    "steps": _classifier(lambda a, b: np.where(b > 0.6 * np.floor(a / 0.8) + 0.3, 2.2, -2.2)),
    "ripples": _classifier(lambda a, b: 1.2 * b + 2.5 * np.sin(7 * a) * np.cos(6 * b)),
}
