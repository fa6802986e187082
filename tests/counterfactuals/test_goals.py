"""What `to` means for each kind of model."""

import numpy as np
import pytest
from known import Switches
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.multioutput import MultiOutputClassifier

from ipylime import Explainer

DATA = np.random.default_rng(0).random((600, 3))
ROW = np.full(3, 0.8)


def switches(model, d=6, **settings):
    return Explainer(model, None, modality=Switches(d), **settings)


def kept_count(masks):
    return masks.sum(axis=1) * 10


def test_one_of_a_thousand_classes_can_be_reached():
    def model(masks):
        return np.eye(1000)[((1 - masks) @ 2 ** np.arange(9)).astype(int)] * 5

    [found] = switches(model, 9).counterfactuals(to=261)
    assert (list(found.changes), found.label, found.prediction) == (["f0", "f2", "f8"], 261, 5)


def test_a_label_that_the_model_has_not_returned_yet_can_be_reached():
    explainer = switches(lambda masks: [("no", "maybe", "yes")[int(m[:2].sum())] for m in masks])
    [found] = explainer.counterfactuals(to="no")
    assert repr(found) == "<Counterfactual: hide 'f0', 'f1' → no>"
    with pytest.warns(UserWarning, match="'never', which the model has never returned"):
        assert explainer.counterfactuals(to="never") == []


def test_a_lone_fraction_flips_at_one_half():
    explainer = switches(lambda masks: 0.2 + 0.7 * masks[:, 1])
    [found] = explainer.counterfactuals()
    assert found.prediction == explainer.what_if(hide=found.changes, target=found.label) == 0.2


@pytest.mark.parametrize(
    "explainer",
    [
        switches(kept_count),
        switches(lambda masks: 0.9 + 6 - masks.sum(axis=1)),
        Explainer(LinearRegression().fit(DATA, DATA[:, 0]), ROW, DATA),
    ],
)
def test_an_amount_needs_a_range(explainer):
    with pytest.raises(ValueError, match=r"no class to change.\n.*to=\([\d.]+, None\)"):
        explainer.counterfactuals()


@pytest.mark.parametrize("to", [(None, 40), (-np.inf, 40), [35, 45], (40, 40)])
def test_a_range_includes_its_ends(to):
    found = switches(kept_count).counterfactuals(to=to)
    assert [(len(one.changes), one.prediction) for one in found] == [(2, 40)] * 3


def test_a_narrow_range_is_not_leapt_over():
    data = np.random.default_rng(0).random((20_000, 3))
    found = Explainer(lambda x: x @ [90, 50, 9], ROW, data).counterfactuals(2, to=(95, 95.03))
    assert [len(one.changes) for one in found] == [1, 1]
    assert all(95 <= one.prediction <= 95.03 for one in found)


@pytest.mark.parametrize("scale", [3, 300])
def test_whole_amounts_are_not_mistaken_for_labels(scale):
    explainer = Explainer(lambda x: (x[:, 0] * scale).astype(int), ROW, DATA)
    [found] = explainer.counterfactuals(to=(None, 1))
    assert found.prediction == int(found.instance[0] * scale) <= 1


def test_a_range_applies_to_the_explained_output():
    model = LinearRegression().fit(DATA, DATA[:, :2] * 10)
    [found] = Explainer(model, ROW, DATA, target=1).counterfactuals(to=(None, 3))
    assert (list(found.changes), found.label) == (["column 1"], 1)


def test_independent_labels_each_flip_at_one_half():
    model = MultiOutputClassifier(LogisticRegression()).fit(DATA, (DATA > [0.5, 0.5, 0.9]) * 1)
    off = Explainer(model, ROW, DATA, target=1).counterfactuals(1)[0]
    assert (list(off.changes), off.label) == (["column 1"], 1)
    assert 0.4 < off.prediction <= 0.5


def test_a_goal_that_is_met_already_is_said_to_be():
    with pytest.warns(UserWarning, match="already gives an output of 50 or more"):
        assert switches(kept_count).counterfactuals(to=(50, None)) == []
    with pytest.warns(UserWarning, match="already gives 'class 0'"):
        assert switches(lambda masks: masks[:, :2] * [0.6, 0.4]).counterfactuals(to=0) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"n": 0}, "n=0 is not allowed"),
        ({"keep": ["f9"]}, "no feature 'f9'"),
        ({"to": "dgo"}, "Did you mean 'dog'"),
        ({"to": (2, 1)}, "not a range"),
        ({"to": (None, None)}, "not a range"),
        ({"to": ["cat", "dog"]}, "not a range"),
        ({"to": {"cat"}}, "Use one class"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    explainer = switches(lambda masks: masks[:, :2], class_names=["cat", "dog"])
    with pytest.raises(ValueError, match=message):
        explainer.counterfactuals(**arguments)


def test_luck_does_not_pass_for_a_result():
    rng = np.random.default_rng(0)
    explainer = Explainer(lambda x: 100 * x[:, 0] + rng.normal(0, 4, len(x)), ROW, DATA)
    [found] = explainer.counterfactuals(1, to=(None, 50))
    assert 0.3 < found.instance[0] < 0.47
