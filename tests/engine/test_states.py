"""Particular paths through failures, locks, goals and rows."""

import time
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from driving import command, settle, step
from known import Recorded
from sklearn.linear_model import LinearRegression

from ipylime import Explain
from ipylime.core import engine
from ipylime.surrogates.linear import Linear
from ipylime.widgets.explain import idle

ROWS = pd.DataFrame(np.random.default_rng(0).uniform(0, 100, (300, 3)), columns=[*"abc"])


def sided(scores):
    chances = 1 / (1 + np.exp(-np.asarray(scores, dtype=float)))
    return [{"no": 1 - chance, "yes": chance} for chance in chances]


def reader(texts):
    return sided([1 + ("good" in text) + 0.5 * ("fine" in text) for text in texts])


def lender(rows):
    return sided((rows.a + rows.b + rows.c - 150) / 20)


class Flaky(Recorded):
    fault, pause = None, 0

    def __call__(self, batch):
        if self.fault:
            raise self.fault
        time.sleep(self.pause * len(batch))
        return super().__call__(batch)


def test_a_search_that_fails_offers_no_miss_and_can_be_run_again():
    widget = Explain(model := Flaky(reader), "good fine " + " ".join("abcdefghijklmnopqrstuvwxyz"))
    settle(widget).keep = ["a"]
    widget.num_samples = 50
    widget.x = "good fine " + " ".join("bcdefghijklmnopqrstuvwxyz")
    widget.explainer.what_if(["good"])
    model.fault = ConnectionError("503")
    search = settle(widget)._suggestions
    assert (search["state"], search["offered"]) == ("failed", [])
    assert "503" in search["error"]
    model.fault = None
    command(widget, "search")
    assert settle(widget)._suggestions["state"] == "missed"


def test_a_pinned_label_outlives_a_text_that_never_gets_it():
    widget = Explain(lambda texts: ["up" if "good" in t else "down" for t in texts], "good film")
    widget.target = "up"
    command(widget, "text", "dull film")
    assert (widget.x, widget._status["error"]) == ("dull film", None)
    assert (widget.explanation.target, widget.explanation.prediction) == ("up", 0)


def test_a_slow_mean_is_estimated_at_once_and_can_be_stopped():
    model = Flaky(lender)
    model.pause = 0.03
    widget = Explain(model, ROWS[:1], ROWS, num_samples=10)
    before = model.rows
    command(widget, "hidden", [0, 1])
    assert 0 < model.rows - before < 20
    assert (widget._answer["rough"], widget._status["state"]) == (True, "running")
    command(widget, "stop")
    assert (step(widget) and model.rows - before >= 20, widget._status["state"]) == (
        False,
        "stopped",
    )
    model.pause = 0
    command(widget, "resume")
    assert settle(widget)._answer["output"] == pytest.approx(widget.explainer.what_if(["a", "b"]))
    assert not widget._answer["rough"]


def test_a_click_rebuilds_no_explanation():
    widget = settle(Explain(reader, "good fine film"))
    before = widget._screen.subject.work.focus.result
    command(widget, "hidden", [0])
    assert widget._screen.subject.work.focus.result is before


def test_a_goal_is_sought_from_the_row_and_output_on_screen():
    sums = ROWS.a + ROWS.b
    widget = Explain(LinearRegression().fit(ROWS, np.column_stack([sums, 3 * ROWS.c])), ROWS)
    command(widget, "row", int(sums.argmax()))
    command(widget, "goal", 150)
    command(widget, "row", row := int((sums - 68).abs().argmin()))
    assert settle(widget)._suggestions["offered"][0]["output"] >= 150 > sums[row]
    command(widget, "target", 1)
    [only] = settle(widget)._suggestions["offered"]
    assert (only["name"], [edit["name"] for edit in only["edits"]]) == ("output 1", ["c"])


def test_an_edit_that_is_locked_survives_a_suggestion():
    widget = Explain(lender, ROWS[:1], ROWS, values={"a": 5.0}, keep=["a"])
    before = lender(widget.current)[0]["yes"] > 0.5
    command(widget, "suggestion", [settle(widget)._suggestions["serial"], 0])
    assert widget.values["a"] == 5
    assert (lender(widget.current)[0]["yes"] > 0.5) != before


