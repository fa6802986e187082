"""Ranges, rules across columns, a cap on calls, and results that look like real rows."""

import datetime as dt
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.svm import SVC

from ipylime import Explainer

RNG = np.random.default_rng(0)
COUNT = 3000
LEVELS = pd.CategoricalDtype(["school", "college", "doctorate"], ordered=True)
LOANS = pd.DataFrame(
    {
        "age": RNG.integers(18, 80, COUNT),
        "amount": RNG.integers(1, 201, COUNT) * 10,
        "price": RNG.integers(1, 201, COUNT) * 10,
        "job": RNG.choice(["fixed", "freelance", "none", "retired"], COUNT),
        "level": pd.Categorical(RNG.choice(LEVELS.categories, COUNT), dtype=LEVELS),
        "since": pd.Timestamp("2020-01-01") + pd.to_timedelta(RNG.integers(0, 99, COUNT), "D"),
        "owner": RNG.random(COUNT) < 0.5,
    }
)
LOANS.loc[0] = [40, 800, 1000, "none", "college", pd.Timestamp("2020-02-01"), False]
ROW = LOANS.iloc[[0]]


def changes(rule, row=ROW, data=LOANS, features=None, **options):
    explainer = Explainer(lambda t: np.asarray(rule(t), bool), row, data, features=features)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "No change was found")
        return [one.changes for one in explainer.counterfactuals(**options)]


def lender(t):
    score = (t.age - 40) / 30 - (t.amount - 800) / 900 + (t.job == "fixed") + t.owner / 2 - 1.6
    chance = np.asarray(1 / (1 + np.exp(-score)))
    return np.column_stack([1 - chance, chance])


@pytest.mark.parametrize(
    ("name", "allowed", "value"),
    [
        ("age", "up", 50),
        ("age", " Down", 37),
        ("age", (55, None), 55),
        ("age", ("20", 30.5), 30),
        ("age", (39, 45), None),
        ("age", [25, 41, 70], 25),
        ("job", ["Retired"], "retired"),
        ("job", {"freelance", "none"}, "freelance"),
        ("job", [], None),
        ("level", "up", "doctorate"),
        ("level", (None, "college"), "school"),
        ("since", ("2020-03-01", None), dt.datetime(2020, 3, 1)),
        ("since", (None, dt.date(2020, 1, 10)), dt.datetime(2020, 1, 10)),
        ("owner", "up", True),
        ("owner", "down", None),
    ],
)
def test_a_column_takes_the_nearest_value_that_its_range_allows(name, allowed, value):
    def rule(t):
        return ~t.age.between(38, 49) if name == "age" else t[name] != ROW[name].iloc[0]

    assert changes(rule, ranges={name: allowed}) == [{name: value}] * (value is not None)


def test_the_present_value_is_allowed_outside_the_range():
    assert changes(lambda t: t.owner, ranges={"age": (60, 70), "job": ["fixed"]}) == [
        {"owner": True}
    ]


def test_ranges_reach_into_groups_and_other_containers():
    dummies = pd.get_dummies(LOANS[["age", "job"]])
    found = changes(lambda t: ~t.job_none, dummies[:1], dummies, ranges={"job": ["retired"]})
    assert found == [{"job": "retired"}]
    with pytest.raises(ValueError, match="'job_fixed' is one category of 'job'"):
        changes(lambda t: t.age > 0, dummies[:1], dummies, ranges={"job_fixed": "up"})
    limits = {"amount": (1500, 1600), "price": "down"}
    [found] = changes(lambda t: t.amount > 900, features={"loan": list(limits)}, ranges=limits)
    assert 1500 <= found["loan"]["amount"] <= 1600
    assert found["loan"].get("price", 0) < 1000
    numbers = LOANS[["age", "amount"]]
    for data, key in ((numbers.to_numpy(), 0), (pl.from_pandas(numbers), "AGE")):
        [found] = changes(
            lambda t: np.asarray(t)[:, 0] != 40, data[:1], data, ranges={key: (60, 70)}
        )
        assert list(found.values()) == [60]


def test_ranges_apply_beside_a_text_column():
    data = LOANS[["age"]].assign(note="a good payer")
    options = {"features": {"note": "words"}, "ranges": {"age": (60, 70)}}
    assert changes(lambda t: t.age != 40, data[:1], data, **options) == [{"age": 60}]


@pytest.mark.parametrize(
    ("ranges", "message"),
    [
        ({"age": (60, 50)}, "'age' is 60 to 50, which holds nothing"),
        ({"age": (200, None)}, r"(?s)'age' is 200 or more.*from 18 to 79"),
        ({"age": "sideways"}, "not a range for 'age'"),
        ({"age": 50}, "not a range for 'age'"),
        ({"age": ("young", 50)}, "does not suit the column 'age'"),
        ({"amount": [405, 1200]}, r"(?s)'amount' lists 405.*tuple: \(405, 1200\)"),
        ({"job": "up"}, r"(?s)'job'.*no order"),
        ({"job": ("fixed", "none")}, r"(?s)'job'.*give a list"),
        ({"job": ["fixd"]}, r"(?s)'job' has 'fixd'.*'fixed'"),
        ({"agee": "up"}, "Did you mean 'age'"),
        (["age"], "column: range"),
    ],
)
def test_an_impossible_range_is_refused_before_any_call(ranges, message):
    with pytest.raises(ValueError, match=message):
        changes(lambda t: pytest.fail("The model was called."), ranges=ranges)


