"""LIME at one point of a surface: sample, ask the model, weigh by proximity, and fit."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...samples import Floats, Masks
from ...sampling.proximity import log_kernel
from ...sampling.scatter import CORNER
from ...surrogates.plane import Plane, fit_plane, r_squared
from .surface import GRID, Landscape, plain

# With less weight than this many equal samples have, the line is mostly chance.
_FEW = 12
# The end of the Locality slider, in js/playground/controls.tsx.
_LOWEST = 0.05


@dataclass(frozen=True)
class Local:
    landscape: Landscape
    points: Floats
    """The instance comes first."""
    outputs: Floats
    blue: Masks
    width: float

    @cached_property
    def proximity(self) -> Floats:
        return np.exp(log_kernel(np.linalg.norm(self.points - self.points[0], axis=1), self.width))

    @cached_property
    def line(self) -> Plane:
        return fit_plane(self.points, self.outputs, self.proximity)

    @property
    def flat(self) -> bool:
        """Whether the output all but stands still nearby, beside how it varies in the picture."""
        change = self.proximity @ np.abs(self.outputs - self.outputs[0]) / self.proximity.sum()
        return bool(change <= 1e-4 * np.ptp(self.landscape.heights))

    def tidy(self, output: Floats) -> float:
        """An output at the instance, for reading."""
        # The whole picture is no measure: a steep model is vast elsewhere.
        nearest = np.argsort(-self.proximity)[: 2 + len(self.points) // 10]
        return plain(output, np.median(np.abs(self.outputs[nearest])))

    @property
    def slopes(self) -> Floats:
        """The line's, for reading."""
        slopes = self.line.slopes * (not self.flat)
        return np.array([plain(slope, np.abs(slopes).max()) for slope in slopes])

    @property
    def scores(self) -> dict[str, list[float]]:
        """Each line's R² near the instance, and over the whole picture."""
        overall, heights = self.landscape.overall, self.landscape.heights
        far = r_squared(heights, self.line.predict(GRID), np.ones(len(GRID)))
        near = r_squared(self.outputs, overall.predict(self.points), self.proximity)
        return {"local": [self.line.fidelity, far], "global": [near, overall.fidelity]}

    @property
    def ends(self) -> Floats | None:
        return None if self.flat else crossing(self.line, self.landscape.level)

    @property
    def note(self) -> str:
        if self.proximity.sum() ** 2 / (self.proximity @ self.proximity) < _FEW:
            return "Few samples are near enough to count. Draw new ones, and watch the line jump."
        if self.flat:
            return "The model's output barely changes here, so there is nothing to explain."
        if self.line.fidelity < 0.5:
            advice = ". Try a lower locality." if self.width > _LOWEST else ", even this close."
            return f"No straight line describes the model here{advice}"
        if self.ends is None:
            return "The local line is out of sight: it gives the whole picture one colour."
        return ""


def crossing(plane: Plane, level: float) -> Floats | None:
    """The ends of the line on which a plane has this output, if that passes through the picture."""
    corners = CORNER * [[-1, -1], [1, -1], [1, 1], [-1, 1]]
    above = plane.predict(corners) - level
    ends = [
        corners[i] + (corners[i - 1] - corners[i]) * above[i] / (above[i] - above[i - 1])
        for i in range(4)
        if (above[i] > 0) != (above[i - 1] > 0)
    ]
    return np.array(ends[:2]) if ends else None
