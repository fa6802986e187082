"""How the model's output varies along each slider, with the other values as now edited."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..core.engine import Engine
from ..modalities.table import Table
from ..modalities.table.fields import Single
from ..samples import Codes, Floats, Masks

_POSITIONS = 24
# Every point is a mean over the hidden columns' stand-ins, so there can only be a few of those.
_STAND_INS = 12


class Curve(NamedTuple):
    positions: Floats
    """In the slider's own units, rising. The slider's present position is among them."""
    outputs: Floats
    """Shape (positions, classes)."""


def curves(
    engine: Engine, values: Mapping[Any, Any], hidden: Iterable[Hashable], fields: Sequence[int]
) -> dict[int, Curve]:
    """A curve for each of these `Table.fields` that is a slider, all from one request."""
    table = engine.modality
    if not isinstance(table, Table):
        return {}
    chosen = {index: table.fields[index] for index in fields}
    sliders = {
        i: one for i, one in chosen.items() if isinstance(one, Single) and one.column.ordered
    }
    if not sliders:
        return {}
    edited, mask = table.edited(values)[0] if values else table, table.mask(hidden)
    positions = {i: _positions(slider, edited) for i, slider in sliders.items()}
    backgrounds = {i: _stand_ins(table, mask, slider.feature) for i, slider in sliders.items()}
    rows = np.unique(np.concatenate([[0], *(codes.ravel() for codes, _ in backgrounds.values())]))
    extra = {one.index: list(map(one.value, positions[i].tolist())) for i, one in sliders.items()}
    blocks = []
    for i, slider in sliders.items():
        background = rows.searchsorted(table.by_column(backgrounds[i][0]))
        block = np.tile(background, (len(positions[i]), 1))
        block[:, slider.index] = len(rows) + np.arange(len(block)) // len(background)
        blocks.append(block.astype(np.uint16))
    outputs = engine.ask(np.concatenate(blocks), edited.loosened(rows, extra))
    parts = np.split(outputs, np.cumsum(list(map(len, blocks)))[:-1])
    return {
        i: Curve(
            positions[i], backgrounds[i][1] @ part.reshape(len(positions[i]), -1, part.shape[1])
        )
        for i, part in zip(sliders, parts, strict=True)
    }


def _positions(slider: Single, edited: Table) -> Floats:
    low, high, step = slider.control()["range"]
    positions = np.clip((np.linspace(low, high, _POSITIONS) / step).round() * step, low, high)
    now = slider.position(edited.frame)
    inside = isinstance(now, float) and low <= now <= high
    return np.unique(np.append(positions, [now] if inside else []))


def _stand_ins(table: Table, mask: Masks, feature: int) -> tuple[Codes, Floats]:
    """Moving a slider brings its own feature back, while the other hidden ones stay hidden."""
    codes, shares = table.stand_ins(mask | (np.arange(len(mask)) == feature))
    if len(codes) <= _STAND_INS:
        return codes, shares
    places = shares.cumsum().searchsorted((np.arange(_STAND_INS) + 0.5) / _STAND_INS)
    return codes[places], np.full(_STAND_INS, 1 / _STAND_INS)
