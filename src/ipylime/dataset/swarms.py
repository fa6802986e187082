"""A beeswarm and its dependence plots as the front end reads them: js/shared/plots/lanes.ts."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..samples import Floats, Indices, Masks
from .lanes import Lane, Sheet, noun_for, swarm, zeros_remark

# However few of the drawn dots pass the filters, this many of those that pass are drawn.
_LEAST_LIT = 150


def payload(
    sheet: Sheet,
    target: str,
    method: str,
    names: Sequence[str],
    most: int | None = None,
    passing: Indices | None = None,
) -> dict[str, Any]:
    """`most` limits the dots in a lane, and `passing` lists the rows to pick out."""
    lanes = [sheet.lane(name) for name in names]
    span = float(np.ptp(np.concatenate([[0], *(lane.weights for lane in lanes)])))
    return {
        "target": target,
        "measure": noun_for(method),
        "remark": zeros_remark(lanes, method),
        "count": sheet.count,
        "importance": [sheet.totals[name] / sheet.count for name in names],
        "lanes": [_lane(lane, span, most, passing) for lane in lanes],
    }


def _lane(lane: Lane, span: float, most: int | None, passing: Indices | None) -> dict[str, Any]:
    lit = None if passing is None else np.isin(lane.rows, passing)
    drawn, scale = _drawn(lane, most or len(lane.rows), lit), lane.scale
    return {
        "name": lane.name,
        "total": len(lane.rows),
        "rows": lane.rows[drawn].tolist(),
        "weights": _rounded(lane.weights[drawn], span),
        "offsets": np.round(100 * swarm(lane.weights, span)[drawn]).astype(int).tolist(),
        "lit": None if lit is None else lit[drawn].astype(int).tolist(),
        "scale": scale
        and {
            "places": _rounded(scale.places[drawn], float(np.ptp(scale.places))),
            "tones": np.nan_to_num(np.round(6 * scale.tones[drawn]), nan=-1).astype(int).tolist(),
            "named": [[place, name] for name, place in scale.named.items()],
            "ticks": [[place, text] for place, text in scale.ticks().items()],
            "room": scale.room,
            "step": scale.step,
        },
    }


def _drawn(lane: Lane, most: int, lit: Masks | None) -> Indices:
    """Evenly spaced ranks of the weights, and the ends of the values."""
    if len(lane.rows) <= most:
        return np.arange(len(lane.rows))
    order = np.argsort(lane.weights, kind="stable")
    parts = [_spaced(order, most)]
    if lit is not None and lit.any():
        parts.append(_spaced(order[lit[order]], _LEAST_LIT))
    if lane.scale:
        parts.append(np.array([lane.scale.places.argmin(), lane.scale.places.argmax()]))
    return np.unique(np.concatenate(parts))


def _spaced(order: Indices, most: int) -> Indices:
    return order.take(np.linspace(0, len(order) - 1, min(most, len(order))).round().astype(np.intp))


def _rounded(values: Floats, span: float) -> list[float]:
    """To well under a pixel, which keeps a message short."""
    digits = 4 - math.floor(math.log10(span)) if span else 15
    return list(np.round(values, max(digits, 0)).tolist())
