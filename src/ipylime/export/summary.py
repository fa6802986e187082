"""The order and wording that every static form shares."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .. import readable
from ..modalities.view import Tints
from ..models import KINDS, Kind
from ..surrogates import Condition, Line, RuleList, Sum
from .bars import bars
from .report import Report, display, fitted
from .staging import staging

_QUOTED = 400


class Wording:
    """Features and conditions in the words that suit the instance."""

    def __init__(self, explanation: Report) -> None:
        self._features, self._labels = explanation.features, explanation.labels
        self._view = display(explanation).instance

    def names(self, features: Iterable[int]) -> str:
        return " & ".join(self._labels[feature] for feature in features)

    def clause(self, conditions: Iterable[Condition]) -> str:
        phrases = (
            self._view.condition(self._features[one.feature], self._labels[one.feature], one.kept)
            for one in conditions
        )
        return " and ".join(phrases) or "Always"


def listed(explanation: Report) -> list[tuple[str, float]]:
    lines = fitted(explanation).entries(Wording(explanation))
    return [(line.text, line.value) for line in lines if line.value is not None]


def columns(explanation: Report) -> dict[str, Any]:
    found = fitted(explanation)
    lines = found.entries(Wording(explanation))
    labels, values = [line.text for line in lines], np.array([line.value for line in lines], float)
    if not isinstance(found, Sum):
        figures = {name: [line.figures[name] for line in lines] for name in lines[0].figures}
        return {"label": labels, "output": values, **figures}
    names = [" & ".join(explanation.features[i] for i in term.features) for term in found.terms]
    margins = np.array([term.margin for term in found.terms])
    bounds = {"low": values - margins, "high": values + margins}
    return {"feature": names, "label": labels, "weight": values, **bounds}


def tints(explanation: Report) -> Tints:
    surrogate = fitted(explanation)
    found, effects = surrogate.tints(), np.zeros(len(explanation.features))
    used = list(found)
    effects[used] = list(found.values())
    strengths = np.abs(effects) / (np.abs(effects).max() or 1)
    strengths[used] = np.where(effects[used], strengths[used], 0.4)
    strengths *= 0.3 if display(explanation).doubtful else 1
    how, drawn = staging(explanation), surrogate.used
    if isinstance(surrogate, Sum) and how.least:
        large = {i for t in surrogate.terms if abs(t.weight) >= how.least for i in t.features}
        drawn = [i for i in drawn if i in large or abs(effects[i]) >= how.least]
        strengths[np.setdiff1d(used, drawn).astype(int)] = 0
    features, segments, spot = explanation.features, explanation.segments, display(explanation).spot
    edits = frozenset(how.hidden), how.changes, how.marked
    return Tints(features, segments, drawn, effects, strengths, spot, *edits)


def kind(explanation: Report) -> Kind:
    return KINDS[display(explanation).kind]


def headline(explanation: Report) -> str:
    name, rule = display(explanation).name, display(explanation).rule
    figure = kind(explanation).prefix + output(explanation, explanation.prediction)
    if (how := staging(explanation)).edits:
        now = output(explanation, how.answer["output"]) or "?"
        figure += f" → {'about ' * how.answer['rough']}{now}"
    model = "" if how.model is None else f"{readable.shorten(how.model, 40)} · "
    return f"{model}{name}: {figure}" + f" ({rule})" * bool(rule)


def quoted(explanation: Report) -> list[str]:
    """The generated text, from shortly before the piece that is explained if it is long."""
    if (piece := display(explanation).piece) is None:
        return []
    answer = explanation.answer or ""
    start = max(0, min(piece[0] - _QUOTED // 4, len(answer) - _QUOTED))
    return [f"The answer is “{'…' * bool(start)}{one_line(answer[start:], _QUOTED)}”"]


def _after_edits(explanation: Report) -> list[str]:
    if not (how := staging(explanation)).edits:
        return []
    expected, winner = how.answer["expected"], how.answer["winner"]
    held = min(max(expected, 0), 1) if kind(explanation).bounded else expected
    capped = " (capped)" * (abs(held - expected) >= 5e-4)
    flip = [] if winner is None else [f"now {one_line(winner, 40)}"]
    return [*flip, f"explanation expects {output(explanation, held)}{capped}"]


def quality(explanation: Report) -> str:
    fit = f"{readable.fit(explanation.fidelity)} (R² {explanation.fidelity:z.2f})"
    fit = fit if fitted(explanation).used else "Nothing to fit"
    parts = _after_edits(explanation)
    parts += ["Shapley values" if display(explanation).waterfall else fit]
    parts += [explanation.family] * (explanation.family != "linear")
    parts += ["exact"] * explanation.exact + [f"{explanation.num_calls:,} model calls"]
    return " · ".join(parts)


def output(explanation: Report, value: float | None) -> str:
    return "" if value is None else kind(explanation).show(value)


def outcome(explanation: Report, line: Line) -> str:
    """A leaf's or a rule's figures."""
    shares = ", ".join(f"{name} {share:.0%}" for name, share in line.figures.items())
    return shares and f"{output(explanation, line.value)} ({shares})"


def legend(explanation: Report) -> list[str]:
    """How to read the figures, where a bar chart's reader could not guess."""
    found = fitted(explanation)
    if isinstance(found, RuleList) and found.used:
        threshold = output(explanation, found.threshold)
        return [f"Precision is how often the model is on the rule's side of {threshold}."]
    if isinstance(found, Sum) and any(len(term.features) > 1 for term in found.terms):
        start = readable.number(found.intercept if abs(found.intercept) > 1e-9 else 0)
        return [f"The weights add to a start of {start}. A pair counts while both are kept."]
    return []


def one_line(text: str, most: int = 80) -> str:
    return readable.shorten(" ".join(text.split()), most)


def plain_text(explanation: Report) -> str:
    found = fitted(explanation)
    if isinstance(found, Sum):
        rows = bars(explanation)
        width = max((len(bar.figure) for bar in rows), default=0)
        body = [
            f"  {bar.figure:>{width}}  {one_line(bar.text)}{' (hidden)' * bar.hidden}"
            for bar in rows
        ]
    else:
        body = [
            f"{'▸' if line.here else ' '} {'    ' * line.depth}{one_line(line.text, 200)}"
            + f": {outcome(explanation, line)}" * (line.value is not None)
            for line in found.outline(Wording(explanation))
        ]
    top = headline(explanation), quality(explanation), *quoted(explanation)
    return "\n".join([*top, *body, *legend(explanation), *explanation.notes])
