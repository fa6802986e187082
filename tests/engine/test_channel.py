"""The line that all widgets share, on a screen that only counts."""

import pytest

from ipylime.widgets.base import Channel, Screen, Setting, command, synced


class Counter(Screen):
    controls, positional = ("goal",), ("add",)

    def __init__(self):
        super().__init__()
        self.goal, self.count, self.fault = 0, 0, None

    def settings(self):
        return {"goal": self.goal}

    def assign(self, name, value):
        if value < 0:
            raise ValueError("Too low.")
        self.goal = value

    def payloads(self):
        return {"_count": self.count}

    def static(self):
        return {"text/plain": str(self.count)}

    @property
    def pending(self):
        return self.count < self.goal

    def work(self):
        if self.pending and not self.stopped:
            self.add(1)

    @command
    def add(self, amount):
        if self.fault:
            raise self.fault
        self.count += amount


class Widget(Channel):
    _esm = "export default {}"
    goal, _count = Setting(), synced()


@pytest.fixture
def pair():
    return Widget(screen := Counter()), screen


def send(widget, name, value=None, view="one", revision=0):
    count = widget._status["receipts"].get(view, 0) + 1
    widget._receive({"receipt": [view, count], "commands": [[name, value, revision]]})


def test_each_view_gets_its_own_receipt_and_a_shared_step_is_taken_once(pair):
    widget, _ = pair
    send(widget, "goal", 5)
    send(widget, "add", 1, view="two")
    for step in (1, 1, 2):
        widget._receive({"step": step})
    assert (widget.goal, widget._count) == (5, 3)
    assert widget._status["receipts"] == {"one": 1, "two": 1}


def test_bad_input_is_shown_and_not_offered_again(pair):
    widget, _ = pair
    send(widget, "goal", -1)
    assert (widget._status["error"], widget._status["state"], widget.goal) == (
        "Too low.",
        "done",
        0,
    )


@pytest.mark.parametrize(
    ("fault", "state"),
    [
        (ConnectionError("503"), "failed"),
        (SystemExit(), "failed"),
        (KeyboardInterrupt(), "stopped"),
    ],
)
def test_a_command_that_is_cut_short_is_answered_and_can_be_tried_again(pair, fault, state):
    widget, screen = pair
    screen.fault = fault
    send(widget, "add", 2)
    assert (widget._status["state"], widget._status["receipts"]) == (state, {"one": 1})
    screen.fault = None
    for _ in range(2):
        send(widget, "resume")
        assert (widget._count, widget._status["state"], widget._status["error"]) == (
            2,
            "done",
            None,
        )


@pytest.mark.parametrize("fault", [ConnectionError("503"), KeyboardInterrupt()])
def test_a_step_that_is_cut_short_stops_the_work(pair, fault):
    widget, screen = pair
    widget.goal, screen.fault = 3, fault
    widget._receive({"step": 1})
    assert (widget._status["state"], widget._status["tick"]) == ("stopped", 1)


def test_a_command_about_an_earlier_screen_is_void(pair):
    widget, screen = pair
    screen.revision = 1
    send(widget, "add", 1)
    send(widget, "settings")
    assert (widget._count, widget._status["error"]) == (0, None)
