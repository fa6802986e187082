"""An explanation as a matplotlib figure."""

import io
import re
import textwrap
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from ..pictures import resized
from ..surrogates import Line, Sum
from . import drawings, summary

try:
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.patches import Rectangle
    from matplotlib.transforms import Affine2D
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "Figures need matplotlib.\nInstall it with: pip install matplotlib", name=error.name
    ) from error

from . import passage

if TYPE_CHECKING:
    from ..explanation import Explanation

# In points: the side margin, and the height of the title.
_MARGIN, _TITLE = 12, 42
_MOST_NUMBERED = 15
# XML has no way to write these, and no font has a glyph for them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Shown(Figure):
    """A figure that a notebook displays even though pyplot has never heard of it."""

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=110)
        return file.getvalue()


def encode(explanation: "Explanation", kind: str) -> bytes:
    """A PNG or an SVG. An SVG's text can be edited, and saving it twice gives the same bytes."""
    file, undated = io.BytesIO(), {"Date": None} if kind == "svg" else None
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "ipylime"}):
        draw(explanation).savefig(file, format=kind, dpi=200, metadata=undated)
    return file.getvalue()


def draw(explanation: "Explanation") -> Figure:
    form, view = summary.form(explanation), explanation._display["instance"]
    lines = form.outline(summary.wording(explanation))
    drawing = _PANELS.get(view["kind"])
    # The panels are the instance, the lines in words, and the bars.
    widths = [5.0] * bool(drawing) + ([6.0] if isinstance(form, Sum) else [5.5, 3.0])
    width = 0.5 + sum(widths) - 2 * bool(drawing)
    words = []
    if view["kind"] == "text":
        pieces = [_printable(piece) for piece in view["pieces"]]
        words = passage.lay_out(view | {"pieces": pieces}, 72 * width - 3 * _MARGIN)
    top = (_TITLE + (passage.LEADING * (words[-1].line + 1) + 6 if words else 0)) / 72
    row = 0.28 if isinstance(form, Sum) or any(line.depth for line in lines) else 0.48
    height = top + max(0.9 + row * len(lines), 2.7 if drawing else 0)
    figure = _Shown(figsize=(width, height), layout="constrained")
    layout: Any = figure.get_layout_engine()
    layout.set(rect=(0, 0, 1, 1 - top / height), w_pad=_MARGIN / 72)
    axes: Any = figure.subplots(1, len(widths), squeeze=False, width_ratios=widths)[0]
    if drawing:
        drawing(axes[0], explanation)
    chart = axes[-1]
    if isinstance(form, Sum):
        _bars(chart, explanation, form, lines)
    else:
        _outline(axes[-2], chart, explanation, lines)
    chart.tick_params(axis="y", length=0)
    chart.spines[["left", "top", "right"]].set_visible(False)
    _heading(figure, explanation, words)
    for sentence in summary.legend(explanation):
        figure.supxlabel(sentence, fontsize="small", color="0.35")
    return figure


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def _shade(weight: float) -> Any:
    return np.array(summary.colour(weight)) / 255


def _heading(figure: Figure, explanation: "Explanation", words: list[passage.Word]) -> None:
    """The prediction and the fit, and under them the highlighted text."""
    width, height = 72 * figure.get_size_inches()
    points = Affine2D().translate(_MARGIN, height).scale(1 / width, 1 / height) + figure.transFigure
    plain: dict[str, Any] = {"transform": points, "parse_math": False}
    headline = _printable(summary.one_line(summary.headline(explanation), 60))
    figure.text(0, -20, headline, size=12, weight="bold", **plain)
    figure.text(0, -34, summary.quality(explanation), size=9, color="0.35", **plain)
    effects, strength = summary.tints(explanation)
    for word in words:
        baseline = -_TITLE - passage.LEADING * (word.line + 0.75)
        figure.text(word.left, baseline, word.text, size=passage.SIZE, **plain)
        if word.feature is not None and strength[word.feature]:
            tint = *_shade(effects[word.feature]), 0.1 + 0.4 * strength[word.feature]
            box = (word.left - 1.5, baseline - 4), word.width + 3, passage.SIZE + 4
            figure.add_artist(Rectangle(*box, facecolor=tint, linewidth=0, transform=points))


