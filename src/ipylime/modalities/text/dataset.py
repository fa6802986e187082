"""Many texts, matched by word, and the taking out of words."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from ...readable import loose
from ..dataset import Cleaner, CommonFeature, Dataset, Entry
from . import spans
from .spans import Span
from .view import TextView

# Unicode keeps "cs.mit.edu" and "host's" whole, but most models read their parts as words.
_PART = re.compile(r"[^.:'\u2019]+")
_BEFORE, _LENGTH = 16, 160


@dataclass(frozen=True)
class WithoutWords:
    """Removes words as an explanation hides them, leaving all other characters as they were.

    >>> WithoutWords(frozenset({"host"}))(["Posting-Host: a ghost at host.org"])
    ['Posting-: a ghost at .org']
    """

    words: frozenset[str]
    features: Any = None
    """The way that texts are split, as `Explainer` takes it."""

    def __call__(self, texts: Iterable[Any]) -> list[Any]:
        return [self._cleaned(text) if isinstance(text, str) else text for text in texts]

    def _cleaned(self, text: str) -> str:
        pieces, end = [], 0
        for start, stop in self.spans(text):
            pieces.append(text[end:start])
            end = stop
        return "".join(pieces) + text[end:]

    def spans(self, text: str) -> list[Span]:
        """Where the words are. This one rule serves for counting, checking and removing them."""
        folded = loose(text)
        if not any(word in folded for word in self.words):
            return []
        return [(a, b) for a, b in self._candidates(text) if loose(text[a:b]) in self.words]

    def _candidates(self, text: str) -> Iterator[Span]:
        """The text's features, with each word in its parts unless it is marked whole."""
        way = getattr(self.features, "finditer", self.features)
        if callable(way):
            yield from spans.tokenized(text, way)
        elif loose(way) == "sentences":
            yield from spans.sentences(text)
        else:
            for start, stop in spans.words(text):
                if loose(text[start:stop]) in self.words:
                    yield start, stop
                else:
                    yield from (part.span() for part in _PART.finditer(text, start, stop))


class TextEntry(Entry[TextView]):
    @cached_property
    def _firsts(self) -> dict[int, int]:
        return {owner: place for place, owner in reversed(list(enumerate(self.view.owners)))}

    def _piece(self, feature: int) -> int:
        return 2 * self._firsts[feature] + 1

    def identify(self, feature: int) -> CommonFeature:
        # The names of repeated tokens are numbered, so the word is read from the text itself.
        word = self.view.pieces[self._piece(feature)]
        return CommonFeature(loose(word), loose(word), word)

    @property
    def text(self) -> str:
        return "".join(self.view.pieces)

    def excerpt(self, feature: int | None, search: str) -> list[str]:
        pieces, text, start, length = self.view.pieces, self.text, 0, 0
        if feature is not None:
            place = self._piece(feature)
            start, length = sum(map(len, pieces[:place])), len(pieces[place])
        elif match := re.search(re.escape(search.strip()), text, re.I):
            start, length = match.start(), len(match[0])
        lead = text[max(0, start - _BEFORE) : start]
        before = lead if start <= _BEFORE else f"… {lead.split(' ', 1)[-1]}"
        stop = start + min(length, _LENGTH)
        return [before, text[start:stop], text[stop : stop + _LENGTH]]


class TextDataset(Dataset):
    entry_type, noun, cleanable = TextEntry, "text", True

    def _unstack(self, X: Any) -> Any:
        if tuple(X.shape[1:]) != (1,):
            raise self._not_several(X)
        return X[:, 0].tolist()

    def is_gap(self, index: int) -> bool:
        return not isinstance(self[index], str)

    def fingerprints(self) -> list[int]:
        return list(map(hash, self._items))

    def markable(self, sample: Any, name: Hashable) -> str:
        """Any word will do, even one not yet seen."""
        if not (isinstance(name, str) and name.strip()):
            raise ValueError(f"{name!r} is not a word.\nGive words as strings, such as ['host'].")
        return loose(name)

    def marked(self, entry: Entry[TextView], names: frozenset[str]) -> set[int]:
        found = WithoutWords(names, self._features).spans(entry.text)
        ends = list(accumulate(map(len, entry.view.pieces))) if found else []
        pieces = (
            i for a, b in found for i in range(bisect_right(ends, a), bisect_left(ends, b) + 1)
        )
        return {entry.view.owners[piece // 2] for piece in pieces if piece % 2}

    def isolating(
        self, entry: Entry[TextView], names: frozenset[str], marked: set[int]
    ) -> tuple[dict[str, Any], list[str] | None]:
        if found := WithoutWords(names, self._features).spans(entry.text):
            return {"features": lambda _: found, "fill": None}, None
        return super().isolating(entry, names, marked)

    def cleaners(self, sample: Any, names: Sequence[str]) -> list[Cleaner]:
        return [WithoutWords(frozenset(names), self._features)]

    def absent(self, names: Sequence[str]) -> list[str]:
        left = frozenset(names)
        for text in (one for one in self._items if isinstance(one, str)):
            left -= {loose(text[a:b]) for a, b in WithoutWords(left, self._features).spans(text)}
        return sorted(left)
