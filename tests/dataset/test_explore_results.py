"""Explore's brushes, and starting from saved results."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from dataset.explore_cases import Unreliable, negating, viewer, watermarked
from dataset.explore_payloads import command
from dataset.test_explanations import X, grader, lender, weights

from ipylime import Explanations, Explore, explain, explain_many, load
from ipylime.widgets.explore import plotting


def described(widget):
    findings = [(one.label, one.target, one.importance, one.weights) for one in widget.summary()]
    return findings, widget.picked, widget.dependent, widget.disagreements, widget.marks


def brushed(widget, name, low, high, values=None, target="yes"):
    brush = {"name": name, "target": target, "weights": [low, high], "values": values}
    return command(widget, "browse", {"brushes": [*widget._overview._view["brushes"], brush]})


def lit(lane):
    return {row for row, on in zip(lane["rows"], lane["lit"], strict=True) if on}


@pytest.mark.parametrize("model", [lender, grader])
def test_saved_results_give_the_same_screen_with_their_marks_and_no_sampling(model, tmp_path):
    y = model(X).idxmax(axis=1).to_numpy()
    first = Explore(model, X, y, fill="median")
    first.ignored, first.expected = ["home"], {first.summary()[0].label: y[0]}
    first.explanations.save(tmp_path / "all.json")
    counted = Unreliable(model)
    again = Explore(counted, X, y, fill="median", results=load(tmp_path / "all.json"))
    assert counted.calls == 5
    assert again._overview._status["explained"] == len(X)
    assert described(again) == described(first)
    assert Explore(model, X, fill="median", results=tmp_path / "all.json").ignored == ["home"]


def test_only_what_is_missing_is_explained():
    whole = explain_many(lender, X, fill="median", target="no")
    some = [None, explain(lender, X[1:2], X, fill="median", target="no", seed=1), *whole[2:]]
    widget = Explore(lender, X, fill="median", results=some)
    assert widget.explanations == [explain(lender, X[:1], X, fill="median"), *some[1:]]
    assert np.allclose(widget.explanations.to_frame(target="no"), weights(whole))
    widget.opened = int(lender(X).yes[2:].argmax()) + 2
    assert widget.detail.target == "no"


def test_results_for_something_else_are_refused():
    results = explain_many(lender, X, fill="median")
    with pytest.raises(ValueError, match="16 items, but X has 15"):
        Explore(lender, X[1:], results=results)
    with pytest.raises(ValueError, match="instance 0 is another one"):
        Explore(lender, X[::-1], results=results)
    with pytest.raises(ValueError, match=r"had the output .* and now has"):
        Explore(lambda rows: lender(rows.assign(income=rows.income + 3)), X, results=results)
    with pytest.raises(ValueError, match="the classes are 'a', 'b', 'c'"):
        Explore(grader, X, results=results)
    with pytest.raises(ValueError, match="was explained with method='lime'"):
        Explore(lender, X, results=results, method="shapley")
    with pytest.raises(TypeError, match="results is one Explanation"):
        Explore(lender, X, results=results[0])


def test_concepts_keep_their_names_and_marks_whatever_the_seed():
    images, labels, _ = watermarked(6)
    model, grid = (
        viewer(images, labels),
        np.kron(np.arange(4).reshape(2, 2), np.ones((32, 32), int)),
    )
    first = Explore(model, images, features=grid)
    first.ignored = [first.summary()[0].name]
    assert Explore(model, images, features=grid, seed=1).summary() != first.summary()
    again = Explore(model, images, features=grid, seed=1, results=first.explanations)
    assert described(again) == described(first)


def test_brushes_filter_every_row_whether_or_not_it_is_drawn(monkeypatch):
    monkeypatch.setattr(plotting, "_DOTS", 4)
    rows = X.assign(income=X.income.mask(X.age > 60))
    model = lambda batch: lender(batch.fillna({"income": 30}))  # noqa: E731
    widget = Explore(model, rows, fill="median")
    frame = widget.explanations.to_frame(target="yes")
    [income, *_] = widget._overview._plots["lanes"]
    assert (income["name"], income["total"], income["lit"]) == ("income", 16, None)
    assert len(income["rows"]) < 16
    assert income["weights"] == pytest.approx(list(frame.income[income["rows"]]), abs=1e-5)
    along = {"between": [52, 100], "among": ["missing"]}
    screen = brushed(widget, "income", -1, 1, along)
    wanted = set(np.flatnonzero(~(rows.income < 52)))
    assert rows.income.isna().any()
    assert screen._instances["total"] == len(wanted)
    assert all(lit(lane) == wanted for lane in screen._plots["lanes"])
    screen = brushed(widget, "home", -1, 0)
    wanted &= set(np.flatnonzero(frame.home <= 0))
    assert {row["index"] for row in screen._instances["rows"]} == wanted
    first, _ = screen._instances["filters"]
    assert first["label"] == "income from 52 to 100 or 'missing', weight for “yes” from -1 to 1"
    screen = command(widget, "browse", first["undo"])
    assert screen._instances["total"] == (frame.home <= 0).sum()
    assert command(widget, "browse", {"subset": "picked"})._view["brushes"] == []


def test_the_plots_follow_the_class_the_selection_and_the_search():
    widget = Explore(lender, X, fill="median")
    frame = widget.explanations.to_frame(target="no")
    plots = command(widget, "browse", {"scope": "no", "search": "age > 40"})._plots
    assert plots["importance"] == pytest.approx(list(widget.explanations.importance()[:2]))
    lane = plots["lanes"][0]
    assert lane["weights"] == pytest.approx(list(frame.income[lane["rows"]]), abs=1e-5)
    assert lane["scale"]["places"] == pytest.approx(list(X.income.iloc[lane["rows"]]), abs=1e-2)
    assert lit(lane) == set(np.flatnonzero(X.age > 40))
    assert command(widget, "browse", {"feature": "home = owned"})._plots["chosen"] == "home"


def test_words_have_a_beeswarm_on_request():
    results = Explanations(explain_many(negating, pd.Series(["good", "not good", "bad"])))
    widget = Explore(negating, ["good", "not good", "bad"], results=results)
    assert widget._overview._plots is None
    assert command(widget, "browse", {"plots": True})._plots["lanes"][0]["scale"] is None
    assert [row["index"] for row in brushed(widget, "not", -1, 0)._instances["rows"]] == [1]


def test_the_example_of_format_2_still_opens():
    path = Path(__file__).parents[1] / "saved/format-2/data-set/graded.json"
    results = load(path)
    assert [one and one.target for one in results] == ["b", None, "c"]
    assert results.marks.expected == {"income": "c"}
    widget = Explore(grader, X[:3], data=X, fill="median", results=path)
    assert widget.ignored == ["home"]
    fresh = Explore(grader, X[:3], data=X, fill="median").explanations
    assert np.allclose(widget.explanations.to_frame(target="a"), fresh.to_frame(target="a"))


def test_shapley_values_go_by_their_name_and_are_not_judged_by_fit():
    def parity(rows):
        return (rows.income.round() + rows.age) % 2 * 0.9

    results = explain_many(parity, X, method="shapley")
    assert np.median([one.fidelity for one in results]) < 0.5
    screen = Explore(parity, X, method="shapley", results=results)._overview
    assert (screen._headline["fit"], screen._headline["notes"]) == (None, [])
    assert (screen._plots["measure"], screen._plots["remark"]) == ("Shapley value", "")
