"""What holds for every family in the table."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from known import Recorded, Switches, neighbourhood, tangled

from ipylime import Explain, Explainer, explain, load
from ipylime.export.report import fitted
from ipylime.surrogates import FAMILIES

MARKUP = "good <b>$x$</b> &amp; </script> $\\frac$"


@pytest.fixture(params=[*FAMILIES, "auto"])
def family(request):
    return request.param


def on_switches(model, d, family, **settings):
    return explain(model, None, modality=Switches(d), family=family, **settings)


def true_fidelity(found, model, masks, weights):
    y, guess = model(masks), fitted(found).predict(masks > 0)
    return 1 - weights @ (y - guess) ** 2 / (weights @ (y - weights @ y) ** 2)


def test_switching_costs_no_call_and_leaves_the_linear_fields(family):
    model = Recorded(tangled(20))
    explainer = Explainer(model, None, modality=Switches(20))
    line, rows = explainer.explain(), model.rows
    found = explainer.explain(family=family)
    assert (model.rows, found.num_calls, found.intercept) == (rows, line.num_calls, line.intercept)
    assert np.array_equal(found.weights, line.weights)
    assert np.array_equal(found.intervals, line.intervals)
    batched = on_switches(tangled(20), 20, family, batch_size=97)
    assert dict(batched.as_list()) == pytest.approx(dict(found.as_list()), abs=1e-6)
    assert batched.fidelity == pytest.approx(found.fidelity, abs=1e-6)


def test_exact_fidelity_is_over_all_masks(family):
    found = on_switches(tangled(9), 9, family, num_features=5)
    assert found.exact
    assert found.fidelity == pytest.approx(true_fidelity(found, tangled(9), *neighbourhood(9)))
    assert found.local_prediction == pytest.approx(fitted(found).predict(np.ones((1, 9), bool)))


def test_sampled_fidelity_is_close_to_the_truth(family):
    everything, gaps = neighbourhood(15), []
    for seed in range(5):
        found = on_switches(tangled(15, seed), 15, family, num_samples=500, seed=seed)
        gaps.append(found.fidelity - true_fidelity(found, tangled(15, seed), *everything))
    assert -0.06 < np.mean(gaps) < 0.02


def test_noise_is_not_mistaken_for_fit(family):
    def scrambled(masks):
        return np.sin(1e4 * masks @ np.sqrt(np.arange(2, 202)))

    assert on_switches(scrambled, 200, family, num_samples=400).fidelity < 0.08


@pytest.mark.parametrize("d", [10, 30])
def test_the_budget_counts_distinct_features(family, d):
    explainer = Explainer(
        tangled(d, 1), None, modality=Switches(d), family=family, num_samples=1500
    )
    for budget in (1, 2, 3, 6):
        assert 1 <= len(fitted(explainer.explain(num_features=budget)).used) <= budget
    fewest, every = (explainer.explain(num_features=budget) for budget in ("auto", None))
    assert fewest.fidelity > every.fidelity - 0.04


def test_an_inert_feature_is_never_used(family):
    rows = pd.DataFrame({"same": 1.0, "a": range(40), "b": [0, 1] * 20})
    found = explain(lambda r: r.same * r.a * r.b, rows[39:], rows, family=family, num_features=None)
    assert sorted(fitted(found).used) == [1, 2]


@pytest.mark.parametrize(
    ("d", "settings"),
    [
        (1, {}),
        (2, {"kernel_width": 1e-9}),
        (30, {"num_samples": 2}),
        (30, {"num_samples": 5}),
        (30, {"num_samples": 300, "kernel_width": 1e-9}),
        (2000, {"num_samples": 200}),
    ],
)
def test_edge_cases(family, d, settings, tmp_path):
    found = on_switches(lambda m: m[:, 0] * m[:, -1] + m.mean(axis=1), d, family, **settings)
    assert np.isfinite([found.fidelity, found.local_prediction]).all()
    assert found.fidelity <= 1 + 1e-9
    found.save(tmp_path / "saved.json")
    assert load(tmp_path / "saved.json") == found


@pytest.mark.parametrize("d", [3, 30])
def test_a_constant_output(family, d):
    found = on_switches(lambda masks: np.full(len(masks), 0.3), d, family)
    assert (found.fidelity, found.local_prediction) == (1, pytest.approx(0.3))
    assert "constant" in found.notes[0]
    assert "Nothing to fit" in found._repr_html_()
    assert len(found.to_frame()) == len(found.as_list())
    assert found.plot().axes


def test_the_units_of_the_output_do_not_matter(family):
    plain, huge = (
        on_switches(lambda m, k=k: k * (tangled(8)(m) + 3), 8, family) for k in (1, 1e12)
    )
    assert huge.fidelity == pytest.approx(plain.fidelity)
    assert [label for label, _ in huge.as_list()] == [label for label, _ in plain.as_list()]


def test_every_static_form(family, tmp_path):
    def model(texts):
        return [0.1 + 0.7 * (("good" in text) != ("<b>$x$" in text)) for text in texts]

    found = explain(model, MARKUP, features=str.split, family=family)
    frame = found.to_frame()
    values = frame["weight" if "weight" in frame else "output"]
    assert list(zip(frame.label, values, strict=True)) == found.as_list()
    assert "<b>$x$</b>" in repr(found)
    assert "<b>$" not in found._repr_html_()
    assert found._repr_html_().count("&lt;b&gt;") >= 2
    found.save(tmp_path / "figure.svg")
    found.save(tmp_path / "saved.json")
    for copy in (pickle.loads(pickle.dumps(found)), load(tmp_path / "saved.json")):
        assert (copy, copy._repr_html_()) == (found, found._repr_html_())


def test_the_widget_expects_what_the_family_predicts(family):
    widget = Explain(tangled(8), None, modality=Switches(8), family=family, hidden=["f1", "f4"])
    state = json.loads(json.dumps(widget.get_state(), allow_nan=False))
    mask = ~np.isin(np.arange(8), [1, 4])[None]
    assert state["_answer"]["expected"] == fitted(widget.explanation).predict(mask)[0]
    assert dict(state["_result"]["curve"])[8] == pytest.approx(widget.explanation.fidelity)
