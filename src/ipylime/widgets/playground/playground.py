"""The Playground widget: its public traits, and how they reach the fit and the screen."""

import threading
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import numpy as np
import traitlets
from anywidget import AnyWidget

from ...core.settings import count, positive
from ...errors import complaint
from ...models import Model
from ...readable import find, number
from ...samples import Floats, Masks
from ...sampling.scatter import CORNER, scatter
from . import built_in, payloads, static_output
from .axes import axes_of
from .local import Local, explain_at
from .surface import Landscape, Surface

_SETTINGS = ("x", "surface", "target", "kernel_width", "num_samples", "seed", "show_global")
_FEWEST, _MOST = 10, 5000
_NARROWEST = 0.01


class _Checked(traitlets.Any):
    """A trait of any type. Unlike its base, it sends None to the validator too."""

    allow_none = False


class Playground(AnyWidget):
    """LIME on a model of two features, where all of it can be seen. Display it in a notebook.

    Parameters
    ----------
    model
        A model of two numeric columns, or a dict of them by name. By default, a menu of built-in
        ones; the name of one starts with it.
    data
        Rows of the two columns. They give the axes their names and ranges, and the model is sent
        the same kind of table. Without it the model gets an array, within ±1.5 and ±1.

    Notes
    -----
    `x`, `surface`, `target`, `kernel_width`, `num_samples`, `seed` and `show_global` are traits:
    they follow the screen, and the screen follows them. `weights` and `fidelity` are read-only
    traits. A weight is the local line's slope, for each unit of its column.

    Examples
    --------
    >>> playground = Playground(lambda rows: 3 * rows[:, 0] - rows[:, 1])
    >>> playground.x = (1.0, 0.5)
    >>> [round(weight, 6) for weight in playground.weights]
    [3.0, -1.0]
    """

    # Given a path, anywidget would keep every widget, and so the user's model, alive for good.
    _esm = files("ipylime.widgets").joinpath("static/playground.js").read_text("utf-8")

    x = _Checked()
    surface = _Checked()
    target = _Checked()
    kernel_width = _Checked(0.25)
    num_samples = _Checked(200)
    seed = _Checked(0)
    show_global = _Checked(False)
    weights = traitlets.Any(read_only=True)
    fidelity = traitlets.Any(read_only=True)

    _backdrop = traitlets.Any().tag(sync=True)
    _result = traitlets.Any().tag(sync=True)
    _status = traitlets.Any().tag(sync=True)

    def __init__(self, model: Any = None, data: Any = None) -> None:
        self._lock = threading.RLock()
        self._ready = False
        own = not (model is None or isinstance(model, str))
        self._models = _own_models(model) if own else _built_in_models(data)
        menu = list(self._models)
        self._axes = axes_of(data, self._models[menu[0]].columns)
        self._surfaces: dict[str, Surface] = {}
        self._asked: tuple[tuple[Any, ...], Floats, Floats, Masks] | None = None
        self._drawn: Landscape | None = None
        self._receipt = ""
        self.surface = model if isinstance(model, str) else menu[0]
        self.x = self._axes.centre if own else built_in.START
        self._show()
        super().__init__()
        self._ready = True
        self.on_msg(self._receive)

    def close(self) -> None:
        """Close the widget, and let go of the models."""
        self._ready = False
        self._models, self._surfaces, self._asked = {}, {}, None
        super().close()

    @traitlets.validate(*_SETTINGS)
    def _check(self, proposal: Any) -> Any:
        """Refuse a bad value, or one that the model fails on, before anything has changed."""
        name = proposal["trait"].name
        with self._lock:
            value = self._usual_form(name, proposal["value"])
            if self._ready:
                self._explain(**{name: value})
        return value

    def _usual_form(self, name: str, value: Any) -> Any:
        match name:
            case "x":
                return self._inside(value)
            case "surface":
                return list(self._models)[find("surface", value, list(self._models))]
            case "target":
                model = self._models[self.surface]
                return None if value is None else model.targets[model.find(value)]
            case "kernel_width":
                if positive(name, value) < _NARROWEST:
                    raise ValueError(f"{name}={value!r} is too narrow.\nUse {_NARROWEST} or more.")
                return float(value)
            case "num_samples":
                if count(name, value, _FEWEST) > _MOST:
                    raise ValueError(f"{name}={value!r} is too many to draw.\nUse up to {_MOST:,}.")
                return int(value)
            case "seed":
                return count(name, value, 0)
        return bool(value)

    def _inside(self, x: Any) -> tuple[float, ...]:
        axes = self._axes
        try:
            values = np.asarray(x, dtype=float).reshape(2).tolist()
        except (TypeError, ValueError):
            values = [np.nan, np.nan]
        if not (np.abs(axes.point(values)) <= CORNER + 1e-6).all():
            spans = zip(axes.names, axes.values(-CORNER), axes.values(CORNER), strict=True)
            ranges = " and ".join(f"{name} from {number(a)} to {number(b)}" for name, a, b in spans)
            raise ValueError(f"x={x!r} is not a point in the picture.\nGive two numbers: {ranges}.")
        return tuple(values)

    def _explain(self, **changes: Any) -> Local:
        now = {name: getattr(self, name) for name in _SETTINGS} | changes
        name = now["surface"]
        if name not in self._surfaces:
            self._surfaces[name] = Surface(self._models[name], self._axes)
        surface = self._surfaces[name]
        landscape = surface.landscape(now["target"])
        # As in any explanation, a new locality only reweights the samples.
        question = (landscape, now["x"], now["num_samples"], now["seed"])
        if self._asked is None or self._asked[0] != question:
            points = scatter(self._axes.point(now["x"]), now["num_samples"], now["seed"])
            self._asked = question, points, *surface.sample(points, landscape)
        return explain_at(landscape, *self._asked[1:], now["kernel_width"])

    @traitlets.observe(*_SETTINGS)
    def _changed(self, _change: Any) -> None:
        if self._ready:
            with self._lock, self.hold_sync():
                self._show()

    def _show(self) -> None:
        local = self._explain()
        if local.landscape is not self._drawn:
            surface, self._drawn = self._surfaces[self.surface], local.landscape
            self._backdrop = payloads.backdrop(surface, self._drawn, self._axes, list(self._models))
        self._result = payloads.result(local)
        self._report(None)
        self.set_trait("weights", tuple((local.line.slopes / self._axes.scale).tolist()))
        self.set_trait("fidelity", local.line.fidelity)

    def _report(self, error: str | None) -> None:
        settings = {name: getattr(self, name) for name in _SETTINGS if name != "target"}
        # The receipt travels with the state, since a message of its own could overtake it.
        self._status = {"settings": settings, "error": error, "acknowledged": self._receipt}

    def _receive(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        with self._lock, self.hold_sync():
            self._receipt, problem = message["receipt"], None
            for name in filter(message["changes"].__contains__, _SETTINGS):
                value = message["changes"][name]
                try:
                    if name == "target":
                        value = self._models[self.surface].targets[value]
                    setattr(self, name, value)
                except Exception as error:
                    # An exception in a handler would never reach the notebook.
                    problem = complaint(error)
            self._report(problem)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """Add forms that need no kernel and no script, since most hosts save no widget state."""
        bundle = super()._repr_mimebundle_(**kwargs)
        with self._lock:
            if bundle and self._ready:
                model = self._models[self.surface]
                bundle[0].update(static_output.forms(self._explain(), model, self._axes))
        return bundle


def _own_models(model: Any) -> dict[str, Model]:
    models = model if isinstance(model, Mapping) else {"your model": model}
    if not models:
        raise ValueError("The dict of models is empty.\nPass at least one, or call Playground().")
    return {str(name): Model(one, None) for name, one in models.items()}


def _built_in_models(data: Any) -> dict[str, Model]:
    if data is not None:
        raise ValueError(
            "The built-in models do not read data.\n"
            "Pass a model that was fitted on it: Playground(model, data=X_train)."
        )
    return {name: Model(one, built_in.CLASSES) for name, one in built_in.MODELS.items()}
