"""The `ranges` trait, and the commands that a column's control sends."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest
from driving import command, settle

from ipylime import Explain

RNG = np.random.default_rng(0)
LEVELS = pd.CategoricalDtype(["school", "college", "doctorate"], ordered=True)
LOANS = pd.DataFrame(
    {
        "amount": RNG.integers(1, 41, 600) * 50,
        "job": RNG.choice(["fixed", "freelance", "none"], 600),
        "level": pd.Categorical(RNG.choice(LEVELS.categories, 600), dtype=LEVELS),
        "since": pd.Timestamp("2020-01-01") + pd.to_timedelta(RNG.integers(0, 40, 600), "D"),
    }
)
LOANS.loc[0] = [1000, "none", "college", pd.Timestamp("2020-01-20")]


def lender(t):
    unusual_amount = (t.amount <= 900) | (t.amount >= 1500)
    return np.asarray(unusual_amount | (t.job != "none") | (t.level != "college"))


def offers(widget):
    found = settle(widget)._suggestions["offered"]
    return {edit["name"]: edit["after"] for one in found for edit in one["edits"]}


def limit(widget, field):
    return widget._edits["cells"][field]["limit"]


def test_the_trait_limits_suggestions_and_follows_the_rows():
    ranges = {"amount": "up", "job": ["freelance"], "level": "down"}
    widget = Explain(lender, LOANS, ranges=ranges, num_samples="auto")
    assert offers(widget) == {"amount": "1500", "job": "freelance", "level": "school"}
    widget.ranges = {"amount": (None, 700), "job": [], "level": "up"}
    assert offers(widget) == {"amount": "700", "level": "doctorate"}
    assert [limit(widget, 0)["words"], limit(widget, 3)] == ["700 or less", None]
    command(widget, "reset")
    command(widget, "row", 1)
    assert widget.ranges == ranges


@pytest.mark.parametrize(
    ("field", "choice", "ranges"),
    [
        (0, "down", {"amount": "down"}),
        (0, {"ends": [400, None]}, {"amount": (400, None)}),
        (1, {"options": [1, 2]}, {"job": ["freelance", "none"]}),
        (2, "up", {"level": "up"}),
        (3, {"ends": [1578182400, None]}, {"since": (dt.datetime(2020, 1, 5), None)}),
    ],
)
def test_a_choice_on_a_control_reaches_the_trait_and_comes_back(field, choice, ranges):
    widget = Explain(lender, LOANS)
    command(widget, "range", {"field": field, "choice": choice})
    assert widget.ranges == ranges
    assert ({"way": choice} if isinstance(choice, str) else choice).items() <= limit(
        widget, field
    ).items()
    command(widget, "range", {"field": field, "choice": None})
    assert (widget.ranges, limit(widget, field)) == ({}, None)


def test_an_impossible_range_names_its_column_and_changes_nothing():
    widget = Explain(lender, LOANS, ranges={"amount": "up"})
    command(widget, "range", {"field": 0, "choice": {"ends": [5000, None]}})
    assert "range of 'amount' is 5000 or more" in widget._status["error"]
    with pytest.raises(ValueError, match="range of 'amount' is 9 to 1"):
        widget.ranges = {"amount": (9, 1)}
    assert widget.ranges == {"amount": "up"}
    with pytest.raises(ValueError, match="ranges limits a table's columns"):
        Explain(lambda texts: list(map(len, texts)), "a b", ranges={"a": "up"})


def test_a_range_takes_back_the_suggestion_on_trial_and_holds_after_an_edit():
    widget = settle(Explain(lender, LOANS, keep=["job", "level"]))
    command(widget, "suggestion", [widget._suggestions["serial"], 0])
    assert widget.values == {"amount": 900}
    command(widget, "range", {"field": 0, "choice": "up"})
    assert (widget.values, offers(widget)) == ({}, {"amount": "1500"})
    widget.values = {"amount": 950}
    assert offers(widget) == {"amount": "1500"}


def test_a_dict_as_keep_locks_its_keys_with_a_warning():
    with pytest.warns(UserWarning, match="pass the dict as ranges"):
        widget = Explain(lender, LOANS, keep={"amount": (1, 2)})
    assert "amount" not in offers(widget)
