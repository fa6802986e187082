"""An explanation as HTML that needs no script, style sheet or network.

Styles are inline and the markup reads well without them, because GitHub and untrusted notebooks
strip both scripts and style sheets. Text takes the host's own colour.
"""

import html
from typing import TYPE_CHECKING

import numpy as np

from ..pictures import to_url
from ..readable import shorten, signed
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
    pieces, strength = [_text(piece) for piece in view["pieces"]], summary.strengths(explanation)
    for place, feature in enumerate(view["owners"]):
        if weight := explanation.weights[feature]:
            style = (
                f"{_tint(weight, 0.1 + 0.4 * strength[feature])};color:inherit;border-radius:4px"
            )
            pieces[2 * place + 1] = f'<mark style="{style}">{pieces[2 * place + 1]}</mark>'
    style = "flex:1 1 280px;white-space:pre-wrap;line-height:1.8;max-height:340px;overflow:auto"
    return f'<div dir="auto" style="{style};text-align:start">{"".join(pieces)}</div>'


def _chart(explanation: "Explanation") -> str:
    largest = np.abs(explanation.weights).max()
    opacity = 0.35 if explanation._display["doubtful"] else 1
    rows = []
    for index in summary.ranked(explanation):
        weight, (low, high) = explanation.weights[index], explanation.intervals[index]
        size = f"width:{max(1, round(_BAR_WIDTH * abs(weight) / largest))}px;height:12px"
        bar = f'<span style="display:inline-block;{size};{_tint(weight, opacity)}"></span>'
        margin = "" if explanation.exact else f" ± {signed((high - low) / 2, largest)[1:]}"
        rows.append(
            f'<tr style="background:none"><td dir="auto" style="{_CELL};text-align:left">'
            f"{_text(shorten(explanation.labels[index]))}</td>"
            f'<td style="{_CELL};padding:0;text-align:right">{bar if weight < 0 else ""}</td>'
            f'<td style="{_CELL};padding:0;text-align:left">{bar if weight > 0 else ""}</td>'
            f'<td style="{_CELL};text-align:right;white-space:nowrap">'
            f"{signed(weight, largest)}{margin}</td></tr>"
        )
    head = "".join(
        f'<th style="{_CELL};text-align:{side}">{title}</th>'
        for title, side in (
            ("", "left"),
            ("against", "right"),
            ("for", "left"),
            ("weight", "right"),
        )
    )
    style = "border-collapse:collapse;margin:0;color:inherit;font-size:inherit;table-layout:auto"
    return (
        f'<table style="{style}"><tr style="background:none">{head}</tr>{"".join(rows)}</table>'
        if rows
        else ""
    )


def fragment(explanation: "Explanation") -> str:
    notes = "".join(f'<p style="margin:8px 0 0">{_text(note)}</p>' for note in explanation.notes)
    frame = "border:1px solid rgba(128,128,128,0.35);border-radius:10px;padding:14px 18px"
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="{frame};font:14px sans-serif">'
        f'<p style="margin:0 0 12px"><b style="font-size:18px">'
        f"{_text(summary.headline(explanation))}</b> &emsp; {summary.quality(explanation)}</p>"
        '<div style="display:flex;flex-wrap:wrap;gap:12px 28px;align-items:flex-start">'
        f"{_instance(explanation)}{_chart(explanation)}</div>{notes}</div>"
    )


def document(explanation: "Explanation") -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><meta name="color-scheme" '
        'content="light dark"><title>Explanation</title>'
        f'<body style="max-width:960px;margin:2em auto">{fragment(explanation)}</body></html>'
    )
