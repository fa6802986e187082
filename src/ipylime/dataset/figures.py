"""Many explanations as a matplotlib figure: bars, a beeswarm or a dependence plot."""

import textwrap
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.transforms import offset_copy

from ..export.figure import ShownFigure, whole_figure
from ..export.summary import one_line
from ..modalities.view import NEITHER, shade
from ..readable import find, printable
from .lanes import Lane, Ruler, Sheet, noun_for, swarm, zeros_remark
from .pool import Chosen, Pool, census

# Blue and orange mean "for" and "against", so values and groups have other colours.
_LOW, _HIGH = np.array([[43, 196, 170], [112, 36, 184]]) / 255
_GREY = np.array(NEITHER) / 255
_GROUPS = ("#7024b8", "#1ba891", "#d6a400", "#c7366f", "#5b6675", "#6cb7ea", "#7a4a1d", "#8fb521")
# More dots than this would make a vector file slow to open.
_RASTER = 5000


@dataclass(frozen=True)
class _Chart:
    ax: Any
    sheets: Mapping[str, Sheet]
    """By group. Without groups there is one, with no name."""
    whole: Sheet
    names: list[str]
    weight: str
    """What the weights are for, in words."""
    split: str
    """The column that the groups come from, if they do."""


def draw(
    pool: Pool,
    kind: str,
    *,
    ax: Any,
    by: Any,
    feature: Hashable | None,
    target: Hashable | None,
    num_features: int | None,
) -> Any:
    kind = list(_KINDS)[find("kind of plot", kind, list(_KINDS))]
    rows = pool.rows(target)
    if target is None and pool.common is not None:
        rows = dict.fromkeys(rows, pool.common)
    whole, classes = pool.sheet(rows), list(dict.fromkeys(rows.values()))
    names = _names(pool, whole, kind, feature, num_features)
    sheets = {label: pool.sheet(members) for label, members in _groups(pool, rows, by).items()}
    lanes = len(names) * (len(sheets) + 1) / 2
    if ax is None:
        size = 7.5, 4.4 if kind == "dependence" else min(2 + 0.34 * lanes, 60)
        ax = ShownFigure(size, layout="constrained").subplots()
    figure = whole_figure(ax)
    of = f"“{_text(classes[0])}”" if len(classes) == 1 else "each instance's own class"
    split = _text(by) if isinstance(by, str) else ""
    _KINDS[kind](_Chart(ax, sheets, whole, names, f"{noun_for(pool.method)} for {of}", split))
    ax.spines[["top", "right"]].set_visible(False)
    sentences = _caption(pool, rows), zeros_remark(map(whole.lane, names), pool.method)
    caption = "\n".join(line for one in sentences for line in textwrap.wrap(printable(one), 72))
    ax.set_title(caption, loc="left", size="small", color="0.35", parse_math=False)
    return figure


def _names(
    pool: Pool, whole: Sheet, kind: str, feature: Hashable | None, most: int | None
) -> list[str]:
    if kind != "dependence":
        if feature is not None:
            raise ValueError(f"A {kind} plot has many features.\nFor one, use kind='dependence'.")
        return whole.leading(most)
    name = (whole.leading(1) or pool.names)[0] if feature is None else pool.feature(feature)
    if not whole.lane(name).scale:
        raise ValueError(
            f"A dependence plot sets weights against a column's values, and {name!r} has none.\n"
            "Use kind='beeswarm'."
        )
    return [name]


def _groups(pool: Pool, rows: Chosen, by: Any) -> dict[str, Chosen]:
    """Classes are kept apart too, as long as there are colours for them."""
    groups = {"": rows} if by is None else pool.groups(by, rows)
    if len(groups) > len(_GROUPS):
        raise ValueError(
            f"by makes {len(groups):,} groups, and a plot can tell {len(_GROUPS)} apart.\n"
            "Merge some of them, or use importance(by=), which takes any number."
        )
    apart: dict[str, dict[int, str]] = {}
    several = len(set(rows.values())) > 1
    for label, members in groups.items():
        for name in pool.classes if several else ():
            if found := {row: name for row, own in members.items() if own == name}:
                apart[f"{label}, for {name}".removeprefix(", ")] = found
    if several and len(apart) <= len(_GROUPS):
        return dict(apart)
    return {str(label): members for label, members in groups.items()}


def _caption(pool: Pool, rows: Chosen) -> str:
    counted = f"{len(rows):,}" + f" of {pool.size:,}" * (len(rows) < pool.size)
    caption = f"{counted} instance{'s' * (pool.size > 1)}"
    if len(set(rows.values())) > 1:
        return f"{caption}, explained for different classes: {census(rows)}"
    turned = {row: pool.explained[row] for row in rows if pool.explained[row] != rows[row]}
    if turned and len(pool.classes) == 2:
        return f"{caption}. Those explained for the other class ({census(turned)}) are negated."
    return caption


def _text(name: object, most: int = 44) -> str:
    return printable(one_line(str(name), most))


def _legend(ax: Any, entries: Mapping[str, Any], marker: str, **options: Any) -> None:
    from matplotlib.lines import Line2D

    handles = [Line2D([], [], color=one, marker=marker, linestyle="") for one in entries.values()]
    options |= {"frameon": False, "fontsize": "small", "title_fontsize": "small"}
    legend = ax.legend(handles, list(entries), handletextpad=0.2, **options)
    for text in (legend.get_title(), *legend.get_texts()):
        text.set_parse_math(False)


