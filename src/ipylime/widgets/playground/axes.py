"""The two columns of the picture, and the way between their values and its own units."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...modalities.arrays import unwrap
from ...modalities.table.frames import Frame, as_frame
from ...readable import find, listing, number
from ...samples import Floats
from ...sampling.scatter import CORNER

_MARGIN = 1.1


@dataclass(frozen=True)
class Axes:
    names: tuple[str, ...]
    centre: Floats
    scale: Floats
    """How much of each column makes one unit of distance."""
    wrap: Callable[[Floats], Any] = np.array
    """Puts values in the container that the model reads."""
    columns: Sequence[Hashable] | None = None

    def values(self, points: Floats) -> Floats:
        return self.centre + points * self.scale

    def point(self, values: Sequence[float]) -> Floats:
        return np.asarray((np.array(values) - self.centre) / self.scale)

    def inside(self, x: Any) -> tuple[float, ...]:
        """A point of the picture, in the columns' own units."""
        try:
            values = np.asarray(x, dtype=float).reshape(2).tolist()
        except (TypeError, ValueError):
            values = [np.nan, np.nan]
        if not (np.abs(self.point(values)) <= CORNER + 1e-6).all():
            spans = zip(self.names, self.values(-CORNER), self.values(CORNER), strict=True)
            ranges = " and ".join(f"{name} from {number(a)} to {number(b)}" for name, a, b in spans)
            raise ValueError(f"x={x!r} is not a point in the picture.\nGive two numbers: {ranges}.")
        return tuple(values)


def axes_of(data: Any, columns: Sequence[Hashable] | None) -> Axes:
    """Axes that span `data`. `columns` are those that the model was fitted on, if it says."""
    if data is None:
        if columns is not None:
            raise ValueError(
                "The picture needs the range of the model's two columns.\n"
                "Pass the training data: Playground(model, data=X_train)."
            )
        return Axes(("x₁", "x₂"), np.zeros(2), np.ones(2))
    frame = as_frame(data)
    if columns is not None and len(columns) != 2:
        raise ValueError(
            f"The model reads {len(columns)} columns, and the picture has two axes.\n"
            "Fit a model on two of them, or use Explain for this one."
        )
    if columns is not None and frame.named and len(frame.names) > 2:
        frame = frame.select([find("column", name, frame.names) for name in columns])
    if len(frame.names) != 2:
        raise ValueError(
            f"The picture has two axes, and data has these columns: {listing(frame.names)}.\n"
            "Pass just the two that the model reads."
        )
    low, high = np.array([_span(frame, column) for column in (0, 1)]).T
    centre, scale = (low + high) / 2, _MARGIN * (high - low) / 2 / CORNER
    if frame.named:
        names = tuple(map(str, frame.names))
        return Axes(names, centre, scale, _table_like(data, frame.names), frame.names)
    array, wrap = unwrap(data)
    dtype = array.dtype if array.dtype.kind == "f" else float
    return Axes(("x₁", "x₂"), centre, scale, lambda values: wrap(values.astype(dtype)))


def _span(frame: Frame, column: int) -> tuple[float, float]:
    cells = frame.cells(column)
    known = cells.numbers[np.isfinite(cells.numbers)]
    if cells.kind != "number" or not len(known) or known.min() == known.max():
        raise ValueError(
            f"Column {frame.names[column]!r} has no range of numbers to draw an axis from.\n"
            "Choose two numeric columns whose values vary."
        )
    return known.min(), known.max()


def _table_like(data: Any, names: list[Any]) -> Callable[[Floats], Any]:
    if hasattr(data, "iloc"):
        container: Any = type(data)
        return lambda values: container(values, columns=names)
    if isinstance(data, np.ndarray):
        return lambda values: np.rec.fromarrays(list(values.T), dtype=[(n, float) for n in names])
    import narwhals

    backend = narwhals.get_native_namespace(data)
    return lambda values: narwhals.from_dict(
        dict(zip(names, values.T, strict=True)), backend=backend
    ).to_native()
