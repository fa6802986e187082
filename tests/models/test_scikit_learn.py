import pickle

import numpy as np
import pandas as pd
import PIL.Image
import polars as pl
import pytest
from sklearn.base import BaseEstimator
from sklearn.calibration import CalibratedClassifierCV
from sklearn.cluster import DBSCAN, KMeans
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_digits
from sklearn.ensemble import IsolationForest, VotingClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier
from sklearn.neighbors import LocalOutlierFactor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ipylime import Explainer, explain

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
WORDS = np.array(["low", "mid", "high"])


def ask(model, X, **options):
    return explain(model, X[:1], X, num_samples=60, **options)


@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(),
        make_pipeline(StandardScaler(), LogisticRegression()),
        GridSearchCV(LogisticRegression(), {"C": [0.1, 1]}, cv=2),
        CalibratedClassifierCV(LinearSVC(), cv=2),
    ],
)
def test_probabilities_by_class_name(model, numbers, kind):
    X, y = numbers
    saved = pickle.dumps(model.fit(X, WORDS[y]))
    result = ask(model, X)
    assert (result.target, kind(result)) == (model.predict(X[:1])[0], "probability")
    assert result.prediction == pytest.approx(model.predict_proba(X[:1]).max())
    assert pickle.dumps(model) == saved


@pytest.mark.parametrize("container", [pd.DataFrame, lambda X: pl.DataFrame(X.to_dict("list"))])
def test_a_pipeline_reads_its_own_columns(container, loans):
    X, y = loans
    X = container(X)
    encode = make_column_transformer(
        (OneHotEncoder(), ["town"]), (SimpleImputer(), ["yearly income", "open_loans"])
    )
    model = make_pipeline(encode, LogisticRegression(max_iter=500)).fit(X, y)
    shuffled = X[["open_loans", "town", "yearly income"]]
    result = explain(model, shuffled[5:6], shuffled, target=1, num_samples=60)
    assert result.features == tuple(X.columns)
    assert result.prediction == pytest.approx(model.predict_proba(X[5:6])[0, 1])


def test_a_margin_is_a_score_and_its_weights_are_the_coefficients(kind):
    texts, labels = ["good film", "bad film", "good", "bad plot"], ["pos", "neg", "pos", "neg"]
    model = make_pipeline(CountVectorizer(), LinearSVC()).fit(texts, labels)
    result = explain(model, "bad film plot")
    assert (result.target, kind(result)) == ("neg", "score")
    places = [model[0].vocabulary_[word] for word in result.features]
    assert result.weights == pytest.approx(-model[1].coef_[0, places])


def test_labels_where_there_is_no_score_for_each_class(numbers, kind):
    (X, y), model = numbers, VotingClassifier([("one", LogisticRegression())])
    result = ask(model.fit(X, WORDS[y]), X)
    assert (result.target, kind(result)) == (model.predict(X[:1])[0], "label")
    assert result.prediction == 1


@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(max_depth=2),
        MultiOutputClassifier(LogisticRegression()),
        OneVsRestClassifier(LogisticRegression()),
        ClassifierChain(LogisticRegression()),
    ],
)
def test_multi_label(model, numbers):
    X, _ = numbers
    own = model.fit(X, (X > 0).astype(int)).predict_proba(X[:1])
    own = [part[0, 1] for part in own] if isinstance(own, list) else own[0]
    explainer = Explainer(model, X[0], X, class_names=["a", "b", "c"])
    assert [explainer.what_if(target=name) for name in "abc"] == pytest.approx(own)


def test_several_targets_with_several_classes(numbers):
    X, y = numbers
    model = DecisionTreeClassifier(max_depth=1).fit(X, np.c_[y, X[:, 1] > 0])
    result = ask(model, X, target="output 0 = 1")
    assert result.prediction == pytest.approx(model.predict_proba(X[:1])[0][0, 1])
    assert ask(model.predict, X, target=f"output 0 = {model.predict(X[:1])[0, 0]}").prediction == 1


@pytest.mark.parametrize("shape", [(-1,), (-1, 1)])
def test_a_regressor_between_0_and_1_gives_values(shape, numbers, kind):
    X, _ = numbers
    result = ask(LinearRegression().fit(X, (0.5 + X[:, 0] / 100).reshape(shape)), X)
    assert (kind(result), result.prediction) == ("value", pytest.approx(0.5 + X[0, 0] / 100))


def test_a_regressor_of_whole_numbers_gives_values(numbers, kind):
    class Rounding(DecisionTreeRegressor):
        def predict(self, X):
            return super().predict(X).astype(int)

    assert kind(ask(Rounding().fit(*numbers), numbers[0])) == "value"


def test_a_regressor_with_several_outputs(numbers):
    X, _ = numbers
    model = LinearRegression().fit(X, X[:, :2] * [2, 500])
    explainer = Explainer(model, np.ones(3), X, class_names=["width", "price"])
    assert explainer.what_if() == pytest.approx(2)
    assert explainer.what_if(target="price") == pytest.approx(500)