def _group_legend(chart: _Chart, marker: str) -> None:
    if "" not in chart.sheets:
        labels = (f"{_text(name)} ({sheet.count:,})" for name, sheet in chart.sheets.items())
        _legend(chart.ax, dict(zip(labels, _GROUPS, strict=False)), marker, title=chart.split)


def _middles(chart: _Chart, place: int) -> Any:
    """Where one group lies in each feature's row."""
    return np.arange(len(chart.names)) + 0.8 * ((place + 0.5) / len(chart.sheets) - 0.5)


def _feature_rows(chart: _Chart, label: str) -> None:
    ax, names = chart.ax, chart.names
    ax.set_yticks(range(len(names)), map(_text, names), parse_math=False)
    ax.set_ylim(max(len(names), 1) - 0.4, -0.6)
    ax.set_xlabel(label, parse_math=False)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)


def _bars(chart: _Chart) -> None:
    for place, (group, sheet) in enumerate(chart.sheets.items()):
        means = [sheet.totals.get(name, 0) / sheet.count for name in chart.names]
        colour = _GROUPS[place] if group else _GREY
        chart.ax.barh(_middles(chart, place), means, 0.72 / len(chart.sheets), color=colour)
    _feature_rows(chart, f"mean absolute {chart.weight}")
    _group_legend(chart, "s")


def _dots(chart: _Chart, x: Any, y: Any, colour: Any) -> None:
    many = chart.whole.count
    size, flat = (22 if many < 100 else 11 if many < 1500 else 5), many * len(chart.names) > _RASTER
    chart.ax.scatter(x, y, size, color=colour, alpha=0.8, linewidths=0, rasterized=flat, zorder=3)


def _within(whole: Lane, part: Lane) -> Any:
    """Which of a feature's dots are one group's."""
    return np.isin(whole.rows, part.rows)


def _beeswarm(chart: _Chart) -> None:
    ax, lanes, count = chart.ax, list(map(chart.whole.lane, chart.names)), len(chart.sheets)
    span = np.ptp(np.concatenate([[0], *(lane.weights for lane in lanes)]))
    for place, (group, sheet) in enumerate(chart.sheets.items()):
        for lane, middle in zip(lanes, _middles(chart, place), strict=True):
            own = _within(lane, sheet.lane(lane.name))
            heights = middle + 0.38 / count * swarm(lane.weights[own], span)
            _dots(chart, lane.weights[own], heights, _tinted(lane)[own])
            if group:
                beside = {"transform": ax.get_yaxis_transform(), "parse_math": False}
                ax.text(1.01, middle, _text(group, 28), size=7, va="center", color="0.35", **beside)
    beside = {"transform": ax.transAxes, "parse_math": False, "weight": "bold"}
    if chart.split:
        ax.text(1.01, 1, chart.split, size=7, va="top", color="0.35", **beside)
    for row in range(len(lanes) - 1):
        ax.axhline(row + 0.5, color="0.92", linewidth=0.6)
    ax.axvline(0, color="0.6", linewidth=0.8)
    _feature_rows(chart, chart.weight)
    tones = np.concatenate([[], *(lane.scale.tones for lane in lanes if lane.scale)])
    entries = {"high value": _HIGH, "low value": _LOW} if np.isfinite(tones).any() else {}
    if entries := entries | ({"category or gap": _GREY} if np.isnan(tones).any() else {}):
        # Dots can be anywhere inside, so it goes under the axis's label.
        below = offset_copy(ax.transAxes, whole_figure(ax), y=-30, units="points")
        where = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
        _legend(ax, entries, "o", ncols=3, columnspacing=1, **where)


def _tinted(lane: Lane) -> Any:
    if not lane.scale:
        return np.array([shade(weight) for weight in lane.weights]).reshape(-1, 3)
    tones = lane.scale.tones[:, None]
    return np.where(np.isnan(tones), _GREY, _LOW + tones * (_HIGH - _LOW))


def _dependence(chart: _Chart) -> None:
    ax, lane = chart.ax, chart.whole.lane(chart.names[0])
    assert lane.scale
    places = lane.scale.scattered(lane.rows)
    for colour, sheet in zip(_GROUPS, chart.sheets.values(), strict=False):
        own = _within(lane, sheet.lane(lane.name))
        _dots(chart, places[own], lane.weights[own], colour)
    ax.axhline(0, color="0.6", linewidth=0.8)
    _mark_scale(ax, lane.scale)
    ax.set_xlabel(_text(lane.name, 70), parse_math=False)
    ax.set_ylabel(chart.weight, parse_math=False)
    _group_legend(chart, "o")


def _mark_scale(ax: Any, scale: Ruler) -> None:
    if scale.kind == "number" and not scale.named:
        return
    ticks = scale.ticks() | {place: _text(name, 22) for name, place in scale.named.items()}
    slanted = sum(map(len, ticks.values())) > 50
    slant = {"rotation": 30, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
    ax.set_xticks(list(ticks), list(ticks.values()), parse_math=False, **slant)


_KINDS: dict[str, Callable[[_Chart], None]] = {
    "bar": _bars,
    "beeswarm": _beeswarm,
    "dependence": _dependence,
}
