"""Running text with some of it tinted or struck out."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from ..readable import escaped
from .view import Tints, css

_ROLES = {
    "": "{}",
    "cell": "{}",
    "found": '<span data-found style="border-bottom:2px solid">{}</span>',
    "tag": '<small style="margin:0 4px;padding:0 6px;border:1px solid;border-radius:1em">'
    "<b>{}</b></small>",
}


class Scrap(NamedTuple):
    """Some of a text that is drawn in one way."""

    text: str
    feature: int | None
    role: str = ""
    """It is "found" within the thing that is explained, "tag" for that thing's label, or "cell" for
    a name and its value, which stay on one line."""


def paragraph(scraps: Iterable[Scrap], tints: Tints) -> str:
    def tinted(scrap: Scrap) -> str:
        text, feature = escaped(scrap.text), scrap.feature
        if feature in tints.hidden:
            return f'<del style="opacity:0.6">{text}</del>'
        if feature is None or not (strength := tints.strengths[feature]):
            return text
        tint = css(tints.effects[feature], 0.1 + 0.4 * strength)
        return f'<mark style="{tint};color:inherit;border-radius:4px">{text}</mark>'

    runs = groupby(scraps, lambda scrap: scrap.role)
    body = "".join(_ROLES[role].format("".join(map(tinted, run))) for role, run in runs)
    style = "flex:1 1 280px;white-space:pre-wrap;line-height:1.8;max-height:340px;overflow:auto"
    return f'<div dir="auto" style="{style};text-align:start">{body}</div>'
