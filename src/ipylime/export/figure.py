"""An explanation as a matplotlib figure."""

import io
import textwrap
from typing import Any

import numpy as np

from ..modalities.view import shade
from ..readable import printable
from ..surrogates import Line, Sum
from . import remarks, summary
from .bars import Bar, bars
from .comparison import compared
from .report import Report, display, fitted
from .staging import models, staging

try:
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.text import Text
    from matplotlib.transforms import Affine2D, ScaledTranslation

    from . import lettering
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "Figures need matplotlib.\nInstall it with: pip install matplotlib", name=error.name
    ) from error


# In points.
_MARGIN = 12
_CAUTION = "#8a4500"


class ShownFigure(Figure):
    """A figure that a notebook displays even though pyplot has never heard of it."""

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=110)
        return file.getvalue()


def encode(explanation: Report, kind: str) -> bytes:
    """A PNG or an SVG. An SVG's text can be edited, and saving it twice gives the same bytes."""
    file, undated = io.BytesIO(), {"Date": None} if kind == "svg" else None
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "ipylime"}):
        draw(explanation, glyphs=kind != "svg").savefig(
            file, format=kind, dpi=200, metadata=undated
        )
    return file.getvalue()


def draw(explanation: Report, *, glyphs: bool = True) -> Figure:
    """`glyphs` is whether the letters come from this computer's fonts."""
    shown = display(explanation), explanation.labels, explanation.notes, explanation.answer
    how = staging(explanation)
    families, lacking = lettering.covering(repr((shown, how.edits, how.writes, how.page)))
    with matplotlib.rc_context({"font.family": families}):
        figure = _compose(explanation, [])
        written = (text.get_text() for text in figure.findobj(Text)) if lacking and glyphs else ()
        if lacking.isdisjoint("".join(written)):
            return figure
        boxes = "Boxes stand for characters that no installed font has. SVG and HTML keep them."
        return _compose(explanation, [boxes])


def _compose(explanation: Report, cautions: list[str]) -> Figure:
    form, view = fitted(explanation), display(explanation).instance
    lines, tints = form.outline(summary.Wording(explanation)), summary.tints(explanation)
    columns, own = compared(explanation)[0], bars(explanation)
    charted = not columns or explanation.family != "linear"
    # The panels are the instance, each model of a comparison, the lines in words, and the bars.
    widths = [5.0] * view.has_panel + [2.4] * len(columns)
    widths += ([6.0] if isinstance(form, Sum) else [5.5, 3.0]) * charted
    asides = _asides(explanation) * charted
    width = 0.5 + sum(widths) - 2 * view.has_panel + 0.07 * max(map(len, asides), default=0)
    width += 2.5 * bool(columns)
    figure, room = ShownFigure(layout="constrained"), 72 * width - 3 * _MARGIN

    def corner(y: float, down: float) -> Any:
        """In points from the figure's top or bottom, since its height is not known yet."""
        whole: Any = figure.transFigure
        inches = figure.dpi_scale_trans + ScaledTranslation(0, y, whole)
        return Affine2D().translate(_MARGIN, -down).scale(1 / 72) + inches

    heading = []
    for one in models(explanation):
        heading.append(lettering.Caption(summary.one_line(summary.headline(one), 110), 12, "bold"))
        heading.append(lettering.Caption(summary.quality(one), colour="0.35"))
    heading += map(lettering.Caption, summary.quoted(explanation) + remarks.edits(explanation))
    top = 7 + lettering.write(figure, corner(1, 7), room, heading) + 6
    top = (top + view.banner(figure, corner(1, top), room, tints)) / 72
    foot = [lettering.Caption(text, colour="0.35") for text in remarks.legend(explanation)]
    cautions = [*remarks.cautions(explanation), *cautions]
    foot += [lettering.Caption(text, colour=_CAUTION) for text in cautions]
    bottom = lettering.height(room, foot) + 8 * bool(foot)
    lettering.write(figure, corner(0, -bottom), room, foot)

    row = 0.28 if isinstance(form, Sum) or any(line.depth for line in lines) else 0.48
    row = 0.4 if any("\n" in _label(bar.text) for bar in own) else row
    rows = max(len(own if isinstance(form, Sum) else lines) * charted, *map(len, columns), 0)
    body = max(0.9 + 0.3 * bool(columns) + row * rows, view.panel_height)
    height = top + body + bottom / 72
    figure.set_size_inches(width, height)
    layout: Any = figure.get_layout_engine()
    layout.set(rect=(0, bottom / 72 / height, 1, body / height), w_pad=_MARGIN / 72)
    axes: Any = figure.subplots(1, len(widths), squeeze=False, width_ratios=widths)[0]
    if view.has_panel:
        view.plot(axes[0], tints)
    if columns:
        _side_by_side(axes[int(view.has_panel) :][: len(columns)], explanation, columns)
    if charted:
        _chart(axes[-2 + isinstance(form, Sum)], axes[-1], explanation, lines)
    return figure


