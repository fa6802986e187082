"""Telling what a network's last layer returned."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .predictor import Predictor

# Wide enough for half precision.
_ROUNDING = 0.01
_ADVICE = "Scores are not percentages: for probabilities, end the model with"


def softmax(logits: NDArray[Any]) -> NDArray[Any]:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def sigmoid(logits: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


class Head:
    """Settles from a network's first answer how all its answers are read."""

    def __init__(self, predictor: Predictor, *, regression: bool = False) -> None:
        """`regression` says that the loss is one for amounts, which only a softmax overrules."""
        self._predictor, self._regression = predictor, regression
        self._logarithms = False
        self.settled = False

    def read(self, values: NDArray[Any], last: str | None) -> NDArray[Any]:
        """`last` names the function that gave the values, if that is known."""
        if not self.settled and self._predictor.kind is None and values.dtype.kind == "f":
            self._settle(values.reshape(len(values), -1) if values.ndim else values, last)
        self.settled = True
        return np.exp(values) if self._logarithms else values

    def _settle(self, rows: NDArray[Any], last: str | None) -> None:
        predictor, several = self._predictor, rows.ndim == 2 and rows.shape[1] > 1
        fractions = rows.min() >= 0 and rows.max() <= 1
        # A known linear layer can sum to one by chance, though hardly to six digits.
        slack = _ROUNDING if last is None else 1e-6

        def whole(parts: NDArray[Any]) -> bool:
            return several and bool(np.abs(parts.sum(axis=1) - 1).max() < slack)

        shares = last == "softmax" or (last is None and fractions and whole(rows))
        if self._regression and not shares:
            predictor.kind = "value"
            if last == "sigmoid":
                predictor.note(
                    "The model ends in a sigmoid, but its loss is one for regression, so its "
                    "outputs are read as amounts. If they are probabilities, pass a function that "
                    "calls the model."
                )
        elif last in ("sigmoid", "softmax") or (fractions and whole(rows)):
            predictor.kind = "probability"
        elif last in ("log_sigmoid", "log_softmax") or (rows.max() <= 0 and whole(np.exp(rows))):
            predictor.kind, self._logarithms = "probability", True
            predictor.note("The model returns log-probabilities, which are read as probabilities.")
        elif last is not None or not fractions:
            predictor.kind = "score"
            predictor.note(
                f"The outputs are read as raw scores (logits). {_ADVICE} a softmax."
                if several
                else f"The output is read as it is, as an amount or a logit. {_ADVICE} a sigmoid."
            )
        elif several:
            predictor.note(
                "The outputs are taken for probabilities as long as they stay between 0 and 1, "
                "though the model does not say that they are."
            )
