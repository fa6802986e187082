"""What Explore says is true of what it lists, counts and removes."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from dataset.explore_cases import Unreliable, negating, reader, reviews
from dataset.explore_payloads import command, listed

from ipylime import Explore, explain
from ipylime.errors import ModelError

PEOPLE = pd.DataFrame(
    {
        "age": [25, 28, 30, 37, 51, 60],
        "sex": ["Male", "Female", "Male", "Female", "Female", None],
        "gain": [0, 6000, 50.004, 45_000, None, 0],
        "home": ["Trinidad and Tobago", "Peru", "Peru", "Côte d'Ivoire", "Peru", "Peru"],
        "pay > tax": ["<=50K", ">50K"] * 3,
        "owner": [True, False, False] * 2,
    }
)


@pytest.fixture(scope="module")
def people():
    return Explore(lambda rows: rows.age + 0.5, PEOPLE, num_samples=20)


@pytest.mark.parametrize(
    ("search", "rows", "chips"),
    [
        ("age > 50 and sex = female", [4], ["age > 50", "sex = female"]),
        ("age>=30 & SEX=Male", [2], ["age ≥ 30", "sex = Male"]),
        ("sex != 'Female'", [0, 2, 5], ["sex ≠ Female"]),
        ('sex == "Female"', [1, 3, 4], ["sex = Female"]),
        ("28 < age ≤ 37", [2, 3], ["28 < age ≤ 37"]),
        ("50 < age", [4, 5], ["50 < age"]),
        ("gain > 50", [1, 2, 3], ["gain > 50"]),
        ("gain = 45,000", [3], ["gain = 45,000"]),
        ("gain is missing", [4], ["gain = missing"]),
        ("home = 'Trinidad and Tobago'", [0], ["home = Trinidad and Tobago"]),
        ("home = côte d'ivoire and age > 1", [3], ["home = côte d'ivoire", "age > 1"]),
        ("pay > tax = <=50K", [0, 2, 4], ["pay > tax = <=50K"]),
        ("owner = yes", [0, 3], ["owner = yes"]),
        ("age < 30 and peru", [1], ["age < 30", "contains “peru”"]),
        ("age > 50 and", [4, 5], ["age > 50"]),
        (">50K", [1, 3, 5], ["contains “>50K”"]),
    ],
)
def test_a_search_is_shown_as_it_was_understood(people, search, rows, chips):
    assert listed(people, search=search) == rows
    assert [one["label"] for one in people._overview._instances["filters"]] == chips


@pytest.mark.parametrize(
    ("search", "reason"),
    [
        ("gain > 5k", "“5k” is not a value of gain"),
        ("gain > 0,125", "“0,125” is not a value of gain"),
        ("gain > none", "“none” is not a value of gain"),
        ("agee > 50", "Did you mean “age”?"),
        ("28 < agee ≤ 37", "column “agee”"),
        ("sex = fem", "Did you mean “Female”?"),
        ("sex > male", "by = or != only"),
        ("age > 50 or sex = male", "is not a value of age"),
        ("> 50", "Name a column"),
    ],
)
def test_a_search_that_is_not_understood_says_so_and_is_not_applied(people, search, reason):
    page = command(people, "browse", {"search": search})._instances
    assert reason in page["misread"]
    assert (page["filters"], page["caption"]) == ([], "6 rows")


def test_a_features_list_is_of_the_explanations_that_use_it():
    rows = pd.DataFrame({"job": ["a"] * 6 + ["b"] * 2, "age": [0.0, 0, 5, 5, 5, 10, 10, 0]})
    widget = Explore(lambda b: b.age + 3.0 * (b.job == "a"), rows, num_features=1)
    using = [i for i, one in enumerate(widget.explanations) if "job = a" in dict(one.as_list())]
    assert 0 < len(using) < 6
    assert sorted(listed(widget, feature="job = a")) == using
    page = widget._overview._instances
    assert page["filters"][0]["label"] == "explanation uses “job = a”"
    assert page["caption"].startswith(f"{len(using)} of 8 rows")


def test_a_feature_and_mistakes_combine_in_either_order():
    widget = Explore(negating, ["good", "so good", "bad", "so bad"], ["yes", "no", "no", "yes"])
    listed(widget, feature="good")
    assert listed(widget, subset="mistakes") == [1]
    assert listed(widget, feature="bad") == [3]
    assert listed(widget, **widget._overview._instances["filters"][1]["undo"]) == [1, 3]


@pytest.mark.parametrize("options", [{}, {"fill": "edu"}, {"features": "tokens"}])
def test_one_rule_counts_checks_and_removes_a_marked_word(options):
    texts = ["joe@cs.mit.edu now", "edu", "an education now", "joe@shop.com now"] * 3
    labels = list("aabb") * 3
    model = reader([text.replace("cs.mit.", "shop.") for text in texts], labels)
    widget = Explore(model, texts, labels, **options)
    widget.ignored = ["edu"]
    flipped = np.flatnonzero(model.predict(texts) != model.predict(widget.cleaned)).tolist()
    assert widget.dependent == flipped != []
    touched = sum(map(str.__ne__, texts, widget.cleaned))
    assert widget._overview._feedback["having"] == touched == 6


def test_numbered_classes_are_in_order():
    names = sorted(str(number) for number in range(1, 13))

    def model(texts):
        return [{name: 0.89 if name in t.split() else 0.01 for name in names} for t in texts]

    widget = Explore(model, [f"a {name}" for name in names])
    assert len(widget.explanations) == 12
    shown = command(widget, "browse", {"sort": "class"})
    assert [row["predicted"] for row in shown._instances["rows"]] == list("1234567")
    assert shown._headline["classes"] == [str(number) for number in range(1, 13)]


def test_a_weight_that_is_slight_in_the_data_set_makes_no_feature_mixed():
    def faint(texts):
        return [0.5 + 0.4 * ("so good" in t) - 0.01 * ("meh good" in t) for t in texts]

    widget = Explore(faint, ["so good"] * 3 + ["meh good"])
    [good] = [one for one in widget.summary() if one.name == "good"]
    assert good.weights[3] < 0 < good.weights[0]
    assert not good.mixed


def test_no_two_concepts_are_described_alike():
    rng = np.random.default_rng(0)
    images = [np.full((48, 48, 3), colour, np.uint8) for colour in rng.integers(30, 256, (40, 3))]
    widget = Explore(lambda b: b.mean(axis=(1, 2, 3)), images, features=("grid", 4), fill=0)
    words = [one.label.split(": ")[1] for one in widget.summary()]
    assert len(set(words)) == len(words) > 15


def unfinished(model, texts, labels=None, **options):
    widget = Explore(model, texts, labels, **options)
    assert widget._screen.run.pending
    return widget


@pytest.fixture
def _one_step_first(monkeypatch):
    monkeypatch.setattr("ipylime.widgets.explore.exploration._FIRST", 0)
    monkeypatch.setattr("ipylime.widgets.explore.exploration._STEP", 0.001)


@pytest.mark.usefixtures("_one_step_first")
@pytest.mark.parametrize("length", [1, 2, 3, 4, 7, 40])
def test_an_outage_of_any_length_costs_no_instance_but_the_bad_one(length):
    model, texts = Unreliable(negating), [*reviews(10)[0], "good poison"]
    widget = unfinished(model, texts)
    model.down, pauses = range(model.calls + 2, model.calls + 2 + length), 0
    while widget._screen.run.pending:
        widget._overview._receive({"step": widget._overview._tick + 1})
        if widget._overview._status["state"] == "failed":
            assert "stopped answering: ConnectionError: 503" in widget._overview._status["error"]
            pauses += 1
            command(widget, "resume")
    assert list(widget.errors) == [10]
    assert pauses or length < 7
    for found, text in zip(widget.explanations[:10], texts, strict=False):
        # The inputs that met the outage were sent too, and count.
        clean = explain(negating, text)
        assert found.num_calls >= clean.num_calls
        assert replace(found, num_calls=clean.num_calls) == clean


@pytest.mark.usefixtures("_one_step_first")
def test_a_script_hears_of_an_outage_and_can_go_on():
    widget = unfinished(model := Unreliable(negating), ["so good", "so bad"] * 5)
    for _ in range(2):
        model.fault = ConnectionError("503")
        with pytest.warns(UserWarning, match="unfinished.*stopped answering"):
            assert set(widget.dependent) <= set(range(10))
        model.fault = None
        assert not widget.errors
        widget.ignored = [*widget.ignored, ["good", "bad"][len(widget.ignored)]]
    assert len(widget.dependent) == 10
    assert not widget._overview._feedback["estimated"]


@pytest.mark.usefixtures("_one_step_first")
def test_what_was_finished_can_be_read_while_the_model_is_down():
    widget = unfinished(model := Unreliable(negating), ["so good", "so bad"] * 5)
    model.down = range(model.calls + 5, 10**9)
    with pytest.warns(UserWarning, match="of 10 instances are explained") as caught:
        found, errors = widget.explanations, widget.errors
    assert caught[0].filename == __file__
    assert 0 < len(errors) < 10
    assert list(errors) == [index for index, one in enumerate(found) if one is None]
    assert all(isinstance(error, ModelError) for error in errors.values())


def test_failures_before_the_first_answer_get_another_turn_and_any_can_be_retried():
    model = Unreliable(negating)
    model.down = range(4)
    widget = Explore(model, ["so good", "so bad"] * 3 + ["poison"])
    assert list(widget.errors) == [6]
    calls = model.calls
    assert command(widget, "retry")._status["failed"] == 0
    assert (list(widget.errors), model.calls > calls) == ([6], True)


@pytest.mark.usefixtures("_one_step_first")
def test_retraining_after_stop_is_as_after_a_whole_run():
    texts, labels = reviews(40)
    texts[5], texts[17], texts[30] = "poison", "", None

    def fit(X, y, _marks):
        return Unreliable(reader(X, y).predict_proba)

    found, model = [], fit(*reviews(), None)
    for whole in (False, True):
        widget = unfinished(model, texts, labels, fit=fit, class_names=["bad", "good"])
        assert len(widget.errors) == 3 if whole else command(widget, "stop")
        widget.ignored = ["sponsored"]
        assert command(widget, "retrain")._status["error"] is None
        found.append((widget.scores, widget._screen.retrained.notes))
    assert found[0] == found[1]
    assert "Trained on 28 instances and scored on 10 others" in found[0][1][0]


def test_results_outlive_the_widget():
    widget = Explore(negating, ["good", "bad"])
    widget.close()
    assert widget.explanations[0] == explain(negating, "good")
