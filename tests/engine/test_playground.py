"""The playground's numbers against closed forms, and its traits, with no browser."""

import gc
import json
import weakref
from contextlib import suppress

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import traitlets
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import r2_score
from sklearn.svm import SVC

from ipylime import Playground
from ipylime.sampling.scatter import CORNER, scatter
from ipylime.surrogates.plane import fit_plane
from ipylime.widgets.playground.built_in import MODELS
from ipylime.widgets.playground.screen import PlaygroundScreen

_random = np.random.default_rng(0)
PEOPLE = pd.DataFrame({"age": _random.integers(20, 70, 90), "pay": _random.normal(4e4, 9e3, 90)})
RISK = 2 * PEOPLE.age - PEOPLE.pay / 1000


def send(widget, **changes):
    commands = [[*change, widget._status["revision"]] for change in changes.items()]
    widget._receive({"receipt": ["view", 1], "commands": commands})


def test_the_fit_is_weighted_least_squares_scored_on_held_out_folds():
    points = scatter(np.array([0.3, -0.2]), 200, seed=1)
    y, weights = np.sin(2 * points[:, 0]) + points[:, 1] ** 2, np.exp(-(points**2).sum(axis=1))
    plane, expected = fit_plane(points, y, weights), LinearRegression().fit(points, y, weights)
    assert plane.slopes == pytest.approx(expected.coef_)
    assert plane.intercept == pytest.approx(expected.intercept_)
    guesses = np.empty(200)
    for out in np.arange(200) % 4 == np.arange(4)[:, None]:
        fitted = LinearRegression().fit(points[~out], y[~out], weights[~out])
        guesses[out] = fitted.predict(points[out])
    assert plane.fidelity == pytest.approx(r2_score(y, guesses, sample_weight=weights))


def test_a_bowl_gives_its_gradient_and_the_kernels_second_moment():
    # Under the kernel the distance is half-normal, so its mean square is w², and its fourth 3w⁴.
    widget = Playground(lambda rows: 5 + (rows**2).sum(axis=1))
    widget.x, widget.kernel_width, widget.num_samples = (0.4, -0.2), 0.15, 5000
    assert widget.weights == pytest.approx((0.8, -0.4), abs=0.03)
    assert widget._result["expected"] - widget._result["prediction"] == pytest.approx(
        0.15**2, rel=0.1
    )
    along, bend = 0.8 * 0.15**2 / 2, 2 * 0.15**4
    assert widget.fidelity == pytest.approx(along / (along + bend), abs=0.03)


def test_the_global_line_is_the_fit_to_the_whole_picture():
    widget = Playground(lambda rows: 4 * rows[:, 0] + 4 * rows[:, 1] ** 2)
    linear, curved = 1.5**2 / 3, 4 / 45
    assert widget._result["scores"]["global"][1] == pytest.approx(linear / (linear + curved), 1e-3)
    # It is 4 (x + 1/3), and is drawn at the middle of the output's range, which is about 2.
    assert np.array(widget._backdrop["global"])[:, 0] == pytest.approx(1 / 6, abs=0.02)


def test_the_dashed_line_lies_on_a_straight_boundary():
    widget = Playground("straight")
    widget.x, widget.num_samples = (0.4, 0.2), 2000
    x, y = np.array(widget._result["line"]).T
    assert y == pytest.approx(x / 2, abs=0.02)


@pytest.mark.parametrize("name", MODELS)
def test_every_corner_of_every_built_in_model_is_strict_json(name):
    widget = Playground(name)
    for x, width, samples in [((-1.5, 1), 0.01, 10), ((1.5, -1), 2, 500), ((0, 0), 0.05, 10)]:
        send(widget, x=x, kernel_width=width, num_samples=samples)
        state = json.loads(json.dumps(widget.get_state(["_result", "_status"]), allow_nan=False))
        assert state["_status"]["error"] is None
        points = np.array(state["_result"]["samples"])[:, :2]
        assert len(points) == samples - 1
        assert (np.abs(points) <= CORNER).all()


def test_only_new_samples_cost_model_calls():
    sent = []
    widget = Playground(lambda rows: sent.append(len(rows)) or np.sin(3 * rows[:, 0]))
    first = widget.weights
    widget.kernel_width, widget.show_global = 0.5, True
    assert sent == [9600, 200]
    assert widget.weights[0] < first[0]
    widget.kernel_width, widget.seed = 0.25, 1
    assert widget.weights != first
    widget.seed = 0
    assert widget.weights == first
    assert sent == [9600, 200, 200, 200]


