"""What an engine's samples so far support, with the notes that go with it."""

from dataclasses import dataclass

import numpy as np

from ..explanation import Explanation
from ..export.report import Display, Waterfall
from ..models import WritingModel
from ..samples import Masks
from ..surrogates import Fit, LinearFit, Surrogates
from . import cautions
from .engine import Engine, Fitted
from .settings import Question


@dataclass(frozen=True, eq=False)
class Result:
    """An explanation, with what the widget needs besides."""

    explanation: Explanation
    surrogates: Surrogates
    """Every family's fits to the same samples, made on demand."""
    fit: Fit
    """That of the family which was asked for."""
    target: int
    refinable: bool
    """Whether more samples would change what is shown."""
    unseen: Masks
    """The features that the model's own preprocessing removes."""
    unfounded: bool
    """Whether a model that writes gives this piece of its answer as readily with all hidden."""


def result_of(engine: Engine, question: Question) -> Result:
    modality, model = engine.modality, engine.model
    finished = not engine.pending(question)
    samples, rows, y, surrogates = fitted = engine.fitted(question)
    line = surrogates.linear(question.num_features)
    fit = surrogates.fit(question.family, question.num_features)
    target, calls, linear = engine.target(question), engine.calls(rows), fit.family == "linear"
    # Only linear weights are judged to be settled, and the other families do not show those.
    refinable = linear and not (line.settled or samples.complete)
    doubts: list[str] = []
    notes: list[str] = []
    if finished:
        evidence = _evidence(engine, question, fitted, fit, line)
        doubts = cautions.doubts(evidence)
        ending = engine.method.caveats(samples, modality.noun)
        if not ending and refinable and engine.num_samples == "auto":
            ending = [engine.schedule.unsettled(line, calls)]
        notes = [*(doubts or cautions.remarks(evidence)), *ending, *modality.advice(line.weights)]
    elif (budget := model.meter.budget) and engine.starved:
        notes = doubts = [cautions.starved(budget.most, calls)]
    unfounded = _unfounded(engine, target, float(y[0]))
    notes = [*unfounded, *model.remarks(engine.outputs(), engine.decision()), *notes]
    rule = model.rule.wording(model.kind, model.names)
    answer, piece = model.quote(target) or (None, None)
    explanation = Explanation(
        features=modality.features,
        labels=modality.labels,
        weights=line.weights,
        intervals=np.stack([line.weights - line.margins, line.weights + line.margins], axis=1),
        intercept=line.intercept,
        target=model.targets[target],
        prediction=float(y[0]),
        local_prediction=float(fit.form.predict(samples.masks[:1])[0]),
        fidelity=fit.fidelity,
        exact=samples.exact,
        num_calls=calls,
        family=fit.family,
        method=engine.planned.method,
        notes=(*notes, *model.cautions(target), *model.notes, *modality.notes),
        segments=modality.segments,
        answer=answer,
        _display=Display(
            model.names[target],
            model.kind.name,
            bool(doubts),
            modality.view,
            rule or None,
            model.level(target) if rule else None,
            waterfall=Waterfall.of(line, samples),
            spot=model.spot(target),
            piece=piece,
        ),
        _form=None if linear else fit.form,
    )
    return Result(explanation, surrogates, fit, target, refinable, engine.unseen, bool(unfounded))


def _evidence(
    engine: Engine, question: Question, fitted: Fitted, fit: Fit, line: LinearFit
) -> cautions.Evidence:
    return cautions.Evidence(
        fit,
        fitted.samples,
        fitted.y,
        question.kernel_width,
        engine.modality.noun,
        engine.model.kind.bounded,
        engine.noisy,
        bool(engine.modality.inert.all()),
        line.stand_in_share,
        line.listed is None,
    )


def _unfounded(engine: Engine, target: int, own: float) -> list[str]:
    model, bare = engine.model, engine.bare_output(target)
    if not isinstance(model, WritingModel) or bare is None or bare < own - model.reading.slight:
        return []
    return [cautions.unfounded(model.kind, engine.modality.noun, own, bare, whole=not target)]
