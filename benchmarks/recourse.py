"""Counterfactuals beside DiCE, under the constraints of a person who has to act on them."""

import contextlib
import io
import random
import signal
import time
import warnings
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from ipylime import Explainer

from .cases import TUNING

ROWS = 20
RESULTS = 3
METHODS = ("random", "genetic", "kdtree")
ROW_SECONDS = 4
"""A search that takes longer has found nothing."""
SLOW_SECONDS = {"DiCE genetic": 4, "DiCE kdtree": 4}
"""After this long on one data set and model, these get no more rows."""
MODELS = {
    # The forest is the model of DiCE's own tutorial.
    "forest": RandomForestClassifier(random_state=0),
    "logistic": LogisticRegression(max_iter=1000),
}


class Constraints(NamedTuple):
    keep: tuple
    ranges: dict

    def permitted(self, row, train):
        """The ranges as DiCE takes them: in lists, and with a direction as bounds for this row."""
        found = {}
        for name, given in self.ranges.items():
            own, column = row[name].iloc[0], train[name]
            if isinstance(given, str):
                given = (
                    (own, max(own, column.max()))
                    if given == "up"
                    else (min(own, column.min()), own)
                )
            found[name] = list(given)
        return found

    def obeyed(self, row, changed, train):
        same = changed == row.iloc[0]
        fine = same[list(self.keep)].all(axis=1)
        for name, allowed in self.permitted(row, train).items():
            column, listed = changed[name], isinstance(self.ranges[name], list)
            fine &= same[name] | (column.isin(allowed) if listed else column.between(*allowed))
        return fine.to_numpy()


CONSTRAINED = {
    "Adult": Constraints(
        ("race", "sex", "native_country", "fnlwgt", "marital_status", "relationship"),
        {
            "age": "up",
            "education_num": "up",
            "hours_per_week": (20, 60),
            "capital_gain": (0, 10_000),
            "capital_loss": "down",
            "workclass": ["Private", "Self-emp-not-inc", "Self-emp-inc", "Local-gov"],
        },
    ),
    "German credit": Constraints(
        ("personal_status_sex", "foreign_worker", "credit_history", "people_liable", "purpose"),
        {"age": "up", "amount": (500, 8000), "duration": (6, 48), "housing": ["rent", "own"]},
    ),
}


def data_sets(folder):
    """DiCE takes no gaps, so Adult's incomplete rows are left out for both tools."""
    adult = pd.read_csv(folder / "adult/adult.csv.gz").dropna().drop(columns="split")
    credit = pd.read_csv(folder / "german_credit/south_german_credit.csv", keep_default_na=False)
    for name, frame, outcome in (
        ("Adult", adult, "income"),
        ("German credit", credit, "credit_risk"),
    ):
        y = pd.factorize(frame.pop(outcome), sort=True)[0]
        # DiCE predates pandas' string dtype.
        words = frame.select_dtypes(exclude="number").columns
        frame = frame.astype(dict.fromkeys(words, object))
        train, test, y_train, _ = train_test_split(frame, y, test_size=0.2, random_state=0)
        encoder = make_column_transformer(
            (OneHotEncoder(handle_unknown="ignore"), list(words)), remainder=StandardScaler()
        )
        for kind, last in MODELS.items():
            model = clone(make_pipeline(encoder, last)).fit(train, y_train)
            yield f"{name}, {kind}", model, train, y_train, test


def ours(model, train, constraints, reading, row):
    """The time includes reading the reference rows, which DiCE does once and off the clock."""
    started = time.perf_counter()
    explainer = Explainer(model, row, train)
    reading.append(time.perf_counter() - started)
    return [one.instance for one in explainer.counterfactuals(RESULTS, **constraints._asdict())]


