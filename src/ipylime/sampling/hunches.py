"""What a prompt's wording suggests about where to look. It steers calls, and sets no weight."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

_SUSPECTS = 4
_GRAM = 4
# The bytes that every input is taken to cost for its fixed parts.
_FIXED = 70
# The frame is at most this share of the text, or else this many bytes.
_FRAME, _SHORT = 0.15, 300
# A piece that is this short, and has no full stop, is a label or a word.
_LOOSE = 30
_ASKS = re.compile(r"[?:؟\uff1f\uff1a]\W*$")
_STATES = re.compile(r"[.!…。।\uff01]\W*$")


@dataclass(frozen=True)
class Hunches:
    sizes: list[int]
    """Each feature's bytes, which stand in for its tokens."""
    overhead: int
    """What an input costs besides its features."""
    frame: frozenset[int]
    """What seems to set the task, so that a passage would mean nothing without it."""
    suspects: list[int]
    """The other features that have most of the answer's wording."""

    @classmethod
    def of(cls, texts: Sequence[str], answer: str) -> Self:
        sizes = [len(_bytes(text)) + 1 for text in texts]
        frame = _framing(texts, sizes)
        wanted = _grams(answer)
        shared = {i: _grams(text) & wanted for i, text in enumerate(texts) if i not in frame}
        holders = Counter(gram for grams in shared.values() for gram in grams)
        scores = {
            i: sum(1 / holders[one] for one in sorted(own)) for i, own in shared.items() if own
        }
        suspects = sorted(scores, key=lambda feature: -scores[feature])[:_SUSPECTS]
        return cls(sizes, _FIXED + len(_bytes(answer)), frame, suspects)


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")


def _grams(text: str) -> set[bytes]:
    """Runs of bytes serve in any script, with or without spaces."""
    own = _bytes(f" {text.strip().casefold()} ")
    return {own[start : start + _GRAM] for start in range(len(own) - _GRAM + 1)}


def _framing(texts: Sequence[str], sizes: list[int]) -> frozenset[int]:
    """Questions, labels, loose words and an unfinished last sentence, from the end back."""
    frame, room, last = set(), max(_FRAME * sum(sizes), _SHORT), len(texts) - 1
    for feature in reversed(range(len(texts))):
        text, size = texts[feature], sizes[feature]
        unfinished = (size <= _LOOSE or feature == last) and not _STATES.search(text)
        if (unfinished or _ASKS.search(text)) and size <= room:
            frame.add(feature)
            room -= size
    return frozenset(frame)