@pytest.mark.parametrize(
    "model",
    [
        IsolationForest(n_estimators=20, random_state=0),
        make_pipeline(StandardScaler(), LocalOutlierFactor(novelty=True)),
    ],
)
def test_outlier_detectors(model, numbers, kind):
    X, far = numbers[0], np.array([[9.0, 9, 0]])
    explainer = Explainer(model.fit(X), far, X, num_samples=100)
    result = explainer.explain()
    assert (result.target, kind(result)) == ("outlier", "score")
    assert result.prediction == pytest.approx(-model.decision_function(far)[0])
    assert explainer.what_if(target=-1) == result.prediction
    assert (result.weights[:2] > 0).all()
    assert "above zero" in " ".join(result.notes)


@pytest.mark.parametrize("model", [KMeans(3, random_state=0), GaussianMixture(3, random_state=0)])
def test_clusterers(model, numbers):
    X, _ = numbers
    assert ask(model.fit(X), X).target == f"cluster {model.predict(X[:1])[0]}"


@pytest.mark.parametrize("form", [np.asarray, PIL.Image.fromarray, lambda image: image[..., None]])
def test_a_flat_pixel_model_takes_an_image(form):
    digits = load_digits()
    model = LogisticRegression(max_iter=500).fit(digits.data[:100], digits.target[:100])
    result = explain(model, form(digits.images[3].astype(np.uint8)), num_samples=60)
    assert result.target == 3
    assert result.prediction == pytest.approx(model.predict_proba(digits.data[3:4])[0, 3])


def test_a_pipeline_that_flattens_gets_whole_images():
    digits = load_digits()
    halve = FunctionTransformer(lambda images: images[:, :4, :].reshape(len(images), -1))
    model = make_pipeline(halve, DecisionTreeClassifier()).fit(digits.images, digits.target)
    assert Explainer(model, digits.images[3]).what_if(target=3) == 1


def test_a_flat_model_takes_a_signal_with_channels():
    signals = np.random.default_rng(0).normal(size=(90, 40, 2))
    model = LinearRegression().fit(signals.reshape(90, -1), signals[:, 7, 1])
    assert Explainer(model, signals[0], sample_rate=10).what_if() == pytest.approx(signals[0, 7, 1])


@pytest.mark.parametrize(
    ("method", "expected"),
    [("predict_proba", "probability"), ("decision_function", "score"), ("predict", "label")],
)
def test_a_bound_method_keeps_its_owners_names(method, expected, numbers, kind):
    X = pd.DataFrame(numbers[0], columns=["a", "b", "c"])
    model = LogisticRegression().fit(X, WORDS[numbers[1]])
    result = ask(getattr(model, method), X[["c", "b", "a"]].assign(label=1))
    assert (result.target, kind(result)) == (model.predict(X[:1])[0], expected)
    assert result.features == ("a", "b", "c")


def test_names_on_one_side_only_raise_no_warning(numbers):
    X, y = numbers
    frame = pd.DataFrame(X, columns=["a", "b", "c"])
    by_name = make_column_transformer(("passthrough", ["a", "b", "c"]))
    named = ask(make_pipeline(by_name, LogisticRegression()).fit(frame, y), X)
    unnamed = ask(LogisticRegression().fit(X, y), frame)
    assert named.features == unnamed.features == ("a", "b", "c")
    assert named.weights == pytest.approx(unnamed.weights, abs=1e-6)


def test_a_home_made_estimator_needs_no_fitting(numbers):
    class Rule(BaseEstimator):
        def predict(self, X):
            return 3 * X[:, 0]

    assert ask(Rule(), numbers[0]).prediction == 3 * numbers[0][0, 0]


@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(),
        LogisticRegression().predict_proba,
        make_pipeline(StandardScaler(), LinearSVC()),
        GridSearchCV(LogisticRegression(), {"C": [1]}),
    ],
)
def test_an_unfitted_model_is_refused(model, numbers):
    with pytest.raises(ValueError, match=r"has not been fitted.\nCall model.fit"):
        ask(model, numbers[0])


@pytest.mark.parametrize(
    ("model", "advice"), [(LocalOutlierFactor(), "novelty=True"), (DBSCAN(), "a model that can")]
)
def test_a_model_that_cannot_predict_is_refused(model, advice, numbers):
    with pytest.raises(TypeError, match=advice):
        ask(model.fit(numbers[0]), numbers[0])


def test_one_against_one_scores_are_read_by_class(numbers):
    X, y = numbers
    pairs, own = (SVC(decision_function_shape=shape).fit(X, WORDS[y]) for shape in ("ovo", "ovr"))
    result = ask(pairs.decision_function, X)
    assert result.target == pairs.predict(X[:1])[0]
    assert result.prediction == pytest.approx(own.decision_function(X[:1]).max())
    assert pairs.decision_function_shape == "ovo"