def draw_on(explanation: Report, ax: Any) -> Figure:
    """The chart without the instance, within a user's own axes."""
    form, figure = fitted(explanation), whole_figure(ax)
    words = chart = ax
    if not isinstance(form, Sum):
        ax.set_axis_off()
        words, chart = ax.inset_axes([0, 0, 0.55, 1]), ax.inset_axes([0.55, 0, 0.45, 1])
    _chart(words, chart, explanation, form.outline(summary.Wording(explanation)))
    headline = summary.one_line(summary.headline(explanation), 60)
    title = "\n".join([headline, summary.quality(explanation), *summary.legend(explanation)])
    ax.set_title(printable(title), loc="left", size="medium", parse_math=False)
    return figure


def whole_figure(ax: Any) -> Figure:
    """The figure that these axes are in, even if by way of a subfigure."""
    if not isinstance(ax, Axes):
        raise TypeError(
            f"ax is a {type(ax).__name__}, and not matplotlib axes.\n"
            "Pass one of those from plt.subplots()."
        )
    parent: Any = ax.figure
    figure: Figure = parent.figure
    return figure


def _chart(words: Any, chart: Any, explanation: Report, lines: list[Line]) -> None:
    if isinstance(fitted(explanation), Sum):
        _bars(chart, explanation)
    else:
        _outline(words, chart, explanation, lines)
    _unframe(chart)


def _unframe(chart: Any) -> None:
    chart.tick_params(axis="y", length=0)
    chart.spines[["left", "top", "right"]].set_visible(False)


def _label(label: str) -> str:
    """One line beside a bar, or two if it is long."""
    if len(text := printable(summary.one_line(label, 64))) <= 44:
        return text
    # A name is followed by a comma, and then by its dates.
    breaks = [at for at in range(len(text) - 44, 44) if text[at] == " "]
    at = min(breaks, key=lambda at: (text[at - 1] != ",", abs(2 * at - len(text))), default=None)
    return (
        printable(summary.one_line(label, 44)) if at is None else f"{text[:at]}\n{text[at + 1 :]}"
    )


def _asides(explanation: Report) -> list[str]:
    """What stands to the right of each bar. A waterfall's steps cannot be read off its axis."""
    stepped = display(explanation).waterfall is not None
    return [f"{bar.figure * stepped}   {bar.detail}".strip() for bar in bars(explanation)]


