"""Pickles that 0.1.0 wrote. Every later release must open them, so they are never regenerated."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from ipylime import explain, load, pick

FOLDER = Path(__file__).with_name("pickles-0.1.0")


def unpickled(name):
    return pickle.loads((FOLDER / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("family", ["linear", "pairs", "tree", "rules"])
@pytest.mark.parametrize("modality", ["text", "image", "table", "signal", "custom"])
def test_an_explanation_lists_draws_and_saves(modality, family, tmp_path):
    found, listed = unpickled("explanations")[f"{modality}-{family}"]
    assert (found.as_list(), found.family) == (listed, family)
    assert not found.weights.flags.writeable
    assert any(label in repr(found) for label in found.labels)
    assert found._repr_html_().startswith("<div")
    assert found.plot().axes
    found.save(tmp_path / "page.html")
    found.save(tmp_path / "again.json")
    assert load(tmp_path / "again.json") == found == pickle.loads(pickle.dumps(found))


def test_many_explanations_can_be_picked_from():
    many = unpickled("many")
    assert [one.features for one in many] == [("so", "good"), ("not", "good")]
    assert sorted(pick(many, 2)) == [0, 1]


def test_counterfactuals_read_as_they_did():
    found = unpickled("counterfactuals")
    assert list(map(str, found)) == [
        "hide 'good' → bad 80%",
        "change age from 0.13 to -0.05 → class 0 55%",
        "hide 'good' → no",
    ]
    assert (found[0].instance, found[0].changes) == ("a  film", {"good": None})
    assert repr(pickle.loads(pickle.dumps(found))) == repr(found)


def test_marks_findings_and_errors_are_whole():
    saved = unpickled("explore")
    assert (saved["marks"].ignored, saved["marks"].expected) == (("good",), {"dull": 0})
    finding = saved["finding"]
    assert finding == type(finding)(**vars(finding))
    assert (finding.target, len(finding.weights)) == (f"class {int(finding.name == 'good')}", 8)
    assert isinstance(saved["errors"][1], RuntimeError)
    assert "failed on the text 'poison'" in str(saved["errors"][1])


def test_the_cleaning_step_of_a_retrained_pipeline_still_cleans():
    saved = unpickled("explore")
    assert saved["words"](["a Good film"]) == ["a  film"]
    rows = pd.DataFrame(np.eye(3), columns=["age", "debt", "rent"])
    assert saved["columns"](rows).to_numpy().tolist() == [
        [1, -0.21, 0],
        [0, -0.21, 0],
        [0, -0.21, 1],
    ]
    model = make_pipeline(FunctionTransformer(saved["columns"]), LinearRegression())
    assert model.fit(rows, [1, 2, 3]).predict(rows.assign(debt=9)) == pytest.approx([1, 2, 3])


def test_a_retrained_function_predicts_and_can_be_explained():
    # The function inside gives each cleaned text back as its label.
    model = unpickled("explore")["cleaned"]
    assert model(["good film"]) == [" film"]
    assert model.layout.holds == "strings"
    assert explain(model, "good film").as_list() == [("film", pytest.approx(1))]


def test_a_moved_class_is_found_before_ipylime_is_imported():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer)(['a good film']))"
    # The cleaner's old module is the first that this pickle names.
    content = b"cipylime.dataset.cleaning\nWithoutWords\n((S'good'\nttR."
    done = subprocess.run([sys.executable, "-c", code], input=content, capture_output=True)
    assert done.stdout.strip() == b"['a  film']", done.stderr
