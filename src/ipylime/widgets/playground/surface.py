"""One model over the whole picture: the background, and the best single line for all of it."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import SupportsFloat

import numpy as np

from ...errors import ModelError, NotFiniteError
from ...layout import Layout
from ...models import TIE, Model
from ...readable import loose, number, shorten
from ...samples import Floats, Indices, Masks
from ...sampling.scatter import CORNER
from ...surrogates.plane import Plane, fit_plane
from .axes import Axes

SHAPE = (80, 120)
_DOWN, _ACROSS = ((2 * np.arange(cells) + 1) / cells - 1 for cells in SHAPE)
GRID: Floats = np.stack(np.meshgrid(_ACROSS, -_DOWN), axis=-1).reshape(-1, 2) * CORNER
"""The centres of the background's cells, in reading order."""
_POINTS = Layout("point", "rows")


@dataclass(frozen=True, eq=False)
class Landscape:
    """One output of a model on the grid."""

    target: int
    heights: Floats
    level: float
    """The output at the boundary, at which the lines are drawn."""
    depths: Floats
    """How far each cell is into the part where the class is predicted, or the amount is high."""
    overall: Plane
    orange: bool
    """Whether that part is orange. It is blue, unless the classes' own names say otherwise."""


class Surface:
    def __init__(self, model: Model, axes: Axes) -> None:
        self.model, self._axes = model, axes
        if axes.columns is not None:
            model.pick_from(axes.columns)
        self._rows = self._ask(GRID)
        self._outputs = model.outputs(self._rows)
        self._winners = self._decide(GRID, self._outputs)
        self._landscapes: dict[int, Landscape] = {}

    def sample(self, points: Floats, landscape: Landscape) -> tuple[Floats, Masks]:
        """The output at each point, and whether it is in the blue."""
        outputs = self.model.outputs(self._ask(points))
        heights = outputs[:, landscape.target].astype(float)
        if not self.contested:
            return heights, (heights > landscape.level) != landscape.orange
        return heights, (self._decide(points, outputs) == landscape.target) != landscape.orange

    @property
    def contested(self) -> bool:
        """Whether the colours show which class wins, and not only how high an output is."""
        return self.model.kind.decides and self.model.rule.rivalry

    def landscape(self, target: Hashable | None) -> Landscape:
        """For a class that the model does not have, or None, that of its usual class."""
        model = self.model
        index = model.find(target) if target is not None and model.knows(target) else self._usual()
        if index not in self._landscapes:
            heights = model.output(self._rows, index).astype(float)
            overall = fit_plane(GRID, heights, np.ones(len(GRID)))
            names = [loose(name) for name in model.names]
            orange = names[index] != "blue" and (names[index] == "orange" or "blue" in names)
            level, depths = self._parted(index, heights)
            self._landscapes[index] = Landscape(index, heights, level, depths, overall, orange)
        return self._landscapes[index]

    def _parted(self, target: int, heights: Floats) -> tuple[float, Floats]:
        """A landscape's level and depths."""
        model, won = self.model, self._winners == target
        middle = plain((heights.min() + heights.max()) / 2, np.ptp(heights))
        levels = model.level(target), model.kind.level, middle
        level = next(one for one in levels if one is not None)
        if not self.contested:
            return level, heights - level
        depths = heights - level
        if ((depths > 0) != won)[depths != 0].any():
            # No one output parts the classes, so the lines are drawn at a typical one.
            level = _typical(heights, won, level)
            standing = model.rule.standing(model.kind, self._outputs, lambda same: same)
            lead = standing[:, target] - np.delete(standing, target, axis=1).max(axis=1)
            depths = lead if model.rule.sure else heights - level
        return level, np.where(won, 1, -1) * np.maximum(np.abs(depths), 1e-9 * np.ptp(heights))

    def _usual(self) -> int:
        """It does not follow the instance, or the colours would swap in the middle of a drag."""
        if len(self.model.names) == 2 and self.model.kind.decides:
            return 1
        middle = SHAPE[0] // 2 * SHAPE[1] + SHAPE[1] // 2
        winner = self._winners[middle]
        return int(self._outputs[middle].argmax() if winner == TIE else winner)

    def _decide(self, points: Floats, outputs: Floats) -> Indices:
        def ask(rows: Indices) -> Indices | None:
            batch = self._axes.wrap(self._axes.values(points[rows]))
            return self.model.judge(batch, _POINTS, len(rows))

        return self.model.decide(outputs, ask)

    def _ask(self, points: Floats) -> Floats:
        values = self._axes.values(points)
        try:
            reply = self.model.call(self._axes.wrap(values), _POINTS)
        except Exception as error:
            raise ModelError(
                f"The model failed: {type(error).__name__}: {shorten(str(error), 600)}",
                "It must take many rows of two numbers, from anywhere in the picture.",
            ) from error
        rows = self.model.record(reply, len(points))
        finite = np.isfinite(rows).all(axis=1)
        if not finite.all():
            where = ", ".join(map(number, values[finite.argmin()]))
            raise NotFiniteError(
                f"The model returned NaN or infinity at ({where}).",
                "It must give finite numbers all over the picture, a little beyond data too.",
            )
        return rows


def plain(value: SupportsFloat, beside: SupportsFloat) -> float:
    """Zero in place of what is only a rounding error in numbers of this size."""
    return float(value) if abs(float(value)) > 1e-6 * float(beside) else 0.0


def _typical(heights: Floats, won: Masks, otherwise: float) -> float:
    """The median height along the edge of the part where a class wins."""
    tall, on = heights.reshape(SHAPE), won.reshape(SHAPE)
    pairs = [(a[1:] + a[:-1])[b[1:] != b[:-1]] for a, b in ((tall, on), (tall.T, on.T))]
    edge = np.concatenate(pairs) / 2
    return float(np.median(edge)) if len(edge) else otherwise
