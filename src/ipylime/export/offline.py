"""An explanation as one HTML file that runs the widget's own bundle, with no kernel or network."""

import html
import json
from importlib.resources import files
from typing import Any

from . import payloads, summary
from .page import fragment
from .report import Report, display
from .staging import staging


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
    own = {"instance": payloads.sendable(instance), "result": payloads.result(explanation)}
    return own | dict(staging(explanation).page)


def document(explanation: Report) -> str:
    return page("widget", summary.headline(explanation), fragment(explanation), saved(explanation))


def page(name: str, heading: str, static: str, content: dict[str, Any]) -> str:
    """The bundle with this name draws the content. `static` is HTML for when scripts are off."""
    bundle = files("ipylime").joinpath(f"widgets/static/{name}.js").read_text("utf-8")
    data = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    # With no "<" left, neither "</script>" nor "<!--" in the user's text can end the element.
    data = data.replace("<", "\\u003c")
    title = html.escape(payloads.sendable(heading))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f'<meta name="color-scheme" content="light dark"><title>{title}</title>'
        '<body style="max-width:1100px;margin:2em auto;padding:0 12px">'
        f"<noscript>{static}</noscript>"
        f'<script type="application/json" id="ipylime-saved">{data}</script>'
        f'<script type="module">{bundle}</script></body></html>'
    )
