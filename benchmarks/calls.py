"""Model calls that match lime's error at 5,000 samples."""

import numpy as np

from . import cases, truth

BUDGETS = (250, 500, 750, 1100, 1700, 3000, 5000)
SEEDS = range(3)


def crossing(budgets, errors, goal):
    """Where the error first meets the goal. Outside the budgets, it falls as their square root."""
    if errors[0] <= goal:
        return budgets[0]
    if min(errors) > goal:
        return float(budgets[-1] * (errors[-1] / goal) ** 2)
    met = int(np.argmax(errors <= goal))
    ends = [met, met - 1]
    return float(np.exp(np.interp(np.log(goal), np.log(errors[ends]), np.log(budgets)[ends])))


def run(folder):
    yield "Data", "Model", "lime's error", "ipylime's at 5,000", "Calls to match lime", "Ratio"
    for case in (cases.reviews(folder), cases.cancer(), cases.adult(folder)):
        theirs, ours = [], []
        for x in case.inputs:
            own, lime = truth.own(case, x)[0], truth.lime(case, x)
            for seed in SEEDS:
                theirs.append(truth.error(truth.lime_weights(case, x, 5000, seed), lime))
                ours.append(
                    [truth.error(truth.own_weights(case, x, n, seed)[0], own) for n in BUDGETS]
                )
        means = zip(case.models, np.mean(theirs, axis=0), np.mean(ours, axis=0).T, strict=True)
        for model, goal, errors in means:
            calls = crossing(BUDGETS, errors, goal)
            bound = "≤ " * (calls == BUDGETS[0])
            figures = f"{goal:.3f}", f"{errors[-1]:.3f}", f"{bound}{calls:,.0f}"
            yield case.name, model, *figures, f"{5000 / calls:.1f}×"
