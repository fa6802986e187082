"""Interval coverage and agreement across seeds, with every setting at its default."""

import numpy as np

from ipylime import explain
from ipylime.sampling.proximity import size_shares
from ipylime.surrogates.geometry import Geometry

from . import cases, truth

SEEDS = range(5)
TIE = 0.035
"""The fifth and sixth weights are tied if they differ by less than this share of the first."""


def leaders(weights):
    return set(np.argsort(-np.abs(weights))[:5])


def covered(found, full, width=0.25):
    """Whether each interval holds the true weight of a fit on the same features."""
    geometry = Geometry.of(size_shares(len(full), width))
    chosen = np.flatnonzero(found.weights)
    true = geometry.slopes(geometry.covariances(full)[chosen])
    return (found.intervals[chosen, 0] <= true) & (true <= found.intervals[chosen, 1])


def warned(found):
    return any("intervals may be too narrow" in note for note in found.notes)


def run(folder):
    top = "True top five (untied inputs)"
    yield "Data", "Model", "Coverage", top, "Median calls", "At the cap", "Runs with the note"
    for case in (cases.reviews(folder), cases.digits(), cases.cancer(), cases.adult(folder)):
        for output, name in enumerate(case.models):
            hits, agreed, calls, capped, noted = [], [], [], [], []
            for x in case.inputs:
                full, ten = truth.own(case, x)[:, output]
                sizes = np.sort(np.abs(ten))[::-1]
                for seed in SEEDS:
                    found = explain(case.one_model(name), x, case.data, target=1, seed=seed)
                    hits += [] if found.exact else list(covered(found, full))
                    calls.append(found.num_calls)
                    capped.append(any("its cap" in note for note in found.notes))
                    noted.append(warned(found))
                    if sizes[4] - sizes[5] >= TIE * sizes[0]:
                        agreed.append(leaders(found.weights) == leaders(ten))
            yield (
                case.name,
                name,
                f"{np.mean(hits):.1%}",
                f"{np.mean(agreed):.0%} ({len(agreed) // len(SEEDS)})" if agreed else "all tied",
                f"{np.median(calls):,.0f}",
                f"{np.mean(capped):.0%}",
                f"{np.mean(noted):.0%}",
            )
