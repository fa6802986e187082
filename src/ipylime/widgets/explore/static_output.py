"""Explore as text and as HTML that needs no script, for hosts that save no widget state."""

import html
import statistics

from ...dataset.summary import Finding
from ...readable import shorten, signed
from .session import Session

_FEATURES = 10
_BAR_WIDTH = 110
_CELL = "padding:2px 8px;border:0;background:none;text-align:left"
_HEADINGS = ("Feature", "Counts for", "Median weight", "Instances")


def _report(session: Session) -> tuple[str, list[Finding], list[list[str]], list[str]]:
    """A title, the leading features, a row of cells for each, and closing lines."""
    census = session.census
    title = f"Explore: {len(census.records):,} of {len(census.instances):,} instances explained"
    findings = census.summary.leading(None, _FEATURES)
    medians = [statistics.median(one.weights.values()) for one in findings]
    largest = max(map(abs, medians), default=1)
    rows = [
        [
            shorten(one.label, 50) + " (mixed)" * one.mixed,
            shorten(one.target, 30),
            signed(median, largest),
            f"{len(one.weights):,}",
        ]
        for one, median in zip(findings, medians, strict=True)
    ]
    lines = [f"Picked: {', '.join(map(str, session.listing.picks()[0])) or 'none yet'}"]
    if census.errors:
        lines.append(f"Failed: {shorten(', '.join(map(str, sorted(census.errors))))}")
    if session.ignored:
        lines.append(f"Should not matter: {', '.join(session.ignored)}")
    if retrained := session.retrained:
        for name, scores in retrained.scores.items():
            figures = ", ".join(f"{measure} {value:.3g}" for measure, value in scores.items())
            lines.append(f"{name.capitalize()}: {figures}")
        lines += retrained.notes
    if census.pending:
        lines.append("This summary is unfinished. Read .explanations before display to finish it.")
    return title, findings, rows, lines


def plain_text(session: Session) -> str:
    title, _, rows, lines = _report(session)
    table = [list(_HEADINGS), *rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    laid = ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in table)
    return "\n".join([title, *laid, *lines]).encode(errors="replace").decode()


def _text(text: str) -> str:
    # MathJax would read what lies between two dollar signs as a formula, but not across tags.
    return html.escape(text.encode(errors="replace").decode()).replace("$", "<span>$</span>")


def fragment(session: Session) -> str:
    title, findings, rows, lines = _report(session)
    body = ["".join(f'<th style="{_CELL}">{name}</th>' for name in (*_HEADINGS, "Importance"))]
    for finding, row in zip(findings, rows, strict=True):
        width = max(1, round(_BAR_WIDTH * finding.importance / findings[0].importance))
        bar = f'<div style="width:{width}px;height:12px;background-color:#8a94a0"></div>'
        body.append("".join(f'<td style="{_CELL}">{c}</td>' for c in (*map(_text, row), bar)))
    table = "".join(f'<tr style="background:none">{cells}</tr>' for cells in body)
    closing = "".join(f"<p>{_text(line)}</p>" for line in lines)
    return f'<div><p><b>{title}</b></p><table style="margin-left:0">{table}</table>{closing}</div>'
