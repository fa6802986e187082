import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from ipylime import Explainer, explain

catboost = pytest.importorskip("catboost")
SMALL = {"iterations": 15, "verbose": 0, "thread_count": 1, "allow_writing_files": False}


@pytest.mark.parametrize("native", [False, True])
def test_native_categories(native, loans, kind):
    X, y = loans
    options = {**SMALL, "loss_function": "Logloss"}
    model = catboost.CatBoost(options) if native else catboost.CatBoostClassifier(**options)
    model.fit(X, np.array(["no", "yes"])[y], cat_features=["town"])
    ely = X[X["town"] == "Ely"][:1]
    result = explain(model, ely.iloc[0].to_dict(), X.iloc[:, ::-1])
    assert (result.target, kind(result)) == ("yes", "probability")
    assert result.prediction == model.predict(ely, prediction_type="Probability")[0, 1]
    assert result.as_list()[0][0] == "town = Ely"


@pytest.mark.parametrize("dtype", ["category", "str", object])
def test_missing_categories_and_texts_are_spelled_out(dtype, loans):
    X, y = loans
    X = X.assign(town=X["town"].where(X.index % 7 > 0).astype(dtype))
    X["remark"] = pd.Series(np.where(y, "pays on time", "often pays late")).where(X.index % 9 > 0)
    filled = X.astype({"town": object}).fillna({"town": "nan", "remark": "nan"})
    model = catboost.CatBoostClassifier(**SMALL, cat_features=["town"], text_features=["remark"])
    result = explain(model.fit(filled, y), X[:1], X, target=1, num_samples=40)
    assert result.prediction == model.predict_proba(filled)[0, 1]
    assert " ".join(result.notes).count("sent as 'nan'") == 1
    assert X["town"].hasnans


def test_an_arrow_table(loans):
    X, y = loans
    model, table = catboost.CatBoostClassifier(**SMALL, cat_features=["town"]), pa.table(X)
    own = model.fit(X, y).predict_proba(X)[0].max()
    assert Explainer(model, table[:1], table).what_if() == own


def test_invented_column_names_are_not_asked_for(numbers, kind):
    X, y = numbers
    model, frame = catboost.CatBoostClassifier(**SMALL).fit(X, y), pd.DataFrame(X, columns=[*"abc"])
    assert Explainer(model, frame[:1], frame).what_if() == model.predict_proba(X)[0].max()
    labels = explain(model.predict, X[0], X, num_samples=40)
    assert (labels.target, kind(labels)) == (model.predict(X)[0, 0], "label")


@pytest.mark.parametrize("loss", ["RMSE", "Poisson"])
def test_regressor(loss, numbers, kind):
    X, y = numbers
    model = catboost.CatBoostRegressor(**SMALL, loss_function=loss).fit(X, y)
    result = explain(model, X[0], X, num_samples=40)
    assert (kind(result), result.prediction) == ("value", model.predict(X)[0])


def test_an_unfitted_model_is_refused(numbers):
    with pytest.raises(ValueError, match="not been fitted"):
        explain(catboost.CatBoostClassifier(), numbers[0][0], numbers[0])


def test_a_model_of_one_text_column_reads_a_text():
    texts, labels = [["good film"], ["bad film"], ["so good"], ["bad plot"]] * 20, [1, 0] * 40
    options = {"iterations": 10, "verbose": 0, "allow_writing_files": False}
    model = catboost.CatBoostClassifier(text_features=[0], **options).fit(texts, labels)
    result = explain(model, "good plot", target=1)
    assert result.prediction == pytest.approx(model.predict_proba([["good plot"]])[0, 1])
    assert result.as_list()[0][0] == "good"
