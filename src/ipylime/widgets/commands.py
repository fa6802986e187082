"""What each of the front end's commands does. js/explain/payloads.ts lists the same names."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from ..export.files import FORMATS
from .static_output import so_far

if TYPE_CHECKING:
    from .explain import Explain


def _assign(name: str, widget: "Explain", value: Any) -> None:
    setattr(widget, name, value)


def _target(widget: "Explain", index: int) -> None:
    widget.target = widget._panel.targets[index]


def _name(trait: str, widget: "Explain", indices: list[int]) -> None:
    setattr(widget, trait, [widget._panel.modality.features[index] for index in indices])


def _try(widget: "Explain", place: int) -> None:
    suggestion = widget._screen.asides.suggestions.offered[place]
    widget.hidden, widget.values = suggestion.hidden, suggestion.values


def _aim(widget: "Explain", ends: list[float | None]) -> None:
    widget._goal = ends[0], ends[1]
    widget._screen.stopped = False


def _focus(widget: "Explain", place: int) -> None:
    widget._screen.chosen = widget._subject.jobs[place].name


def _edit(widget: "Explain", edit: dict[str, Any]) -> None:
    modality = widget._panel.modality
    widget.values, feature = modality.moved(widget.values, edit["field"], edit["position"])
    widget.hidden = [name for name in widget.hidden if name != feature]


def _split(widget: "Explain", choice: int | str) -> None:
    counted = isinstance(choice, int)
    widget.features = widget._panel.modality.recounted(int(choice)) if counted else choice


def _adopt(widget: "Explain", _: None) -> None:
    widget.hidden = []
    widget.x = widget.current


def _stop(widget: "Explain", _: None) -> None:
    widget._screen.stopped = True


def _listen(widget: "Explain", view: str) -> None:
    modality = widget._panel.modality
    widget.send({"view": view}, buffers=[modality.playback(modality.mask(widget.hidden))])


def _teach(widget: "Explain", opened: bool) -> None:
    widget._screen.teaching = opened


def _sample(widget: "Explain", point: int) -> None:
    if workings := widget._screen.workings:
        widget.hidden, widget.values = workings.edits(point)


def _export(widget: "Explain", order: dict[str, str]) -> None:
    job, suffix = widget._screen.focus, f".{order['format']}"
    found = so_far(job, widget._question, "This was saved before the sampling had finished.")
    model = "" if job.name is None else re.sub(r"\W+", "-", f" {job.name}").rstrip("-")
    message = {"view": order["view"], "file": f"explanation{model}{suffix}"}
    widget.send(message, buffers=[FORMATS[suffix](found)])


_TRAITS = ("num_features", "num_samples", "kernel_width", "min_weight", "family")

COMMANDS: dict[str, Callable[["Explain", Any], None]] = {
    **{name: partial(_assign, name) for name in (*_TRAITS, "guess", "large")},
    "text": partial(_assign, "x"),
    "features": _split,
    "target": _target,
    "hidden": partial(_name, "hidden"),
    "keep": partial(_name, "keep"),
    "try": _try,
    "goal": _aim,
    "focus": _focus,
    "cell": _edit,
    "adopt": _adopt,
    "row": lambda widget, row: widget._pick(row),
    "reset": lambda widget, _: widget._restore(widget._baseline),
    "stop": _stop,
    "resume": lambda widget, _: widget._screen.resume(widget._subject),
    "listen": _listen,
    "workings": _teach,
    "sample": _sample,
    "export": _export,
}

POSITIONAL = ("hidden", "keep", "cell", "try", "sample")
"""Commands that count features, fields, suggestions or samples, which another instance lacks."""
