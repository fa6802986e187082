import json

import numpy as np
import pandas as pd
import pytest
from dataset.explore_cases import lender, loans, negating
from dataset.explore_payloads import command, listed, widgets

from ipylime import Explore, explain, pick
from ipylime.widgets.explore.explore import Overview

TEXTS = ["not good", "not bad", "Good film", "bad film", "good <b>$play$</b>"]


def test_the_results_are_those_of_explain_and_pick():
    rows, labels = loans(16)
    model = lender(rows, labels)
    widget = Explore(model, rows, labels, num_samples=80)
    assert widget.explanations[3] == explain(model, rows[3:4], rows, num_samples=80)
    assert widget.picked == pick(widget.explanations, len(widget.picked))


def test_a_word_that_counts_both_ways_is_mixed_and_has_an_example_of_each():
    widget = Explore(negating, TEXTS)
    found = {one.name: one for one in widget.summary("yes")}
    assert found["not"].mixed
    assert found["not"].weights[0] < 0 < found["not"].weights[1]
    selected = command(widget, "browse", {"scope": "yes", "feature": "not"})._features["selected"]
    assert [row["index"] for row in selected["examples"]] == [1, 0]


def test_each_of_several_classes_has_its_own_features():
    def model(texts):
        return [{c: 0.1 + 0.7 * (c in t) for c in ("cat", "dog", "eel")} for t in texts]

    widget = Explore(model, ["a cat", "a dog", "an eel", "the dog"])
    assert [widget.summary(name)[0].name for name in ("cat", "dog", "eel")] == ["cat", "dog", "eel"]
    assert (widget.summary()[0].name, widget.summary()[0].target) == ("dog", "dog")


def test_the_list_is_searched_sorted_and_filtered():
    widget = Explore(negating, TEXTS, ["no", "yes", "yes", "yes", None])
    assert listed(widget, search="FILM") == [2, 3]
    assert listed(widget, search="#4") == [4]
    assert listed(widget, search="", predicted="no") == [0, 3]
    assert listed(widget, predicted=None, sort="mistakes", descending=True)[0] == 3
    assert listed(widget, subset="mistakes") == [3]
    assert sorted(listed(widget, subset="all", feature="good")) == [0, 2, 4]
    assert len(listed(widget, feature=None)) == 5


def test_a_condition_on_a_column_compares_whole_values():
    rows = pd.DataFrame(
        {
            "Hours": [4, 40, 45_000, None],
            "sex": ["Male", "Female", "Female", "Male"],
            "seen": pd.to_datetime(["2020-03-01", "2021-01-01", None, "2019-12-31"]),
        }
    )
    widget = Explore(lambda batch: batch.Hours.fillna(0) + 0.5, rows)
    wanted = {
        "hours = 4": [0],
        "hours>4": [1, 2],
        "hours <= 45,000": [0, 1, 2],
        "hours = missing": [3],
        "sex=male": [0, 3],
        "sex != male": [1, 2],
        "sex =": [0, 1, 2, 3],
        "seen > 2020-01-01": [0, 1],
        "fem": [1, 2],
    }
    assert {query: listed(widget, search=query) for query in wanted} == wanted


def test_with_a_feature_selected_every_row_speaks_of_its_class():
    view = {"scope": "yes", "feature": "not"}
    rows = command(Explore(negating, TEXTS), "browse", view)._instances["rows"]
    assert {row["predicted"] for row in rows} == {"no", "yes"}
    for row in rows:
        assert {"label": "not", "weight": row["weight"]} in row["chips"]


def test_the_training_rows_are_the_default_reference():
    rows, labels = loans(16)
    model = lender(rows, labels)
    widget = Explore(model, rows[:3], labels[:3], train=(rows, labels), num_samples=80)
    assert widget.explanations[1] == explain(model, rows[1:2], rows, num_samples=80)


def test_a_bad_instance_is_named_and_a_bad_model_is_raised():
    widget = Explore(negating, ["good", "", None, "bad"])
    assert [one is None for one in widget.explanations] == [False, True, True, False]
    assert "empty" in str(widget.errors[1])
    failures = command(widget, "browse", {"subset": "failed"})._instances["failures"]
    assert [one["index"] for one in failures] == [1, 2]
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        Explore(lambda texts: 1 / 0, TEXTS)
    with pytest.raises(ValueError, match="y has shape"):
        Explore(negating, TEXTS, ["no"])


def test_opening_an_instance_closes_the_last_and_errors_reach_the_screen():
    widget = Explore(negating, TEXTS)
    widget.opened = 1
    first = widget.detail
    command(widget, "open", 2)
    assert (first.comm, widget.detail.x, widget.children[1]) == (None, TEXTS[2], widget.detail)
    assert "no instance 9" in command(widget, "open", 9)._status["error"]
    assert widget.opened == 2
    widget.opened = None
    assert len(widget.children) == 1


def test_a_mark_that_is_added_in_place_is_counted():
    added, assigned = Explore(negating, TEXTS), Explore(negating, TEXTS)
    added.ignored += ["good"]
    assigned.ignored = ["good"]
    assert added.dependent == assigned.dependent != []


def test_a_closed_widget_still_takes_marks_and_gives_results():
    closed, shown = Explore(negating, TEXTS), Explore(negating, TEXTS)
    closed.close()
    for widget in (closed, shown):
        widget.ignored, widget.opened = ["Good"], 1
    assert (closed.ignored, closed.opened, closed.detail.x) == (["good"], 1, TEXTS[1])
    assert closed.dependent == shown.dependent != []


def test_a_large_set_starts_representative_and_stops_and_continues():
    labels = ["yes"] * 9000 + ["no"] * 1000
    widget = Explore(negating, ["so good"] * 9000 + ["so bad"] * 1000, labels)
    run = widget._screen.run
    assert 0 < run.done < 10_000
    assert abs(run.summary.predicted["no"] - run.done / 10) <= 1
    assert "unfinished" in widget._repr_mimebundle_()[0]["text/html"]
    assert len(json.dumps(widget._overview.get_state("_instances"))) < 3000
    done = run.done
    command(widget, "stop")
    widget._overview._receive({"step": 1})
    assert (run.done, widget._overview._status["state"]) == (done, "stopped")
    command(widget, "resume")
    widget._overview._receive({"step": 2})
    assert run.done > done


def test_every_payload_is_strict_json_and_static_output_escapes_text():
    for name, widget in widgets():
        state = widget._overview.get_state({"_status", *Overview.class_own_traits(sync=True)})
        assert json.loads(json.dumps(state, allow_nan=False))["_status"]["error"] is None, name
    widget = Explore(lambda t: np.array([len(x) / 50 for x in t]), ["<i>"], features=str.split)
    assert "&lt;i&gt;" in widget._repr_mimebundle_()[0]["text/html"]
