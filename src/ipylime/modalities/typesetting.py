"""A text laid out word by word, for the top of a figure. Lengths are in points."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from ..readable import printable
from .prose import Scrap
from .view import Tints, shade

_SIZE, _LEADING, _GAP = 11, 19, 4.5
_MOST_LINES = 8
# A line can break anywhere in Chinese and Japanese.
_UNIT = re.compile(r"\s+|[\u3040-\u9fff]{1,4}|[^\s\u3040-\u9fff]{1,40}")
# How many words and spaces an excerpt keeps to either side of what it is there for.
_REACHES = (64, 32, 24, 16, 12, 8, 4, 2, 0)
_CUT = Scrap("…", None)
_TAG = {"color": "w", "bbox": {"fc": "black", "lw": 0, "boxstyle": "round,pad=0.3"}}
_RIGHT_TO_LEFT = "The text is left out, since it runs right to left. HTML shows it."


class Word(NamedTuple):
    scrap: Scrap
    line: int
    left: float
    width: float


def typeset(figure: Any, points: Any, room: float, scraps: Iterable[Scrap], tints: Tints) -> float:
    """As `View.banner`."""

    def paint(colour: Any, left: float, bottom: float, *size: float) -> None:
        box = Rectangle((left, bottom), *size, facecolor=colour, lw=0, transform=points)
        figure.add_artist(box)

    words = _lay_out(scraps, room, tints)
    for (text, feature, role), line, left, width in words:
        baseline = -_LEADING * (line + 0.75)
        word = figure.text(left, baseline, text, size=_size_of(role), transform=points)
        word.set(parse_math=False, **_TAG if role == "tag" else {})
        if feature in tints.hidden:
            word.set_color("0.45")
            paint("0.2", left - 2.5, baseline + 2.7, width + 5, 1)
        elif feature is not None and (strength := tints.strengths[feature]):
            tint = *shade(tints.effects[feature]), 0.1 + 0.4 * strength
            paint(tint, left - 1.5, baseline - 4, width + 3, _SIZE + 4)
        if role == "found":
            paint("black", left - 3, baseline - 5.5, width + 6, 1.5)
    return _LEADING * (words[-1].line + 1) + 6 if words else 0


def _size_of(role: str) -> float:
    return 8 if role == "tag" else _SIZE


def _lay_out(scraps: Iterable[Scrap], room: float, tints: Tints) -> list[Word]:
    """The whole text if it fits, or else the stretches around what is marked in it."""
    every = [
        scrap._replace(text=unit)
        for scrap in scraps
        for text in [printable(scrap.text)]
        for unit in ([text] if scrap.role in ("tag", "cell") else _UNIT.findall(text))
    ]
    letters = {letter for scrap in every for letter in scrap.text}
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in letters):
        # Placing its words one by one would reverse them.
        return list(_lines([Scrap(_RIGHT_TO_LEFT, None)], room))
    marked, words = _marked(every, tints), list[Word]()
    # Many long features need more lines for even their first words.
    most = max(_MOST_LINES, min(len(marked), 2 * _MOST_LINES))
    for reach in (None, *_REACHES * bool(marked)):
        words = []
        for word in _lines(every if reach is None else _excerpt(every, marked, reach), room):
            if word.line == most:
                last = words[-1]
                words.append(Word(_CUT, last.line, last.left + last.width + 1, _SIZE))
                break
            words.append(word)
        else:
            break
    return words


def _marked(units: list[Scrap], tints: Tints) -> list[range]:
    """Where a thing was found, and where each feature that is tinted or hidden first stands."""
    found, start = dict[object, range](), 0
    for (feature, role), run in groupby(units, lambda unit: (unit.feature, unit.role)):
        stop = start + len(list(run))
        if role or feature in tints.hidden or (feature is not None and tints.strengths[feature]):
            found.setdefault((feature, role), range(start, stop))
        start = stop
    return list(found.values())


def _excerpt(units: list[Scrap], marked: list[range], reach: int) -> Iterator[Scrap]:
    kept = set[int]()
    for own in marked:
        shown = min(len(own), 7 + 4 * reach)
        # A sentence needs less around it than a word does.
        around = reach if len(own) < 8 else 0
        kept.update(range(own.start - around, own.start + shown + around))
    for keep, run in groupby(enumerate(units), lambda one: one[0] in kept):
        stretch = [unit for _, unit in run]
        blank = all(unit.text.isspace() for unit in stretch)
        yield from stretch if keep or blank else (Scrap(" ", None), _CUT, Scrap(" ", None))


def _lines(scraps: Iterable[Scrap], room: float) -> Iterator[Word]:
    line, left = 0, 0.0
    for scrap in scraps:
        text, margin = scrap.text, 6 * (scrap.role == "tag")
        if text.isspace():
            left += _GAP * bool(left)
            continue
        font = FontProperties(size=_size_of(scrap.role))
        width = text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        # A comma or a full stop may hang in the margin, rather than begin a line.
        if left and left + width + margin > room + (_SIZE if len(text) == 1 else 0):
            line, left = line + 1, 0.0
        yield Word(scrap, line, left + margin, width)
        left += width + 1 + 1.5 * margin
