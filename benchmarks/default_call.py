"""A whole default call on TF-IDF and logistic regression."""

import time
from dataclasses import replace

import numpy as np

from ipylime import Explainer

from . import cases, peers, truth

SEEDS = range(3)


def run(folder):
    case = cases.reviews(folder)
    model = case.one_model("logistic")
    alone = replace(case, models={"logistic": case.models["logistic"]})
    # Each tool pays for its lazy imports off the clock.
    Explainer(model, case.tests[0]).explain()
    peers.lime(model, case.tests[0], samples=100, seed=0)
    ours, theirs = [], []
    for x in case.inputs:
        full, ten = truth.own(case, x)[:, 0]
        lime_ten = truth.lime(alone, x, count=10)[0]
        for seed in SEEDS:
            started = time.perf_counter()
            explainer = Explainer(model, x, target=1, seed=seed)
            found = explainer.explain()
            between = time.perf_counter()
            lime = peers.lime(model, x, samples=5000, seed=seed)
            ended = time.perf_counter()
            every = explainer.explain(num_features=None).weights
            errors = truth.error(found.weights, ten), truth.error(every, full)
            ours.append((between - started, found.num_calls, *errors))
            lime_every = truth.lime_weights(alone, x, 5000, seed)[0]
            errors = (
                truth.error(peers.lime_weights(lime, 1), lime_ten),
                truth.error(lime_every, truth.lime(case, x)[0]),
            )
            theirs.append((ended - between, 5000, *errors))
    yield "Tool", "Time", "Calls", "Error, ten features", "Error, all features", "Ratio"
    for name, rows in (("ipylime", ours), ("lime", theirs)):
        seconds, calls, *errors = np.mean(rows, axis=0)
        ratio = np.mean(theirs, axis=0)[0] / seconds
        figures = (f"{error:.3f}" for error in errors)
        yield name, f"{1000 * seconds:.0f} ms", f"{calls:,.0f}", *figures, f"{ratio:.1f}×"
