"""Sparse rows, from one explanation to a data set of them."""

import pickle
import tracemalloc

import numpy as np
import pytest
from dataset.explore_payloads import listed
from driving import command
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from ipylime import Explain, Explainer, Explore, explain, explain_many, load

pytestmark = pytest.mark.filterwarnings("error::scipy.sparse.SparseEfficiencyWarning")

WIDTH = 20_000
NAMES = np.array([f"w{index}" for index in range(WIDTH)])
SLOPES = np.random.default_rng(1).normal(size=WIDTH)


def documents(count=400):
    """Six rare columns in each row. Every fourth row also has column 7, which is its label."""
    rng = np.random.default_rng(0)
    rows = sparse.lil_matrix((count, WIDTH))
    for row in range(count):
        rows[row, rng.choice(np.arange(10, WIDTH), 6, replace=False)] = rng.uniform(0.2, 1, 6)
    rows[::4, 7] = 1
    return rows.tocsr(), np.arange(count) % 4 == 0


X, Y = documents()
ROW = X[:1]
OWN = [f"column {index}" for index in ROW.indices]


def linear(rows):
    assert (rows.format, rows.shape[1]) == ("csr", WIDTH)
    assert rows.data.all()
    return rows @ SLOPES


def dense(rows):
    return rows.toarray().ravel()


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok"])
@pytest.mark.parametrize("flavour", ["matrix", "array"])
def test_the_weights_are_the_entries_times_their_slopes(form, flavour):
    box, kinds = getattr(sparse, f"{form}_{flavour}"), set()
    explainer = Explainer(lambda b: kinds.add(type(b)) or linear(b), box(ROW), box(X))
    found = explainer.explain()
    assert (list(found.features), found.labels[0], found.exact) == (OWN, "column 7 = 1", True)
    assert found.weights == pytest.approx(ROW.data * SLOPES[ROW.indices])
    assert kinds == {getattr(sparse, f"csr_{flavour}")}
    [best] = explainer.counterfactuals(1, to=(None, found.prediction - 0.01))
    assert (type(best.instance), best.instance.shape) == (box, (1, WIDTH))
    assert linear(best.instance.tocsr())[0] == pytest.approx(best.prediction)


def test_a_row_can_come_in_any_form():
    expected = explain(linear, ROW, X)
    for row in (sparse.csr_array(X)[0], [ROW], dense(ROW), ROW.toarray(), dense(ROW).tolist()):
        explainer = Explainer(linear, row, X)
        assert explainer.explain() == expected
        [best] = explainer.counterfactuals(1, to=(None, expected.prediction - 0.01))
        assert type(best.instance) is type(row)
    assert explain(linear, ROW, X.toarray()) == expected


def test_with_no_data_a_hidden_entry_is_zero():
    found = explain(linear, ROW)
    assert found.weights == pytest.approx(ROW.data * SLOPES[ROW.indices])
    assert found.notes == ("There is no data to take values from, so a hidden entry is zero.",)


def test_a_full_column_takes_real_values_and_a_negative_entry_is_unlike_zero():
    ages, signs = np.arange(20.0, 60), np.r_[-1, 1, 1, np.zeros(37)]
    rows = sparse.csr_array(np.c_[ages, np.zeros(40), signs])
    explainer = Explainer(lambda b: b @ np.ones(3), rows[:1], rows)
    assert explainer.explain().labels == ("column 0 ≤ 29", "column 2 = -1")
    assert explainer.what_if(hide=[0]) == pytest.approx(ages[10:].mean() - 1)
    assert explainer.what_if(hide=[2]) == pytest.approx(20 + 2 / 39)


def test_words_that_never_meet_in_data_are_not_one_hot():
    data = sparse.csr_matrix(np.eye(3, dtype=bool).repeat(20, axis=0))
    found = explain(lambda b: b @ np.array([1.0, 2, 3]), sparse.csr_matrix([[True] * 3]), data)
    assert found.weights == pytest.approx([1, 2, 3])


