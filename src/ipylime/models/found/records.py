"""Reading the records in which a model says what it found."""

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...layout import Ground
from ...readable import listing, shorten
from ..arrays import as_array
from ..media import Note
from ..reply import ONE_AT_A_TIME
from .places import Excerpt, Patch, Phrase, Place, Rectangle

# Hugging Face's pipelines for entities have the other two.
_LABELS = ("label", "entity_group", "entity")
_EDGES = ("xmin", "ymin", "xmax", "ymax")
_FORM = 'Give each thing a "label", a "score", and a "box", "mask" or "word".'


@dataclass(frozen=True, eq=False)
class Thing:
    label: Hashable
    score: float
    place: Place

    def nearness(self, other: "Thing") -> float:
        return self.place.nearness(other.place) if self.label == other.label else 0


def lists(reply: Any, count: int) -> list[list[Any]]:
    """The records for each input of a batch."""
    answers = list(reply) if _several(reply) else None
    if answers is None or not all(map(_several, answers)):
        alone = answers is not None and any(isinstance(one, Mapping) for one in answers)
        raise ValueError(
            f"The detector returned {shorten(repr(answers or reply))}.\nIt must return a list of "
            f"records for each input, which is empty if it finds nothing. {ONE_AT_A_TIME * alone}"
        )
    if len(answers) != count:
        raise ValueError(
            f"The detector was given a batch of {count:,} input{'s' * (count > 1)} and returned "
            f"{len(answers):,} list{'s' * (len(answers) != 1)}.\n"
            f"It must return one for each input. {ONE_AT_A_TIME}"
        )
    return [list(one) for one in answers]


