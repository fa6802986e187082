"""Columns that are hidden together."""

import numpy as np
import pandas as pd
import pytest

from ipylime import Explainer, explain
from ipylime.modalities import Options, represent


@pytest.fixture
def encoded(loans):
    return pd.get_dummies(loans[["rooms", "job", "grade"]])


@pytest.mark.parametrize("named", [True, False], ids=["named", "nameless"])
@pytest.mark.parametrize("dropped", [False, True], ids=["whole", "dropped"])
@pytest.mark.parametrize("fill", [None, "median"])
def test_one_hot_columns_never_have_two_set(loans, named, dropped, fill, recorder):
    data = pd.get_dummies(loans[["rooms", "job", "grade"]], drop_first=dropped, dtype=int)
    data, model = data if named else data.to_numpy(), recorder()
    result = explain(model, data[:1], data, fill=fill, num_samples=100)
    assert len(result.features) == 3
    for flags in np.split(np.concatenate(model.batches)[:, 1:], 2, axis=1):
        assert set(flags.sum(axis=1)) <= ({0, 1} if dropped else {1})


def test_a_group_is_named_by_its_prefix_and_category(loans, encoded, recorder):
    result = explain(recorder(), encoded[:1], encoded, num_samples=20)
    assert result.labels[1:] == (f"job = {loans.job[0]}", f"grade = {loans.grade[0]}")


def test_a_row_with_an_unseen_category_does_not_undo_the_group(encoded, recorder):
    data = encoded.to_numpy(float)
    row = np.array([3, 0, 0, 0, 1, 0, 0.0])
    result = explain(recorder(), row, data, num_samples=20)
    assert result.labels[1] == "column 1 to column 3 = none of these"


def test_independent_flags_stay_apart(recorder):
    flags = np.random.default_rng(0).random((300, 40)) < np.linspace(0.01, 0.5, 40)
    named = pd.DataFrame(flags).add_prefix("has_")
    for data in (flags, named):
        assert len(explain(recorder(), data[:1], data, num_samples=20).features) == 40


@pytest.mark.parametrize("values", [{"job": "Pilot"}, {"JOB": "pilot"}, {"job_pilot": 1}])
def test_setting_one_category_clears_the_others(encoded, values, recorder):
    model = recorder()
    Explainer(model, encoded[:1], encoded).what_if(values=values)
    assert model.batches[-1].filter(like="job").iloc[0].tolist() == [False, False, True]
    assert model.batches[-1].dtypes.equals(encoded.dtypes)


def test_a_fill_may_name_a_category(encoded, recorder):
    model = recorder()
    Explainer(model, encoded[:1], encoded, fill={"job": "pilot"}).what_if(hide=["job"])
    assert model.batches[-1].filter(like="job").to_numpy().tolist() == [[False, False, True]]


def test_a_group_s_menu_round_trips(encoded):
    table = represent(encoded[:1], None, Options(encoded))
    menu = table.fields[1]
    assert menu.control()["options"] == ["cook", "nurse", "pilot"]
    for position in (0, 1, 2, None):
        edited, _ = table.edited({menu.key: menu.value(position)})
        assert menu.position(edited.frame) == position


def test_a_group_s_columns_come_from_one_real_row(loans, recorder):
    model, members = recorder(), ["income", "applied", "job"]
    result = explain(model, loans[:1], loans, features={"work": members}, num_samples=200)
    assert result.features == ("work", "rooms", "grade", "arrears")
    assert len(model.frame.merge(loans[members], on=members)) == len(model.frame)
    assert model.frame.applied.nunique() > 20


def test_an_array_s_columns_are_grouped_by_position_or_name(recorder):
    data, groups = np.arange(40.0).reshape(10, 4), {"ends": [0, "d"], "second": np.int64(1)}
    result = explain(recorder(), data[0], data, features=groups, feature_names=list("abcd"))
    assert result.features == ("ends", "second", "c")


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        ({"a": ["job"], "b": ["job"]}, "'job' is in both 'a' and 'b'"),
        ({"a": []}, "'a' has no columns"),
        ({"a": ["jobs"]}, "Did you mean 'job'"),
    ],
)
def test_bad_groups_are_named(loans, groups, message, recorder):
    with pytest.raises(ValueError, match=message):
        explain(recorder(), loans[:1], loans, features=groups)
