"""Cautions and errors name the cause and the next step."""

import subprocess
import sys

import numpy as np
import pytest
from known import Switches, tangled

from ipylime import Explainer, explain


def scrambled(masks):
    return np.sin(1e4 * masks @ np.sqrt(np.arange(2, 2 + masks.shape[1])))


@pytest.mark.parametrize(
    ("model", "settings", "words"),
    [
        (lambda masks: np.full(len(masks), 0.3), {}, "constant"),
        (lambda masks: 0.5 + 0.0005 * masks[:, 0], {}, "barely changes"),
        (lambda masks: np.random.default_rng().random(len(masks)), {}, "noisy"),
        (scrambled, {"num_samples": 300}, "No weight can be told from zero"),
        (lambda masks: np.abs(masks[:, 0] - masks[:, 1]), {}, "Poor fit"),
        (tangled(20), {"kernel_width": 0.01}, "too narrow"),
        (tangled(20), {"kernel_width": 1e-9}, "too narrow"),
    ],
)
def test_a_doubtful_result_says_why_and_is_pale(model, settings, words):
    found = explain(model, None, modality=Switches(20), **settings)
    assert any(words in note for note in found.notes)
    assert np.isfinite(found.intervals).all()
    assert ",1.00)" not in found._repr_html_()


def test_a_constant_output_is_claimed_only_for_the_inputs_that_were_sent():
    def note(d):
        return explain(lambda masks: np.full(len(masks), 0.3), None, modality=Switches(d)).notes[0]

    assert "whichever features are hidden" in note(5)
    assert "in all 562 samples. A rare set of hidden features could still move it" in note(20)


def test_a_sound_result_has_no_notes():
    found = explain(lambda masks: 0.2 + 0.5 * masks[:, 0], None, modality=Switches(20))
    assert found.notes == ()
    assert ",1.00)" in found._repr_html_()


def test_a_noisy_model_is_never_exact():
    rng = np.random.default_rng(0)
    found = explain(lambda m: m[:, 0] + rng.normal(0, 0.1, len(m)), None, modality=Switches(6))
    assert not found.exact
    assert found.intervals[0, 0] < 1 < found.intervals[0, 1]


def test_auto_says_when_it_reaches_its_cap():
    found = explain(lambda m: 0.3 * m[:, 0] + scrambled(m), None, modality=Switches(30))
    assert found.num_calls == 5000
    assert any("cap of 5,000" in note for note in found.notes)


def test_a_later_choice_that_has_not_settled_gets_a_note():
    explainer = Explainer(
        lambda m: np.column_stack([m[:, 0], 0.5 * m[:, 1] + scrambled(m)]),
        None,
        modality=Switches(30),
        target=0,
    )
    assert not explainer.explain().notes
    assert any("have not settled" in note for note in explainer.explain(target=1).notes)


def sentiment(texts):
    return [{"negative": 0.3, "positive": 0.7} for _ in texts]


@pytest.mark.parametrize(
    ("model", "x", "settings", "words"),
    [
        (sentiment, " \n", {}, "empty.*\nType"),
        (sentiment, {"age": 3}, {}, "reference rows.*\n.*data=X_train"),
        (sentiment, "a b", {"target": "postive"}, "Did you mean 'positive'.*\nChoose one of"),
        (lambda texts: [0.5], "a b", {}, "2 inputs and returned 1.*\n.*one row for each"),
        (sentiment, "a b", {"num_features": 0}, "num_features=0.*\n.*from 1"),
        (sentiment, "a b", {"num_samples": "lots"}, "num_samples='lots'.*\n.*'auto'"),
        (sentiment, "a b", {"num_samples": 10**9}, "limit is 1,000,000 samples.*\nLower"),
        (sentiment, "a b", {"kernel_width": float("nan")}, "kernel_width=nan.*\n.*above zero"),
        (sentiment, "a b", {"family": "cubic"}, "no family 'cubic'.*\n.*'linear'"),
    ],
)
def test_errors(model, x, settings, words):
    with pytest.raises(ValueError, match=words):
        explain(model, x, **settings)


def test_importing_loads_nothing_heavy():
    code = "import sys, ipylime; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.split()
    assert "ipylime" in loaded
    assert not {"matplotlib", "narwhals", "pandas", "scipy", "skimage", "sklearn"} & set(loaded)


def test_too_few_samples_invent_no_confident_weight():
    runs = [
        explain(
            lambda m: 0.2 + 0.7 * m[:, 7], None, modality=Switches(200), num_samples=100, seed=s
        )
        for s in range(6)
    ]
    assert all(any("too few" in note for note in found.notes) for found in runs)
    assert all(found.as_list()[0][0] == "f7" for found in runs)


def test_a_poor_fit_that_the_stand_ins_cause_is_explained_and_keeps_its_colour():
    data = np.random.default_rng(0).normal(size=(400, 3))
    found = explain(lambda rows: 3 * rows[:, 0], np.full(3, 0.3), data)
    assert found.fidelity < 0.5
    assert "which values stand in" in found.notes[0]
    assert ",1.00)" in found._repr_html_()


def test_reference_rows_that_do_not_differ_are_named_as_the_cause():
    assert (
        "No row of data differs" in explain(lambda r: r[:, 0], np.ones(3), np.ones((5, 3))).notes[0]
    )


def test_a_numpy_row_without_data_is_not_taken_for_an_image():
    with pytest.raises(ValueError, match="reference rows"):
        explain(lambda rows: rows[:, 0], np.ones((1, 4)))


def test_class_names_by_label_and_never_as_a_set():
    def model(texts):
        return [[0.3, 0.7]] * len(texts)

    assert explain(model, "a", class_names={1: "yes", 0: "no"}).target == "yes"
    with pytest.raises(TypeError, match="unordered"):
        explain(model, "a", class_names={"yes", "no"})


def test_what_if_takes_labels_and_classes_that_only_the_samples_show():
    data = np.arange(40.0).reshape(20, 2)
    explainer = Explainer(lambda rows: rows[:, 0], data[-1], data)
    label = explainer.explain().as_list()[0][0]
    assert explainer.what_if([label]) == explainer.what_if(["column 0"]) == pytest.approx(14)
    moods = Explainer(lambda texts: ["up" if "good" in t else "down" for t in texts], "good film")
    assert moods.what_if(["good"], target="down") == 1