def test_suggestions_stay_while_they_are_tried_and_a_lock_takes_one_back():
    widget = settle(Explain(lender, ROWS[:1], ROWS))
    search = widget._suggestions
    for place in (1, 0):
        command(widget, "suggestion", [search["serial"], place])
        assert widget._suggestions == search | {"tried": place}
    command(widget, "keep", [search["offered"][0]["edits"][0]["feature"]])
    command(widget, "suggestion", [search["serial"], 0])
    assert (widget.values, widget._status["error"]) == ({}, None)


def test_an_edit_sends_no_slow_model_on_a_search():
    model = Flaky(reader)
    model.pause = 0.01
    widget = settle(Explain(model, "good fine film"))
    command(widget, "hidden", [0])
    assert settle(widget)._suggestions["state"] == "offered"
    command(widget, "search")
    assert settle(widget)._suggestions["state"] == "missed"


def test_halting_a_search_does_not_stop_later_sampling():
    widget = Explain(lender, ROWS[:1], ROWS, num_samples=200)
    command(widget, "stop")
    command(widget, "kernel_width", 0.05)
    assert settle(widget)._status["state"] == "done"
    assert widget._suggestions["state"] == "stopped"


def test_a_row_that_the_model_rejects_bars_neither_next_nor_reset():
    def picky(rows):
        if (rows.a == ROWS.a[1]).any() and (rows.b == ROWS.b[1]).any() and len(rows) < 3:
            raise ValueError("Not this one")
        return lender(rows)

    widget = Explain(picky, ROWS, num_samples=50)
    command(widget, "row", 1)
    assert (widget._instance["row"], widget._result, widget._status["state"]) == (1, None, "failed")
    assert "Not this one" in widget._status["error"]
    command(widget, "row", 2)
    command(widget, "hidden", [2])
    command(widget, "reset")
    assert (settle(widget)._status["error"], widget.hidden) == (None, [])
    assert widget._answer["output"] == pytest.approx(max(lender(ROWS[2:3])[0].values()))


def test_a_lock_on_a_region_does_not_pass_to_another_patch():
    photo = np.random.default_rng(0).random((30, 30, 3))
    widget = Explain(lambda images: images.std(axis=(1, 2, 3)), photo, keep=["region 4"])
    command(widget, "features", 9)
    assert widget.keep == []
    command(widget, "reset")
    assert widget.keep == ["region 4"]


def test_an_explainer_that_was_taken_keeps_its_instance():
    widget = Explain(reader, "good film")
    taken, widget.x = widget.explainer, "fine plot"
    assert taken.explain().features == ("good", "film")
    assert widget.explainer.explain().features == ("fine", "plot")


def test_idle_work_fits_the_other_classes_and_stops_before_they_are_chosen(monkeypatch):
    def three(texts):
        return [{"a": 0.5, "b": 0.1 + 0.2 * ("x" in t), "c": 0.4 - 0.2 * ("x" in t)} for t in texts]

    # A fit that a busy machine slows down would end the idle work.
    monkeypatch.setattr(idle, "time", SimpleNamespace(perf_counter=lambda: 0.0))
    widget = Explain(three, "x y z w", target="b")
    [runners_up, _] = widget._screen.subject.work._next_fits()
    assert runners_up._left == [0, 2]
    settle(widget)
    monkeypatch.setattr(Linear, "fit", None)
    for name, value in [("num_features", 2), ("num_features", 10), ("target", 2)]:
        command(widget, name, value)
        assert widget._status["error"] is None
    assert widget._result["weights"][0]["weight"] == pytest.approx(-0.2)


def test_no_room_is_made_for_the_fits_of_labels_that_idle_work_skips():
    widget = settle(Explain(lambda texts: [f"{len(t)} letters" for t in texts], "a bb ccc"))
    assert len(widget._classes) > 2
    assert widget._screen.session.engine._kept_fits == engine._KEPT_FITS
