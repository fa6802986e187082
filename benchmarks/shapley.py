"""Model rows that match the error of shap's explainers, against TreeSHAP's exact values."""

import lightgbm
import numpy as np
import pandas as pd
import shap
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split

from ipylime import explain

from .calls import crossing
from .cases import INPUTS, TUNING

REFERENCES = 50
MASKS = (200, 1000)
BUDGETS = (400, 800, 1600, 3200, 6400, 12_800)


def tables(folder):
    yield "breast cancer", *load_breast_cancer(return_X_y=True)
    adult = pd.read_csv(folder / "adult/adult.csv.gz").sample(8000, random_state=0)
    credit = pd.read_csv(folder / "german_credit/south_german_credit.csv")
    for name, frame in [("Adult", adult.drop(columns="split")), ("German credit", credit)]:
        y = frame.pop("income" if "income" in frame else "credit_risk")
        for column in frame.select_dtypes(exclude="number"):
            frame[column] = pd.factorize(frame[column])[0]
        yield name, frame.to_numpy(dtype=float), pd.factorize(y)[0]


def models(x, y):
    """Each with the output that TreeSHAP is exact for."""
    booster = lightgbm.LGBMClassifier(verbose=-1, n_jobs=1).fit(x, y).booster_
    yield "LightGBM", booster, lambda rows: booster.predict(rows, raw_score=True, num_threads=1)
    forest = RandomForestClassifier(60, min_samples_leaf=3, random_state=0).fit(x, y)
    yield "forest", forest, lambda rows: forest.predict_proba(rows)[:, 1]


def error(found, truth):
    return float(np.mean(np.linalg.norm(found - truth, axis=1) / np.linalg.norm(truth, axis=1)))


def kernel(output, data, inputs, masks):
    np.random.seed(0)  # noqa: NPY002
    # Its default keeps only ten values, which would count against it.
    explainer = shap.KernelExplainer(output, data)
    return explainer.shap_values(inputs, nsamples=masks, l1_reg=False, silent=True)


def permutation(output, data, inputs, masks):
    explainer = shap.PermutationExplainer(output, data, seed=0)
    return explainer(inputs, max_evals=masks, silent=True).values


def measure(peer, output, data, inputs, masks, truth):
    """A peer's rows for each input, and its error."""
    sent = []

    def counted(rows):
        sent.append(len(rows))
        return output(rows)

    found = peer(counted, data, inputs, masks)
    return sum(sent) / len(inputs), error(found, truth)


def run(folder):
    yield "Data", "Model", "Kernel", "Permutation", "Rows to match", "Ratio", "Covered"
    for table, x, y in tables(folder):
        # TreeSHAP and scikit-learn read float32, so every tool is given values that it holds.
        x = x.astype(np.float32).astype(float)
        train, test, y, _ = train_test_split(x, y, test_size=100, random_state=0)
        data, inputs = train[:REFERENCES], test[TUNING : TUNING + INPUTS]
        for name, model, output in models(train, y):
            exact = shap.TreeExplainer(model, data, feature_perturbation="interventional")
            truth = exact.shap_values(inputs, check_additivity=False)
            truth = truth[..., 1] if truth.ndim == 3 else truth
            runs = [
                [
                    explain(output, row, data, method="shapley", num_samples=budget, seed=seed)
                    for seed, row in enumerate(inputs)
                ]
                for budget in BUDGETS
            ]
            rows = [np.mean([one.num_calls for one in run]) for run in runs]
            errors = np.array([error([one.weights for one in run], truth) for run in runs])
            low, high = np.moveaxis([[one.intervals for one in run] for run in runs], -1, 0)
            covered = np.mean((low - 1e-7 <= truth) & (truth <= high + 1e-7))
            for masks in MASKS:
                peers = [
                    measure(peer, output, data, inputs, masks, truth)
                    for peer in (kernel, permutation)
                ]
                ratio, needed = min(
                    (sent / (own := crossing(rows, errors, goal)), own) for sent, goal in peers
                )
                figures = (f"{goal:.3f} at {sent:,.0f}" for sent, goal in peers)
                yield table, name, *figures, f"{needed:,.0f}", f"{ratio:.1f}×", f"{covered:.0%}"
