"""A model that records what it is sent, and the tables that several files use."""

import copy
import datetime as dt
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest


class Recorder:
    """Keeps a copy of each batch. By default its answer is constant."""

    def __init__(self, answer=None):
        self.batches, self._answer = [], answer

    def __call__(self, batch):
        self.batches.append(copy.deepcopy(batch))
        return self._answer(batch) if self._answer else np.full(len(batch), 0.5)

    @property
    def inputs(self):
        return [one for batch in self.batches for one in batch]

    @property
    def frame(self):
        return pd.concat(self.batches, ignore_index=True)


@pytest.fixture(scope="session")
def recorder():
    return Recorder


@pytest.fixture
def loans():
    rng, count = np.random.default_rng(0), 200
    income = rng.normal(50_000, 9000, count).round()
    income[5::10] = np.nan
    return pd.DataFrame(
        {
            "income": income,
            "rooms": rng.integers(2, 6, count),
            "job": rng.choice(["nurse", "cook", "pilot"], count, p=[0.5, 0.3, 0.2]),
            "grade": pd.Categorical(rng.choice(list("ABC"), count), list("CBA"), ordered=True),
            "arrears": rng.random(count) < 0.3,
            "applied": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.permutation(count), "D"),
        }
    )


def _cells():
    """Values of each kind, with a gap in row 3."""
    steps = range(24)
    columns = {
        "whole": [step % 7 for step in steps],
        "real": [step / 8 for step in steps],
        "flag": [step % 3 == 0 for step in steps],
        "word": [("red", "green", "blue")[step % 3] for step in steps],
        "prose": [f"Remark {step}: " + "it went on and on, " * 5 for step in steps],
        "day": [dt.date(2021, 1, 1) + dt.timedelta(9 * step) for step in steps],
        "ticks": [1_600_000_000_123_456_789 + step * 1_234_567_890_123_457 for step in steps],
        "wait": [(step - 5) * 1_234_567_890_123 + 1 for step in steps],
        "money": [Decimal(step * 125) / 100 for step in steps],
        "clock": [dt.time(step % 4) for step in steps],
        "tags": [["a"] * (step % 3) for step in steps],
    }
    return {name: [*cells[:3], None, *cells[4:]] for name, cells in columns.items()}


def _arrow():
    cells = _cells()
    types = {
        "whole": pa.int16(),
        "real": pa.float32(),
        "prose": pa.large_string(),
        "ticks": pa.timestamp("ns", "Europe/Paris"),
        "wait": pa.duration("ns"),
        "money": pa.decimal128(9, 2),
    }
    columns = {name: pa.array(values, types.get(name)) for name, values in cells.items()}
    columns["naive"] = pa.array(cells["ticks"], pa.timestamp("ns"))
    columns["enum"] = columns["word"].dictionary_encode()
    columns["void"], columns["unset"] = pa.nulls(24), pa.nulls(24, pa.int64())
    return pa.table(columns)


def _polars():
    enum = pl.col("word").cast(pl.Enum(["blue", "green", "red", "unused"]))
    return pl.from_arrow(_arrow()).with_columns(closed=enum)


def _pandas():
    cells, plain = _cells(), _arrow().to_pandas()
    return plain.assign(
        whole=pd.array(cells["whole"], "Int16"),
        nullable=pd.array(cells["real"], "Float32"),
        maybe=pd.array(cells["flag"], "boolean"),
        string=pd.array(cells["word"], "string"),
        boxed=pd.Series(cells["whole"], dtype=object),
        coded=pd.Categorical(cells["whole"]),
        binned=pd.cut(plain["real"], 3),
        month=plain["naive"].dt.to_period("M"),
        sparse=pd.arrays.SparseArray(plain["real"].fillna(0), fill_value=0),
        unset=pd.array([None] * 24, "Int64"),
        tags=cells["tags"],
    ).rename(columns={"real": 7, "word": ("a", "b")})


_TABLES = {
    "pandas": _pandas,
    "pandas on Arrow": lambda: _arrow().to_pandas(types_mapper=pd.ArrowDtype),
    "polars": _polars,
    "Arrow": _arrow,
    "Arrow batch": lambda: _arrow().to_batches()[0],
    "objects": lambda: pd.DataFrame(_cells(), dtype=object).drop(columns="ticks").to_numpy(),
    "float32": lambda: _arrow().select(["whole", "real"]).to_pandas().to_numpy(np.float32),
    "int8": lambda: np.arange(48, dtype=np.int8).reshape(24, 2) % 7,
    "strings": lambda: np.array([["red", "S"], ["green", "XL"], ["blue", "M"]] * 8),
    "records": lambda: np.array([(n, n / 2) for n in range(9)], [("n", "i2"), ("half", "f4")]),
    "times": lambda: np.array(_cells()["ticks"], "M8[ns]").reshape(12, 2),
}


@pytest.fixture(params=_TABLES)
def every_dtype(request):
    return _TABLES[request.param]()
