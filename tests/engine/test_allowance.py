"""What is sent besides the samples: how it is counted, and what waits for a click."""

import numpy as np
import pytest
from driving import command, settle
from known import WORDS, Recorded, Switches, tangled

from ipylime import Explain, Explainer

DATA = np.random.default_rng(0).normal(size=(300, 5))


def chances(score):
    chance = 1 / (1 + np.exp(-np.asarray(score, dtype=float)))
    return np.column_stack([1 - chance, chance])


def on_rows():
    return Recorded(lambda rows: chances(2 + rows @ np.linspace(0.2, 1, 5)))


def on_texts():
    return Recorded(lambda texts: chances([len(text.split()) - 3.5 for text in texts]))


@pytest.mark.parametrize("samples", [20, 100, 200, 600])
@pytest.mark.parametrize(
    ("make", "instance"), [(on_rows, (np.zeros(5), DATA)), (on_texts, (" ".join(WORDS),))]
)
def test_idle_work_costs_at_most_num_samples_again(make, instance, samples):
    model = make()
    widget = settle(Explain(model, *instance, num_samples=samples))
    assert widget.explanation.num_calls == samples <= model.rows <= 2 * samples
    assert widget._suggestions["state"] == "waiting" or samples == 600
    command(widget, "search")
    unlimited = settle(Explain(make(), *instance))._suggestions
    assert settle(widget)._suggestions["state"] == "found"
    assert len(widget._suggestions["offered"][0]["edits"]) == len(unlimited["offered"][0]["edits"])


def test_curves_say_what_they_cost_and_one_click_pays_for_one_drawing():
    model = on_rows()
    widget = settle(Explain(model, np.zeros(5), DATA, num_samples=40))
    cost, before = widget._suggestions["curves"], model.rows
    assert (widget._curves, cost > 40) == ({}, True)
    command(widget, "curves")
    assert (len(settle(widget)._curves), model.rows - before) == (5, cost)
    assert (widget._suggestions["state"], widget._suggestions["curves"]) == ("waiting", None)
    before, widget.values = model.rows, {0: 0.5}
    assert settle(widget)._curves == {}
    assert model.rows - before <= 1 + 40


def test_more_samples_set_waiting_work_going():
    widget = settle(Explain(on_rows(), np.zeros(5), DATA, num_samples=40))
    widget.num_samples = "auto"
    assert (len(settle(widget)._curves), widget._suggestions["state"]) == (5, "found")


def test_a_search_among_known_answers_never_waits():
    model = on_texts()
    widget = settle(Explain(model, "one two three four", num_samples=17))
    assert (widget._suggestions["state"], model.rows) == ("found", 17)


@pytest.mark.parametrize("fault", ["outage", "gap"])
def test_num_calls_counts_what_failed_and_was_sent_again(fault):
    def fragile(masks):
        broken = failing and model.rows > 100
        if broken and fault == "outage":
            raise ConnectionError
        return np.where(broken & (np.arange(len(masks)) % 3 == 0), np.nan, tangled(20)(masks))

    model, failing = Recorded(fragile), True
    explainer = Explainer(model, None, modality=Switches(20), num_samples=300, batch_size=32)
    with pytest.raises((RuntimeError, ValueError)):
        explainer.explain()
    failing = False
    assert explainer.explain().num_calls == model.rows > 300
    sampled, failing = model.rows, True
    with pytest.raises((RuntimeError, ValueError)):
        explainer.what_if(hide=[f"f{index}" for index in range(0, 20, 2)])
    assert explainer.explain().num_calls == sampled
