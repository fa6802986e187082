"""Shapley values as steps from the average output to the prediction."""

from dataclasses import dataclass

import numpy as np

from ..readable import signed
from ..surrogates import Sum
from .report import Report, display, fitted


@dataclass(frozen=True)
class Step:
    text: str
    start: float
    weight: float | None
    """None for the two ends, which are outputs."""
    figure: str
    margin: float = 0.0

    @property
    def end(self) -> float:
        return self.start + (self.weight or 0)


def steps(explanation: Report) -> list[Step]:
    """There are none for any other method."""
    shown, form = display(explanation), fitted(explanation)
    if shown.waterfall is None or not isinstance(form, Sum):
        return []
    largest = float(np.abs(explanation.weights).max()) or abs(explanation.prediction)
    parts = [(explanation.labels[one.features[0]], one.weight, one.margin) for one in form.terms]
    if others := int(np.count_nonzero(explanation.weights)) - len(parts):
        noun = shown.instance.noun(explanation.features) + "s" * (others > 1)
        parts.append((f"{others:,} other {noun}", form.intercept - explanation.intercept, 0))

    def level(text: str, output: float) -> Step:
        return Step(text, output, None, signed(output, largest).removeprefix("+"))

    rows = shown.waterfall.references
    found = [level(f"Average of {rows} rows" if rows > 1 else "All hidden", explanation.intercept)]
    for text, weight, margin in parts:
        found.append(Step(text, found[-1].end, weight, signed(weight, largest), margin))
    return [*found, level("This prediction", explanation.prediction)]
