import pandas as pd
import pytest
from scipy.special import expit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ipylime import Explainer, explain

lightgbm = pytest.importorskip("lightgbm")
pytestmark = pytest.mark.filterwarnings("error::UserWarning")
SMALL = {"n_estimators": 10, "verbose": -1, "n_jobs": 1, "min_data_per_group": 5}
FORMS = {
    "estimator": lambda model: model,
    "booster": lambda model: model.booster_,
    "loaded": lambda model: lightgbm.Booster(model_str=model.booster_.model_to_string()),
}


@pytest.mark.parametrize("form", FORMS)
def test_native_categories_and_names_with_spaces(form, loans, kind):
    X, y = loans
    model = lightgbm.LGBMClassifier(**SMALL).fit(X, y)
    data = X.iloc[:, ::-1].assign(label=y)
    explainer = Explainer(FORMS[form](model), data[X["town"] == "Ely"].iloc[0], data)
    result = explainer.explain()
    assert (result.target, kind(result), result.features) == (1, "probability", tuple(X))
    assert result.as_list()[0][0] == "town = Ely"
    bath = X[X["town"] == "Bath"][:1]
    own = model.predict_proba(bath)[0, 1]
    assert explainer.what_if(values=bath.iloc[0].to_dict()) == pytest.approx(own)


@pytest.mark.parametrize("form", FORMS)
def test_invented_column_names_are_not_asked_for(form, numbers):
    X, y = numbers
    model, frame = lightgbm.LGBMClassifier(**SMALL).fit(X, y), pd.DataFrame(X, columns=[*"abc"])
    result = explain(FORMS[form](model), frame[:1], frame, target=2, num_samples=40)
    assert result.features == ("a", "b", "c")
    assert result.prediction == model.booster_.predict(X)[0, 2]


def test_a_pipeline_raises_no_warning(numbers):
    X, y = numbers
    model = make_pipeline(StandardScaler(), lightgbm.LGBMClassifier(**SMALL)).fit(X, y)
    own = model[1].booster_.predict(model[0].transform(X))[0]
    assert Explainer(model, X[0], X).what_if() == own.max()


@pytest.mark.parametrize("form", FORMS)
def test_regressor(form, numbers, kind):
    X, y = numbers
    model = lightgbm.LGBMRegressor(**SMALL).fit(X, y / 2)
    result = explain(FORMS[form](model), X[0], X, num_samples=40)
    assert (kind(result), result.prediction) == ("value", model.booster_.predict(X)[0])


@pytest.mark.parametrize("form", FORMS)
def test_a_custom_objective_gives_scores(form, numbers, kind):
    def logistic(truth, margin):
        return expit(margin) - truth, expit(margin) * expit(-margin)

    X, y = numbers
    model = lightgbm.LGBMClassifier(objective=logistic, **SMALL).fit(X, y > 0)
    result = explain(FORMS[form](model), X[0], X, class_names=["no", "yes"], num_samples=40)
    assert (kind(result), result.prediction) == ("score", abs(model.booster_.predict(X)[0]))


def test_a_custom_objective_inside_a_pipeline_is_a_score(numbers, kind):
    X, y = numbers[0], numbers[1] > 1
    squared = lightgbm.LGBMClassifier(objective=lambda y, f: (f - 3 * y, 0 * f + 1), verbose=-1)
    model = make_pipeline(StandardScaler(), squared).fit(X, y)
    scores = model.predict(X, raw_score=True)
    result = explain(model, X[scores.argmax()], X, num_samples=20)
    assert (kind(result), result.prediction) == ("score", pytest.approx(scores.max()))
