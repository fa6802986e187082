"""A table's reference rows are prepared once, and that changes no result."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from ipylime import Explainer, explain
from ipylime.dataset.instances import Instances
from ipylime.dataset.many import explain_many
from ipylime.modalities.table.frames.frame import Frame

RNG = np.random.default_rng(0)
DATA = pd.DataFrame(
    {
        "count": RNG.integers(0, 5, 60),
        "size": np.where(RNG.random(60) < 0.2, np.nan, RNG.normal(size=60)),
        "colour": np.resize(["red", None, "green", "blue"], 60),
        "grade": pd.Categorical(RNG.choice(list("cab"), 60)),
        "flag": RNG.random(60) < 0.5,
        "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(RNG.integers(0, 90, 60), "D"),
    }
)
USUAL = DATA.iloc[3].to_dict()
ROWS = [
    USUAL,
    DATA.iloc[2].to_dict(),
    USUAL | {"count": None, "size": None, "colour": None, "grade": None, "day": None},
    USUAL | {"count": 9.5, "colour": "pink", "grade": "z"},
]


def model(batch):
    frame = batch.to_pandas() if hasattr(batch, "to_pandas") else batch
    chosen = frame["colour"].isin(["red", "blue"]) * frame["count"].astype(float).fillna(7)
    return (chosen + frame["size"].fillna(1) * (frame["grade"] == "a") + frame["flag"]).to_numpy()


@pytest.mark.parametrize(
    ("container", "options"),
    [
        (pd.DataFrame, {}),
        (pd.DataFrame, {"fill": {"colour": "green", "size": 0}}),
        (pd.DataFrame, {"fill": "median"}),
        (pd.DataFrame, {"features": {"look": ["size", "colour"]}}),
        (pl.from_pandas, {}),
        (pa.table, {}),
    ],
)
def test_mixed_rows_with_gaps_and_unseen_values(container, options):
    data, options = container(DATA), options | {"num_samples": 200}
    expected = [explain(model, row, data, **options) for row in ROWS]
    assert explain_many(model, ROWS, data, **options) == expected


def test_a_value_can_change_the_kind_of_an_empty_column():
    data, rows = np.array([[1, None], [2, None]]), [[1, "a"], [2, 3.5], [1, None]]

    def gaps(batch):
        return [row[0] + (row[1] is None) / 2 for row in batch]

    assert explain_many(gaps, rows, data) == [explain(gaps, row, data) for row in rows]


def test_further_questions_have_the_same_answers():
    prepared = Instances(model, ROWS, DATA).dataset.reference
    shared, alone = (Explainer(model, ROWS[1], data) for data in (prepared, DATA))
    hidden = ["size", "colour", "grade"]
    assert shared.what_if(hide=hidden) == alone.what_if(hide=hidden)
    ours, theirs = (one.counterfactuals(to=(6, None)) for one in (shared, alone))
    assert ours
    assert [one.changes for one in ours] == [one.changes for one in theirs]


def test_large_data_is_sampled_and_read_once(monkeypatch):
    data = RNG.normal(size=(70_000, 2))
    expected = [explain(lambda rows: rows[:, 0], row, data, num_samples=50) for row in data[:3]]
    lengths, cells = [], Frame.cells

    def counting(frame, column):
        lengths.append(len(frame))
        return cells(frame, column)

    monkeypatch.setattr(Frame, "cells", counting)
    assert explain_many(lambda rows: rows[:, 0], data[:3], data, num_samples=50) == expected
    assert [length for length in lengths if length > 100] == [60_000, 60_000]