def dice(model, train, y, constraints, method):
    import dice_ml
    from raiutils.exceptions import UserConfigValidationException

    numeric = list(train.select_dtypes("number"))
    data = dice_ml.Data(
        dataframe=train.assign(outcome=y), continuous_features=numeric, outcome_name="outcome"
    )
    explainer = dice_ml.Dice(data, dice_ml.Model(model=model, backend="sklearn"), method=method)

    def search(row):
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002 (DiCE draws from the global state)
        try:
            found = explainer.generate_counterfactuals(
                row,
                RESULTS,
                desired_class="opposite",
                features_to_vary=[name for name in train if name not in constraints.keep],
                permitted_range=constraints.permitted(row, train),
            )
        except UserConfigValidationException:
            return []
        example = found.cf_examples_list[0]
        frame = example.final_cfs_df_sparse
        frame = example.final_cfs_df if frame is None else frame
        frame = frame[train.columns].astype(dict.fromkeys(numeric, float))
        return [frame.iloc[[place]] for place in range(len(frame))]

    return search


def _time_is_up(*_):
    raise TimeoutError


def timed(search, row):
    """The changed rows that a tool returns, and the seconds that it took."""
    signal.signal(signal.SIGALRM, _time_is_up)
    with (
        warnings.catch_warnings(action="ignore"),
        contextlib.redirect_stdout(io.StringIO()),
        pd.option_context("future.infer_string", False),
    ):
        row, started = row.copy(), time.perf_counter()
        signal.alarm(ROW_SECONDS)
        try:
            found = search(row)
        except TimeoutError:
            found = []
        finally:
            signal.alarm(0)
        return found, time.perf_counter() - started


def judged(model, train, constraints, row, found):
    """For each result, whether it is allowed and flips the class, and the columns it changes."""
    if not found:
        return np.empty(0, dtype=bool), np.empty(0)
    changed = pd.concat(found)
    flipped = model.predict(changed) != model.predict(row)
    valid = flipped & constraints.obeyed(row, changed, train)
    return valid, (changed.to_numpy(object) != row.to_numpy(object)).sum(axis=1)


def run(folder, rows=slice(TUNING, TUNING + ROWS), methods=METHODS):
    yield (
        "Data",
        "Tool",
        "Rows run",
        "Rows solved",
        "Valid results",
        "Columns changed",
        "In the smallest",
        "Median time",
        "Mean time",
        "Ratio of medians",
        "Without reading",
    )
    for name, model, train, y, test in data_sets(folder):
        limits = CONSTRAINED[name.partition(",")[0]]
        reading = []
        tools = {"ipylime": partial(ours, model, train, limits, reading)}
        tools |= {f"DiCE {method}": dice(model, train, y, limits, method) for method in methods}
        records = {tool: [] for tool in tools}
        for tool in tools.keys() - SLOW_SECONDS.keys():
            timed(tools[tool], test.iloc[[0]])
        # The tools take turns, so that a busy moment slows them all.
        for place in range(len(test))[rows]:
            row = test.iloc[[place]]
            for tool, search in tools.items():
                if sum(seconds for *_, seconds in records[tool]) < SLOW_SECONDS.get(tool, np.inf):
                    found, seconds = timed(search, row)
                    records[tool].append((*judged(model, train, limits, row, found), seconds))
        for tool, record in records.items():
            valid, sizes, seconds = zip(*record, strict=True)
            own = [seconds for *_, seconds in records["ipylime"][: len(record)]]
            searching = np.subtract(own, reading[1 : len(own) + 1])
            ratios = [f"{np.median(seconds) / np.median(one):.1f}×" for one in (own, searching)]
            flipped = np.concatenate(valid)
            least = [size[ok].min() for ok, size, _ in record if ok.any()]
            yield (
                name,
                tool,
                str(len(record)),
                str(sum(map(np.any, valid))),
                f"{flipped.sum()} of {len(flipped)}",
                f"{np.concatenate(sizes)[flipped].mean():.2f}" if flipped.any() else "–",
                f"{np.mean(least):.2f}" if least else "–",
                f"{1000 * np.median(seconds):,.0f} ms",
                f"{1000 * np.mean(seconds):,.0f} ms",
                *(["", ""] if tool == "ipylime" else ratios),
            )
