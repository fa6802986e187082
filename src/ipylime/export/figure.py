"""An explanation as a matplotlib figure."""

import io
import textwrap
from typing import TYPE_CHECKING, Any

import numpy as np

from ..surrogates import Line, Sum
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
    form = summary.form(explanation)
    lines = form.outline(summary.wording(explanation))
    drawing = DRAWINGS.get(explanation._display["instance"]["kind"])
    # The panels are the instance, the lines in words, and the bars.
    widths = [5.0] * bool(drawing) + ([6.0] if isinstance(form, Sum) else [5.5, 3.0])
    row = 0.28 if isinstance(form, Sum) or any(line.depth for line in lines) else 0.48
    height = max(1.5 + row * len(lines), 3.2 if drawing else 0)
    figure = _Shown(figsize=(0.5 + sum(widths) - 2 * bool(drawing), height), layout="constrained")
    axes: Any = figure.subplots(1, len(widths), squeeze=False, width_ratios=widths)[0]
    if drawing:
        axes[0].imshow(np.asarray(drawing(explanation)))
        axes[0].set_axis_off()
    chart = axes[-1]
    if isinstance(form, Sum):
        _bars(chart, explanation, form, lines)
    else:
        _outline(axes[-2], chart, explanation, lines)
    chart.tick_params(axis="y", length=0)
    chart.spines[["left", "top", "right"]].set_visible(False)
    title = summary.headline(explanation), summary.quality(explanation)
    figure.suptitle("\n".join(title), fontsize="medium", parse_math=False)
    for sentence in summary.legend(explanation):
        figure.supxlabel(sentence, fontsize="small", color="0.35")
    return figure


def _bars(chart: Any, explanation: "Explanation", form: Sum, lines: list[Line]) -> None:
    weights = [term.weight for term in form.terms]
    chart.barh(
        range(len(lines)),
        weights,
        height=0.65,
        color=[np.array(summary.colour(weight)) / 255 for weight in weights],
        alpha=0.35 if explanation._display["doubtful"] else 1,
        xerr=None if explanation.exact else [term.margin for term in form.terms],
        error_kw={"linewidth": 1},
    )
    labels = [summary.one_line(line.text, 44) for line in lines]
    chart.set_yticks(range(len(lines)), labels, parse_math=False)
    chart.invert_yaxis()
    chart.axvline(0, color="0.6", linewidth=0.8)
    chart.set_xlabel("weight" if explanation.exact else "weight, with its 95% interval")


def _outline(words: Any, chart: Any, explanation: "Explanation", lines: list[Line]) -> None:
    """Each line beside its output, with branches that join it to the line that it hangs from."""
    mean = sum((line.value or 0) * line.figures.get("coverage", 0) for line in lines)
    opacity = 0.35 if explanation._display["doubtful"] else 1
    parents: dict[int, int] = {}
    for row, line in enumerate(lines):
        parents[line.depth] = row
        text = textwrap.fill(summary.one_line(line.text, 36 if line.depth else 130), 46)
        weight = "bold" if line.here else "normal"
        label = words.text(line.depth, row, text, weight=weight, va="center", size=9)
        label.set(parse_math=False, in_layout=False)
        if line.depth:
            xs = np.array([-0.8, -0.8, -0.15]) + line.depth
            words.plot(xs, [parents[line.depth - 1] + 0.4, row, row], color="0.6", linewidth=1)
        if line.value is not None:
            for panel in (words, chart):
                panel.axhspan(row - 0.45, row + 0.45, color="0.96", zorder=0)
            colour = np.array(summary.colour(line.value - mean)) / 255
            chart.barh(row, line.value - mean, 0.55, mean, color=colour, alpha=opacity)
    figures = [summary.outcome(explanation, line) for line in lines]
    chart.set_yticks(range(len(lines)), figures, size=9)
    chart.yaxis.tick_right()
    chart.axvline(mean, color="0.6", linewidth=0.8)
    limits = len(lines) - 0.5, -0.5
    chart.set(ylim=limits, xlabel="output, from its mean nearby")
    words.set(xlim=(0, 14), ylim=limits)
    words.set_axis_off()
