"""The picture that a notebook stores follows the screen, also through errors and interrupts."""

import pytest
from driving import command, settle

from ipylime import Explain
from ipylime.widgets.base import channel, still

WORDS = {"good": 0.3, "dull": -0.2}
REVIEW = "good but dull and far too long for any one of us to sit through"


class Reader:
    """It raises its fault once it has answered `lasts` more inputs."""

    def __init__(self, fault=None, lasts=0):
        self.fault, self.lasts = fault, lasts

    def __call__(self, texts):
        self.lasts -= len(texts)
        if self.fault and self.lasts < 0:
            raise self.fault
        return [0.5 + sum(WORDS.get(word, 0) for word in text.split()) for text in texts]


@pytest.fixture
def show(monkeypatch):
    """Displays a widget as a kernel would, and returns a reader of what the notebook holds."""
    outputs = []
    monkeypatch.setattr(channel, "in_kernel", lambda: True)
    monkeypatch.setattr(still, "display", lambda bundle, **_: outputs.append(bundle))

    def shown(widget):
        widget._repr_mimebundle_(include=None)
        return lambda: settle(widget) and outputs[-1]["text/plain"]

    return shown


@pytest.mark.parametrize("fault", [ConnectionError("503"), KeyboardInterrupt()])
def test_a_run_that_is_cut_short_is_stored_as_unfinished_until_it_ends(show, fault):
    widget = Explain(model := Reader(), REVIEW, num_samples=100, batch_size=20)
    stored = show(widget)
    assert "100 model calls" in stored()
    assert "unfinished" not in stored()
    model.fault, model.lasts = fault, 100
    command(widget, "num_samples", 400)
    assert "unfinished" in stored()
    assert widget._status["state"] in ("failed", "stopped")
    model.fault = None
    command(widget, "resume")
    assert f"{widget.explanation.num_calls} model calls" in stored()
    assert "unfinished" not in stored()


@pytest.mark.parametrize("fault", [ConnectionError("503"), KeyboardInterrupt()])
def test_an_edit_that_the_model_did_not_answer_is_stored_with_no_figure(show, fault):
    widget = Explain(model := Reader(), REVIEW, num_samples=30, hidden=["dull"])
    stored = show(widget)
    assert "0.6 → 0.8" in stored()
    model.fault = fault
    command(widget, "hidden", [0, 1, 4, 5, 7])
    assert "0.6 → ?" in stored()
    assert "5 words hidden" in stored()
    model.fault = None
    command(widget, "resume")
    assert "0.6 → 0.3" in stored()


def test_a_rival_s_latest_failure_is_stored(show):
    widget = Explain({"old": Reader(), "new": (model := Reader(OSError("503")))}, "good film")
    stored = show(widget)
    assert "503" in stored()
    model.fault = OSError("404")
    command(widget, "resume")
    assert "404" in stored()
    model.fault = None
    command(widget, "resume")
    assert "no explanation" not in stored()


def test_a_drawing_that_is_interrupted_is_made_again(show, monkeypatch):
    widget = Explain(Reader(), "good film")
    stored, display, faults = show(widget), still.display, [KeyboardInterrupt()]

    def interrupted(*arguments, **options):
        if faults:
            raise faults.pop()
        display(*arguments, **options)

    monkeypatch.setattr(still, "display", interrupted)
    command(widget, "hidden", [0])
    assert "1 word hidden (good)" in stored()
    assert not faults
