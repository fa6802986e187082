"""The playground's state: its settings, and the fit that answers them."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ...core.settings import count, positive
from ...models import Model
from ...readable import find
from ...sampling.scatter import scatter
from ..base import Payload, Screen, command
from . import built_in, payloads, static_output
from .axes import axes_of
from .local import Local
from .surface import Surface

_FEWEST, _MOST = 10, 5000
_NARROWEST = 0.01


@dataclass(frozen=True)
class Settings:
    x: tuple[float, ...]
    surface: str
    target: Hashable | None = None
    kernel_width: float = 0.25
    num_samples: int = 200
    seed: int = 0
    show_global: bool = False


@dataclass(frozen=True)
class Snapshot:
    """It is replaced in one assignment, so no failure or interrupt can leave it half changed."""

    settings: Settings
    local: Local
    backdrop: Payload
    result: Payload


class PlaygroundScreen(Screen):
    controls = ("x", "surface", "kernel_width", "num_samples", "seed", "show_global")
    positional = ("choose",)

    def __init__(self, model: Any = None, data: Any = None) -> None:
        super().__init__()
        own = not (model is None or isinstance(model, str))
        self._models = _own_models(model) if own else _built_in_models(data)
        first = model if isinstance(model, str) else next(iter(self._models))
        surface = self._checked("surface", first)
        self.axes = axes_of(data, self._models[surface].columns)
        self._surfaces: dict[str, Surface] = {}
        x = self.axes.inside(self.axes.centre if own else built_in.START)
        self.now = self._explain(Settings(x, surface), None)

    @property
    def _model(self) -> Model:
        return self._models[self.now.settings.surface]

    def settings(self) -> dict[str, Any]:
        line = self.now.local.line
        weights = tuple((line.slopes / self.axes.scale).tolist())
        return vars(self.now.settings) | {"weights": weights, "fidelity": line.fidelity}

    def assign(self, name: str, value: Any) -> None:
        old = self.now
        new = self._explain(replace(old.settings, **{name: self._checked(name, value)}), old)
        self.revision += new.backdrop["classes"] != old.backdrop["classes"]
        self.now = new

    @command
    def choose(self, index: int) -> None:
        self.assign("target", self._model.targets[index])

    def payloads(self) -> dict[str, Any]:
        return {"_backdrop": self.now.backdrop, "_result": self.now.result}

    def progress(self) -> Payload:
        return {"settings": {name: getattr(self.now.settings, name) for name in self.controls}}

    def static(self) -> dict[str, str]:
        return static_output.forms(self.now.local, self._model, self.axes)

    def _checked(self, name: str, value: Any) -> Any:
        match name:
            case "x":
                return self.axes.inside(value)
            case "surface":
                return list(self._models)[find("surface", value, list(self._models))]
            case "target":
                return None if value is None else self._model.targets[self._model.find(value)]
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

    def _explain(self, new: Settings, old: Snapshot | None) -> Snapshot:
        surface = self._surfaces.get(new.surface) or Surface(self._models[new.surface], self.axes)
        self._surfaces[new.surface] = surface
        landscape = surface.landscape(new.target)
        if old and old.local.landscape is not landscape:
            old = None
        points = scatter(self.axes.point(new.x), new.num_samples, new.seed)
        # As in any explanation, a new locality only reweights the samples.
        if old and points.tobytes() == old.local.points.tobytes():
            local = replace(old.local, width=new.kernel_width)
        else:
            local = Local(landscape, points, *surface.sample(points, landscape), new.kernel_width)
        menu = list(self._models)
        backdrop = old.backdrop if old else payloads.backdrop(surface, landscape, self.axes, menu)
        return Snapshot(new, local, backdrop, payloads.result(local))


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
