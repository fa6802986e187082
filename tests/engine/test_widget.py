"""The widget's Python side, with no browser."""

import gc
import inspect
import json
import sys
import time
import weakref

import ipywidgets
import numpy as np
import pandas as pd
import pytest
from driving import command, settle
from known import Recorded, Switches, tangled

from ipylime import Explain, Explainer, explain

TEXT = "A good but long film"
ROWS = pd.DataFrame({"age": np.arange(20, 60), "job": ["a", "b", None, "c"] * 10})


def reader(texts):
    chances = [0.3 + 0.5 * ("good" in text) - 0.2 * ("long" in text) for text in texts]
    return [{"bad": 1 - chance, "fine": chance} for chance in chances]


def lender(rows):
    return rows.age / 100 + (rows.job == "a") / 5


def test_the_three_entry_points_take_the_same_arguments():
    own, shared = (
        list(inspect.signature(f).parameters.values()) for f in (Explain.__init__, explain)
    )
    assert (
        own[1 : len(shared) + 1] == shared == list(inspect.signature(Explainer).parameters.values())
    )


def test_traits_drive_the_explanation_without_new_calls():
    model = Recorded(reader)
    widget = Explain(model, TEXT)
    assert widget.explanation == explain(reader, TEXT)
    widget.target, widget.num_features, widget.kernel_width = "BAD", 1, 0.5
    assert widget.target == "bad"
    expected = explain(reader, TEXT, target="bad", num_features=1, kernel_width=0.5)
    assert widget.explanation.weights == pytest.approx(expected.weights)
    assert model.rows == 33


def test_display_traits_never_alter_the_explanation():
    widget = Explain(lender, ROWS.iloc[0], ROWS, min_weight=0.1, hidden=["JOB"], values={"age": 50})
    assert widget.explanation == explain(lender, ROWS.iloc[0], ROWS)
    assert widget.hidden == ["job"]
    widget.hidden = None
    assert widget.current.to_dict() == {"age": 50, "job": "a"}


def test_the_target_follows_the_prediction_until_one_is_chosen():
    widget = Explain(reader, TEXT, hidden=["good"])
    assert widget.target == "fine"
    widget.x = "Far too long"
    assert (widget.target, widget.hidden) == ("bad", [])
    widget.target = "bad"
    widget.x = TEXT
    assert widget.explanation.target == "bad"


def test_features_and_samples_can_change():
    widget = Explain(reader, "Good. So good. And long.")
    widget.features = "sentences"
    assert len(widget.explanation.features) == 3
    widget.features, widget.num_samples = None, 10
    assert (len(widget.explanation.features), widget.explanation.num_calls) == (4, 10)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("x", ""), ("features", 3), ("target", "other"), ("hidden", ["nothing"])],
        *[("num_features", -1), ("num_samples", None), ("kernel_width", 0), ("family", None)],
        *[("min_weight", -1), ("values", {"a": 1}), ("guess", "yes"), ("large", None)],
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(name, value):
    widget = Explain(reader, TEXT, hidden=["good"])
    before = getattr(widget, name), widget.get_state(), widget.explanation
    with pytest.raises(ValueError, match="\n"):
        setattr(widget, name, value)
    assert (getattr(widget, name), widget.get_state(), widget.explanation) == before


def test_observe_and_link():
    first, second, slider, seen = (
        Explain(reader, TEXT),
        Explain(reader, TEXT),
        ipywidgets.IntSlider(1),
        [],
    )
    first.observe(lambda change: seen.append(change.new), "hidden")
    ipywidgets.link((slider, "value"), (first, "num_features"))
    ipywidgets.link((first, "hidden"), (second, "hidden"))
    second.hidden = ["long"]
    assert len(first.explanation.as_list()) == 1
    assert (seen, first.current) == ([["long"]], "A good but  film")


def test_a_slow_model_is_shown_unfinished_until_python_asks():
    model, pause = tangled(10), 0.004

    def slow(masks):
        time.sleep(pause * len(masks))
        return model(masks)

    widget = Explain(slow, None, modality=Switches(10))
    assert "unfinished" in widget._repr_mimebundle_()[0]["text/html"]
    pause = 0
    assert widget.explanation.exact
    bundle = widget._repr_mimebundle_()[0]
    assert bundle["text/html"] == widget.explanation._repr_html_()
    assert bundle["text/plain"] == repr(widget.explanation)


def test_a_model_that_cannot_start_raises_in_the_cell():
    with pytest.raises(RuntimeError, match="one instance at a time"):
        Explain(lambda text: float("good" in text.lower()), TEXT)


