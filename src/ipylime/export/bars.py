"""The rows of a chart of weights. Shapley values are steps from the average to the prediction."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..readable import signed
from ..surrogates import Sum
from .report import Report, display, fitted
from .staging import staging


@dataclass(frozen=True)
class Bar:
    text: str
    start: float
    weight: float | None
    """None for the two ends of a waterfall, which are outputs."""
    figure: str
    margin: float = 0.0
    detail: str = ""
    hidden: bool = False

    @property
    def end(self) -> float:
        return self.start + (self.weight or 0)


def bars(explanation: Report) -> list[Bar]:
    """A tree and a rule list have none."""
    shown, form, labels = display(explanation), fitted(explanation), explanation.labels
    if not isinstance(form, Sum):
        return []
    largest = max((abs(term.weight) for term in form.terms), default=abs(explanation.prediction))
    details, found = shown.instance.details(labels), list[Bar]()

    def add(text: str, weight: float, margin: float = 0, *more: Any) -> None:
        start = found[-1].end if shown.waterfall else 0
        found.append(Bar(text, start, weight, signed(weight, largest), margin, *more))

    def level(text: str, output: float, detail: str = "") -> Bar:
        return Bar(text, output, None, signed(output, largest).removeprefix("+"), 0, detail)

    noun = shown.instance.noun(explanation.features)
    if shown.waterfall:
        rows, start = shown.waterfall.references, explanation.intercept
        average = level(f"Average of {rows} rows", start, f"every {noun} hidden")
        found.append(average if rows > 1 else level("All hidden", start))
    how = staging(explanation)
    terms = [term for term in form.terms if abs(term.weight) >= how.least]
    for term in terms:
        detail = details[term.features[0]] if len(term.features) == 1 else ""
        text = " & ".join(labels[i] for i in term.features)
        add(text, term.weight, term.margin, detail, any(i in how.hidden for i in term.features))
    if shown.waterfall:
        if others := int(np.count_nonzero(explanation.weights)) - len(terms):
            add(
                f"{others:,} other {noun}{'s' * (others > 1)}",
                explanation.prediction - found[-1].end,
            )
        found.append(level("This prediction", explanation.prediction))
    return found
