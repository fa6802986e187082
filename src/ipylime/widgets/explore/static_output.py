"""Explore as text and as HTML that needs no script, for hosts that save no widget state."""

import statistics

from ...dataset.dataset_run import DatasetRun
from ...dataset.retraining import Retrained
from ...dataset.summary import Finding
from ...readable import escaped, shorten, signed

_FEATURES = 10
_BAR_WIDTH = 110
_CELL = "padding:2px 8px;border:0;background:none;text-align:left"
_HEADINGS = ("Feature", "Counts for", "Median weight", "Instances")


def forms(
    run: DatasetRun, picked: list[int], ignored: list[str], retrained: Retrained | None
) -> dict[str, str]:
    title = f"Explore: {len(run.records):,} of {len(run.instances):,} instances explained"
    findings = run.summary.leading(None, _FEATURES)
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
    lines = [f"Picked: {', '.join(map(str, picked)) or 'none yet'}"]
    if run.errors:
        lines.append(f"Failed: {shorten(', '.join(map(str, sorted(run.errors))))}")
    if ignored:
        lines.append(f"Should not matter: {', '.join(ignored)}")
    if retrained:
        for name, scores in retrained.scores.items():
            figures = ", ".join(f"{measure} {value:.3g}" for measure, value in scores.items())
            lines.append(f"{name.capitalize()}: {figures}")
        lines += retrained.notes
    if run.pending:
        lines.append("This summary is unfinished. Read .explanations to finish it.")
    return {
        "text/plain": _plain_text(title, rows, lines),
        "text/html": _fragment(title, findings, rows, lines),
    }


def _plain_text(title: str, rows: list[list[str]], lines: list[str]) -> str:
    table = [list(_HEADINGS), *rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    laid = ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in table)
    return "\n".join([title, *laid, *lines]).encode(errors="replace").decode()


def _fragment(title: str, findings: list[Finding], rows: list[list[str]], lines: list[str]) -> str:
    body = ["".join(f'<th style="{_CELL}">{name}</th>' for name in (*_HEADINGS, "Importance"))]
    for finding, row in zip(findings, rows, strict=True):
        width = max(1, round(_BAR_WIDTH * finding.importance / findings[0].importance))
        bar = f'<div style="width:{width}px;height:12px;background-color:#8a94a0"></div>'
        body.append("".join(f'<td style="{_CELL}">{c}</td>' for c in (*map(escaped, row), bar)))
    table = "".join(f'<tr style="background:none">{cells}</tr>' for cells in body)
    closing = "".join(f"<p>{escaped(line)}</p>" for line in lines)
    return f'<div><p><b>{title}</b></p><table style="margin-left:0">{table}</table>{closing}</div>'
