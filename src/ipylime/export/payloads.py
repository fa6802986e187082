"""An explanation as the front end reads it, in a notebook or a saved page."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from ..surrogates import Sum
from . import summary

if TYPE_CHECKING:
    from ..explanation import Explanation


def sendable(value: Any) -> Any:
    """Half of a surrogate pair, as left by a cut emoji, cannot be put in a message."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, dict):
        return {key: sendable(item) for key, item in value.items()}
    return [sendable(item) for item in value] if isinstance(value, list | tuple) else value


def result(explanation: "Explanation") -> dict[str, Any]:
    """What needs no samples. A widget fills in the target's index, the curve and `refinable`."""
    form: Any = summary.form(explanation)
    words, terms = summary.wording(explanation), form.terms if isinstance(form, Sum) else ()
    margins, effects = {term.features: term.margin for term in terms}, form.tints()
    largest = max(map(abs, effects.values()), default=0) or 1
    tints = sorted(effects.items(), key=lambda tint: -round(abs(tint[1]) / largest, 9))
    tabular = words.kind == "table"
    return {
        "target": 0,
        "name": sendable(explanation._display["name"]),
        "kind": explanation._display["kind"],
        "rule": sendable(explanation._display.get("rule")),
        "level": explanation._display.get("level"),
        "prediction": explanation.prediction,
        "intercept": float(explanation.intercept),
        "weights": [
            {"feature": i, "weight": weight, "margin": margins.get((i,), 0)} for i, weight in tints
        ],
        "family": explanation.family,
        "form": None if explanation.family == "linear" else asdict(form),
        "opposites": sendable({str(i): words.opposite(i) for i in form.used if tabular}),
        "fidelity": explanation.fidelity,
        "curve": [],
        "exact": explanation.exact,
        "calls": explanation.num_calls,
        "refinable": False,
        "doubtful": explanation._display["doubtful"],
        "notes": sendable(explanation.notes),
    }
