"""A text laid out word by word, for the top of a figure. Lengths are in points."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ...readable import printable
from .spans import Scrap

SIZE, LEADING = 11, 19
_MOST_LINES = 8
_GAP = 4.5
# How many words are kept before a thing that was found further down than the figure reaches.
_LEAD_IN = 25


class Word(NamedTuple):
    scrap: Scrap
    line: int
    left: float
    width: float


def size_of(role: str) -> float:
    return 8 if role == "tag" else SIZE


def lay_out(scraps: Iterable[Scrap], room: float) -> list[Word]:
    """The first few lines, or those around a thing that was found."""
    every = [
        scrap._replace(text=text)
        for scrap in scraps
        for text in re.findall(
            r".+" if scrap.role == "tag" else r"\s+|\S{1,40}", printable(scrap.text)
        )
    ]
    words = _lines(every, room)
    first = next((place for place, scrap in enumerate(every) if scrap.role), 0)
    if first > 2 * _LEAD_IN and not any(word.scrap.role == "tag" for word in words):
        return _lines([Scrap("…", None), *every[first - 2 * _LEAD_IN :]], room)
    return words


def _lines(scraps: list[Scrap], room: float) -> list[Word]:
    """Nothing for right-to-left text, whose words this would reverse."""
    words, line, left = list[Word](), 0, 0.0
    for scrap in scraps:
        text, margin = scrap.text, 6 * (scrap.role == "tag")
        if text.isspace():
            left += _GAP * bool(left)
            continue
        if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
            return []
        font = FontProperties(size=size_of(scrap.role))
        width = text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        # A comma or a full stop may hang in the margin, rather than begin a line.
        if left and left + width + margin > room + (SIZE if len(text) == 1 else 0):
            if line + 1 == _MOST_LINES:
                return [*words, Word(Scrap("…", None), line, left, SIZE)]
            line, left = line + 1, 0.0
        words.append(Word(scrap, line, left + margin, width))
        left += width + 1 + 1.5 * margin
    return words
