"""The three kinds of message that the front end sends: commands, idle turns and steps."""

from typing import TYPE_CHECKING, Any

from .commands import COMMANDS, POSITIONAL

if TYPE_CHECKING:
    from .explain import Explain

# Seconds of sampling in each step.
_STEP = 0.08


def receive(widget: "Explain", message: dict[str, Any], _buffers: Any) -> None:
    with widget._lock:
        screen = widget._screen
        if not screen.shown:
            # The widget was closed while this message waited for the lock.
            return
        if "commands" in message:
            _obey(widget, message)
        elif "idle" in message:
            screen.asides.step(message["idle"])
            widget._asides = screen.asides.payload()
        # Colab drops updates sent from threads, so the front end asks for each step. Steps are
        # numbered, so that two views which ask for the same one get it once.
        elif message["step"] > widget._tick:
            widget._tick = message["step"]
            widget._refresh(redraw=screen.sample(widget._subject, widget._question, _STEP))


def _obey(widget: "Explain", message: dict[str, Any]) -> None:
    screen, before = widget._screen, widget._state()
    with widget._holding():
        widget._acknowledged, widget._commanded = message["receipt"], True
        for name, value, revision in message["commands"]:
            stale = revision != screen.revision or screen.shown is not widget._subject
            try:
                if not (stale and name in POSITIONAL):
                    COMMANDS[name](widget, value)
            except Exception as error:
                screen.problem = error
        widget._commanded = False
    if screen.shown is before.subject is not widget._subject:
        # The new instance could not be explained, so the old one is put back.
        failure = widget._subject.jobs[0].failure
        with widget._holding():
            widget._restore(before)
            screen.problem = failure
