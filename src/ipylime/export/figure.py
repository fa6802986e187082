"""An explanation as a matplotlib figure."""

import io
from typing import TYPE_CHECKING, Any

import numpy as np

from ..readable import shorten
from . import summary
from .drawings import DRAWINGS

try:
    from matplotlib.figure import Figure
except ModuleNotFoundError as error:
    error.add_note("Figures need matplotlib. Install it with: pip install matplotlib")
    raise

if TYPE_CHECKING:
    from ..explanation import Explanation


class _Shown(Figure):
    """A figure that a notebook displays even though pyplot has never heard of it."""

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=110)
        return file.getvalue()


def draw(explanation: "Explanation") -> Figure:
    order = summary.ranked(explanation)
    drawing = DRAWINGS.get(explanation._display["instance"]["kind"])
    height = max(1.3 + 0.28 * len(order), 3.2 if drawing else 0)
    figure = _Shown(figsize=(9.5 if drawing else 6.5, height), layout="constrained")
    axes: Any = figure.subplots(1, 2 if drawing else 1, squeeze=False)[0]
    if drawing:
        axes[0].imshow(np.asarray(drawing(explanation)))
        axes[0].set_axis_off()
    chart, weights = axes[-1], explanation.weights[order]
    chart.barh(
        range(len(order)),
        weights,
        height=0.65,
        color=[np.array(summary.colour(weight)) / 255 for weight in weights],
        alpha=0.35 if explanation._display["doubtful"] else 1,
        xerr=None if explanation.exact else explanation.intervals[order, 1] - weights,
        error_kw={"linewidth": 1},
    )
    labels = [shorten(" ".join(explanation.labels[index].split()), 44) for index in order]
    chart.set_yticks(range(len(order)), labels, parse_math=False)
    chart.tick_params(axis="y", length=0)
    chart.invert_yaxis()
    chart.axvline(0, color="0.6", linewidth=0.8)
    chart.spines[["left", "top", "right"]].set_visible(False)
    chart.set_xlabel("weight" if explanation.exact else "weight, with its 95% interval")
    title = f"{summary.headline(explanation)}\n{summary.quality(explanation)}"
    figure.suptitle(title, fontsize="medium", parse_math=False)
    return figure
