"""An explanation as HTML that needs no script, style sheet or network.

Styles are inline and the markup reads well without them, because GitHub and untrusted notebooks
strip both scripts and style sheets. Text takes the host's own colour.
"""

import html
from typing import TYPE_CHECKING

from ..pictures import to_url
from ..readable import shorten, signed
from ..surrogates import Line, Sum
from . import summary
from .drawings import DRAWINGS

if TYPE_CHECKING:
    from ..explanation import Explanation

_BAR_WIDTH = 110
_CELL = "padding:2px 8px;border:0;background:none;vertical-align:middle"


def _text(text: str) -> str:
    # MathJax would read what lies between two dollar signs as a formula, but not across tags.
    escaped = html.escape(text.encode(errors="replace").decode())
    return escaped.replace("$", "<span>$</span>")


def _tint(weight: float, opacity: float) -> str:
    return "background-color:rgba({},{},{},{:.2f})".format(*summary.colour(weight), opacity)


def _instance(explanation: "Explanation") -> str:
    view = explanation._display["instance"]
    if draw := DRAWINGS.get(view["kind"]):
        alt = f"The {view['kind']}, blue where it counts for the prediction and orange against"
        url = to_url(draw(explanation))
        return f'<img src="{url}" alt="{alt}" width="420" style="max-width:100%">'
    if view["kind"] != "text":
        return ""
    pieces = [_text(piece) for piece in view["pieces"]]
    effects, strength = summary.tints(explanation)
    for place, feature in enumerate(view["owners"]):
        if strength[feature]:
            weight = effects[feature]
            style = (
                f"{_tint(weight, 0.1 + 0.4 * strength[feature])};color:inherit;border-radius:4px"
            )
            pieces[2 * place + 1] = f'<mark style="{style}">{pieces[2 * place + 1]}</mark>'
    style = "flex:1 1 280px;white-space:pre-wrap;line-height:1.8;max-height:340px;overflow:auto"
    return f'<div dir="auto" style="{style};text-align:start">{"".join(pieces)}</div>'


def _bars(explanation: "Explanation", form: Sum, lines: list[Line]) -> str:
    largest = max((abs(term.weight) for term in form.terms), default=0) or 1
    opacity = 0.35 if explanation._display["doubtful"] else 1
    rows = []
    for term, line in zip(form.terms, lines, strict=True):
        weight = term.weight
        size = f"width:{max(1, round(_BAR_WIDTH * abs(weight) / largest))}px;height:12px"
        bar = f'<span style="display:inline-block;{size};{_tint(weight, opacity)}"></span>'
        margin = "" if explanation.exact else f" ± {signed(term.margin, largest)[1:]}"
        rows.append(
            f'<tr style="background:none"><td dir="auto" style="{_CELL};text-align:left">'
            f"{_text(shorten(line.text))}</td>"
            f'<td style="{_CELL};padding:0;text-align:right">{bar if weight < 0 else ""}</td>'
            f'<td style="{_CELL};padding:0;text-align:left">{bar if weight > 0 else ""}</td>'
            f'<td style="{_CELL};text-align:right;white-space:nowrap">'
            f"{signed(weight, largest)}{margin}</td></tr>"
        )
    return _table([("", "left"), ("against", "right"), ("for", "left"), ("weight", "right")], rows)


def _outline(explanation: "Explanation", lines: list[Line]) -> str:
    names, rows = list(lines[-1].figures), []
    for line in lines:
        text = _text(shorten(line.text, 200))
        figures = [f"{line.figures[name]:.0%}" if line.figures else "" for name in names]
        cells = "".join(
            f'<td style="{_CELL};text-align:right">{_text(figure)}</td>'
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


def _chart(explanation: "Explanation") -> str:
    form = summary.form(explanation)
    lines = form.outline(summary.wording(explanation))
    if isinstance(form, Sum):
        return _bars(explanation, form, lines)
    return _outline(explanation, lines)


def fragment(explanation: "Explanation") -> str:
    remarks = *summary.legend(explanation), *explanation.notes
    notes = "".join(f'<p style="margin:8px 0 0">{_text(note)}</p>' for note in remarks)
    frame = "border:1px solid rgba(128,128,128,0.35);border-radius:10px;padding:14px 18px"
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="{frame};font:14px sans-serif">'
        f'<p style="margin:0 0 12px"><b style="font-size:18px">'
        f"{_text(summary.headline(explanation))}</b> &emsp; "
        f"{_text(summary.quality(explanation))}</p>"
        '<div style="display:flex;flex-wrap:wrap;gap:12px 28px;align-items:flex-start">'
        f"{_instance(explanation)}{_chart(explanation)}</div>{notes}</div>"
    )