def test_the_state_is_strict_json_even_for_odd_input():
    for widget in (Explain(lender, ROWS[2:]), Explain(reader, "good \ud83d half an emoji")):
        state = widget.get_state()
        assert json.loads(json.dumps(state, allow_nan=False, ensure_ascii=False).encode())[
            "_result"
        ]


def test_closing_frees_the_model_and_samples_while_the_widget_is_held():
    model = Recorded(reader)
    widget = Explain(model, TEXT)
    command(widget, "workings", True)
    alive = weakref.ref(model), weakref.ref(widget.explainer._session.engine)
    widget.close()
    widget.close()
    del model
    gc.collect()
    assert [reference() for reference in alive] == [None, None]
    with pytest.raises(RuntimeError, match="is closed"):
        _ = widget.explanation


def test_the_workings_are_sent_only_while_open_and_cost_no_call():
    model = Recorded(reader)
    widget = Explain(model, TEXT)
    before = model.rows
    assert widget._workings is None
    command(widget, "workings", True)
    workings = widget._workings
    assert (len(workings["points"]), model.rows) == (32, before)
    widget.hidden = ["good"]
    assert widget._workings is workings
    command(widget, "workings", False)
    assert widget._workings is None


def test_a_sample_of_a_table_applies_its_real_values():
    widget = Explain(lender, ROWS[:1], ROWS)
    command(widget, "workings", True)
    for example in widget._workings["examples"]:
        command(widget, "sample", example["point"])
        point = widget._workings["points"][example["point"]]
        assert widget._answer["output"] == pytest.approx(point["output"])
        assert (widget._answer["off"], widget.hidden) == (example["hidden"], [])


def test_covered_weights_stay_out_of_the_static_output():
    widget = Explain(reader, TEXT, guess=True)
    assert "good" not in widget._repr_mimebundle_()[0]["text/html"]
    assert widget.explanation == explain(reader, TEXT)


def test_an_export_without_matplotlib_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "ipylime.export.figure", raising=False)
    widget = Explain(reader, TEXT)
    command(widget, "export", "png")
    assert "pip install matplotlib" in widget._status["error"]


def test_held_changes_apply_in_order_and_a_bad_one_changes_nothing():
    widget = Explain(reader, TEXT)
    with widget.hold_trait_notifications():
        widget.x = "long and winding"
        widget.hidden = ["winding"]
    assert widget.current == "long and "
    with pytest.raises(ValueError, match="num_features"), widget.hold_trait_notifications():
        widget.num_features = 0
    assert (widget.num_features, widget.explanation.target) == (10, "bad")


def test_what_an_observer_sets_is_checked_and_applied():
    widget = Explain(reader, TEXT)
    widget.observe(lambda _: widget.set_trait("num_samples", 3), "target")
    widget.observe(lambda _: widget.set_trait("hidden", ["LONG"]), "x")
    widget.x = "far too long here"
    assert (widget.hidden, widget.explanation.num_calls) == (["long"], 3)


def test_a_row_that_was_changed_in_place_can_be_assigned_again():
    row = {"age": 20, "job": "b"}
    widget = Explain(lender, row, ROWS)
    row["age"] = 50
    widget.x = row
    assert widget.explanation.prediction == 0.5


def test_the_explainer_follows_the_settings():
    widget = Explain(reader, TEXT)
    widget.target, widget.num_features = "bad", 1
    assert widget.explainer.what_if() == pytest.approx(0.4)
    assert widget.explainer.explain() == widget.explanation


def test_the_likeliest_classes_are_fitted_during_a_pause_at_no_call(monkeypatch):
    def letters(texts):
        scores = np.exp([[text.count(letter) / 3 for letter in "aeiost"] for text in texts])
        return scores / scores.sum(axis=1, keepdims=True)

    text = "it is a test of some ten or more little words that the model reads at ease"
    wanted = [explain(letters, text, target=one, num_samples=300) for one in range(6)]
    # How long a fit takes must not decide this test.
    monkeypatch.setattr("ipylime.widgets.explain.idle._SLOW_FIT", np.inf)
    widget = settle(Explain(letters, text, num_samples=300))
    monkeypatch.setattr("ipylime.core.engine.Proxy", None)
    for one, expected in enumerate(wanted):
        widget.target = one
        assert widget.explanation.weights == pytest.approx(expected.weights)
        assert widget.explanation.num_calls == expected.num_calls
