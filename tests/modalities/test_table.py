"""Bins, stand-ins, labels and what-ifs."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder

from ipylime import Explainer, explain
from ipylime.modalities import Options, represent


def leader(result):
    return result.features[np.abs(result.weights).argmax()]


def test_a_pipeline_reads_strings_booleans_dates_and_gaps(loans):
    columns = make_column_transformer(
        (OneHotEncoder(), ["job", "grade", "arrears"]),
        (SimpleImputer(), ["rooms"]),
        (FunctionTransformer(lambda dates: dates.applied.dt.month.to_frame()), ["applied"]),
    )
    model = make_pipeline(columns, LogisticRegression()).fit(loans, loans.job == "cook")
    result = explain(model, loans.iloc[5], loans, num_samples=200)
    assert leader(result) == "job"
    assert result.labels[0] == "income is missing"
    assert result.prediction == pytest.approx(model.predict_proba(loans[5:6]).max())


@pytest.mark.parametrize("library", ["lightgbm", "xgboost"])
def test_a_booster_s_category_codes_are_unchanged(loans, library, recorder):
    module, data = pytest.importorskip(library), loans[["income", "grade"]]
    if library == "lightgbm":
        booster = module.LGBMClassifier(n_estimators=5, n_jobs=1, verbose=-1)
    else:
        booster = module.XGBClassifier(n_estimators=5, n_jobs=1, enable_categorical=True)
    model = recorder(booster.fit(data, data.grade == "A").predict_proba)
    result = explain(model, data.iloc[0].to_dict(), data, num_samples=100)
    assert model.frame.grade.cat.categories.tolist() == ["C", "B", "A"]
    assert leader(result) == "grade"
    assert result.prediction == pytest.approx(booster.predict_proba(data[:1]).max())


def test_a_hidden_column_leaves_its_bin_and_a_kept_one_is_exact(loans, recorder):
    model, own = recorder(), loans.iloc[0]
    explain(model, own, loans, num_samples=600)
    sent, edges = model.frame, loans.income.quantile([0.25, 0.5, 0.75])
    hidden = sent.income[sent.income != own.income]
    bins = np.searchsorted(edges, hidden.dropna())
    assert set(bins) == {0, 1, 2, 3} - {np.searchsorted(edges, own.income)}
    assert hidden.isna().any()
    assert hidden.isin(loans.income).all()
    assert set(sent.rooms) == {2, 3, 4, 5}
    assert sent.duplicated().sum() == 1


@pytest.mark.parametrize(
    ("values", "own", "label"),
    [
        (np.arange(101), 3, "x ≤ 25"),
        (np.arange(101), 26, "25 < x ≤ 50"),
        (np.arange(101), 100, "x > 75"),
        ([0] * 90 + list(range(1, 11)), 0, "x = 0"),
        ([0] * 90 + list(range(1, 11)), 4, "x > 0"),
        ([9] * 90 + list(range(9)), 9, "x = 9"),
        ([1, 2, 3, 4, np.inf, -np.inf] * 2, np.inf, "x = inf"),
        ([True, False], False, "x = False"),
        (pd.date_range("2020-12-20", periods=9), "2020-12-21", "x ≤ 2020-12-22"),
        (pd.to_timedelta(range(9), "D"), pd.Timedelta(days=8), "x > 6 days"),
        (pd.to_timedelta(range(-8, 1), "h"), pd.Timedelta(hours=-8), "x ≤ -6:00:00"),
    ],
)
def test_labels(values, own, label, recorder):
    result = explain(recorder(), {"x": own}, pd.DataFrame({"x": values}), num_samples=20)
    assert result.labels == (label,)


def test_columns_that_cannot_matter_get_no_weight():
    count = 5000
    data = pd.DataFrame({"x": np.arange(count) * 1.0, "same": 1, "empty": np.nan, "none": None})
    data["id"] = [f"customer {index}" for index in range(count)]
    result = explain(lambda rows: rows.x.to_numpy(), data[:1], data, num_samples=500)
    assert result.weights[1:4].tolist() == [0, 0, 0]
    assert abs(result.weights[4]) < 0.02 * abs(result.weights[0])
    box = represent(data[:1], None, Options(data)).payload()["fields"][4]
    assert box["control"] == "box"
    assert len(box["options"]) <= 60


@pytest.mark.parametrize(("column", "value"), [("job", "Cook"), ("grade", "Z")])
def test_an_unseen_category_reaches_the_model_with_a_note(loans, column, value, recorder):
    model = recorder()
    result = explain(model, {**loans.iloc[0], column: value}, loans, num_samples=20)
    assert model.frame[column][0] == value
    assert model.frame.grade.cat.categories.tolist()[:3] == ["C", "B", "A"]
    (note,) = [note for note in result.notes if "does not occur" in note]
    assert ("Did you mean 'cook'?" in note) == (value == "Cook")


@pytest.mark.parametrize("value", [1000, -1000])
def test_a_value_far_from_the_data_has_the_right_sign_and_a_note(value):
    data = np.random.default_rng(0).normal(size=(100, 2))
    result = explain(lambda rows: 3 * rows[:, 0], np.array([value, 0.0]), data, num_samples=200)
    assert result.weights[0] == pytest.approx(3 * value, rel=0.01)
    assert any(re.search("column 0 = .* outside the range", note) for note in result.notes)


def price(rows):
    job = rows.job.map({"nurse": 1.0, "cook": 5.0, "pilot": 11.0}).to_numpy(float)
    return job * (1 + rows.grade.cat.codes.to_numpy()) ** 2 * (1 + 2 * rows.arrears.to_numpy())


@pytest.mark.parametrize("hidden", [["job"], ["job", "grade"], ["job", "grade", "arrears"]])
def test_hiding_small_columns_gives_the_exact_mean(loans, hidden, recorder):
    model, every = recorder(price), loans[:1].drop(columns=hidden)
    for name in hidden:
        every = every.merge(loans.loc[loans[name] != loans[name][0], [name]], how="cross")
    answer = Explainer(model, loans[:1], loans).what_if(hide=hidden)
    assert answer == pytest.approx(price(every).mean(), rel=1e-12)
    assert len(model.frame) <= 2 + 2 ** len(hidden)


def test_the_mean_over_large_pools_needs_few_rows():
    data = pd.DataFrame(np.random.default_rng(0).integers(0, 4, (50_000, 3))).astype("category")
    table = represent(data[:1], None, Options(data))
    codes, shares = table.stand_ins(np.zeros(3, bool))
    means = [data[i][data[i] != data[i][0]].astype(int).mean() for i in data]
    assert len(codes) == 27
    assert shares @ table.batch(codes).to_numpy(float) == pytest.approx(means, rel=1e-12)


def test_hiding_continuous_columns_is_close_to_their_mean(recorder):
    data = np.random.default_rng(0).random((3000, 2))
    model = recorder(lambda rows: rows.sum(axis=1))
    answer = Explainer(model, np.zeros(2), data).what_if(hide=[0, 1])
    means = [column[column > np.quantile(column, 0.25)].mean() for column in data.T]
    assert answer == pytest.approx(sum(means), abs=1e-3)
    assert len(model.inputs) <= 258


def test_edited_values_are_read_as_people_type_them(loans, recorder):
    model = recorder(price)
    typed = {"JOB": " Pilot", "rooms": "4", "arrears": "yes", "applied": "2021-02-03", "income": ""}
    answer = Explainer(model, loans[:1], loans).what_if(values=typed)
    expected = loans[:1].assign(job="pilot", rooms=4, arrears=True, income=np.nan)
    expected.loc[0, "applied"] = pd.Timestamp("2021-02-03")
    pd.testing.assert_frame_equal(model.batches[-1], expected)
    assert answer == price(expected)[0]


def test_an_edit_that_a_dtype_cannot_hold_is_not_rounded(loans, recorder):
    model = recorder()
    Explainer(model, loans[:1], loans).what_if(values={"rooms": 2.5})
    assert model.batches[-1].rooms.tolist() == [2.5]


@pytest.mark.parametrize(
    ("fill", "hidden"), [("median", ["nurse", 3]), ({"job": "Cook", "rooms": 0}, ["cook", 0])]
)
def test_a_fixed_fill_makes_the_result_exact(fill, hidden, recorder):
    data = pd.DataFrame({"job": ["pilot", "nurse", "nurse", "cook"], "rooms": [9, 2, 3, 4]})
    model = recorder()
    assert explain(model, data[:1], data, fill=fill).exact
    assert len(model.frame.drop_duplicates()) == 4
    assert hidden in model.frame.to_numpy().tolist()


def test_large_reference_data_is_sampled_without_a_false_note(recorder):
    data = np.zeros((400_000, 2))
    data[::2, 0], data[:8, 1] = 1, np.arange(8) * 100
    model = recorder()
    result = explain(model, data[7], data, num_samples=20)
    assert not any("outside" in note for note in result.notes)
    assert model.inputs[0].tolist() == [0, 700]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fill": "mean"}, "fill='mean'"),
        ({"fill": {"incom": 0}}, "Did you mean 'income'"),
        ({"features": 3}, "features=3"),
        ({"feature_names": ["a"]}, "feature_names has 1 names"),
    ],
)
def test_bad_options_are_named(loans, options, message, recorder):
    with pytest.raises(ValueError, match=f"{message}.*\n.+"):
        explain(recorder(), loans[:1], loans, **options)


@pytest.mark.parametrize("rows", [40, 9000])
def test_descriptions_of_stand_ins_can_move_no_weight(rows):
    rng = np.random.default_rng(0)
    data = pd.DataFrame({"flat": 1.0, "job": rng.choice(list("abc"), rows)})
    data["huge"], data["tail"] = rng.uniform(-1, 1, rows) * 1.7e308, rng.lognormal(0, 3, rows)
    data["gappy"] = np.where(rng.random(rows) < 0.3, np.nan, rng.integers(0, 9, rows))
    table, hidden = represent(data[:1], None, Options(data)), np.zeros((40_000, 5), dtype=bool)
    codes = table.draw(hidden, rng)
    described = table.describe(codes)
    assert np.abs(described).max(axis=0) == pytest.approx(1, abs=0.05)
    means = np.average(described, axis=0, weights=table.odds(codes))
    assert means == pytest.approx(0, abs=0.02)
    slopes = rng.normal(size=(described.shape[1], 3)).astype(np.float32)
    assert table.effects(codes, slopes) == pytest.approx(described @ slopes, abs=1e-4)
    alone = [table.describe(codes * only).any(axis=0) for only in np.eye(5, dtype=bool)]
    assert (np.sum(alone, axis=0) == 1).all()
    assert np.any(alone, axis=1).tolist() == [False, True, True, True, True]