def test_columns_go_by_name_or_by_their_position_in_the_whole_row():
    _, second, third = ROW.indices[:3]
    options = {"features": {"pair": [second, f"w{third}", 3], "absent": [4]}, "fill": {7: 3, 5: 9}}
    explainer = Explainer(linear, ROW, X, feature_names=NAMES, **options)
    found, parts = explainer.explain(), ROW.data * SLOPES[ROW.indices]
    assert found.features == ("w7", "pair", *NAMES[ROW.indices[3:]])
    assert found.weights[:2] == pytest.approx([-2 * SLOPES[7], parts[1:3].sum()])
    assert explainer.what_if(hide=[third]) == pytest.approx(parts.sum() - parts[1:3].sum())
    edited = explainer.what_if(values={"W7": 0, 1: 2, "w2": "0.5", 6: 0})
    assert edited == pytest.approx(parts[1:].sum() + 2 * SLOPES[1] + 0.5 * SLOPES[2])
    with pytest.raises(ValueError, match="'w1' is zero in this row"):
        explainer.what_if(hide=[1])


def test_the_row_is_sent_as_it_is_stored_and_is_not_changed():
    row = sparse.csr_matrix((np.float32([2, 0, 1, 4]), [5, 3, 1, 5], [0, 4]), shape=(1, 9))
    before, batches = pickle.dumps(row), []
    found = explain(lambda b: batches.append(b) or b @ np.ones(9), row, row * 0)
    assert found.as_list() == [
        ("column 5 = 6", pytest.approx(6)),
        ("column 1 = 1", pytest.approx(1)),
    ]
    first = batches[0][:1]
    assert (first.indices.tolist(), first.data.tolist()) == ([1, 3, 5], [1, 0, 6])
    assert (first.dtype, pickle.dumps(row)) == (np.float32, before)


@pytest.mark.parametrize(
    "model", [LogisticRegression(), RandomForestClassifier(9, max_features=None), SVC()]
)
def test_a_real_model_is_explained_and_flipped(model, tmp_path):
    explainer = Explainer(model.fit(X, Y), ROW, X, feature_names=NAMES)
    found = explainer.explain()
    assert (found.target, found.as_list()[0][0]) == (True, "w7 = 1")
    best = explainer.counterfactuals()[0]
    assert (best.changes, model.predict(best.instance).tolist()) == ({"w7": 0}, [False])
    found.save(tmp_path / "saved.json")
    assert load(tmp_path / "saved.json") == found


@pytest.mark.parametrize("rows", [X[:4], sparse.coo_array(X[:4]), list(X[:4]), X[:4].toarray()])
def test_many_rows_are_each_explained_as_alone(rows):
    assert explain_many(linear, rows, X) == [explain(linear, X[i], X) for i in range(4)]


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_many_rows_are_their_own_reference_and_an_empty_one_fails_alone(n_jobs):
    rows, slopes = sparse.vstack([X[:2], sparse.csr_matrix((1, WIDTH))]), SLOPES
    with pytest.warns(UserWarning, match="Instance 2: .*no non-zero entry"):
        found = explain_many(lambda batch: batch @ slopes, rows, n_jobs=n_jobs)
    assert found == [explain(linear, X[0], rows), explain(linear, X[1], rows), None]


def test_a_million_hashed_columns_take_little_memory():
    count, width = 50_000, 2**20
    columns = np.random.default_rng(0).integers(width, size=10 * count)
    rows = sparse.csr_array(
        (np.ones(10 * count), columns, 10 * np.arange(count + 1)), shape=(count, width)
    )
    explain(linear, ROW, X)
    tracemalloc.start()
    try:
        found = explain(lambda batch: batch.sum(axis=1), rows[:1], rows)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert found.weights == pytest.approx([1] * 10)
    assert peak < 40e6


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        (X, {}, "has 400 rows"),
        (ROW, {"data": X[:, :50]}, "20,000 columns, but data has 50"),
        (ROW, {"data": X[:0]}, "data is empty"),
        ({"a": 1}, {"data": X}, "not rows of numbers"),
        (ROW, {"feature_names": ["a"]}, "feature_names has 1 names"),
        (ROW, {"features": {"a": [WIDTH]}}, "no column 20000"),
        (ROW, {"fill": "zero"}, "fill='zero'"),
        (sparse.csr_matrix(np.ones((1, 5001))), {}, "limit is 5,000 features"),
    ],
)
def test_errors_name_the_cause_and_then_the_next_step(x, options, message):
    with pytest.raises(ValueError, match=f"{message}.*\n.+"):
        explain(linear, x, **options)


