"""Rows that share the model's batches get just the explanations that they would get alone."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier

from ipylime import explain, explain_many

rng = np.random.default_rng(0)
X = pd.DataFrame(
    {
        "income": np.where(rng.random(300) < 0.1, np.nan, rng.lognormal(size=300)),
        "age": rng.integers(18, 70, 300),
        "debt": rng.normal(size=300),
        "job": pd.Categorical(rng.choice(["cook", "clerk", "nurse", None], 300)),
    }
)
y = (X.income.fillna(0) + X.age / 30 + (X.job == "nurse") - X.debt > 3).astype(int)
NUMBERS = X[["age", "debt"]]


def alone(model, rows, data, **options):
    return [explain(model, rows[i : i + 1], data, **options) for i in range(len(rows))]


def watched(last, rows, prepare=lambda batch: batch):
    """A pipeline, and the batches that it is given from now on."""
    batches = []
    model = make_pipeline(FunctionTransformer(lambda b: batches.append(b) or prepare(b)), last)
    model.fit(rows, y)
    batches.clear()
    return model, batches


def tree():
    return DecisionTreeClassifier(max_depth=4, random_state=0)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"method": "shapley", "num_samples": 300},
        {"fill": "median"},
        {"features": {"age": None, "money": ["income", "debt"]}, "num_samples": 200},
        {"batch_size": 70, "num_samples": 200, "target": 0},
    ],
)
def test_rows_share_calls_and_send_the_same_inputs(options):
    model, batches = watched(HistGradientBoostingClassifier(max_iter=5), X)
    results = explain_many(model, X[:4], X, **options)
    shared = list(map(len, batches))
    batches.clear()
    assert results == alone(model, X[:4], X, **options)
    assert sum(shared) == sum(map(len, batches)) == sum(one.num_calls for one in results)
    assert len(shared) < len(batches)
    assert max(shared) <= options.get("batch_size", 8192)


@pytest.mark.parametrize("library", ["lightgbm", "xgboost", "catboost"])
def test_boosters(library):
    module = pytest.importorskip(library)
    model = {
        "lightgbm": lambda: module.LGBMClassifier(n_estimators=5, n_jobs=1, verbose=-1),
        "xgboost": lambda: module.XGBClassifier(n_estimators=5, n_jobs=1, enable_categorical=True),
        "catboost": lambda: module.CatBoostClassifier(
            5, cat_features=["job"], thread_count=1, verbose=0, allow_writing_files=False
        ),
    }[library]()
    model.fit(X.assign(job=X.job.fillna("cook")), y)
    results = explain_many(model, X[:3], X, num_samples=200)
    assert results == alone(model, X[:3], X, num_samples=200)


def test_a_note_about_one_rows_inputs_stays_with_that_row():
    catboost = pytest.importorskip("catboost")
    data, rows = X.dropna(), X[X.job.notna()][:2]
    model = catboost.CatBoostClassifier(3, cat_features=["job"], allow_writing_files=False)
    model.fit(data, y[data.index], verbose=0)
    results = explain_many(model, pd.concat([rows, X[X.job.isna()][:1]]), data, num_samples=100)
    assert [any("CatBoost" in note for note in one.notes) for one in results] == [0, 0, 1]


@pytest.mark.parametrize("container", ["array", "polars", "pyarrow"])
def test_other_containers(container):
    if container == "array":
        rows = NUMBERS.to_numpy()
    else:
        module = pytest.importorskip(container)
        rows = (module.table if container == "pyarrow" else module.DataFrame)(
            NUMBERS.to_dict("list")
        )
    model, batches = watched(tree(), NUMBERS.to_numpy(), np.asarray)
    results = explain_many(model, rows[:3], rows, num_samples=100)
    assert [type(batch) for batch in batches] == [type(rows)] * 2
    assert results == alone(model, rows[:3], rows, num_samples=100)


def test_a_row_that_widens_a_column_does_not_change_what_the_others_send():
    model, batches = watched(tree(), NUMBERS)
    rows = [{"age": 30, "debt": 0.5}, {"age": 40.5, "debt": 1.0}]
    results = explain_many(model, rows, NUMBERS, num_samples=100)
    assert {batch.age.dtype.kind for batch in batches} == {"i", "f"}
    assert results == [explain(model, row, NUMBERS, num_samples=100) for row in rows]


def test_a_row_that_the_model_refuses_fails_alone():
    def picky(batch):
        if (batch.age == 999).any():
            raise ValueError("too old")
        return batch

    model, _ = watched(tree(), NUMBERS, picky)
    rows = NUMBERS[:3].assign(age=[30, 999, 50])
    with pytest.warns(UserWarning, match="Instance 1: .*too old"):
        results = explain_many(model, rows, NUMBERS, num_samples=100)
    assert results[::2] == alone(model, rows[::2], NUMBERS, num_samples=100)


def test_an_exit_in_a_shared_call_keeps_the_rows_before_it():
    def leaving(batch):
        if (batch.age == 999).any():
            raise SystemExit(3)
        return batch

    model, _ = watched(tree(), NUMBERS, leaving)
    rows = NUMBERS[:10].assign(age=[30] * 9 + [999])
    with pytest.warns(UserWarning, match="stopped by SystemExit"):
        results = explain_many(model, rows, NUMBERS, num_samples=50)
    assert [one is not None for one in results] == [True] * 8 + [False] * 2


def test_a_model_whose_rounding_depends_on_the_batch_gets_the_batches_of_explain():
    model, batches = watched(LogisticRegression(), NUMBERS)
    explain_many(model, NUMBERS[:3], NUMBERS, num_samples=100)
    assert max(map(len, batches)) < 100
