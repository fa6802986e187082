"""What is kept of each instance once it is explained."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from ..core.engine import Engine
from ..explanation import Explanation
from ..modalities.dataset import Entry
from ..models import Model
from .matching import Matcher, entry_of, weighted

# Each further class costs a fit, though no model call.
_MOST_CLASSES = 4


@dataclass(frozen=True, slots=True)
class Record:
    index: int
    explanation: Explanation
    cells: Sequence[Any]
    members: dict[str, list[int]]
    """The instance's own features under each common key."""
    standings: dict[str, float]
    """Each explained class's output, shifted so that the largest wins."""
    weights: dict[str, dict[str, float]]
    """By class, then by common key."""
    clear: frozenset[tuple[str, str]]
    """The classes and keys whose sign can be trusted, and whose weight is not slight here."""
    predicted: str
    confidence: float
    truth: str | float | None
    error: float
    """1 for a wrong class, or the size of a regression's miss."""
    numeric: bool

    @property
    def entry(self) -> Entry[Any]:
        """Made afresh, since it may hold a decoded picture."""
        return entry_of(self.explanation, self.cells)


def is_numeric(model: Model) -> bool:
    """Whether the model gives an amount, so that there is no class to be wrong about."""
    return not model.kind.decides or (len(model.names) == 1 and model.kind.graded)


def truth_of(model: Model, label: Any) -> str | float | None:
    """One of `y` in the model's own terms, or None for a gap."""
    if label is None or type(label).__name__ == "NAType" or label != label:
        return None
    if is_numeric(model):
        return float(label) if isinstance(label, Real) and math.isfinite(label) else None
    return model.names[model.find(label)] if model.knows(label) else str(label)


def record(
    index: int, engine: Engine, matcher: Matcher, label: Any, cells: Sequence[Any]
) -> Record:
    """Read a finished engine for its leading classes, from the samples that it has."""
    model, question, outputs = engine.model, engine.planned, engine.outputs()
    main, numeric = engine.result(question), is_numeric(model)
    top = main.target if numeric else engine.predicted()
    mirrored = not numeric and _mirrored(engine)
    found = {main.target: main.explanation}
    if not (numeric or mirrored):
        for other in [top, *np.argsort(-outputs, kind="stable")[:_MOST_CLASSES].tolist()]:
            asked = replace(question, target=model.targets[other])
            found[other] = found.get(other) or engine.result(asked).explanation
    members = matcher.match(main.explanation, weighted(found.values()))
    weights, clear = {}, set()
    for place, explanation in found.items():
        name = model.names[place]
        weights[name] = {
            key: weight
            for key, features in members.items()
            if (weight := float(explanation.weights[features].sum()))
        }
        clear |= {(name, key) for key in weights[name] if _is_clear(explanation, members[key])}
    if mirrored:
        own, other = model.names[main.target], model.names[1 - main.target]
        weights[other] = {key: -weight for key, weight in weights[own].items()}
        clear |= {(other, key) for _, key in clear}
    truth, predicted, output = truth_of(model, label), model.names[top], float(outputs[top])
    error = abs(output - truth) if isinstance(truth, float) else truth not in (None, predicted)
    [standing] = model.rule.standing(model.kind, outputs[None], lambda plain: plain)
    return Record(
        index=index,
        explanation=main.explanation,
        cells=cells,
        members=members,
        standings={name: float(standing[model.names.index(name)]) for name in weights},
        weights=weights,
        clear=frozenset(clear),
        predicted=predicted,
        confidence=output,
        truth=truth,
        error=float(error),
        numeric=numeric,
    )


def _mirrored(engine: Engine) -> bool:
    """Whether there are two classes, and what counts for one counts against the other."""
    # A model that gives only labels may have more classes than it showed near this instance.
    if len(engine.model.names) != 2 or engine.model.kind.open_ended:
        return False
    outputs = engine.answered()[1]
    return bool(np.ptp(outputs.sum(axis=1)) <= 1e-4 * np.abs(outputs).max())


def _is_clear(explanation: Explanation, features: list[int]) -> bool:
    """Whether the interval leaves out zero, and the weight is not slight beside the largest."""
    weight = abs(explanation.weights[features].sum())
    margin = np.linalg.norm(np.ptp(explanation.intervals[features], axis=1)) / 2
    return bool(weight > max(margin, 0.1 * np.abs(explanation.weights).max()))