def xgboost_booster():
    xgboost = pytest.importorskip("xgboost")
    booster = xgboost.train({"objective": "binary:logistic"}, xgboost.DMatrix(X, Y), 3)
    return booster, lambda rows: booster.predict(xgboost.DMatrix(rows))


def lightgbm_booster():
    lightgbm = pytest.importorskip("lightgbm")
    rows = lightgbm.Dataset(X, Y, feature_name=NAMES.tolist())
    booster = lightgbm.train({"objective": "binary", "verbose": -1}, rows, 9)
    return booster, booster.predict


def torch_module():
    torch = pytest.importorskip("torch")
    module = torch.nn.Linear(WIDTH, 1).requires_grad_(False)
    return module, lambda rows: module(torch.tensor(rows.toarray()).float()).numpy().ravel()


@pytest.mark.parametrize("make", [xgboost_booster, lightgbm_booster, torch_module])
def test_other_frameworks_give_their_own_figures(make):
    model, direct = make()
    emptied = ROW.copy()
    emptied.data[0] = 0
    emptied.eliminate_zeros()
    explainer = Explainer(model, ROW, X)
    found = explainer.what_if(), explainer.what_if(hide=[7])
    assert found == pytest.approx((direct(ROW)[0], direct(emptied)[0]), abs=1e-6)


def test_the_widget_picks_edits_and_adopts_rows():
    widget, seen = Explain(linear, X.tocoo(), feature_names=NAMES), []
    widget.observe(seen.append, "x")
    assert widget._instance["rows"] == 400
    command(widget, "row", 4)
    assert widget.explanation == explain(linear, X[4], X, feature_names=NAMES)
    widget.values = {"w1": 2}
    command(widget, "cell", {"field": 0, "position": 0})
    assert widget.values == {"w1": 2, "w7": 0}
    assert widget._answer["output"] == pytest.approx(linear(widget.current.tocsr())[0])
    command(widget, "adopt", None)
    assert widget.explanation.features == ("w1", *NAMES[X[4].indices[1:]])
    widget.x = X[8]
    widget.x = X[9]
    assert (len(seen), widget.explanation.prediction) == (3, pytest.approx(linear(X[9])[0]))


@pytest.mark.parametrize("own_fit", [False, True])
def test_explore_searches_marks_and_retrains(own_fit):
    def fit(rows, labels, marks):
        return LogisticRegression().fit(rows, labels).predict_proba

    model, before = LogisticRegression().fit(X, Y), pickle.dumps(X)
    options = {"train": (X[8:], Y[8:]), "fit": fit if own_fit else None}
    widget = Explore(model, X[:8], Y[:8], feature_names=NAMES, class_names=[False, True], **options)
    assert widget.summary()[0].name == "w7"
    for search, rows in (("w7 > 0", [0, 4]), ("w7 = 0", [1, 2, 3, 5, 6, 7])):
        assert sorted(listed(widget, search=search)) == rows
    widget.ignored = [7, "w3"]
    assert (widget.ignored, widget.dependent) == (["w7", "w3"], [0, 4])
    assert (widget.cleaned.shape, widget.cleaned.nnz) == ((392, WIDTH), 6 * 392)
    widget.retrain()
    assert (widget.scores["before"]["accuracy"], widget.scores["after"]["accuracy"]) == (1, 0.75)
    widget.opened = 0
    assert widget.detail.explanation["after"].weights[0] == 0
    assert pickle.dumps(X) == before
