"""What the widget says of a model that writes, against the model asked directly."""

import random

import pytest
from driving import command, settle, step
from writing.reporter import ANSWER, NOTES, Reporter

from ipylime import Explain, explain
from ipylime.widgets.explain.rewrite import differences

FAIR, BUILT, WHY = "The fair opened in May.", "Ada built the tower.", "Nobody knows why."


def shown(**options):
    model = Reporter()
    return model, settle(Explain(model, NOTES, features="sentences", **options))


def weights(widget):
    names = widget._instance["features"]
    return {names[one["feature"]]: one["weight"] for one in widget._result["weights"]}


def reply(widget):
    return "".join(same + fresh for same, _, fresh in widget._reply["runs"])


def test_choosing_a_stretch_costs_no_call_even_when_idle():
    model, widget = shown()
    assert weights(widget) == pytest.approx({BUILT: 4, FAIR: 2})
    calls = model.calls
    for span, expected in [([16, 19], {FAIR: 2}), ([2, 12], {BUILT: 4}), ([13, 15], {})]:
        command(widget, "piece", span)
        assert weights(settle(widget)) == pytest.approx(expected)
        assert widget._result["written"] == {"answer": ANSWER, "piece": span}
        assert widget.target == ANSWER[slice(*span)]
    assert model.calls == calls


def test_the_figure_for_an_edit_comes_before_the_new_text():
    model, widget = shown()
    command(widget, "hidden", [0, 1, 2])
    assert widget._answer["output"] == pytest.approx(-6.4)
    assert widget._reply["runs"] is None
    step(widget)
    assert reply(widget) == model.write([widget.current], None)[0] == "😀 someone in June"
    command(widget, "reset")
    assert widget._reply is None


def test_a_reply_is_written_while_sampling_goes_on():
    text = " ".join([NOTES, *(f"w{i}" for i in range(40))])
    widget = Explain(Reporter(), text, features="words")
    widget.hidden = ["Ada"]
    command(widget, "num_samples", 200_000)
    for _ in range(3):
        step(widget)
    assert widget._status["sampling"]
    assert reply(widget) == "😀 someone in May"


def test_a_failure_to_write_is_shown_and_can_be_tried_again():
    model, widget = shown()
    model.broken, widget.hidden = True, [FAIR, BUILT, WHY]
    assert "out of ink" in settle(widget)._reply["error"]
    assert widget._answer["output"] == pytest.approx(-6.4)
    model.broken = False
    command(widget, "resume")
    assert reply(settle(widget)) == "😀 someone in June"


def test_suggestions_are_what_the_model_writes():
    _, widget = shown()
    offered = {one["edits"][0]["name"]: one["name"] for one in widget._suggestions["offered"]}
    assert offered == {BUILT: "“😀 someone in May”", FAIR: "“😀 <b>Ada</b> in June”"}


def test_a_sentence_opens_into_its_words_and_closes_again():
    _, widget = shown(target="Ada")
    command(widget, "features", [1])
    assert widget.features == {1: "words"}
    assert weights(settle(widget)) == pytest.approx({"Ada": 4})
    assert widget.explanation.features == (FAIR, "Ada", "built", "the", "tower", WHY)
    command(widget, "features", [1])
    assert (widget.features, widget.target) == ("sentences", "Ada")


def test_a_sentence_of_a_passage_opens_too():
    widget = Explain(Reporter(), {"passages": ["No news.", NOTES]})
    for choice in ([1, "sentences"], [1, 0]):
        command(widget, "within", {"part": 0, "name": "features", "value": choice})
    assert widget.features == {"passages": {1: {0: "words"}}}
    expected = {f"passages: 1: {BUILT}": 4, "passages: 1: May": 2}
    assert weights(settle(widget)) == pytest.approx(expected)


@pytest.mark.parametrize("choice", [{3: "words"}, {"first": "words"}, {0: "letters"}])
def test_a_wrong_sentence_or_way_is_refused(choice):
    with pytest.raises(ValueError, match="sentence"):
        explain(Reporter(), NOTES, features=choice)


def test_differences_hold_both_texts_whole():
    rng = random.Random(0)
    for _ in range(500):
        old, new = (
            "".join(rng.choices([*"ab .\n北京😀", "cd "], k=rng.randrange(9))) for _ in "12"
        )
        runs = differences(old, new)
        assert "".join(same + gone for same, gone, _ in runs) == old
        assert "".join(same + fresh for same, _, fresh in runs) == new


def test_every_static_form_quotes_the_answer_as_text(tmp_path):
    result = explain(Reporter(), NOTES, target="May")
    assert f"“{ANSWER}”" in str(result)
    result.save(tmp_path / "why.svg")
    for markup in (result._repr_html_(), (tmp_path / "why.svg").read_text("utf-8")):
        assert "&lt;b&gt;Ada&lt;/b&gt; in May" in markup
    late = explain(Reporter(), "May", answer="so " * 300 + "in May " + "on " * 300, target="May")
    assert "so in May on" in str(late)
