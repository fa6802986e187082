"""Noting what a data set needs of an instance, while its engine is still at hand."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from ..core.engine import Engine
from ..core.results import result_of
from ..core.session import Session
from ..explanation import Explanation
from ..export.record import plain_target
from ..export.report import display, situation
from ..export.situation import Alternative, Situation
from ..models import Model
from ..samples import Floats


def is_numeric(model: Model) -> bool:
    """Whether the model gives an amount, so that there is no class to be wrong about."""
    return not model.kind.decides or (len(model.names) == 1 and model.kind.graded)


def explained(session: Session) -> Any:
    """What `Session.explain` gives, with each explanation situated."""
    found: Any = session.explain()
    if not session.panel.compared:
        return situated(found, session.engine)
    return {name: situated(one, session.panel.engines[name]) for name, one in found.items()}


def situated(explanation: Explanation, engine: Engine, classes: int = 0) -> Explanation:
    """This many of the likeliest classes are explained too. Each costs a fit, but no model call."""
    model, outputs = engine.model, engine.outputs()
    own, numeric = model.names.index(display(explanation).name), is_numeric(model)
    top = own if numeric else engine.predicted()
    [standings] = model.rule.standing(model.kind, outputs[None], lambda plain: plain)

    def alternative(place: int, intercept: float, terms: Any = None) -> Alternative:
        target = plain_target(model.targets[place])
        return Alternative(model.names[place], target, float(standings[place]), intercept, terms)

    others = []
    if not numeric and _mirrored(engine):
        others.append(alternative(1 - own, float(outputs.sum() - explanation.intercept)))
    elif classes and not numeric:
        likeliest = np.argsort(-outputs, kind="stable")[:classes].tolist()
        for place in (one for one in dict.fromkeys([top, *likeliest]) if one != own):
            found = result_of(
                engine, replace(engine.planned, target=model.targets[place])
            ).explanation
            weights, margins = _sizes(found)
            terms = ((i, weights.item(i), margins.item(i)) for i in weights.nonzero()[0].tolist())
            others.append(alternative(place, float(found.intercept), tuple(terms)))
    cells = tuple(engine.modality.values())
    predicted = model.names[top], float(outputs[top])
    noted = Situation(cells, *predicted, own, float(standings[own]), tuple(others))
    return replace(explanation, _situation=noted)


def in_turn(explanation: Explanation, turn: int) -> Explanation:
    noted = situation(explanation)
    return replace(explanation, _situation=noted and msgspec.structs.replace(noted, turn=turn))


def _mirrored(engine: Engine) -> bool:
    """Whether there are two classes, and what counts for one counts against the other."""
    # A model that gives only labels may have more classes than it showed near this instance.
    if len(engine.model.names) != 2 or engine.model.kind.open_ended:
        return False
    if not engine.started:
        return engine.model.rule.rivalry and bool(np.isclose(engine.outputs().sum(), [0, 1]).any())
    outputs = engine.answered()[1]
    return bool(np.ptp(outputs.sum(axis=1)) <= 1e-4 * np.abs(outputs).max())


def _sizes(explanation: Explanation) -> tuple[Floats, Floats]:
    return explanation.weights, explanation.intervals[:, 1] - explanation.weights


def alternatives(explanation: Explanation) -> tuple[Alternative, ...]:
    return noted.alternatives if (noted := situation(explanation)) else ()


def by_class(explanation: Explanation) -> Iterator[tuple[str, Floats, Floats]]:
    """The name, weights and margins of the explained class, and then of the others known."""
    weights, margins = _sizes(explanation)
    yield display(explanation).name, weights, margins
    for other in alternatives(explanation):
        if other.terms is None:
            yield other.name, 0 - weights, margins
        else:
            sizes = np.zeros((2, len(weights)))
            for feature, *term in other.terms:
                sizes[:, feature] = term
            yield other.name, sizes[0], sizes[1]