def _picture(panel: Any, explanation: "Explanation") -> None:
    """The painted image, with the numbers by which the chart names its regions."""
    from scipy.ndimage import distance_transform_edt

    assert explanation.segments is not None
    picture = drawings.image(explanation)
    panel.imshow(np.asarray(picture))
    panel.set_axis_off()
    labels = resized(explanation.segments, (picture.height, picture.width))[::3, ::3]
    for feature in summary.form(explanation).used[:_MOST_NUMBERED]:
        # The point deepest inside, since a bent region's centre can lie outside it.
        depth = distance_transform_edt(np.pad(labels == feature, 1))[1:-1, 1:-1]
        if depth.any():
            y, x = np.argwhere(depth == depth.max()).tolist()[0]
            name = _printable(explanation.features[feature]).removeprefix("region ")
            label = panel.text(3 * x, 3 * y, name, size=7, color="w", ha="center", va="center")
            label.set(parse_math=False, bbox={"fc": "#0008", "lw": 0, "boxstyle": "round,pad=0.2"})


def _waveform(panel: Any, explanation: "Explanation") -> None:
    view = explanation._display["instance"]
    windows, (effects, strength) = list(pairwise(view["edges"])), summary.tints(explanation)
    for index in np.flatnonzero(strength):
        opacity = 0.1 + 0.45 * strength[index]
        panel.axvspan(*windows[index], color=_shade(effects[index]), alpha=opacity, linewidth=0)
    for row, bounds in enumerate(view["tracks"]):
        low, high = 0.9 * np.array(bounds) + 0.05 - row
        xs = (np.arange(len(low)) + 0.5) / len(low)
        panel.fill_between(xs, low, high, color="0.3", linewidth=0.6, zorder=2)
    panel.set(xlim=(0, 1), ylim=(1 - len(view["tracks"]), 1), yticks=[])
    panel.set_xticks([0, 1], ["0", _printable(view["extent"])], parse_math=False)
    panel.spines[["left", "top", "right"]].set_visible(False)


_PANELS = {"image": _picture, "signal": _waveform}


def _bars(chart: Any, explanation: "Explanation", form: Sum, lines: list[Line]) -> None:
    weights = [term.weight for term in form.terms]
    chart.barh(
        range(len(lines)),
        weights,
        height=0.65,
        color=[_shade(weight) for weight in weights],
        alpha=0.35 if explanation._display["doubtful"] else 1,
        xerr=None if explanation.exact else [term.margin for term in form.terms],
        error_kw={"linewidth": 1},
    )
    labels = [_printable(summary.one_line(line.text, 44)) for line in lines]
    chart.set_yticks(range(len(lines)), labels, parse_math=False)
    chart.set_ylim(max(len(lines), 1) - 0.4, -0.6)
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
        label = words.text(line.depth, row, _printable(text), weight=weight, va="center", size=9)
        label.set(parse_math=False, in_layout=False)
        if line.depth:
            xs = np.array([-0.8, -0.8, -0.15]) + line.depth
            words.plot(xs, [parents[line.depth - 1] + 0.4, row, row], color="0.6", linewidth=1)
        if line.value is not None:
            for panel in (words, chart):
                panel.axhspan(row - 0.45, row + 0.45, color="0.96", zorder=0)
            colour = _shade(line.value - mean)
            chart.barh(row, line.value - mean, 0.55, mean, color=colour, alpha=opacity)
    figures = [summary.outcome(explanation, line) for line in lines]
    chart.set_yticks(range(len(lines)), figures, size=9)
    chart.yaxis.tick_right()
    chart.axvline(mean, color="0.6", linewidth=0.8)
    limits = len(lines) - 0.5, -0.5
    chart.set(ylim=limits, xlabel="output, from its mean nearby")
    words.set(xlim=(0, 14), ylim=limits)
    words.set_axis_off()
