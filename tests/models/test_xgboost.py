import numpy as np
import pytest
from scipy.special import softmax
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ipylime import Explainer, explain

xgboost = pytest.importorskip("xgboost")


def train(X, y, **parameters):
    matrix = xgboost.DMatrix(X, y, enable_categorical=True)
    return xgboost.train({"nthread": 1, **parameters}, matrix, 5), matrix


@pytest.mark.parametrize("native", [False, True])
def test_native_categories_keep_their_codes(native, loans, kind):
    X, y = loans
    model = xgboost.XGBClassifier(n_estimators=5, enable_categorical=True, n_jobs=1).fit(X, y)
    ely = X[X["town"] == "Ely"].iloc[0]
    explainer = Explainer(model.get_booster() if native else model, ely, X.iloc[:, ::-1])
    result = explainer.explain()
    assert (result.target, kind(result)) == (1, "probability")
    assert result.as_list()[0][0] == "town = Ely"
    bath = X[X["town"] == "Bath"][:1]
    own = model.predict_proba(bath)[0, 1]
    assert explainer.what_if(values=bath.iloc[0].to_dict()) == pytest.approx(own)


@pytest.mark.parametrize(
    ("objective", "expected"),
    [("binary:logitraw", "score"), ("reg:squarederror", "value"), ("binary:hinge", "label")],
)
def test_the_objective_says_what_the_output_is(objective, expected, loans, kind):
    X, y = loans
    booster, matrix = train(X, y, objective=objective)
    result = explain(booster, X[:1], X, target=0 if expected == "value" else 1, num_samples=40)
    assert (kind(result), result.prediction) == (expected, booster.predict(matrix)[0])


def test_an_estimators_raw_margin_is_not_a_probability(numbers, kind):
    X, y = numbers
    model = xgboost.XGBClassifier(n_estimators=5, objective="binary:logitraw").fit(X, y > 0)
    result = explain(model, X[0], X, target=1, num_samples=40)
    assert (kind(result), result.prediction) == ("score", model.predict(X, output_margin=True)[0])


@pytest.mark.parametrize("objective", ["multi:softmax", "multi:softprob"])
def test_several_classes_give_probabilities(objective, numbers):
    X, y = numbers
    booster, matrix = train(X, y, objective=objective, num_class=3)
    own = softmax(booster.predict(matrix, output_margin=True)[0])
    assert Explainer(booster.predict, X[0], X).what_if(target=2) == pytest.approx(own[2], abs=1e-6)


def test_a_booster_with_names_and_categories_takes_an_array_of_codes(loans):
    X, y = loans
    booster, matrix = train(X, y, objective="binary:logistic")
    codes = np.array(X.assign(town=X["town"].cat.codes))
    result = explain(booster, codes[0], codes, target=1, num_samples=40)
    assert (result.features, result.prediction) == (tuple(X), booster.predict(matrix)[0])


def test_regressor(numbers, kind):
    X, y = numbers
    with pytest.raises(ValueError, match="not been fitted"):
        explain(xgboost.XGBRegressor(), X[0], X)
    model = xgboost.XGBRegressor(n_estimators=5).fit(X, y)
    result = explain(model, X[0], X, num_samples=40)
    assert (kind(result), result.prediction) == ("value", model.predict(X)[0])


def test_a_raw_objective_inside_a_pipeline_is_a_score(numbers, kind):
    X, y = numbers[0], numbers[1] > 1
    model = make_pipeline(StandardScaler(), xgboost.XGBClassifier(objective="binary:logitraw"))
    margins = model.fit(X, y).predict(X, output_margin=True)
    result = explain(model, X[margins.argmax()], X, num_samples=20)
    assert (kind(result), result.prediction) == ("score", pytest.approx(margins.max()))


def test_a_native_booster_that_stopped_early_uses_its_best_rounds(numbers):
    X, y = numbers[0], np.random.default_rng(0).random(150) < 0.3 + 0.3 * (numbers[1] > 1)
    train, held = (xgboost.DMatrix(X[part], y[part]) for part in (slice(100), slice(100, None)))
    options = {"evals": [(held, "held")], "early_stopping_rounds": 10, "verbose_eval": False}
    booster = xgboost.train({"objective": "binary:logistic"}, train, 100, **options)
    best = booster.predict(train, iteration_range=(0, booster.best_iteration + 1))[0]
    result = explain(booster, X[0], X, target=1, num_samples=20)
    assert result.prediction == pytest.approx(best) != booster.predict(train)[0]
    assert f"best {booster.best_iteration + 1} of" in " ".join(result.notes)


def test_several_labels_are_not_rivals(numbers):
    X = numbers[0]
    model = xgboost.XGBClassifier(n_estimators=5).fit(X, X[:, :2] > 0)
    result = explain(model, X[0], X, target=1, num_samples=20)
    assert result.prediction == pytest.approx(model.predict_proba(X)[0, 1])
    assert "Several classes can hold at once" in " ".join(result.notes)
