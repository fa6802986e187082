"""The order, wording and colours that every static form shares."""

from typing import TYPE_CHECKING, Any

import numpy as np

from .. import readable
from ..models import KINDS, Kind
from ..samples import Floats
from ..surrogates import Form, Line, RuleList, Sum
from .wording import Wording

if TYPE_CHECKING:
    from ..explanation import Explanation

# Blue and orange stay apart in every common kind of colour blindness.
FOR = (36, 112, 224)
AGAINST = (217, 105, 10)
NEITHER = (128, 136, 148)


def colour(weight: float) -> tuple[int, int, int]:
    return FOR if weight > 0 else AGAINST if weight else NEITHER


def form(explanation: "Explanation") -> Form:
    margins = explanation.intervals[:, 1] - explanation.weights
    return explanation._form or Sum.of_weights(explanation.intercept, explanation.weights, margins)


def wording(explanation: "Explanation") -> Wording:
    modality = explanation._display["instance"]["kind"]
    return Wording(explanation.features, explanation.labels, modality)


def listed(explanation: "Explanation") -> list[tuple[str, float]]:
    lines = form(explanation).entries(wording(explanation))
    return [(line.text, line.value) for line in lines if line.value is not None]


def columns(explanation: "Explanation") -> dict[str, Any]:
    found = form(explanation)
    lines = found.entries(wording(explanation))
    labels, values = [line.text for line in lines], np.array([line.value for line in lines], float)
    if not isinstance(found, Sum):
        figures = {name: [line.figures[name] for line in lines] for name in lines[0].figures}
        return {"label": labels, "output": values, **figures}
    names = [" & ".join(explanation.features[i] for i in term.features) for term in found.terms]
    margins = np.array([term.margin for term in found.terms])
    bounds = {"low": values - margins, "high": values + margins}
    return {"feature": names, "label": labels, "weight": values, **bounds}


def tints(explanation: "Explanation") -> tuple[Floats, Floats]:
    """Each feature's signed effect, and how strongly to colour it: from 0, if unused, to 1."""
    found, effects = form(explanation).tints(), np.zeros(len(explanation.features))
    used = list(found)
    effects[used] = list(found.values())
    strengths = np.abs(effects) / (np.abs(effects).max() or 1)
    strengths[used] = np.where(effects[used], strengths[used], 0.4)
    return effects, strengths * (0.3 if explanation._display["doubtful"] else 1)


def kind(explanation: "Explanation") -> Kind:
    return KINDS[explanation._display["kind"]]


def headline(explanation: "Explanation") -> str:
    name, rule = explanation._display["name"], explanation._display.get("rule")
    figure = kind(explanation).prefix + output(explanation, explanation.prediction)
    return f"{name}: {figure}" + f" ({rule})" * bool(rule)


def quality(explanation: "Explanation") -> str:
    fit = f"{readable.fit(explanation.fidelity)} (R² {explanation.fidelity:z.2f})"
    parts = [fit if form(explanation).used else "Nothing to fit"]
    parts += [explanation.family] * (explanation.family != "linear")
    parts += ["exact"] * explanation.exact + [f"{explanation.num_calls:,} model calls"]
    return " · ".join(parts)


def output(explanation: "Explanation", value: float | None) -> str:
    return "" if value is None else kind(explanation).show(value)


def outcome(explanation: "Explanation", line: Line) -> str:
    """A leaf's or a rule's figures."""
    shares = ", ".join(f"{name} {share:.0%}" for name, share in line.figures.items())
    return shares and f"{output(explanation, line.value)} ({shares})"


def legend(explanation: "Explanation") -> list[str]:
    """How to read the figures, where a bar chart's reader could not guess."""
    found = form(explanation)
    if isinstance(found, RuleList) and found.used:
        threshold = output(explanation, found.threshold)
        return [f"Precision is how often the model is on the rule's side of {threshold}."]
    if isinstance(found, Sum) and any(len(term.features) > 1 for term in found.terms):
        start = readable.number(found.intercept if abs(found.intercept) > 1e-9 else 0)
        return [f"The weights add to a start of {start}. A pair counts while both are kept."]
    return []


def one_line(text: str, most: int = 80) -> str:
    return readable.shorten(" ".join(text.split()), most)


def plain_text(explanation: "Explanation") -> str:
    found = form(explanation)
    lines = found.outline(wording(explanation))
    if isinstance(found, Sum):
        figures = [readable.signed(one.weight, abs(found.terms[0].weight)) for one in found.terms]
        width = max(map(len, figures), default=0)
        body = [
            f"  {figure:>{width}}  {one_line(line.text)}"
            for figure, line in zip(figures, lines, strict=True)
        ]
    else:
        body = [
            f"{'▸' if line.here else ' '} {'    ' * line.depth}{one_line(line.text, 200)}"
            + f": {outcome(explanation, line)}" * (line.value is not None)
            for line in lines
        ]
    top = headline(explanation), quality(explanation)
    return "\n".join([*top, *body, *legend(explanation), *explanation.notes])
