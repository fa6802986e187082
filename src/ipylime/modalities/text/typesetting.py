"""A text laid out word by word, for the top of a figure. Lengths are in points."""

import re
import unicodedata
from dataclasses import dataclass

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

SIZE, LEADING = 11, 19
_MOST_LINES = 8
_GAP = 4.5


@dataclass(frozen=True)
class Word:
    text: str
    feature: int | None
    line: int
    left: float
    width: float


def lay_out(pieces: list[str], owners: list[int], room: float) -> list[Word]:
    """The first few lines. Nothing for right-to-left text, whose words this would reverse."""
    font, words = FontProperties(size=SIZE), list[Word]()
    line, left = 0, 0.0
    for place, piece in enumerate(pieces):
        feature = owners[place // 2] if place % 2 else None
        for text in re.findall(r"\s+|\S{1,40}", piece):
            if text.isspace():
                left += _GAP * bool(left)
                continue
            if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
                return []
            width = text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
            # A comma or a full stop may hang in the margin, rather than begin a line.
            if left and left + width > room + (SIZE if len(text) == 1 else 0):
                if line + 1 == _MOST_LINES:
                    return [*words, Word("…", None, line, left, SIZE)]
                line, left = line + 1, 0.0
            words.append(Word(text, feature, line, left, width))
            left += width + 1
    return words
