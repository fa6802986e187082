"""What the front end draws, as strict JSON. js/playground/payloads.ts has the same shapes."""

from typing import Any

import numpy as np

from ...pictures import to_url
from ...samples import Floats
from ...sampling.scatter import CORNER
from .axes import Axes
from .local import Local, crossing
from .pictures import background
from .surface import Landscape, Surface

STEP = 0.1
"""A weight is shown as the effect of moving this far, so that the two can be compared."""


def backdrop(surface: Surface, landscape: Landscape, axes: Axes, menu: list[str]) -> dict[str, Any]:
    """What stays the same during a drag."""
    low, high = axes.values(-CORNER), axes.values(CORNER)
    return {
        "surfaces": menu,
        "classes": list(surface.model.names),
        "target": landscape.target,
        "kind": surface.model.kind.name,
        "contested": surface.contested,
        "rule": surface.model.rule.wording(surface.model.kind, surface.model.names),
        "level": landscape.level,
        "span": float(np.ptp(landscape.heights)),
        "image": to_url(background(landscape)),
        "axes": [
            {"name": name, "low": float(a), "high": float(b), "step": float(STEP * scale)}
            for name, a, b, scale in zip(axes.names, low, high, axes.scale, strict=True)
        ],
        "orange": landscape.orange,
    } | _overall(landscape)


def _overall(landscape: Landscape) -> dict[str, Any]:
    # Where a level plane crosses the level is down to chance. This R² reads as 0.00.
    if landscape.overall.fidelity < 0.005:
        ends, note = None, "The global fit is flat, and no better than the average: it has no line."
    else:
        ends = crossing(landscape.overall, landscape.level)
        note = "The global line is out of sight: it gives the whole picture one colour."
    return {"global": _listed(ends), "global_note": note if ends is None else ""}


def result(local: Local) -> dict[str, Any]:
    samples = np.column_stack([local.points, local.proximity, local.blue])[1:]
    return {
        # The nearest come last, and so are drawn on top.
        "samples": _listed(samples[np.argsort(samples[:, 2])]),
        "line": _listed(local.ends),
        "weights": (STEP * local.slopes).tolist(),
        "prediction": local.tidy(local.outputs[0]),
        "expected": local.tidy(local.line.predict(local.points[0])),
        "scores": local.scores,
        "flat": local.flat,
        "note": local.note,
    }


def _listed(values: Floats | None) -> Any:
    return None if values is None else values.round(3).tolist()
