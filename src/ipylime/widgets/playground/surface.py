"""One model over the whole picture: the background, and the best single line for all of it."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from ...answers import ModelError
from ...layout import Layout
from ...models import Model
from ...readable import number, shorten
from ...samples import Floats
from ...sampling.scatter import CORNER
from ...surrogates.plane import Plane, fit_plane
from .axes import Axes

SHAPE = (80, 120)
_DOWN, _ACROSS = ((2 * np.arange(cells) + 1) / cells - 1 for cells in SHAPE)
GRID: Floats = np.stack(np.meshgrid(_ACROSS, -_DOWN), axis=-1).reshape(-1, 2) * CORNER
"""The centres of the background's cells, in reading order."""
_LEVELS = {"probability": 0.5, "label": 0.5, "score": 0.0}


@dataclass(frozen=True, eq=False)
class Landscape:
    """One output of a model on the grid."""

    target: int
    heights: Floats
    level: float
    """The output that parts blue from orange, and at which the lines are drawn."""
    overall: Plane


class Surface:
    def __init__(self, model: Model, axes: Axes) -> None:
        self.model, self._axes = model, axes
        if axes.columns is not None:
            model.pick_from(axes.columns)
        self._rows = self._ask(GRID)
        self._landscapes: dict[int, Landscape] = {}

    def outputs(self, points: Floats, target: int) -> Floats:
        return self.model.output(self._ask(points), target).astype(float)

    def landscape(self, target: Hashable | None) -> Landscape:
        """For a class that the model does not have, or None, that of its usual class."""
        model = self.model
        index = model.find(target) if target is not None and model.knows(target) else self._usual()
        if index not in self._landscapes:
            heights = model.output(self._rows, index).astype(float)
            level = _LEVELS.get(model.kind, float(heights.min() + heights.max()) / 2)
            overall = fit_plane(GRID, heights, np.ones(len(GRID)))
            self._landscapes[index] = Landscape(index, heights, level, overall)
        return self._landscapes[index]

    def _usual(self) -> int:
        """It does not follow the instance, or the colours would swap in the middle of a drag."""
        if len(self.model.names) == 2 and self.model.kind != "value":
            return 1
        middle = SHAPE[0] // 2 * SHAPE[1] + SHAPE[1] // 2
        return self.model.predicted(self.model.outputs(self._rows[[middle]])[0])

    def _ask(self, points: Floats) -> Floats:
        values = self._axes.values(points)
        try:
            reply = self.model.call(self._axes.wrap(values), Layout("table"))
        except Exception as error:
            raise ModelError(
                f"The model failed: {type(error).__name__}: {shorten(str(error), 600)}\n"
                "It must take many rows of two numbers, from anywhere in the picture."
            ) from error
        rows = self.model.record(reply, len(points))
        finite = np.isfinite(rows).all(axis=1)
        if not finite.all():
            where = ", ".join(map(number, values[finite.argmin()]))
            raise ValueError(
                f"The model returned NaN or infinity at ({where}).\n"
                "It must give finite numbers all over the picture, a little beyond data too."
            )
        return rows
