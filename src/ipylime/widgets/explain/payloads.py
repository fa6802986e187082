"""What the front end is sent, as strict JSON. js/explain/payloads.ts has the same shapes."""

import math
from typing import Any

import numpy as np

from ...core.panel import Panel
from ...core.results import Result
from ...core.session import Choices
from ...export import payloads as portable
from ...export.comparison import line_up
from ...export.payloads import sendable
from ...export.report import display
from ...modalities import Modality, count_rows
from ...surrogates import one_core
from ..base import Payload, bundle
from .job import Job
from .subject import Subject
from .work import Work
from .workings import Workings

_LISTED_CLASSES = 1000
_WORKINGS_BUNDLE = bundle("workings")


def of(subject: Subject, revision: int, *, stopped: bool, teaching: bool) -> dict[str, Any]:
    """Each part is made again only when what it follows from has changed."""
    work, session = subject.work, subject.session
    choices, panel, job, place = session.choices, session.panel, work.focus, target(subject)
    own = {
        "_instance": work.recent("instance", revision, lambda: instance(subject, revision)),
        "_edits": work.recent("edits", choices, lambda: edits(session.modality, choices)),
        "_rivals": rivals(work.jobs, job) if job and panel.compared else None,
        "_answer": answer(job),
        "_workings": found.payload if teaching and (found := workings(subject)) else None,
        **({"_workings_bundle": _WORKINGS_BUNDLE} if teaching else {}),
    }
    if not (job and (shown := job.result) and (tasks := work.tasks())) or place is None:
        nothing = dict.fromkeys(("_result", "_reply", "_suggestions", "_families"))
        return own | nothing | {"_classes": [], "_curves": {}}
    curves, search, fidelities = tasks
    tried = work.tried.place if work.tried and work.tried.source is search else None
    paused, reply = work.paused(stopped=stopped), work.reply()
    everyone = tuple(one.result for one in work.jobs)
    return own | {
        "_classes": work.recent("classes", (everyone, place), lambda: classes(panel, place)),
        "_result": work.recent("result", (shown, place), lambda: result(shown, place)),
        "_reply": reply.payload(paused=paused) if reply else None,
        "_suggestions": search.payload(tried, paused=paused)
        | {"curves": curves.cost - curves.spent if curves.waiting else None},
        "_curves": curves.payload(shown.target),
        "_families": fidelities.payload(shown.fit.family),
    }


def target(subject: Subject) -> int | None:
    """The class on screen, among those of the leading model."""
    job, session = subject.work.focus, subject.session
    if not (job and job.result):
        return None
    return session.panel.target(session.question, job.name, job.result.target)


def workings(subject: Subject) -> Workings | None:
    job = subject.work.focus
    return subject.work.recent("workings", job.result, lambda: Workings(job)) if job else None


def progress(work: Work, *, stopped: bool) -> Payload:
    def state(job: Job) -> str:
        if job.sampling or job.trying:
            return "stopped" if stopped else "running"
        return "failed" if job.failures else "done"

    calls, most, seconds = map(sum, zip(*(job.progress() for job in work.jobs), strict=True))
    return {
        "states": list(map(state, work.jobs)),
        "sampling": work.sampling,
        "calls": calls,
        "most": most,
        "seconds": round(seconds, 1),
        "budgets": budgets(work),
    }


def budgets(work: Work) -> list[Payload]:
    """The requests that each paid model has used and has left, here and anywhere else."""
    return [
        {
            "name": sendable("" if job.name is None else str(job.name)),
            "used": budget.used,
            "left": None if budget.left == math.inf else budget.left,
        }
        for job in work.jobs
        if (budget := job.engine.model.meter.budget)
    ]


def instance(subject: Subject, revision: int) -> Payload:
    modality = subject.session.modality
    return {
        "revision": revision,
        "noun": modality.noun,
        "features": sendable(modality.features),
        "labels": sendable(modality.labels),
        "details": portable.details(modality.view, modality.labels),
        "view": sendable(modality.payload()),
        "rows": 0 if subject.rows is None else count_rows(subject.rows),
        "row": subject.row,
        "altered": subject.rows is not None and subject.x is not subject.rows,
    }


def classes(panel: Panel, target: int) -> list[Payload]:
    """The classes that every model has, likeliest first."""
    lead = panel.engines[panel.lead]
    names, outputs = lead.model.names, lead.outputs()
    order = np.argsort(-outputs) if lead.model.kind.decides else np.arange(len(names))
    listed = order[:_LISTED_CLASSES].tolist()
    for name, engine in panel.engines.items():
        if engine is not lead and engine.model.answered:
            listed = [index for index in listed if panel.counterpart(name, index) is not None]
    return [
        {"index": i, "name": sendable(names[i]), **portable.spot(lead.model.spot(i))}
        for i in dict.fromkeys([*listed, target])
    ]


@one_core()
def result(found: Result, target: int) -> Payload:
    return portable.result(found.explanation) | {
        "target": target,
        "curve": [list(point) for point in found.surrogates.curve(found.fit.family)],
        "refinable": found.refinable,
        "unseen": np.flatnonzero(found.unseen).tolist(),
    }


def answer(job: Job | None) -> Payload:
    """The model's and the surrogate's figures. They are null until the model has answered."""
    unknown = dict.fromkeys(("output", "expected", "winner")) | {"rough": False, "off": []}
    if not (job and (found := job.result)):
        return unknown
    model, trial = job.engine.model, job.trial
    surrogate = {
        "expected": float(found.fit.form.predict(trial.mask[None])[0]),
        "off": np.flatnonzero(~trial.mask).tolist(),
    }
    if not trial.done or "trial" in job.failures:
        return unknown | surrogate
    before = model.verdict(job.engine.outputs(), job.engine.decision(), found.target)
    outputs = trial.outputs
    verdict = model.verdict(outputs, trial.winner, found.target)
    return surrogate | {
        "output": float(outputs[found.target]),
        "winner": sendable(verdict) if trial.finished and verdict != before else None,
        "rough": trial.rough,
    }


def rivals(jobs: list[Job], focus: Job) -> Payload:
    """Every model's linear weights, lined up by feature, and where they differ most."""
    rows, disputed = line_up([job.result.explanation for job in jobs if job.result])
    return {
        "focus": jobs.index(focus),
        "features": rows,
        "disputed": disputed,
        "models": [{"name": sendable(str(job.name)), **_standing(job, rows)} for job in jobs],
    }


def _standing(job: Job, rows: list[int]) -> Payload:
    if not job.result:
        return {"answer": answer(job), "fit": None}
    found = job.result.explanation
    fit = {
        "method": found.method,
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


def edits(modality: Modality, choices: Choices) -> Payload:
    """The user's changes to the instance, and where its controls stand."""
    pairs = zip(modality.positions(choices.values), modality.limits(choices.ranges), strict=True)
    cells, hidden = [cell | {"limit": limit} for cell, limit in pairs], choices.hidden
    return {"hidden": np.flatnonzero(~modality.mask(hidden)).tolist(), "cells": sendable(cells)}