def _several(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def read_things(records: list[Any], grounds: Sequence[Ground], note: Note) -> list[Thing]:
    """What one input's records say, in their order."""
    labels, scores = list(map(_label, records)), list(map(_score, records))
    places = [_place(record, grounds) for record in records]
    _locate(places, labels, note)
    return list(map(Thing, labels, scores, places))


def _bad(record: Any, problem: str, advice: str = _FORM) -> ValueError:
    return ValueError(f"The detector returned {shorten(repr(record), 160)}, {problem}.\n{advice}")


def _plain(value: Any) -> Any:
    """A scalar of NumPy's or PyTorch's as Python's own."""
    return value.item() if getattr(value, "shape", None) in ((), (1,)) else value


def _label(record: Any) -> Hashable:
    if not isinstance(record, Mapping):
        raise _bad(record, "which is not a dict")
    label = _plain(next((record[key] for key in _LABELS if key in record), None))
    if label is None or not isinstance(label, Hashable):
        raise _bad(record, 'which has no "label" that is a name or a number')
    return label


def _score(record: Mapping[str, Any]) -> float:
    if "score" not in record:
        raise _bad(record, 'which has no "score"')
    score = _plain(record["score"])
    if not isinstance(score, int | float) or not 0 <= score <= 1 + 1e-6:
        raise _bad(
            record,
            f"whose score is {score!r}",
            "Give a number from 0 to 1, or 1 if the model has no scores.",
        )
    return min(float(score), 1.0)


def _place(record: Mapping[str, Any], grounds: Sequence[Ground]) -> Place:
    if (part := record.get("part")) is not None:
        if not (named := [one for one in grounds if one.part == str(part)]):
            parts = listing(one.part for one in grounds if one.part)
            advice = f"Name one of {parts}." if parts else 'Leave "part" out.'
            raise _bad(record, "whose part is not a text or a picture of the instance", advice)
        grounds = named
    if record.get("mask") is not None:
        return Patch(_only(record, [one for one in grounds if one.size]), _mask(record))
    if record.get("box") is not None:
        return Rectangle(_only(record, [one for one in grounds if one.size]), _edges(record))
    return _words(record, [one for one in grounds if not one.size])


def _only(record: Mapping[str, Any], grounds: list[Ground]) -> Ground:
    if len(grounds) > 1:
        raise _bad(
            record,
            f"which could lie in any of {listing(one.part for one in grounds)}",
            f'Say which in each record, as in "part": {grounds[-1].part!r}.',
        )
    return grounds[0] if grounds else Ground()


def _mask(record: Mapping[str, Any]) -> Any:
    mask = np.asarray(as_array(record["mask"]))
    mask = mask.squeeze() if mask.ndim > 2 else mask
    if mask.ndim != 2 or not mask.size or mask.dtype.kind not in "biuf":
        raise _bad(
            {**record, "mask": ...},
            f"whose mask has shape {mask.shape} and type {mask.dtype}",
            "Give a (height, width) array or a grey picture, which is zero outside the thing.",
        )
    return mask > 0.5


def _edges(record: Mapping[str, Any]) -> tuple[float, float, float, float]:
    box, advice = record["box"], f"Give its {listing(_EDGES)} in pixels."
    try:
        edges = [box[key] for key in _EDGES] if isinstance(box, Mapping) else box
        left, top, right, bottom = map(float, edges)
    except (KeyError, TypeError, ValueError):
        raise _bad(record, "whose box is not four numbers", advice) from None
    if not (left <= right and top <= bottom and math.isfinite(left + top + right + bottom)):
        raise _bad(record, "whose box ends before it starts, or is not finite", advice)
    return left, top, right, bottom


def _words(record: Mapping[str, Any], texts: list[Ground]) -> Place:
    word, start, stop = (_plain(record.get(key)) for key in ("word", "start", "end"))
    traced = texts and all(one.text is not None for one in texts)
    if traced and isinstance(start, int) and isinstance(stop, int):
        holding = [one for one in texts if (one.text or "")[start:stop] == word]
        ground = _only(record, holding or texts)
        if not 0 <= start <= stop <= len(ground.text or ""):
            raise _bad(
                record,
                f"which lies outside a text of {len(ground.text or ''):,} characters",
                'Count "start" and "end" in the characters of the text that was passed in.',
            )
        return Excerpt(ground, start, stop)
    if not isinstance(word, str):
        raise _bad(record, "which does not say where the thing is")
    # Of several texts, nothing says which was meant, and hiding may change which have the word.
    placed = traced and len(texts) == 1 and _occurrences(word, texts[0])
    return Phrase(texts[0] if placed else Ground(), word)


def _occurrences(word: str, ground: Ground) -> list[tuple[int, int]]:
    """As whole words if there are any, and in the same letter case if there are any."""
    letters = r"\s*".join(map(re.escape, word.removeprefix("##").split()))
    for pattern in (rf"(?<!\w){letters}(?!\w)", letters) if letters else ():
        for flags in (0, re.IGNORECASE):
            if spans := [match.span() for match in re.finditer(pattern, ground.text or "", flags)]:
                return spans
    return []


def _locate(places: list[Place], labels: list[Hashable], note: Note) -> None:
    """Turn words that came with no offsets into stretches. Repeats are taken in reading order."""
    repeats = defaultdict(list)
    for index, place in enumerate(places):
        if isinstance(place, Phrase) and place.ground.text is not None:
            repeats[place.said].append(index)
    taken: list[Excerpt] = []
    # The longest go first, so that "Paris" is not found inside "Paris Hilton".
    for word in sorted(repeats, key=len, reverse=True):
        indices, ground = repeats[word], places[repeats[word][0]].ground
        spans = _occurrences(word, ground)
        free = [
            (start, stop)
            for start, stop in spans
            if not any(t.ground is ground and t.start < stop and start < t.stop for t in taken)
        ]
        spans = free if len(free) >= len(indices) else spans
        if len(spans) > len(indices):
            note(
                "The detector gave a word that the text has more than once, and its first use was "
                'taken. Add "start" and "end" to each record to say which is meant.'
            )
        # With too few to go round, the same words were given several labels.
        turns: dict[Hashable, int] = defaultdict(int)
        for index in indices:
            queue = labels[index] if len(spans) < len(indices) else None
            places[index] = stretch = Excerpt(ground, *spans[min(turns[queue], len(spans) - 1)])
            turns[queue] += 1
            taken.append(stretch)
