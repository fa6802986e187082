"""What the front end is sent, as strict JSON. js/explain/payloads.ts has the same shapes."""

from typing import Any, TypeAlias

import numpy as np

from .. import errors
from ..core.engine import Result
from ..core.panel import Panel
from ..export import payloads as portable
from ..export.payloads import sendable as sendable
from ..export.report import display
from ..modalities import Modality, count_rows
from .job import Job
from .subject import Subject

Payload: TypeAlias = dict[str, Any]

_LISTED_CLASSES = 1000
_MOST_DISPUTED = 3


def instance(subject: Subject, revision: int) -> Payload:
    modality = subject.panel.modality
    return {
        "revision": revision,
        "noun": modality.noun,
        "features": sendable(modality.features),
        "labels": sendable(modality.labels),
        "view": sendable(modality.payload()),
        "rows": 0 if subject.rows is None else count_rows(subject.rows),
        "row": subject.row if subject.x is subject.rows else -1,
    }


def complaint(error: Exception) -> str:
    return str(sendable(errors.complaint(error)))


def classes(panel: Panel, target: int) -> list[Payload]:
    """The classes that every model has, likeliest first."""
    lead = panel.engines[panel.lead]
    names, outputs = lead.model.names, lead.outputs()
    order = np.argsort(-outputs) if lead.model.kind.decides else np.arange(len(names))
    listed = order[:_LISTED_CLASSES].tolist()
    for name, engine in panel.engines.items():
        if engine is not lead and engine.model.answered:
            listed = [index for index in listed if panel.counterpart(name, index) is not None]
    return [{"index": i, "name": sendable(names[i])} for i in dict.fromkeys([*listed, target])]


def result(found: Result) -> Payload:
    return portable.result(found.explanation) | {
        "target": found.target,
        "curve": [list(point) for point in found.surrogates.curve(found.fit.family)],
        "refinable": found.refinable,
        "unseen": np.flatnonzero(found.unseen).tolist(),
    }


def answer(job: Job) -> Payload:
    """The model's and the surrogate's figures. They are null until the model has answered."""
    model, found, trial = job.engine.model, job.result, job.trial
    if trial is None or found is None:
        return {"output": None, "expected": None, "winner": None, "off": []}
    before = model.verdict(job.engine.outputs(), job.engine.decision(), found.target)
    verdict = model.verdict(trial.outputs, trial.winner, found.target)
    return {
        "output": float(trial.outputs[found.target]),
        "expected": float(found.fit.form.predict(trial.mask[None])[0]),
        "off": np.flatnonzero(~trial.mask).tolist(),
        "winner": None if verdict == before else sendable(verdict),
    }


def rivals(jobs: list[Job], focus: Job) -> Payload:
    """Every model's linear weights, lined up by feature, and where they differ most."""
    found = [job.result.explanation for job in jobs if job.result]
    weights = np.array([one.weights for one in found])
    sizes = np.abs(weights).max(axis=0)
    rows = [int(i) for i in np.argsort(-sizes.round(9), kind="stable") if sizes[i]]
    lows, highs = np.moveaxis(np.array([one.intervals for one in found]), 2, 0)
    # The gap between the intervals, so that sampling noise is no disagreement.
    gaps = lows.max(axis=0) - highs.min(axis=0)
    widest = np.argsort(-gaps.round(9), kind="stable")[:_MOST_DISPUTED]
    least = max(0.2 * sizes.max(), 0.5 * gaps.max())
    return {
        "focus": jobs.index(focus),
        "features": rows,
        "disputed": [int(i) for i in widest if gaps[i] > least],
        "models": [{"name": sendable(str(job.name)), **_standing(job, rows)} for job in jobs],
    }


def _standing(job: Job, rows: list[int]) -> Payload:
    if not job.result:
        return {"answer": answer(job), "fit": None}
    found = job.result.explanation
    fit = {
        "kind": display(found).kind,
        "rule": sendable(display(found).rule),
        "prediction": found.prediction,
        "fidelity": found.fidelity,
        "doubtful": display(found).doubtful,
        "exact": found.exact,
        "calls": found.num_calls,
        "weights": found.weights[rows].tolist(),
        "margins": (found.intervals[rows, 1] - found.weights[rows]).tolist(),
    }
    return {"answer": answer(job), "fit": fit}


def edits(modality: Modality, hidden: list[str], values: dict[Any, Any]) -> Payload:
    """The user's changes to the instance, and where its controls stand."""
    cells = modality.positions(values)
    return {"hidden": np.flatnonzero(~modality.mask(hidden)).tolist(), "cells": sendable(cells)}
