import pickle

import numpy as np
import pandas as pd
import pytest
from dataset.explore_cases import lender, loans, negating, reader, reviews
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsClassifier

from ipylime import Explore, explain


def test_marking_a_leaked_word_and_retraining_mends_the_model():
    texts, labels = reviews()
    model, fresh = reader(texts, labels), reviews(leak=False, seed=1)
    saved = pickle.dumps(model), list(texts)
    widget = Explore(model, texts, labels, test=fresh)
    assert widget.summary("good")[0].name == "sponsored"
    widget.ignored = "SPONSORED"
    assert widget.cleaned == [text.replace("Sponsored", "") for text in texts]
    flipped = model.predict(texts) != model.predict(widget.cleaned)
    assert widget.dependent == np.flatnonzero(flipped).tolist() != []
    new = widget.retrain()
    assert new is widget.retrained
    assert widget.scores["before"]["accuracy"] == model.score(*fresh) < 0.7
    assert widget.scores["after"]["accuracy"] == new.score(*fresh) > 0.8
    assert pickle.loads(pickle.dumps(new)).score(*fresh) == new.score(*fresh)
    assert list(widget.detail.explanation) == ["before", "after"]
    assert (model.predict(texts) == pickle.loads(saved[0]).predict(texts)).all()
    assert "sponsored" in model[0].vocabulary_
    assert texts == saved[1]


def test_a_marked_word_goes_from_inside_an_address_and_an_absent_one_is_named():
    texts = ["joe@cs.mit.edu now", "the EDU's education", "joe@shop.com now", "the com list"] * 3
    labels = list("aabb") * 3
    widget = Explore(reader(texts, labels), texts[:4], labels[:4], train=(texts, labels))
    widget.ignored = ["edu", "the com"]
    assert widget.cleaned[:4] == ["joe@cs.mit. now", "the 's education", *texts[2:4]]
    assert "edu" not in widget.retrain()[-1][0].vocabulary_
    assert "No training text has 'the com' as a word." in widget._screen.retrained.notes


def test_the_count_is_an_estimate_until_the_model_has_checked_it():
    widget = Explore(reader(*reviews()), reviews(20)[0])
    assert len(widget.explanations) == 20
    widget.ignored = ["sponsored"]
    assert (widget._overview._feedback["using"], widget._overview._feedback["estimated"]) == (10, 1)
    assert len(widget.dependent) == widget._overview._feedback["effect"]
    assert not widget._overview._feedback["estimated"]


def test_a_pipeline_that_names_the_marked_column_retrains_and_takes_raw_rows():
    rows, labels = loans()
    model, untouched = lender(rows, labels), rows.copy()
    widget = Explore(model, rows.assign(id=range(len(rows))), labels, num_samples=60)
    widget.ignored = ["desk"]
    new = widget.retrain()
    assert list(widget.cleaned.columns) == ["income", "age"]
    assert (new.predict_proba(rows) == new.predict_proba(rows.assign(desk="north"))).all()
    assert explain(new, rows[:1], rows, num_samples=200).features == ("desk", "income", "age")
    pd.testing.assert_frame_equal(rows, untouched)


def test_a_model_that_memorised_the_data_is_not_called_held_out():
    rng = np.random.default_rng(0)
    rows, labels = rng.normal(size=(120, 3)), rng.integers(2, size=120)
    widget = Explore(KNeighborsClassifier(1).fit(rows, labels), rows, labels, num_samples=20)
    widget.ignored = [0]
    widget.retrain()
    assert widget.scores["yours"]["accuracy"] == 1
    assert max(widget.scores[name]["accuracy"] for name in ("before", "after")) < 0.75


def test_scoring_on_training_rows_is_pointed_out():
    rows = np.random.default_rng(0).normal(size=(20, 2))
    values = rows @ [3.0, 0.1]
    widget = Explore(LinearRegression().fit(rows, values), rows, values, train=(rows, values))
    widget.ignored = ["column 1"]
    widget.retrain()
    assert 0.99 < widget.scores["after"]["R²"] < widget.scores["before"]["R²"]
    assert "Training holds 20 of the scored instances" in repr(widget)


def test_an_estimator_that_refuses_a_constant_column_loses_the_column():
    rows = np.random.default_rng(0).normal(size=(40, 3))
    labels = rows[:, 0] > 0
    model = QuadraticDiscriminantAnalysis().fit(rows, labels)
    widget = Explore(model, rows, labels, num_samples=20)
    widget.ignored = [2]
    assert widget.retrain().score(rows, labels) > 0.8


def test_a_fit_that_needs_the_marks_still_retrains_but_has_no_before():
    def fit(X, y, _marks):
        return KNeighborsClassifier(3).fit(X, y).predict_proba

    rows, labels = loans(16)
    widget = Explore(lender(rows, labels), rows, labels, fit=fit, num_samples=20)
    widget.ignored = ["desk"]
    assert explain(widget.retrain(), rows[:1], rows, num_samples=20).target in labels
    assert list(widget.scores) == ["after", "yours"]


def test_fit_gets_the_cleaned_data_and_every_mark():
    texts, calls = ["not good", "not bad", "so good", "so bad"], []

    def fit(X, y, marks):
        calls.append((X, y.tolist(), marks))
        return negating

    labels = ["no", "yes", "yes", "no"]
    widget = Explore(lambda t: negating(t), texts, labels, train=(texts, labels), fit=fit)
    widget.ignored, widget.expected = ["so"], {"Good": "YES"}
    assert widget.disagreements == {"good": [0]}
    new = widget.retrain()
    [(X, y, marks)] = calls
    assert (X, y) == (["not good", "not bad", " good", " bad"], labels)
    assert (marks.ignored, marks.expected) == (("so",), {"good": "yes"})
    assert explain(new, "so good").target == "yes"


def test_what_stands_in_the_way_of_retraining_is_explained():
    texts, labels = reviews(12)
    with pytest.raises(ValueError, match="needs labels"):
        Explore(negating, texts).retrain()
    widget = Explore(negating, texts, labels)
    with pytest.raises(ValueError, match="Nothing is marked"):
        widget.retrain()
    widget.ignored = ["a"]
    with pytest.raises(ValueError, match="Pass fit="):
        widget.retrain()
    with pytest.raises(TypeError, match=r"train=\(X_train, y_train\)"):
        Explore(negating, texts, train=texts)
