"""Table rows, whose columns take values from the reference rows."""

import datetime as dt
import itertools

import numpy as np
import pandas as pd
import polars as pl
import pytest
from known import Recorded
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ipylime import Explainer
from ipylime.counterfactuals import Search

RNG = np.random.default_rng(0)
PEOPLE = pd.DataFrame(
    {
        "age": RNG.integers(18, 80, 2000),
        "income": np.where(RNG.random(2000) < 0.1, np.nan, RNG.uniform(0, 1e5, 2000)),
        "joined": pd.Timestamp("2020-01-01") + pd.to_timedelta(RNG.integers(0, 99, 2000), "D"),
        "member": RNG.random(2000) < 0.5,
        "city": pd.Categorical(RNG.choice(["Oslo", "Lima", "Pune", None], 2000)),
        "note": [f"note {index}" for index in range(2000)],
        "user_id": np.arange(2000),
    }
)
PEOPLE.loc[0, :"city"] = [30, 20_000.0, pd.Timestamp("2020-01-05"), False, "Oslo"]
ROW = PEOPLE.iloc[[0]]


def changes(rule, row=ROW, data=PEOPLE, n=3, **settings):
    explainer = Explainer(lambda rows: np.asarray(rule(rows), dtype=bool), row, data, **settings)
    found = explainer.counterfactuals(n)
    search = Search(explainer._session.engine, n)
    assert search.advance(60)
    for one, tried in zip(found, search.found, strict=True):
        assert type(one.instance) is type(row)
        assert explainer.what_if(values=one.changes) == explainer.what_if(values=tried.values) == 0
    return [one.changes for one in found]


@pytest.mark.parametrize(
    ("rule", "name", "value"),
    [
        (lambda t: t.age > 44.5, "age", 45),
        (lambda t: t.age < 21, "age", 20),
        (lambda t: t.income > 5e4, "income", float(PEOPLE.income[PEOPLE.income > 5e4].min())),
        (lambda t: t.joined >= "2020-03-01", "joined", dt.datetime(2020, 3, 1)),
        (lambda t: t.member, "member", True),
        (lambda t: t.city == "Pune", "city", "Pune"),
    ],
)
def test_a_value_has_its_columns_type_and_moves_no_further_than_needed(rule, name, value):
    [found] = changes(rule)
    assert found == {name: value}
    assert isinstance(found[name], type(value))


def test_the_instance_keeps_its_form():
    model = Recorded(lambda t: (t.age > 40) & (t.city == "Lima"))
    [found] = Explainer(model, ROW, PEOPLE).counterfactuals()
    expected = ROW.copy()
    expected.loc[0, ["age", "city"]] = [41, "Lima"]
    pd.testing.assert_frame_equal(found.instance, expected)
    assert str(found) == "change age from 30 to 41, city from Oslo to Lima → True"


@pytest.mark.parametrize("form", ["series", "dict", "polars", "array"])
def test_every_container_works(form):
    numbers = PEOPLE[["age", "user_id"]]
    row, data = {
        "series": (numbers.iloc[0], numbers),
        "dict": (numbers.iloc[0].to_dict(), numbers),
        "polars": (pl.from_pandas(numbers)[:1], pl.from_pandas(numbers)),
        "array": (numbers.to_numpy()[0], numbers.to_numpy()),
    }[form]
    [found] = changes(lambda t: np.asarray(t)[:, 0] > 60, row, data)
    assert list(found.values()) == [61]


def test_a_gap_is_filled_in_but_never_suggested():
    with pytest.warns(UserWarning, match="No change was found"):
        assert changes(lambda t: t.income.isna() | t.city.isna()) == []
    [found] = changes(lambda t: t.income.notna(), ROW.assign(income=np.nan))
    assert found["income"] == pytest.approx(PEOPLE.income.median(), rel=0.01)


def test_identifiers_and_free_text_are_a_last_resort():
    def leak(t):
        return (t.user_id > 5) | (t.note != "note 0")

    assert changes(lambda t: leak(t) | (t.age > 70)) == [{"age": 71}]
    assert {name for found in changes(leak) for name in found} == {"user_id", "note"}