def test_likely_slips_are_pointed_out():
    with pytest.warns(UserWarning, match="only those two values"):
        changes(lambda t: t.owner, ranges={"amount": [400, 1200]})
    with pytest.warns(UserWarning, match=r"(?s)locks 'age' entirely.*ranges"):
        assert changes(lambda t: (t.age > 50) | t.owner, keep={"age": "up"}) == [{"owner": True}]
    with pytest.raises(ValueError, match="this text has none"):
        Explainer(lambda texts: [0.2] * len(texts), "a b").counterfactuals(ranges={"a": "up"})


def affordable(t):
    return t.amount <= t.price


def test_a_rule_can_need_a_column_that_the_model_ignores():
    assert changes(lambda t: t.amount >= 1500, valid=affordable) == [
        {"amount": 1500, "price": 1500}
    ]
    assert changes(lambda t: t.amount >= 1500, valid=affordable, keep=["price"]) == []
    [mended] = changes(lambda t: t.owner, ROW.assign(price=500), valid=affordable, keep=["price"])
    assert mended == {"amount": 500, "owner": True}


def test_a_rule_holds_for_the_nearest_miss_and_for_texts():
    with pytest.warns(UserWarning, match="nearest miss: change amount from 800 to 1000 "):
        Explainer(lambda t: t.amount * 1.0, ROW, LOANS).counterfactuals(
            to=(1500, None), valid=affordable, keep=["price"]
        )
    explainer = Explainer(lambda texts: [len(text.split()) == 3 for text in texts], "a b c")
    found = explainer.counterfactuals(valid=lambda texts: ["a" in text for text in texts])
    assert [one.changes for one in found] == [{"b": None}, {"c": None}]


@pytest.mark.parametrize(
    ("valid", "message"),
    [
        (lambda t: t.cost > 0, r"(?s)valid failed: AttributeError.*DataFrame"),
        (lambda t: t.age, "True or False for each"),
        (lambda t: None, "True or False for each"),
        ("amount <= price", "Give a function"),
    ],
)
def test_a_bad_rule_is_named(valid, message):
    with pytest.raises((TypeError, ValueError), match=message):
        changes(lambda t: t.owner, valid=valid)


@pytest.mark.parametrize("most", [1, 2, 3, 10, 60, 200, 500])
def test_max_calls_counts_every_row_sent(most):
    def counted(t):
        sent.append(len(t))
        return lender(t)

    sent = []
    explainer = Explainer(counted, ROW, LOANS)
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        found = explainer.counterfactuals(max_calls=most)
        assert sum(sent) <= most
        explainer.explain()
        assert explainer.counterfactuals(max_calls=most) == found
    assert all(lender(one.instance)[0, 1] > 0.5 for one in found)
    assert found or most < 200
    assert any(f"max_calls={most}" in str(one.message) for one in said) or most >= 200
    if most == 500:
        best = explainer.counterfactuals()[0]
        assert len(found[0].changes) == len(best.changes)


@pytest.mark.filterwarnings("ignore:max_calls", "ignore:No change")
def test_max_calls_covers_a_models_own_decisions_and_the_samples():
    class Counting(SVC):
        def decision_function(self, rows):
            sent.append(len(rows))
            return super().decision_function(rows)

        def predict(self, rows):
            sent.append(len(rows))
            return super().predict(rows)

    sent, data = [], LOANS[["age", "amount"]][:200].to_numpy(float)
    found = Explainer(Counting().fit(data, data[:, 1] > 1200), data[0], data).counterfactuals(
        max_calls=90
    )
    assert (bool(found), sum(sent) <= 90) == (True, True)
    sent.clear()
    text = " ".join(f"w{index}" for index in range(40))
    assert (
        Explainer(lambda b: sent.append(len(b)) or [0.9] * len(b), text).counterfactuals(
            max_calls=300
        )
        == []
    )
    assert sum(sent) <= 300


TWINS = LOANS.assign(
    months=LOANS.age * 12 + RNG.integers(0, 12, COUNT),
    role=np.where(LOANS.owner, "landlord", RNG.choice(["tenant", "tenant", "guest"], COUNT)),
)
TWINS.loc[0, "role"] = "tenant"


def test_realistic_results_are_preferred_and_the_others_say_why():
    def rule(t):
        return (t.age > 60) | (t.amount > 1900)

    assert changes(rule, TWINS[:1], TWINS, n=1) == [{"amount": 1910}]
    real, odd = Explainer(rule, TWINS[:1], TWINS).counterfactuals()
    months = TWINS.months[0]
    assert (real.unusual, odd.changes) == ("", {"age": 61})
    assert odd.unusual == f"hardly any real row has age 61 with months {months}"
    assert str(odd).endswith(f"({odd.unusual})")
    assert not (TWINS.age.between(58, 64) & TWINS.months.between(months - 36, months + 36)).any()
    assert changes(lambda t: t.role != "tenant", TWINS[:1], TWINS) == [{"role": "guest"}]
    pair = changes(
        lambda t: (t.age > 60) | ((t.amount > 900) & (t.price > 1100)), TWINS[:1], TWINS, n=1
    )
    assert pair == [{"amount": 910, "price": 1110}]


def test_columns_that_move_together_are_not_unusual():
    [found] = Explainer(
        lambda t: (t.age > 60) & (t.months > 730), TWINS[:1], TWINS
    ).counterfactuals()
    assert (found.changes, found.unusual) == ({"age": 61, "months": 731}, "")
