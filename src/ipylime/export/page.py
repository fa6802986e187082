"""An explanation as HTML that needs no script, style sheet or network.

Styles are inline and the markup reads well without them, because GitHub and untrusted notebooks
strip both scripts and style sheets. Text takes the host's own colour.
"""

from collections.abc import Sequence

from ..modalities.view import css
from ..readable import escaped, shorten, signed
from ..surrogates import Line, Sum
from . import remarks, summary
from .bars import Bar, bars
from .comparison import compared
from .report import Report, display, fitted
from .staging import models, staging

_BAR_WIDTH = 110
_CELL = "padding:2px 8px;border:0;background:none;vertical-align:middle"


def _row(bar: Bar, *cells: str) -> str:
    tag = "del" if bar.hidden else "b" if bar.weight is None else "span"
    detail = bar.detail and f'<br><small style="opacity:0.7">{escaped(bar.detail)}</small>'
    return (
        f'<tr style="background:none"><td dir="auto" style="{_CELL};text-align:left">'
        f"<{tag}>{escaped(shorten(bar.text))}</{tag}>{detail}</td>{''.join(cells)}</tr>"
    )


def _figure(bar: Bar, margin: str) -> str:
    tag = "b" if bar.weight is None else "span"
    style = f"{_CELL};text-align:right;white-space:nowrap"
    return f'<td style="{style}"><{tag}>{bar.figure}{margin}</{tag}></td>'


def _paint(explanation: Report, bar: Bar) -> str:
    return css(bar.weight or 0, 0.35 if display(explanation).doubtful or bar.hidden else 1)


def _bars(explanations: Sequence[Report], columns: list[list[Bar]], titles: list[str]) -> str:
    """A column of bars for each explanation, all on one scale."""
    largest = max((abs(bar.end) for column in columns for bar in column), default=0) or 1

    def cells(explanation: Report, bar: Bar) -> str:
        weight, width = bar.end, _BAR_WIDTH / len(columns)
        size = f"width:{max(1, round(width * abs(weight) / largest))}px;height:12px"
        shape = f'<span style="display:inline-block;{size};{_paint(explanation, bar)}"></span>'
        margin = "" if explanation.exact or not weight else f" ± {signed(bar.margin, largest)[1:]}"
        return (
            f'<td style="{_CELL};padding:0;text-align:right">{shape if weight < 0 else ""}</td>'
            f'<td style="{_CELL};padding:0;text-align:left">{shape if weight > 0 else ""}</td>'
            + _figure(bar, margin)
        )

    rows = [_row(row[0], *map(cells, explanations, row)) for row in zip(*columns, strict=True)]
    sides = ("against", "right"), ("for", "left")
    return _table([("", "left"), *(one for t in titles for one in (*sides, (t, "right")))], rows)


def _waterfall(explanation: Report, found: list[Bar]) -> str:
    low, high = min(bar.end for bar in found), max(bar.end for bar in found)
    scale, rows = 2 * _BAR_WIDTH / (high - low or 1), []
    largest = float(abs(explanation.weights).max())
    for bar in found:
        left, width = min(bar.start, bar.end) - low, abs(bar.end - bar.start)
        size = f"margin-left:{scale * left:.0f}px;width:{max(2, scale * width):.0f}px;height:12px"
        shape = f'<span style="display:block;{size};{_paint(explanation, bar)}"></span>'
        margin = f" ± {signed(bar.margin, largest)[1:]}" if bar.margin else ""
        rows.append(_row(bar, f'<td style="{_CELL}">{shape}</td>', _figure(bar, margin)))
    return _table([("", "left"), ("", "left"), ("output", "right")], rows)


def _outline(explanation: Report, lines: list[Line]) -> str:
    names, rows = list(lines[-1].figures), []
    for line in lines:
        text = escaped(shorten(line.text, 200))
        figures = [f"{line.figures[name]:.0%}" if line.figures else "" for name in names]
        cells = "".join(
            f'<td style="{_CELL};text-align:right">{escaped(figure)}</td>'
            for figure in (summary.output(explanation, line.value), *figures)
        )
        # Characters make the indent, since a host may strip the styles.
        rows.append(
            f'<tr style="background:none"><td style="{_CELL};text-align:left">'
            f"{'│&emsp;' * line.depth}{f'<b>▸ {text}</b>' if line.here else text}</td>{cells}</tr>"
        )
    return _table([("", "left"), *((name, "right") for name in ("output", *names))], rows)


def _table(titles: list[tuple[str, str]], rows: list[str]) -> str:
    head = "".join(f'<th style="{_CELL};text-align:{side}">{title}</th>' for title, side in titles)
    style = "border-collapse:collapse;margin:0;color:inherit;font-size:inherit;table-layout:auto"
    return (
        f'<table style="{style}"><tr style="background:none">{head}</tr>{"".join(rows)}</table>'
        if rows
        else ""
    )


def _chart(explanation: Report) -> str:
    if not isinstance(form := fitted(explanation), Sum):
        return _outline(explanation, form.outline(summary.Wording(explanation)))
    if display(explanation).waterfall:
        return _waterfall(explanation, bars(explanation))
    return _bars([explanation], [bars(explanation)], ["weight"])


def _charts(explanation: Report) -> str:
    if not (rivals := staging(explanation).rivals):
        return _chart(explanation)
    names = [escaped(shorten(str(staging(one).model), 24)) for one in rivals]
    own = "" if explanation.family == "linear" else _chart(explanation)
    return _bars(rivals, compared(explanation)[0], names) + own


def fragment(explanation: Report) -> str:
    heads = [
        f'<b style="font-size:18px">{escaped(summary.headline(one))}</b> &emsp; '
        + escaped(summary.quality(one))
        for one in models(explanation)
    ]
    heads += map(escaped, summary.quoted(explanation) + remarks.edits(explanation))
    below = *remarks.legend(explanation), *remarks.cautions(explanation)
    notes = "".join(f'<p style="margin:8px 0 0">{escaped(note)}</p>' for note in below)
    instance = display(explanation).instance.html(summary.tints(explanation))
    frame = "border:1px solid rgba(128,128,128,0.35);border-radius:10px;padding:14px 18px"
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="{frame};font:14px sans-serif">'
        f'<p style="margin:0 0 12px;line-height:1.6">{"<br>".join(heads)}</p>'
        '<div style="display:flex;flex-wrap:wrap;gap:12px 28px;align-items:flex-start">'
        f"{instance}{_charts(explanation)}</div>{notes}</div>"
    )