@pytest.mark.parametrize(
    "convert",
    [pd.DataFrame, np.asarray, pl.from_pandas, pa.table, lambda t: t.to_records(index=False)],
)
def test_the_model_gets_its_own_container_and_weights_are_in_its_units(convert):
    data, kinds = convert(PEOPLE), set()

    def model(rows):
        kinds.add(type(rows))
        age, pay = rows.T if convert is np.asarray else (rows["age"], rows["pay"])
        return 2 * np.asarray(age) - np.asarray(pay) / 1000

    widget = Playground(model, data)
    widget.x = (30, 45_000)
    assert widget.weights == pytest.approx((2, -0.001))
    assert widget._result["prediction"] == pytest.approx(15)
    assert kinds == {type(data)}


@pytest.mark.parametrize("extra", [{}, {"note": "words"}])
def test_a_fitted_models_columns_are_found_by_name(extra):
    widget = Playground(
        LinearRegression().fit(PEOPLE, RISK), PEOPLE[["pay", "age"]].assign(**extra)
    )
    names = [axis["name"] for axis in widget._backdrop["axes"]]
    assert dict(zip(names, widget.weights, strict=True)) == pytest.approx({"age": 2, "pay": -0.001})


def test_classes_and_several_models():
    rows, labels = PEOPLE / PEOPLE.std(), np.where(RISK > 50, "refuse", "accept")
    models = {"odds": LogisticRegression().fit(rows, labels), "margin": SVC().fit(rows, labels)}
    widget = Playground(models, rows)
    refuse = np.array(widget.weights)
    assert refuse[0] > 0
    send(widget, choose=0)
    assert widget.target == "accept"
    assert widget.weights == pytest.approx(-refuse)
    send(widget, surface="margin")
    assert [widget._backdrop[key] for key in ("kind", "level", "target")] == ["score", 0, 0]


def test_a_constant_model_has_no_line():
    widget = Playground(lambda rows: np.full(len(rows), 0.3))
    assert widget.weights == (0, 0)
    assert widget._result["line"] is widget._backdrop["global"] is None
    assert "nothing to explain" in widget._result["note"]


def test_a_flat_global_fit_has_no_line_and_says_so():
    widget = Playground("quadrants")
    assert widget._backdrop["global"] is None
    assert "flat" in widget._backdrop["global_note"]
    widget.surface = "ripples"
    assert (len(widget._backdrop["global"]), widget._backdrop["global_note"]) == (2, "")


@pytest.mark.parametrize(
    ("left", "right", "swaps"),
    [
        ("orange", "blue", False),
        ("Orange", "pear", False),
        ("blue", "red", False),
        ("a", "b", True),
    ],
)
def test_a_class_named_after_a_colour_keeps_that_colour(left, right, swaps):
    widget = Playground(lambda rows: np.where(rows[:, 0] > 0, right, left))
    pictures = []
    for widget.target in (left, right):
        x, _, _, blue = np.array(widget._result["samples"]).T
        on_left = left == "blue" or (swaps and widget.target == left)
        assert (blue == (x < 0 if on_left else x > 0))[x != 0].all()
        assert widget._backdrop["orange"] == (on_left != (widget.target == left))
        pictures.append(widget._backdrop["image"])
    assert (pictures[0] != pictures[1]) == swaps


def test_a_lower_locality_is_advised_only_while_there_is_one():
    widget = Playground("quadrants")
    widget.x, widget.num_samples, widget.kernel_width = (0, 0), 2000, 0.07
    assert widget._result["note"].endswith("Try a lower locality.")
    widget.kernel_width = 0.05
    assert widget._result["note"] == "No straight line describes the model here, even this close."


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_rounding_errors_read_as_zero(dtype):
    widget = Playground(lambda rows: (0.7 * rows[:, 0]).astype(dtype))
    widget.x = (0.1 + 0.2 - 0.3, 0)
    result = widget._result
    assert result["prediction"] == result["expected"] == result["weights"][1] == 0
    assert widget._backdrop["level"] == 0
    assert "e-" not in widget._repr_mimebundle_()[0]["text/plain"]


def test_a_small_output_is_not_taken_for_a_rounding_error():
    assert Playground(lambda rows: 1e-14 * (2 + rows[:, 0]))._result["prediction"] == 2e-14
    assert Playground(lambda rows: np.exp(30 * rows[:, 0]))._result["prediction"] == 1


def test_a_failure_is_shown_and_the_last_result_stays():
    def model(rows):
        if rows[0, 0] > 1:
            raise RuntimeError("too far")
        return rows[:, 0] ** 3

    widget = Playground(model)
    before = widget._result
    send(widget, x=[1.2, 0])
    assert "too far" in widget._status["error"]
    assert (widget._status["state"], widget._status["receipts"]) == ("failed", {"view": 1})
    assert (widget.x, widget._result) == ((0, 0), before)
    send(widget, x=[0.5, 0])
    assert (widget.x, widget._status["error"]) == ((0.5, 0), None)


