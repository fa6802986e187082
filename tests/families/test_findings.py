"""Each family finds the structure that it is for."""

import json

import numpy as np
import pandas as pd
import pytest
from driving import step
from known import Switches, neighbourhood, on_words, tangled
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from ipylime import Explain, Explainer, explain, load
from ipylime.export.report import fitted
from ipylime.surrogates import FAMILIES, families


def either(masks):
    return 0.1 + 0.8 * np.abs(masks[:, 2] - masks[:, 7])


def switches(model, d, **settings):
    return Explainer(model, None, modality=Switches(d), **settings)


def pairs_of(found):
    return {label: weight for label, weight in found.as_list() if " & " in label}


@pytest.mark.parametrize("length", [10, 40])
def test_an_exclusive_or_of_two_words(length):
    words = [f"w{index}" for index in range(length)]
    explainer = Explainer(on_words(either, words), " ".join(words))
    assert any("Poor fit" in note for note in explainer.explain().notes)
    for family in ("pairs", "tree", "rules"):
        found = explainer.explain(family=family, num_features=2)
        assert (found.fidelity, found.local_prediction) == pytest.approx((1, 0.1))
        assert (found.exact, found.notes) == (length == 10, ())
    assert explainer.explain(family="auto").family == "pairs"
    assert dict(explainer.explain(family="pairs").as_list()) == pytest.approx(
        {"w2 & w7": -1.6, "w2": 0.8, "w7": 0.8}
    )


@pytest.mark.parametrize("family", ["pairs", "tree", "rules"])
@pytest.mark.parametrize("d", [10, 200, 2000])
def test_a_pair_is_found_when_neither_has_any_weight(family, d):
    # With so wide a kernel each feature is kept half the time, and the two weights vanish.
    explainer = switches(either, d, kernel_width=1000, num_samples=2000)
    assert explainer.explain().fidelity < 0.05
    assert explainer.explain(family=family).fidelity > 0.95


def test_not_and_bad_act_together():
    scores = SentimentIntensityAnalyzer().polarity_scores
    found = explain(
        lambda ts: [scores(t)["compound"] for t in ts], "This is not bad.", family="pairs"
    )
    (first, together), (second, alone) = found.as_list()
    assert (first, second) == ("not & bad", "bad")
    assert together > -alone > 0


@pytest.mark.parametrize("d", [6, 30, 200])
@pytest.mark.parametrize("budget", [3, None])
def test_an_additive_model_has_no_pairs(d, budget):
    slopes = np.random.default_rng(0).random(d)
    explainer = switches(lambda masks: masks @ slopes, d, num_features=budget)
    assert explainer.explain(family="pairs").as_list() == explainer.explain().as_list()
    assert budget or explainer.explain(family="auto").family == "linear"


def test_pairs_among_many_weights_have_honest_intervals():
    slopes = np.random.default_rng(0).normal(0, 0.01, 200)

    def model(m):
        return m @ slopes + m[:, 0] - 0.9 * m[:, 20] * m[:, 150] + 0.5 * m[:, 5] * m[:, 99]

    found = switches(model, 200, num_samples=3000, family="pairs").explain()
    assert pairs_of(found) == pytest.approx({"f20 & f150": -0.9, "f5 & f99": 0.5}, abs=0.04)
    row = found.to_frame().set_index("feature").loc["f20 & f150"]
    assert -0.95 < row.low < -0.9 < row.high < -0.85


def test_a_tree_lists_the_instances_leaf_first():
    def model(masks):
        return np.where(masks[:, 0], 3 * masks[:, 1], -9 + 3 * masks[:, 2])

    found = switches(model, 6, family="tree").explain()
    assert found.as_list() == [
        ("f0 is kept and f1 is kept", pytest.approx(3)),
        ("f0 is kept and f1 is hidden", pytest.approx(0)),
        ("f0 is hidden and f2 is kept", pytest.approx(-6)),
        ("f0 is hidden and f2 is hidden", pytest.approx(-9)),
    ]
    assert found.fidelity > 0.99
    assert found.to_frame().coverage.sum() == pytest.approx(1)