def test_a_row_outside_the_range_moves_into_it():
    assert changes(lambda t: t.age < 150, ROW.assign(age=200)) == [{"age": 79}]


def test_a_fixed_fill_is_not_a_real_value():
    with pytest.warns(UserWarning, match="No change was found"):
        assert changes(lambda t: t.age < 0, fill={"age": -1}) == []


def test_a_one_hot_group_changes_its_category():
    data = pd.get_dummies(PEOPLE[["age", "city"]])
    assert changes(lambda t: t.city_Pune, data.iloc[[0]], data) == [{"city": "Pune"}]
    dropped = changes(lambda t: ~t.iloc[:, 1:].any(axis=1), data.iloc[[0]], data)
    assert dropped == [{"city": {"city_Oslo": False}}]


def test_a_group_takes_the_values_of_one_real_row():
    [found] = changes(lambda t: t.age > 70, features={"who": ["age", "income"]})
    assert ((PEOPLE.age == found["who"]["age"]) & (PEOPLE.income == found["who"]["income"])).any()


def test_conditions_that_only_act_together_are_found():
    def rule(t):
        return t.age.between(40, 50) & t.member & (t.city == "Lima") & (t.income > 6e4)

    [found] = changes(rule)
    least = PEOPLE.income[PEOPLE.income > 6e4].min()
    assert found == {"age": 40, "income": least, "member": True, "city": "Lima"}


@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(StandardScaler(), LogisticRegression(C=0.05)),
        RandomForestClassifier(15, random_state=0),
    ],
)
def test_results_on_real_models_have_nothing_to_spare(model):
    data, y = load_breast_cancer(return_X_y=True)
    model.fit(data, y)
    for row in data[:60:10]:
        own = model.predict([row])[0]
        found = Explainer(model, row, data).counterfactuals(keep=["column 20"])
        assert len({frozenset(one.changes) for one in found}) == 3
        for one in found:
            moved = np.flatnonzero(one.instance != row)
            assert len(moved) == len(one.changes)
            assert 20 not in moved
            assert model.predict([one.instance])[0] == one.label != own
            assert one.prediction == pytest.approx(model.predict_proba([one.instance]).max())
            lesser = [
                np.where(np.isin(np.arange(30), part), one.instance, row)
                for size in range(len(moved))
                for part in itertools.combinations(moved, size)
            ]
            for index in moved:
                low, high = sorted([row[index], one.instance[index]])
                between = data[(data[:, index] > low) & (data[:, index] < high), index]
                if len(between):
                    lesser.append(one.instance.copy())
                    lesser[-1][index] = between[abs(between - one.instance[index]).argmin()]
            assert (model.predict(lesser) == own).all()


def test_a_search_takes_few_model_calls():
    model = Recorded(lambda t: (t.age / 62 + t.member / 2 + (t.city == "Lima") / 2) / 3 + 0.02)
    assert len(Explainer(model, ROW, PEOPLE).counterfactuals()) == 3
    assert len(model.batches) <= 3


def test_two_amounts_that_add_up_are_shortened_in_one_call():
    data = np.random.default_rng(0).integers(0, [400, 30], (4000, 2))
    model = Recorded(lambda rows: rows @ [1.0, 11.3])
    [found] = Explainer(model, [0, 0], data).counterfactuals(to=(500, None))
    assert 500 <= np.dot(found.instance, [1, 11.3]) < 501
    # The instance with each move alone, then the two together, and then the shortening.
    assert [*found.instance] in model.batches[2].tolist()


def test_a_bad_value_in_the_first_batch_is_named():
    def model(t):
        return np.where(t.city == "Lima", np.nan, 0.2)

    with pytest.raises(ValueError, match=r"returned NaN for the row with .city = Lima"):
        Explainer(model, ROW, PEOPLE).counterfactuals()


def test_dozens_of_columns_can_move_within_the_budget():
    data = np.random.default_rng(0).random((500, 80))
    room = np.sort(data[0] - data.min(axis=0))[::-1]
    explainer = Explainer(lambda rows: rows.sum(axis=1), data[0], data)
    found = explainer.counterfactuals(1, to=(None, data[0].sum() - room[:35].sum() + 0.1))
    assert [len(one.changes) for one in found] == [35]
