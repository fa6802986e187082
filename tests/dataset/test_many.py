"""explain_many in one process: what it accepts, what it returns, and how it falls short."""

import inspect
import os
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from PIL import Image
from scipy import sparse

from ipylime import explain
from ipylime.dataset.instances import Instances
from ipylime.dataset.many import explain_many

RNG = np.random.default_rng(0)
TEXTS = ["a good film", "a dull film", "good and dull"]
ROWS = RNG.normal(size=(4, 3))
STACK = RNG.integers(0, 256, (2, 12, 12, 3), dtype=np.uint8)
PHOTOS = [Image.fromarray(one) for one in STACK]
WAVES = RNG.normal(size=(2, 40))
GRID = {"features": np.arange(144).reshape(12, 12) // 48}


def reader(texts):
    if any("poison" in text for text in texts):
        raise KeyError("poison")
    return [0.3 + 0.5 * ("good" in text) - 0.2 * ("dull" in text) for text in texts]


def averager(batch):
    return [float(np.asarray(one, dtype=float).mean()) for one in batch]


def adder(rows):
    return np.asarray(rows, dtype=float).sum(axis=1)


class Letters:
    def __init__(self, word):
        self.features = list(word)

    def apply(self, masks):
        return masks * np.arange(len(self.features))


@pytest.mark.parametrize(
    ("model", "X", "each", "options"),
    [
        (reader, TEXTS, TEXTS, {}),
        (reader, tuple(TEXTS), TEXTS, {"family": "tree", "num_features": 2, "seed": 3}),
        (reader, np.array(TEXTS), TEXTS, {"fill": "_"}),
        (reader, np.array(TEXTS)[:, None], TEXTS, {"modality": "text"}),
        (reader, pd.Series(TEXTS, index=[2, 0, 1]), TEXTS, {}),
        (reader, pl.Series(TEXTS), TEXTS, {}),
        (reader, pa.array(TEXTS), TEXTS, {}),
        (reader, iter(TEXTS), TEXTS, {}),
        (averager, STACK, STACK, GRID),
        (averager, STACK[..., 0], STACK[..., 0], GRID),
        (averager, PHOTOS, PHOTOS, GRID),
        (averager, WAVES, WAVES, {"sample_rate": 10, "features": 4}),
        (averager, [WAVES[0], WAVES[1, :30]], None, {"modality": "signal", "features": 4}),
        (averager, ["abc", "de"], None, {"modality": Letters}),
        (adder, ROWS[:2], None, {"data": ROWS, "feature_names": list("abc")}),
        (adder, [{"a": 1, "b": 2}], None, {"data": pd.DataFrame({"a": [1, 3], "b": [4, 2]})}),
    ],
)
def test_results_equal_those_of_explain(model, X, each, options):
    expected = [explain(model, x, **options) for x in (X if each is None else each)]
    assert explain_many(model, X, **options) == expected


def test_image_files(tmp_path):
    paths = [tmp_path / "a.png", str(tmp_path / "b.png")]
    for photo, path in zip(PHOTOS, paths, strict=True):
        photo.save(path)
    assert Instances(averager, paths).dataset.noun == "image"
    assert explain_many(averager, paths, **GRID) == explain_many(averager, PHOTOS, **GRID)


@pytest.mark.parametrize(
    "X", [ROWS, ROWS.tolist(), pd.DataFrame(ROWS, index=[7, 7, 1, 0]), pl.DataFrame(ROWS)]
)
def test_a_table_is_its_own_reference(X):
    assert explain_many(adder, X) == [explain(adder, X[i : i + 1], X) for i in range(len(X))]


def test_it_has_every_keyword_of_explain():
    def defaults(function):
        return {name: p.default for name, p in inspect.signature(function).parameters.items()}

    ours, single = defaults(explain_many), defaults(explain)
    assert ours.pop("n_jobs") is None
    assert ours.pop("X") is single.pop("x")
    assert ours | {"answer": None} == single


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        ([], {}, "X is empty"),
        (pd.DataFrame({"a": []}), {}, "X is empty"),
        ("one text", {}, "For one instance, use explain"),
        (set(TEXTS), {}, "not instances in order"),
        (PHOTOS[0], {}, "For one instance, use explain"),
        (ROWS[0], {}, "single values"),
        (STACK[0], {}, "may be one colour image"),
        (ROWS, {"modality": "image"}, "not several images"),
        (sparse.csr_array(ROWS), {"modality": "text"}, "where each text lies"),
        (pd.DataFrame({"text": TEXTS}), {"modality": "text"}, "Pass one column"),
        ([{"a": 1}, {"a": 2}], {}, "add data=X_train"),
        ([WAVES[0], WAVES[1, :30]], {}, "differ in length"),
        (TEXTS, {"modality": Letters("ab")}, "Pass a class"),
        (TEXTS, {"modality": "txet"}, "Did you mean 'text'"),
        (TEXTS, {"n_jobs": 0}, "n_jobs=0"),
        (TEXTS, {"n_jobs": 2, "num_features": -1}, "num_features=-1"),
        (TEXTS, {"n_jobs": 2, "feature_names": ["a"]}, "has no effect"),
    ],
)
def test_wrong_arguments_are_refused_before_the_model_is_called(X, options, message):
    calls = []
    with pytest.raises((TypeError, ValueError), match=message):
        explain_many(calls.append, X, **options)
    assert not calls


