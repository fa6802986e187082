"""An explanation as one HTML file that runs the widget's own bundle, with no kernel or network."""

import html
import json
from collections.abc import Callable
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import PIL.Image

from ..modalities.image.regions import trace
from ..pictures import resized, to_url
from . import page, payloads, summary

if TYPE_CHECKING:
    from ..explanation import Explanation

_TRACED_SIDE = 384


def _text(explanation: "Explanation") -> tuple[str, dict[str, Any]]:
    spaced = any(len(name.split()) > 2 for name in explanation.features)
    return "passage" if spaced else "word", {"split": ""}


def _image(explanation: "Explanation") -> tuple[str, dict[str, Any]]:
    segments = explanation.segments
    assert segments is not None
    scale = _TRACED_SIDE / max(segments.shape)
    height, width = (max(1, round(length * scale)) for length in segments.shape)
    return "region", {
        # An explanation does not keep the fill, so a hidden region is only greyed out.
        "asked": 0,
        "filled": to_url(PIL.Image.new("RGB", (1, 1), summary.NEITHER)),
        "width": width,
        "height": height,
        "coarse": max(segments.shape) < 100,
        "regions": trace(resized(segments, (height, width)), len(explanation.features)),
    }


def _signal(explanation: "Explanation") -> tuple[str, dict[str, Any]]:
    return "window", {"audible": False, "channels": len(explanation._display["instance"]["tracks"])}


_EXTRAS: dict[str, Callable[["Explanation"], tuple[str, dict[str, Any]]]] = {
    "text": _text,
    "image": _image,
    # A field's menu and range would list values of the reference rows.
    "table": lambda _: ("column", {"fields": []}),
    "signal": _signal,
    "custom": lambda _: ("feature", {}),
}
"""What a feature is called, and what its view needs beyond the saved instance."""


def saved(explanation: "Explanation") -> dict[str, Any]:
    """`Saved` in js/explain/offline.ts."""
    view = explanation._display["instance"]
    noun, extras = _EXTRAS[view["kind"]](explanation)
    instance = {
        "revision": 0,
        "noun": noun,
        "features": explanation.features,
        "labels": explanation.labels,
        "view": view | extras,
        "rows": 0,
        "row": 0,
    }
    return {"instance": payloads.sendable(instance), "result": payloads.result(explanation)}


def document(explanation: "Explanation") -> str:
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
