"""An explanation as one HTML file that runs the widget's own bundle, with no kernel or network."""

import html
import json
from importlib.resources import files
from typing import Any

from . import page, payloads, summary
from .report import Report, display


def saved(explanation: Report) -> dict[str, Any]:
    """`Saved` in js/explain/offline.ts."""
    view = display(explanation).instance
    instance = {
        "revision": 0,
        "noun": view.noun(explanation.features),
        "features": explanation.features,
        "labels": explanation.labels,
        "details": payloads.details(view, explanation.labels),
        "view": view.payload(explanation.features, explanation.segments),
        "rows": 0,
        "row": 0,
        "altered": False,
    }
    return {"instance": payloads.sendable(instance), "result": payloads.result(explanation)}


def document(explanation: Report) -> str:
    bundle = files("ipylime").joinpath("widgets/static/widget.js").read_text("utf-8")
    data = json.dumps(saved(explanation), ensure_ascii=False, separators=(",", ":"))
    # With no "<" left, neither "</script>" nor "<!--" in the user's text can end the element.
    data = data.replace("<", "\\u003c")
    title = html.escape(payloads.sendable(summary.headline(explanation)))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f'<meta name="color-scheme" content="light dark"><title>{title}</title>'
        '<body style="max-width:1100px;margin:2em auto;padding:0 12px">'
        f"<noscript>{page.fragment(explanation)}</noscript>"
        f'<script type="application/json" id="ipylime-saved">{data}</script>'
        f'<script type="module">{bundle}</script></body></html>'
    )
