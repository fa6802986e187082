"""A table of 3,700 rows with a booster, beside the first release."""

import os
import pickle
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pandas as pd
from joblib.externals.loky import get_reusable_executor
from lightgbm import LGBMClassifier
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from threadpoolctl import threadpool_limits

from ipylime import explain, explain_many

from .many import held, resident, timed

RELEASE = "8fa815a"
ROWS, COMPARED, SPLIT = 3700, 40, 240
_RELEASED = """
import pickle, sys, time
from threadpoolctl import threadpool_limits
from ipylime import explain_many
model, rows, X = pickle.load(sys.stdin.buffer)
threadpool_limits(1)
explain_many(model, X[-2:], X)
started = time.perf_counter()
explain_many(model, rows, X)
print(time.perf_counter() - started)
"""


def boosters(folder):
    """Each with its name, fitted to 10,000 Adult rows, and then 3,700 other rows."""
    X = pd.read_csv(folder / "adult/adult.csv.gz").sample(10_000 + ROWS, random_state=0)
    X, y = X.drop(columns=["split", "income"]), X["income"]
    words = list(X.select_dtypes(exclude="number"))
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    pipeline = make_pipeline(
        make_column_transformer((one_hot, words), remainder="passthrough"),
        HistGradientBoostingClassifier(random_state=0),
    )
    categories = X.astype(dict.fromkeys(words, "category"))
    for name, model, rows in (
        ("LightGBM", LGBMClassifier(n_jobs=1, verbose=-1), categories),
        ("Pipeline", pipeline, X),
    ):
        yield name, model.fit(rows[ROWS:], y[ROWS:]), rows[:ROWS]


def released(model, rows, X):
    """The seconds that the release's `explain_many` takes, in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        environment = os.environ | {"PYTHONPATH": str(Path(folder, "src"))}
        command, job = [sys.executable, "-c", _RELEASED], pickle.dumps((model, rows, X))
        return float(subprocess.check_output(command, input=job, env=environment))


def one_worker(name, model, X):
    rows = X[:COMPARED]
    explain_many(model, X[-2:], X)
    results, ours = timed(explain_many, model, rows, X)
    alone, loop = timed(list, (explain(model, rows[i : i + 1], X) for i in range(COMPARED)))
    assert results == alone
    for peer, seconds in (("the release", released(model, rows, X)), ("`explain` on each", loop)):
        beside = f"{peer}: {_each(seconds, COMPARED)}"
        yield f"{name}, one worker", _each(ours, COMPARED), beside, f"{seconds / ours:.1f}×"


def two_workers(name, model, X):
    explain_many(model, X[-32:], X, n_jobs=2)
    shared, two = timed(explain_many, model, X[:SPLIT], X, n_jobs=2)
    get_reusable_executor(reuse=True).shutdown()
    results, one = timed(explain_many, model, X[:SPLIT], X)
    assert shared == results
    beside = f"one worker: {_each(one, SPLIT)}"
    yield f"{name}, two workers, already started", _each(two, SPLIT), beside, f"{one / two:.2f}×"


def _each(seconds, count):
    return f"{1000 * seconds / count:.0f} ms a row"


def memory(model, X):
    explain_many(model, X[:32], X, num_samples=250)
    before = resident()
    results = explain_many(model, X, num_samples=250)
    return resident() - before, held(results) / 2**20


def run(folder):
    yield "Job", "ipylime", "Beside", "Ratio"
    with threadpool_limits(1):
        (name, model, X), (other, pipeline, words) = boosters(folder)
        yield from one_worker(name, model, X)
        yield from two_workers(name, model, X)
        yield from one_worker(other, pipeline, words)
    with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
        grown, kept = pool.submit(memory, model, X).result()
    job = f"Growth of peak memory, {ROWS:,} rows at 250 samples"
    yield job, f"{grown:.1f} MB", f"the results: {kept:.1f} MB", f"{grown / kept:.1f}×"