def _plain_bars(chart: Any, explanation: Report, found: list[Bar], asides: list[str]) -> None:
    steps = {row: bar for row, bar in enumerate(found) if bar.weight is not None}
    doubtful = display(explanation).doubtful
    chart.barh(
        list(steps),
        [bar.weight for bar in steps.values()],
        left=[bar.start for bar in steps.values()],
        height=0.65,
        color=[
            (*shade(bar.weight or 0), 0.35 if doubtful or bar.hidden else 1)
            for bar in steps.values()
        ],
        xerr=None if explanation.exact or not steps else [bar.margin for bar in steps.values()],
        error_kw={"linewidth": 1},
    )
    labels = [_label(bar.text) + " (hidden)" * bar.hidden for bar in found]
    chart.set_yticks(range(len(found)), labels, parse_math=False)
    chart.set_ylim(max(len(found), 1) - 0.4, -0.6)
    beside = {"xycoords": chart.get_yaxis_transform(), "textcoords": "offset points"}
    for row, text in enumerate(map(printable, asides)):
        if text:
            label = chart.annotate(text, (1, row), (6, 0), va="center", size=9, **beside)
            label.set(color="0.35", parse_math=False)


def _weight_axis(chart: Any, explanation: Report) -> None:
    chart.axvline(0, color="0.6", linewidth=0.8)
    chart.set_xlabel("weight" if explanation.exact else "weight, with its 95% interval")


def _side_by_side(charts: Any, explanation: Report, columns: list[list[Bar]]) -> None:
    for chart, one, found in zip(charts, staging(explanation).rivals, columns, strict=True):
        _plain_bars(chart, one, found, [bar.detail for bar in found if chart is charts[-1]])
        _weight_axis(chart, one)
        _unframe(chart)
        name = printable(summary.one_line(str(staging(one).model), 24))
        chart.set_title(name, size=10, weight="bold", parse_math=False)
        chart.xaxis.label.set_size(9)
        chart.use_sticky_edges = False
        if chart is not charts[0]:
            chart.sharex(charts[0])
            chart.set_yticks([])
    charts[0].autoscale(axis="x")


def _bars(chart: Any, explanation: Report) -> None:
    found, waterfall = bars(explanation), display(explanation).waterfall
    _plain_bars(chart, explanation, found, _asides(explanation))
    if not waterfall:
        _weight_axis(chart, explanation)
        return
    rows, ends = np.arange(len(found) - 1), [bar.end for bar in found[:-1]]
    chart.vlines(ends, rows, rows + 1, color="0.6", linewidth=0.8, zorder=0)
    for row in (0, len(found) - 1):
        chart.vlines(found[row].end, row - 0.33, row + 0.33, color="0.15", linewidth=2.5)
        chart.get_yticklabels()[row].set_weight("bold")
    chart.use_sticky_edges = False
    chart.set_xlabel("output" if explanation.exact else "output, with each step's 95% interval")


def _outline(words: Any, chart: Any, explanation: Report, lines: list[Line]) -> None:
    """Each line beside its output, with branches that join it to the line that it hangs from."""
    mean = sum((line.value or 0) * line.figures.get("coverage", 0) for line in lines)
    opacity = 0.35 if display(explanation).doubtful else 1
    parents: dict[int, int] = {}
    for row, line in enumerate(lines):
        parents[line.depth] = row
        text = textwrap.fill(summary.one_line(line.text, 36 if line.depth else 130), 46)
        weight = "bold" if line.here else "normal"
        label = words.text(line.depth, row, printable(text), weight=weight, va="center", size=9)
        label.set(parse_math=False, in_layout=False)
        if line.depth:
            xs = np.array([-0.8, -0.8, -0.15]) + line.depth
            words.plot(xs, [parents[line.depth - 1] + 0.4, row, row], color="0.6", linewidth=1)
        if line.value is not None:
            for panel in (words, chart):
                panel.axhspan(row - 0.45, row + 0.45, color="0.96", zorder=0)
            colour = shade(line.value - mean)
            chart.barh(row, line.value - mean, 0.55, mean, color=colour, alpha=opacity)
    figures = [summary.outcome(explanation, line) for line in lines]
    chart.set_yticks(range(len(lines)), figures, size=9)
    chart.yaxis.tick_right()
    chart.axvline(mean, color="0.6", linewidth=0.8)
    limits = len(lines) - 0.5, -0.5
    chart.set(ylim=limits, xlabel="output, from its mean nearby")
    words.set(xlim=(0, 14), ylim=limits)
    words.set_axis_off()
