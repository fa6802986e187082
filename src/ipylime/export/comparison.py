"""Several models' linear weights, lined up by feature."""

from collections.abc import Sequence

import numpy as np

from ..readable import signed
from .bars import Bar
from .report import Report, display, fitted
from .staging import staging

_MOST_DISPUTED = 3


def line_up(found: Sequence[Report]) -> tuple[list[int], list[int]]:
    """The features that have a row, weightiest first, and those where the models differ most."""
    sizes = np.abs([one.weights for one in found]).max(axis=0)
    # Shapley values that no model lists get no row.
    listed = {
        i
        for one in found
        for i in (fitted(one).used if display(one).waterfall else range(len(sizes)))
    }
    rows = [int(i) for i in np.argsort(-sizes.round(9), kind="stable") if sizes[i] and i in listed]
    lows, highs = np.moveaxis(np.array([one.intervals for one in found]), 2, 0)
    # The gap between the intervals, so that sampling noise is no disagreement.
    gaps = lows.max(axis=0) - highs.min(axis=0)
    widest = np.argsort(-gaps.round(9), kind="stable")[:_MOST_DISPUTED]
    least = max(0.2 * sizes.max(), 0.5 * gaps.max())
    return rows, [int(i) for i in widest if gaps[i] > least and i in listed]


def compared(explanation: Report) -> tuple[list[list[Bar]], int]:
    """For each model, a bar in every row that is drawn; and how many rows are too small."""
    how, labels = staging(explanation), explanation.labels
    if not how.rivals:
        return [], 0
    rows, disputed = line_up(how.rivals)
    sizes = np.abs([one.weights for one in how.rivals]).max(axis=0)
    drawn = [i for i in rows if sizes[i] >= how.least]
    details = display(explanation).instance.details(labels)

    def bar(one: Report, i: int) -> Bar:
        weight, margin = float(one.weights[i]), float(one.intervals[i, 1] - one.weights[i])
        figure = signed(weight, sizes.max()) if weight else "\N{EN DASH}"
        detail = " · ".join(filter(None, [details[i], "they differ" * (i in disputed)]))
        return Bar(labels[i], 0, weight, figure, margin, detail, i in how.hidden)

    return [[bar(one, i) for i in drawn] for one in how.rivals], len(rows) - len(drawn)
