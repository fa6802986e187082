"""A figure's sentences: wrapped to its width, in fonts that have their characters."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import matplotlib
from matplotlib import font_manager
from matplotlib.textpath import text_to_path

from ..readable import printable

_LEADING = 1.42


class Caption(NamedTuple):
    text: str
    size: float = 9
    weight: str = "normal"
    colour: str = "black"


def _wrapped(room: float, captions: Iterable[Caption]) -> Iterator[Caption]:
    for caption in captions:
        text = printable(" ".join(caption.text.split()))
        font = font_manager.FontProperties(size=caption.size, weight=caption.weight)

        def width(line: str, font: Any = font) -> float:
            return text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]

        lines, letters = [text], len(text)
        while (widest := max(map(width, lines))) > room and letters > 1:
            letters = max(1, min(letters - 1, int(letters * room / widest)))
            lines = textwrap.wrap(text, letters)
        yield from (caption._replace(text=line) for line in lines)


def height(room: float, captions: Iterable[Caption]) -> float:
    return sum(_LEADING * line.size for line in _wrapped(room, captions))


def write(figure: Any, points: Any, room: float, captions: Iterable[Caption]) -> float:
    """Downwards from the origin of `points`. It gives the height that this took."""
    down = 0.0
    for text, size, weight, colour in _wrapped(room, captions):
        down += _LEADING * size
        style = {"size": size, "weight": weight, "color": colour, "parse_math": False}
        figure.text(0, 0.3 * size - down, text, transform=points, **style)
    return down


def _lacking(family: str, characters: Iterable[str]) -> set[str]:
    path = font_manager.findfont(font_manager.FontProperties(family=[family]))
    font = font_manager.get_font(path)
    return {one for one in characters if not font.get_char_index(ord(one))}


def covering(text: str) -> tuple[list[str], set[str]]:
    """The user's families and then installed ones that this text needs, and what none can draw."""
    families = list(matplotlib.rcParams["font.family"])
    left = {one for one in set(text) if one > "~" and unicodedata.category(one)[0] not in "CZ"}
    for family in families:
        left = _lacking(family, left)
    plain = {
        font.name
        for font in font_manager.fontManager.ttflist
        # That one has a box for every character.
        if (font.style, font.weight) == ("normal", 400) and "Last Resort" not in font.name
    }
    # Of the fonts for Chinese, Japanese and Korean, each draws shared characters in its own way.
    kana = any("\u3040" <= one <= "\u30ff" for one in left)
    for family in sorted(plain, key=lambda n: ("Serif" in n, "Mono" in n, (" SC" in n) == kana, n)):
        if left and (still := _lacking(family, left)) != left:
            families, left = [*families, family], still
    return families, left
