import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from ipylime import Explainer, explain

TEXT = "a very good film"


def chance(texts):
    return np.array([0.9 if "good" in text else 0.2 for text in texts])


def weight(explanation, feature="good"):
    return explanation.weights[explanation.features.index(feature)]


def records(p):
    both = [{"label": "yes", "score": p}, {"label": "no", "score": 1 - p}]
    return sorted(both, key=lambda record: -record["score"])


def ranking(p):
    return {
        "labels": [record["label"] for record in records(p)],
        "scores": [record["score"] for record in records(p)],
    }


NAMED = {
    "pandas": lambda p: pd.DataFrame({"no": 1 - p, "yes": p}),
    "nullable": lambda p: pd.DataFrame({"no": 1 - p, "yes": p}, dtype="Float64"),
    "polars": lambda p: pl.DataFrame({"no": 1 - p, "yes": p}),
    "arrow": lambda p: pa.table({"no": 1 - p, "yes": p}),
    "columns": lambda p: {"no": 1 - p, "yes": p},
    "dicts": lambda p: [{r["label"]: r["score"] for r in records(one)} for one in p],
    "records": lambda p: [records(one) for one in p],
    "rankings": lambda p: [ranking(one) for one in p],
}


@pytest.mark.parametrize("batch_size", [None, 1])
@pytest.mark.parametrize("form", NAMED)
def test_scores_are_matched_by_name(form, batch_size, kind):
    result = explain(lambda texts: NAMED[form](chance(texts)), TEXT, batch_size=batch_size)
    assert (result.target, kind(result)) == ("yes", "probability")
    assert weight(result) == pytest.approx(0.7)


@pytest.mark.parametrize("form", [np.array, list, tuple, iter, pd.Series, pl.Series, np.squeeze])
def test_one_number_for_each_input(form):
    assert weight(explain(lambda texts: form(chance(texts)), TEXT)) == pytest.approx(0.7)


def test_a_squeezed_batch_of_one():
    result = explain(lambda t: np.c_[1 - chance(t), chance(t)].squeeze(), "good")
    assert (result.target, weight(result)) == (1, pytest.approx(0.7))


def test_one_of_a_thousand_classes_is_explained_by_name():
    def model(texts):
        scores = np.zeros((len(texts), 1000))
        scores[:, 271], scores[:, 3] = chance(texts), 1 - chance(texts)
        return scores

    names = [f"animal {index}, beast {index}" for index in range(1000)]
    explainer = Explainer(model, TEXT, class_names=names)
    assert explainer.explain().target == "animal 271, beast 271"
    assert weight(explainer.explain()) == pytest.approx(0.7)
    for target in (3, "ANIMAL 3, beast 3", "beast 3"):
        assert weight(explainer.explain(target=target)) == pytest.approx(-0.7)


def test_a_column_of_probabilities_is_a_binary_classifier(kind):
    explainer = Explainer(lambda texts: 1 - chance(texts)[:, None], TEXT)
    result = explainer.explain()
    assert (result.target, kind(result)) == (0, "probability")
    assert result.prediction == pytest.approx(0.9)
    assert weight(explainer.explain(target=1)) == pytest.approx(-0.7)


def test_one_number_beyond_one_shows_that_they_are_scores(kind):
    result = explain(lambda t: np.c_[3 * (0.9 - chance(t)), chance(t)], TEXT)
    assert (result.target, kind(result)) == (1, "score")


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.Categorical, pl.Series])
@pytest.mark.parametrize(("yes", "no"), [("fresh", "rotten"), (1, -1), (True, False)])
def test_labels_are_explained_as_is_this_class(form, yes, no, kind):
    explainer = Explainer(lambda t: form([yes if "good" in one else no for one in t]), TEXT)
    assert weight(explainer.explain(target=no)) == pytest.approx(-1)
    result = explainer.explain()
    assert (result.target, kind(result), weight(result)) == (yes, "label", pytest.approx(1))
    assert "only labels" in result.notes[-1]


def test_class_names_name_numbered_labels():
    result = explain(lambda t: (chance(t) > 0.5) * 2, TEXT, class_names=["bad", "fair", "fine"])
    assert (result.target, weight(result)) == ("fine", pytest.approx(1))


def test_large_whole_numbers_are_amounts(kind):
    result = explain(lambda t: [0 if "good" in one else 3_000_000 for one in t], TEXT)
    assert (kind(result), weight(result)) == ("value", pytest.approx(-3e6))


def test_regression_has_one_set_of_weights_and_readable_millions(numbers, kind):
    X, _ = numbers
    result = explain(lambda rows: 3e6 * rows[:, 0], np.array([2.0, 0, 0]), X)
    assert (kind(result), result.prediction) == ("value", 6e6)
    assert result.weights[0] > 3e6 > 50 * np.abs(result.weights[1:]).max()
    assert "6,000,000" in result._repr_html_()


@pytest.mark.parametrize(("batch_size", "largest"), [(None, 16), (3, 3)])
def test_four_words_cost_sixteen_rows_and_a_noise_check(batch_size, largest):
    batches = []
    result = explain(lambda t: batches.append(t) or chance(t), TEXT, batch_size=batch_size)
    sent = [text for batch in batches for text in batch]
    assert (len(set(sent)), len(sent), sent.count(TEXT), result.num_calls) == (16, 17, 2, 17)
    assert max(map(len, batches)) <= largest


