"""What the front end is sent, as strict JSON. js/payloads.ts gives the same shapes as types."""

from dataclasses import asdict
from typing import Any, TypeAlias

import numpy as np

from ..engine import Engine, Result, Trial
from ..export.summary import wording
from ..modalities.table import Table
from ..surrogates import Sum, clearly_better, most_faithful
from .subject import Subject

Payload: TypeAlias = dict[str, Any]

_LISTED_CLASSES = 1000


def instance(subject: Subject, revision: int) -> Payload:
    modality = subject.engine.modality
    return {
        "revision": revision,
        "noun": modality.noun,
        "features": _sendable(modality.features),
        "labels": _sendable(modality.labels),
        "view": _sendable(modality.view | modality.controls()),
        "rows": 0 if subject.rows is None else len(subject.rows),
        "row": subject.row,
    }


def _sendable(value: Any) -> Any:
    """Half of a surrogate pair, as left by a cut emoji, cannot be put in a message."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, dict):
        return {key: _sendable(item) for key, item in value.items()}
    return [_sendable(item) for item in value] if isinstance(value, list | tuple) else value


def classes(engine: Engine, target: int) -> list[Payload]:
    """The classes to choose from, likeliest first."""
    names, outputs = engine.model.names, engine.outputs()
    order = np.arange(len(names)) if engine.model.kind == "value" else np.argsort(-outputs)
    listed = dict.fromkeys([*order[:_LISTED_CLASSES].tolist(), target])
    return [{"index": i, "name": names[i], "output": float(outputs[i])} for i in listed]


def result(found: Result) -> Payload:
    explanation, fit = found.explanation, found.fit
    form: Any = fit.form
    words, terms = wording(explanation), form.terms if isinstance(form, Sum) else ()
    margins = {term.features: term.margin for term in terms}
    largest = max(map(abs, form.tints().values()), default=0) or 1
    tints = sorted(form.tints().items(), key=lambda tint: -round(abs(tint[1]) / largest, 9))
    tabular = words.kind == "table"
    return {
        "target": found.target,
        "name": explanation._display["name"],
        "kind": explanation._display["kind"],
        "prediction": explanation.prediction,
        "weights": [
            {"feature": i, "weight": weight, "margin": margins.get((i,), 0)} for i, weight in tints
        ],
        "family": fit.family,
        "form": None if fit.family == "linear" else asdict(form),
        "opposites": _sendable({str(i): words.opposite(i) for i in form.used if tabular}),
        "fidelity": fit.fidelity,
        "curve": [list(point) for point in found.surrogates.curve(fit.family)],
        "exact": explanation.exact,
        "calls": explanation.num_calls,
        "refinable": found.refinable,
        "doubtful": explanation._display["doubtful"],
        "notes": _sendable(explanation.notes),
    }


def answer(engine: Engine, found: Result, trial: Trial | None) -> Payload:
    """The model's and the surrogate's figures. They are null if the model failed on the edit."""
    if trial is None:
        return {"output": None, "expected": None, "winner": None, "off": []}
    model = engine.model
    winner = model.predicted(trial.outputs)
    flipped = winner != model.predicted(engine.outputs())
    return {
        "output": float(trial.outputs[found.target]),
        "expected": float(found.fit.form.predict(trial.mask[None])[0]),
        "off": np.flatnonzero(~trial.mask).tolist(),
        "winner": model.names[winner] if flipped else None,
    }


def survey(found: Result, fidelities: dict[str, float]) -> Payload:
    """How well each family fits, and the one to suggest, if any."""
    return {
        "fidelities": fidelities | {"auto": fidelities[most_faithful(fidelities)]},
        "better": clearly_better(fidelities, found.fit.family),
    }


def edits(engine: Engine, hidden: list[str], values: dict[Any, Any]) -> Payload:
    """The user's changes to the instance, and where a table's controls stand."""
    modality = engine.modality
    cells = []
    if isinstance(modality, Table):
        frame = modality.edited(values)[0].frame if values else modality.frame
        for field in modality.fields:
            own = field.position(modality.frame)
            cells.append({"own": own, "now": field.position(frame) if values else own})
    return {"hidden": np.flatnonzero(~modality.mask(hidden)).tolist(), "cells": _sendable(cells)}