@pytest.mark.parametrize("fault", [ConnectionError("503"), KeyboardInterrupt(), SystemExit()])
@pytest.mark.parametrize(("name", "value"), [("x", (1, 0)), ("surface", "b"), ("seed", 3)])
def test_a_change_that_is_cut_short_changes_nothing_and_can_be_tried_again(fault, name, value):
    faults = []

    def model(rows):
        if faults:
            raise faults.pop()
        return rows[:, 0] ** 3

    screen, unharmed = (PlaygroundScreen({"a": model, "b": lambda r: -model(r)}) for _ in "12")
    unharmed.assign(name, value)
    before = screen.settings(), screen.payloads()
    faults.append(fault)
    with suppress(KeyboardInterrupt):
        screen.obey((name, value, 0))
    assert (screen.settings(), screen.payloads()) == before
    screen.obey(("resume", None, 0))
    assert (screen.settings(), screen.payloads()) == (unharmed.settings(), unharmed.payloads())


def test_a_class_chosen_from_another_models_menu_is_passed_over():
    models = {
        name: LogisticRegression().fit(PEOPLE, np.where(RISK > 50, *name)) for name in ("ab", "cd")
    }
    widget = Playground(models, PEOPLE)
    send(widget, surface="cd", choose=0)
    assert (widget.surface, widget.target) == ("cd", None)
    send(widget, choose=0)
    assert widget.target == "c"


def test_traits_can_be_observed_and_linked_and_results_are_read_only():
    one, other, seen = Playground(), Playground("island"), []
    traitlets.link((one, "x"), (other, "x"))
    one.observe(lambda change: seen.append((change.name, one.x, one.weights)), ["x", "weights"])
    one.show_global = True
    send(other, x=[0.5, 0.25])
    assert sorted(seen) == [(name, (0.5, 0.25), one.weights) for name in ("weights", "x")]
    one.observe(lambda change: setattr(one, "seed", 7), "kernel_width")
    one.kernel_width = 0.5
    assert one._status["settings"]["seed"] == one.seed == 7
    for name in ("weights", "fidelity"):
        with pytest.raises(traitlets.TraitError, match="read-only"):
            setattr(one, name, 0)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("x", (2, 0), "from -1.5 to 1.5"),
        ("x", (np.nan, 0), "not a point"),
        ("x", None, "not a point"),
        ("surface", "waves", "Did you mean 'wave'"),
        ("target", "green", "'orange', 'blue'"),
        ("kernel_width", 0.001, "too narrow"),
        ("num_samples", 5, "from 10"),
        ("num_samples", 10**6, "up to 5,000"),
        ("seed", -1, "from 0"),
    ],
)
def test_a_bad_value_changes_nothing(name, value, message):
    widget = Playground()
    before = getattr(widget, name), widget.weights
    with pytest.raises(ValueError, match=message):
        setattr(widget, name, value)
    assert (getattr(widget, name), widget.weights) == before


@pytest.mark.parametrize(
    ("model", "data", "message"),
    [
        (None, PEOPLE, "do not read data"),
        ({}, None, "is empty"),
        (LinearRegression().fit(PEOPLE, RISK), None, "data=X_train"),
        (LinearRegression().fit(PEOPLE.assign(a=1), RISK), PEOPLE, "reads 3 columns"),
        (len, np.eye(3), "two axes"),
        (len, PEOPLE.assign(pay="high"), "'pay' has no range"),
        (lambda rows: np.where(rows[:, 0] > 1, np.nan, 2.0), None, "NaN or infinity at"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_a_next_step(model, data, message):
    with pytest.raises(ValueError, match=message) as caught:
        Playground(model, data)
    assert len(str(caught.value).splitlines()) == 2


def test_the_static_forms_need_no_script_and_keep_names_as_text():
    data = PEOPLE.rename(columns={"age": "<script>"})
    forms = Playground(lambda rows: 2.0 * rows.iloc[:, 0], data)._repr_mimebundle_()[0]
    assert "<script> +2" in forms["text/plain"]
    assert "<script" not in forms["text/html"]
    assert '<img src="data:image/png' in forms["text/html"]


def test_a_closed_playground_takes_a_setting_and_keeps_its_last_result():
    widget = Playground()
    weights = widget.weights
    widget.close()
    widget.kernel_width = 1.0
    assert (widget.kernel_width, widget.weights) == (1.0, weights)


def test_closing_frees_the_model():
    model = LinearRegression().fit(PEOPLE, RISK)
    widget, alive = Playground(model, PEOPLE), weakref.ref(model)
    widget.close()
    del model
    gc.collect()
    assert alive() is None