def test_a_long_text_comes_in_bounded_batches_with_no_mask_twice():
    batches, text = [], " ".join(f"w{index}" for index in range(30)) + " good"
    explain(lambda t: batches.append(t) or chance(t), text, num_samples=4000)
    sent = [one for batch in batches for one in batch]
    assert len(set(sent)) == len(sent) - 1 <= 4000
    assert max(map(len, batches)) <= 1024


def test_a_model_may_change_its_input_and_reuse_its_output(numbers):
    X, _ = numbers
    before, buffer = X.copy(), np.empty(1024)

    def careless(rows):
        rows *= 3
        buffer[: len(rows)] = rows[:, 0]
        return buffer[: len(rows)]

    careful = explain(lambda rows: 3 * rows[:, 0], X[0], X)
    assert explain(careless, X[0], X).weights == pytest.approx(careful.weights)
    assert (before == X).all()


def raising(texts):
    raise KeyError("out of words")


FAULTS = {
    "NaN": (lambda t: [np.nan if "film" not in one else 0.9 if "good" in one else 0.2 for one in t],
            "NaN for"),
    "None": (lambda t: [None if "film" not in one else 0.9 if "good" in one else 0.2 for one in t],
             "NaN for"),
    "length": (lambda t: np.r_[chance(t), 0.5], "batch of .* returned"),
    "width": (lambda t: np.c_[chance(t), chance(t)], "changed from 1 to 2"),
    "words": (lambda t: ["oops"] * len(t), "'oops' instead of numbers"),
    "exception": (raising, "failed on .*out of words"),
}  # fmt: skip


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_midway_is_named_and_the_samples_are_kept(fault):
    broken, message = FAULTS[fault]
    answered, mended = [], False

    def model(texts):
        if len(answered) >= 6 and not mended:
            return broken(texts)
        answered.extend(texts)
        return chance(texts)

    explainer = Explainer(model, TEXT, batch_size=2)
    with pytest.raises((ValueError, RuntimeError), match=message):
        explainer.explain()
    mended = True
    assert weight(explainer.explain()) == pytest.approx(0.7)
    assert len(set(answered)) == len(answered) - 1


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA])
@pytest.mark.parametrize("label", ["fresh", 1])
def test_a_missing_label_is_not_a_class(label, gap):
    with pytest.raises(ValueError, match="NaN for"):
        explain(lambda texts: [label if "good" in text else gap for text in texts], TEXT)


@pytest.mark.parametrize("text", ["good", TEXT])
@pytest.mark.parametrize(
    "single",
    [
        lambda text: 0.9 if "good" in text else 0.2,
        lambda text: 0.9 if "good" in text.lower() else 0.2,
        lambda text: [0.1, 0.9] if "good" in text else [0.8, 0.2],
        lambda text: {"no": 0.1, "yes": 0.9} if "good" in text else {"no": 0.8, "yes": 0.2},
    ],
)
def test_a_function_of_one_instance_is_shown_the_fix(single, text):
    with pytest.raises((ValueError, RuntimeError), match=r"\[model\(one\) for one in batch\]"):
        explain(single, text)
    assert weight(explain(lambda batch: [single(one) for one in batch], text)) == pytest.approx(0.7)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (lambda t: None, "returned None"),
        (lambda t: np.zeros((len(t), 3, 4)), r"shape \(2, 3, 4\)"),
        (lambda t: [[0.1] * (1 + index) for index in range(len(t))], "different lengths"),
        (lambda t: [records(p)[0] for p in chance(t)], "only its top label"),
        (lambda t: [records(p)[:1] for p in chance(t)], "for only some inputs"),
        (lambda t: [["a", "b"]] * len(t), "instead of numbers"),
        (lambda t: np.zeros((len(t), 50_001)), "limit is 50,000"),
        ("model.pkl", "A str cannot be used as a model"),
        (dict, "is a class"),
    ],
)
def test_unreadable_answers_are_named(model, message):
    with pytest.raises((ValueError, TypeError), match=message):
        explain(model, TEXT)


def test_class_names_must_match_the_outputs():
    with pytest.raises(ValueError, match="3 names, but the model has 2 outputs"):
        explain(lambda t: np.c_[chance(t), chance(t)], TEXT, class_names=["a", "b", "c"])


@pytest.mark.parametrize(
    ("model", "note"),
    [
        (lambda t: np.full(len(t), 0.5), "constant"),
        (lambda t: 0.5 + 0.0005 * (chance(t) > 0.5), "barely changes"),
        (lambda t, rng=np.random.default_rng(0): rng.random(len(t)), "noisy"),  # noqa: B008
    ],
)
def test_a_model_with_nothing_to_show_gets_a_note_and_pale_colours(model, note):
    result = explain(model, TEXT)
    assert note in " ".join(result.notes)
    assert result._display.doubtful


def test_no_framework_is_imported():
    script = """
import sys, ipylime
ipylime.explain(lambda texts: [len(text) / 9 for text in texts], "one two")
print(*{name.split(".")[0] for name in sys.modules})
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    frameworks = {
        "torch",
        "transformers",
        "keras",
        "onnxruntime",
        "xgboost",
        "lightgbm",
        "catboost",
    }
    assert "ipylime" in run.stdout.split()
    assert not frameworks & set(run.stdout.split())