def test_a_tree_stays_small():
    leaves = switches(tangled(12), 12, num_features=None, family="tree").explain().as_list()
    assert 4 <= len(leaves) <= 8
    assert max(label.count(" and ") for label, _ in leaves) <= 3


@pytest.mark.parametrize("classifier", [True, False])
def test_precision_and_coverage_follow_their_definitions(classifier):
    def model(masks):
        chance = tangled(8, 3)(masks)
        return pd.DataFrame({"no": 1 - chance, "yes": chance}) if classifier else 50 * chance

    found = switches(model, 8, family="rules", target="yes" if classifier else None).explain()
    (masks, left), form = neighbourhood(8), fitted(found)
    y = tangled(8, 3)(masks) * (1 if classifier else 50)
    assert form.threshold == pytest.approx(0.5 if classifier else left @ y)
    assert all(condition.kept for condition in form.rules[0].conditions)
    assert found.as_list()[0][1] == found.local_prediction
    for rule, row in zip(form.rules, found.to_frame().itertuples(), strict=True):
        mine = left * np.prod([masks[:, c.feature] == c.kept for c in rule.conditions], axis=0)
        left, agrees = left - mine, (y >= form.threshold) == (row.output >= form.threshold)
        expected = mine.sum(), mine @ y / mine.sum(), mine @ agrees / mine.sum()
        assert (row.coverage, row.output, row.precision) == pytest.approx(expected)


def test_a_table_is_worded_by_its_labels():
    rows = pd.DataFrame({"age": range(40), "job": ["a", "b"] * 20})
    explainer = Explainer(lambda r: (r.age > 29) * 2.0 + (r.job == "b"), rows[39:], rows)
    found = explainer.explain(family="tree", kernel_width=1)
    assert found.as_list()[0][0] == " and ".join(found.labels)
    assert found.as_list()[-1][0] == f"{found.labels[0].replace('>', '≤')} and job is not b"


def test_auto_takes_the_most_faithful():
    explainer = switches(lambda masks: masks[:, :4].prod(axis=1), 8)
    fits = {family: explainer.explain(family=family).fidelity for family in FAMILIES}
    found = explainer.explain(family="auto")
    assert (found.family, found.fidelity) == ("tree", pytest.approx(max(fits.values())))


def test_the_other_families_are_fitted_only_when_the_screen_asks(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(families, "Fold", None)
        widget = Explain(either, None, modality=Switches(30), num_samples=600)
        widget.num_features, widget.kernel_width = 4, 0.3
        assert widget.explanation.family == "linear"
    while not widget._families:
        step(widget)
    widget.hidden = ["f2"]
    assert widget._families["better"] == "pairs"
    widget.num_features = 1
    assert widget._families is None


@pytest.mark.parametrize(
    ("family", "damage", "words"),
    [
        ("tree", lambda saved: saved.update(form=None), "Expected `object`, got `null`"),
        ("tree", lambda saved: saved.update(family="cubic"), "'cubic' is not known"),
        ("tree", lambda saved: saved["form"]["split"].update(feature=99), "does not have"),
        ("tree", lambda saved: saved["form"]["split"].pop("kept"), "missing.*kept"),
        ("pairs", lambda saved: saved["form"].update(intercept="1"), "`float`.*intercept"),
        ("pairs", lambda saved: saved["form"].update(intercept=np.nan), "malformed"),
        ("pairs", lambda saved: saved["form"]["terms"][0].update(features=[]), "nor a pair"),
        ("rules", lambda saved: saved["form"]["rules"].pop(), "do not cover"),
    ],
)
def test_a_damaged_form_gets_a_clear_error(tmp_path, family, damage, words):
    path = tmp_path / "saved.json"
    switches(either, 8, family=family).explain().save(path)
    saved = json.loads(path.read_text())
    damage(saved)
    path.write_text(json.dumps(saved))
    with pytest.raises(ValueError, match=f"damaged.*{words}"):
        load(path)