def test_bad_instances_are_named_and_the_others_kept():
    with pytest.warns(UserWarning, match="2 of 4") as caught:
        results = explain_many(reader, [None, TEXTS[0], "some poison", TEXTS[1]])
    assert results == [None, explain(reader, TEXTS[0]), None, explain(reader, TEXTS[1])]
    [warning] = caught
    assert warning.filename == __file__
    assert "Instance 0: TypeError" in str(warning.message)
    assert "Instance 2: ModelError" in str(warning.message)
    assert "KeyError: 'poison'" in str(warning.message)


def test_the_warning_is_given_every_time():
    with warnings.catch_warnings(record=True, action="default") as caught:
        for _ in range(2):
            explain_many(reader, ["good", "poison"])
    assert len(caught) == 2


def test_a_long_run_of_bad_instances_at_the_start_loses_nothing():
    with pytest.warns(UserWarning, match="60 of 70"):
        results = explain_many(reader, ["poison"] * 60 + ["good"] * 10)
    assert all(results[60:])


def test_a_fault_in_every_instance_is_raised_early_with_its_own_type():
    calls = []

    def model(texts):
        calls.append(texts)
        return reader(texts)

    with pytest.raises(ValueError, match="There is no class 'cat'"):
        explain_many(model, TEXTS * 1000, target="cat")
    assert len(calls) < 100


def impatient(texts):
    if "stop" in texts:
        raise KeyboardInterrupt
    return reader(texts)


def test_an_interrupt_keeps_what_was_finished():
    with pytest.warns(UserWarning, match=r"2 of 3 .*\nThe run was interrupted"):
        results = explain_many(impatient, [TEXTS[0], "stop", TEXTS[1]])
    assert results == [explain(reader, TEXTS[0]), None, None]


def test_an_interrupt_with_nothing_to_keep_is_raised():
    with pytest.raises(KeyboardInterrupt):
        explain_many(impatient, ["stop", TEXTS[0]])


def quitter(texts):
    return sys.exit("no licence") if "stop" in texts else reader(texts)


def test_an_exit_in_the_model_keeps_what_was_finished():
    with pytest.warns(UserWarning, match=r"2 of 3 .*\n.*stopped by SystemExit: no licence"):
        results = explain_many(quitter, [TEXTS[0], "stop", TEXTS[1]])
    assert results == [explain(reader, TEXTS[0]), None, None]
    with pytest.raises(SystemExit, match="no licence"):
        explain_many(quitter, ["stop", TEXTS[0]])


def test_equal_parts_of_the_results_are_held_once():
    first, second = explain_many(adder, ROWS[:2], ROWS)
    assert first.features is second.features
    first, second = explain_many(reader, TEXTS[:2])
    assert first.features[2] is second.features[2]
    first, second = explain_many(averager, STACK, **GRID)
    assert first.segments is second.segments


def test_there_is_a_progress_bar_and_nothing_is_imported_before_it_is_needed():
    code = """
import sys
from ipylime.dataset.many import explain_many
print(sorted({"distributed", "joblib", "tqdm"} & set(sys.modules)))
explain_many(lambda texts: [len(text) / 9 for text in texts], ["a b", "c d", "e f"])
"""
    env = {name: value for name, value in os.environ.items() if name != "TQDM_DISABLE"}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert done.stdout == "[]\n"
    assert "0/3" in done.stderr
