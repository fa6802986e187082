"""Many explanations as one HTML file, in which each instance opens with no kernel or network."""

from collections import Counter
from typing import Any

from ..export import offline, summary
from ..export.payloads import sendable
from ..export.report import display, fitted
from ..readable import escaped, shorten
from . import swarms
from .marks import Marks
from .matching import entry_of
from .pool import Pool, census, fit_notes, fits_of

_LANES, _CLASSES, _LEADERS = 20, 12, 3


def document(pool: Pool, marks: Marks | None) -> str:
    """The data is `Report` in js/report/report.tsx."""
    count = len(pool.members)
    title = f"{count:,} explanation{'s' * (count > 1)}"
    rows = [_row(pool, index) for index in pool.members]
    data = {
        "title": title,
        "classes": sendable(census(pool.explained)),
        "missing": [index for index in range(pool.size) if index not in pool.members],
        "ignored": sendable(marks.ignored if marks else ()),
        "expected": sendable([(k, str(v)) for k, v in marks.expected.items()] if marks else ()),
        "notes": fit_notes(fits_of(one.explanation for one in pool.members.values())),
        "plots": sendable([_plots(pool, name) for name in _classes(pool)]),
        "rows": rows,
    }
    items = (f"<li value={row['index']}>{escaped(_plain(row))}</li>" for row in rows)
    return offline.page("report", title, f"<h1>{title}</h1><ol>{''.join(items)}</ol>", data)


def _classes(pool: Pool) -> list[str]:
    """The class that all have in common, and then the commonest."""
    counts = Counter(pool.explained.values())
    return sorted(counts, key=lambda name: (name != pool.common, -counts[name]))[:_CLASSES]


def _plots(pool: Pool, name: str) -> dict[str, Any]:
    sheet = pool.sheet(pool.known_for(name))
    return swarms.payload(sheet, name, pool.method, sheet.leading(_LANES))


def _row(pool: Pool, index: int) -> dict[str, Any]:
    explanation = pool.members[index].explanation
    entry, tints = entry_of(explanation), fitted(explanation).tints()
    leaders = sorted(tints.items(), key=lambda tint: -abs(tint[1]))[:_LEADERS]
    listed = {
        "index": index,
        "target": display(explanation).name,
        "output": summary.output(explanation, explanation.prediction),
        "excerpt": shorten("".join(entry.excerpt(None, "") or ()), 160),
        "leaders": [(explanation.labels[feature], weight) for feature, weight in leaders],
        "searched": entry.text,
    }
    return {**sendable(listed), "saved": offline.saved(explanation)}


def _plain(row: dict[str, Any]) -> str:
    leaders = ", ".join(f"{label} ({weight:+.3g})" for label, weight in row["leaders"])
    return f"{row['target']}: {row['output']}. {leaders}"
