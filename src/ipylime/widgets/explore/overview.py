"""The card at the top of Explore, and what each of its commands does."""

from collections.abc import Callable
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import traitlets
from anywidget import AnyWidget

if TYPE_CHECKING:
    from .explore import Explore


class Overview(AnyWidget):
    # Given a path, anywidget would keep every widget, and so the user's model, alive for good.
    _esm = files("ipylime.widgets").joinpath("static/explore.js").read_text("utf-8")

    _view = traitlets.Any().tag(sync=True)
    _headline = traitlets.Any().tag(sync=True)
    _features = traitlets.Any().tag(sync=True)
    _instances = traitlets.Any().tag(sync=True)
    _feedback = traitlets.Any().tag(sync=True)
    _status = traitlets.Any().tag(sync=True)


def _look(widget: "Explore", changes: dict[str, Any]) -> None:
    widget._exploration.view = widget._exploration.view.changed(changes)


def _ignore(widget: "Explore", mark: dict[str, Any]) -> None:
    others = [name for name in widget.ignored if name != mark["name"]]
    widget.ignored = [*others, mark["name"]] if mark["on"] else others


def _expect(widget: "Explore", mark: dict[str, Any]) -> None:
    name, target = mark["name"], mark["target"]
    others = {other: value for other, value in widget.expected.items() if other != name}
    widget.expected = others if target is None else others | {name: target}


COMMANDS: dict[str, Callable[["Explore", Any], object]] = {
    "view": _look,
    "ignore": _ignore,
    "expect": _expect,
    "open": lambda widget, index: setattr(widget, "opened", index),
    "halt": lambda widget, stopped: widget._exploration.halt(stopped),
    "retrain": lambda widget, _: widget.retrain(),
}
