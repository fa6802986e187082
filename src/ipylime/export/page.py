"""An explanation as HTML that needs no script, style sheet or network.

Styles are inline and the markup reads well without them, because GitHub and untrusted notebooks
strip both scripts and style sheets. Text takes the host's own colour.
"""

from ..modalities.view import css
from ..readable import escaped, shorten, signed
from ..surrogates import Line, Sum
from . import summary
from .report import Report, display, fitted
from .waterfall import Step, steps

_BAR_WIDTH = 110
_CELL = "padding:2px 8px;border:0;background:none;vertical-align:middle"


def _bars(explanation: Report, form: Sum, lines: list[Line]) -> str:
    largest = max((abs(term.weight) for term in form.terms), default=0) or 1
    opacity = 0.35 if display(explanation).doubtful else 1
    rows = []
    for term, line in zip(form.terms, lines, strict=True):
        weight = term.weight
        size = f"width:{max(1, round(_BAR_WIDTH * abs(weight) / largest))}px;height:12px"
        bar = f'<span style="display:inline-block;{size};{css(weight, opacity)}"></span>'
        margin = "" if explanation.exact else f" ± {signed(term.margin, largest)[1:]}"
        rows.append(
            f'<tr style="background:none"><td dir="auto" style="{_CELL};text-align:left">'
            f"{escaped(shorten(line.text))}</td>"
            f'<td style="{_CELL};padding:0;text-align:right">{bar if weight < 0 else ""}</td>'
            f'<td style="{_CELL};padding:0;text-align:left">{bar if weight > 0 else ""}</td>'
            f'<td style="{_CELL};text-align:right;white-space:nowrap">'
            f"{signed(weight, largest)}{margin}</td></tr>"
        )
    return _table([("", "left"), ("against", "right"), ("for", "left"), ("weight", "right")], rows)


def _waterfall(explanation: Report, found: list[Step]) -> str:
    low, high = min(step.end for step in found), max(step.end for step in found)
    scale, rows = 2 * _BAR_WIDTH / (high - low or 1), []
    largest = max(abs(step.weight or 0) for step in found)
    opacity = 0.35 if display(explanation).doubtful else 1
    for step in found:
        left, width = min(step.start, step.end) - low, abs(step.end - step.start)
        size = f"margin-left:{scale * left:.0f}px;width:{max(2, scale * width):.0f}px;height:12px"
        bar = f'<span style="display:block;{size};{css(step.weight or 0, opacity)}"></span>'
        margin = f" ± {signed(step.margin, largest)[1:]}" if step.margin else ""
        tag = "b" if step.weight is None else "span"
        rows.append(
            f'<tr style="background:none"><td dir="auto" style="{_CELL};text-align:left">'
            f'<{tag}>{escaped(shorten(step.text))}</{tag}></td><td style="{_CELL}">{bar}</td>'
            f'<td style="{_CELL};text-align:right;white-space:nowrap">'
            f"<{tag}>{step.figure}{margin}</{tag}></td></tr>"
        )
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
    if found := steps(explanation):
        return _waterfall(explanation, found)
    form = fitted(explanation)
    lines = form.outline(summary.Wording(explanation))
    if isinstance(form, Sum):
        return _bars(explanation, form, lines)
    return _outline(explanation, lines)


def fragment(explanation: Report) -> str:
    remarks = *summary.legend(explanation), *explanation.notes
    notes = "".join(f'<p style="margin:8px 0 0">{escaped(note)}</p>' for note in remarks)
    instance = display(explanation).instance.html(summary.tints(explanation))
    frame = "border:1px solid rgba(128,128,128,0.35);border-radius:10px;padding:14px 18px"
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="{frame};font:14px sans-serif">'
        f'<p style="margin:0 0 12px"><b style="font-size:18px">'
        f"{escaped(summary.headline(explanation))}</b> &emsp; "
        f"{escaped(summary.quality(explanation))}</p>"
        '<div style="display:flex;flex-wrap:wrap;gap:12px 28px;align-items:flex-start">'
        f"{instance}{_chart(explanation)}</div>{notes}</div>"
    )
