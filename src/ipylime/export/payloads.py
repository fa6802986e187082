"""An explanation as the front end reads it, in a notebook or a saved page."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import msgspec
import numpy as np

from ..layout import Spot
from ..modalities import View
from ..surrogates import Sum
from .report import Report, display, fitted

_NUMBERS = frozenset({int, float})


def sendable(value: Any) -> Any:
    """Half of a surrogate pair, as left by a cut emoji, cannot be put in a message."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, dict):
        return {key: sendable(item) for key, item in value.items()}
    if not isinstance(value, list | tuple):
        return value
    return list(value) if _NUMBERS.issuperset(map(type, value)) else list(map(sendable, value))


def spot(found: Spot | None) -> dict[str, Any]:
    """The entry that says where a thing was found. Any other output has none."""
    return {} if found is None else {"spot": sendable(msgspec.to_builtins(found))}


def details(view: View, labels: Sequence[str]) -> list[str]:
    found = view.details(labels)
    return list(map(sendable, found)) if any(found) else []


def _waterfall(explanation: Report, listed: list[int]) -> dict[str, Any]:
    if (waterfall := display(explanation).waterfall) is None:
        return {}
    others = np.setdiff1d(np.flatnonzero(explanation.weights), listed).tolist()
    unlisted = [{"feature": i, "weight": float(explanation.weights[i])} for i in others]
    return {"waterfall": {"references": waterfall.references, "unlisted": unlisted}}


def result(explanation: Report) -> dict[str, Any]:
    """What needs no samples. A widget fills in the target's index, the curve and `refinable`."""
    form: Any = fitted(explanation)
    shown, terms = display(explanation), form.terms if isinstance(form, Sum) else ()
    margins, effects = {term.features: term.margin for term in terms}, form.tints()
    largest = max(map(abs, effects.values()), default=0) or 1
    tints = sorted(effects.items(), key=lambda tint: -round(abs(tint[1]) / largest, 9))
    names, labels = explanation.features, explanation.labels
    opposites = {str(i): shown.instance.opposite(names[i], labels[i]) for i in form.used}
    return {
        "target": 0,
        "name": sendable(shown.name),
        "kind": shown.kind,
        "rule": sendable(shown.rule),
        "level": shown.level,
        **spot(shown.spot),
        "written": shown.piece and sendable({"answer": explanation.answer, "piece": shown.piece}),
        "prediction": explanation.prediction,
        "intercept": float(explanation.intercept),
        "weights": [
            {"feature": i, "weight": weight, "margin": margins.get((i,), 0)} for i, weight in tints
        ],
        "family": explanation.family,
        "method": explanation.method,
        **_waterfall(explanation, form.used),
        "form": None if explanation.family == "linear" else asdict(form),
        "opposites": sendable({i: words for i, words in opposites.items() if words}),
        "fidelity": explanation.fidelity,
        "curve": [],
        "exact": explanation.exact,
        "calls": explanation.num_calls,
        "refinable": False,
        "doubtful": shown.doubtful,
        "notes": sendable(explanation.notes),
    }
