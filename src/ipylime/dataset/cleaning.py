"""Taking words or columns out of data, and out of whatever a retrained model is later given."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..layout import Layout
from ..modalities.table import Table
from ..modalities.table.frames import as_frame
from ..modalities.text import spans
from ..models import Model
from ..models.adapters import Preceded
from ..readable import find, loose

# Unicode keeps "cs.mit.edu" and "host's" whole, but most models read their parts as words.
_PART = re.compile(r"[^.:'\u2019]+")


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

    def absent(self, texts: Iterable[str]) -> list[str]:
        """The words that none of these texts has."""
        left = self.words
        for text in texts:
            left -= {loose(text[a:b]) for a, b in self._marked(text, left)}
        return sorted(left)

    def _cleaned(self, text: str) -> str:
        pieces, end = [], 0
        for start, stop in self._marked(text, self.words):
            pieces.append(text[end:start])
            end = stop
        return "".join(pieces) + text[end:]

    def _marked(self, text: str, words: frozenset[str]) -> Iterator[spans.Span]:
        folded = loose(text)
        if any(word in folded for word in words):
            yield from ((a, b) for a, b in self._spans(text, words) if loose(text[a:b]) in words)

    def _spans(self, text: str, whole: frozenset[str]) -> Iterator[spans.Span]:
        """The text's features, with each word in its parts unless it is among `whole`."""
        way = getattr(self.features, "finditer", self.features)
        if callable(way):
            yield from spans.tokenized(text, way)
        elif loose(way) == "sentences":
            yield from spans.sentences(text)
        else:
            for start, stop in spans.words(text):
                if loose(text[start:stop]) in whole:
                    yield start, stop
                else:
                    yield from (part.span() for part in _PART.finditer(text, start, stop))


@dataclass(frozen=True)
class WithoutColumns:
    """Gives a model its own columns, with some of them dropped or else held at one value."""

    keys: tuple[Hashable, ...]
    usual: Mapping[int, Any]
    """A typical value for each unwanted column, by its place in `keys`."""
    drop: bool

    @classmethod
    def of(cls, table: Table, features: Iterable[str]) -> "WithoutColumns":
        groups = (table.groups[table.features.index(name)] for name in features)
        usual = {i: table.columns[i].usual() for group in groups for i in group.members}
        if len(usual) == len(table.keys):
            raise ValueError("Every column is marked, so nothing is left to learn from.\nKeep one.")
        return cls(tuple(table.keys), usual, drop=True)

    def __call__(self, rows: Any) -> Any:
        frame = as_frame(rows)
        if frame.named:
            frame = frame.select([find("column", key, frame.names) for key in self.keys])
        elif len(frame.names) != len(self.keys):
            raise ValueError(
                f"These rows have {len(frame.names)} columns, and the model reads "
                f"{len(self.keys)}.\nPass all the original columns, the marked ones too."
            )
        own, places = np.arange(len(frame)), range(len(self.keys))
        if self.drop:
            kept = [place for place in places if place not in self.usual]
            return frame.select(kept).gather([own] * len(kept))
        extra = np.full_like(own, len(own))
        frame = frame.followed_by({place: [value] for place, value in self.usual.items()})
        return frame.gather([extra if place in self.usual else own for place in places])


@dataclass(frozen=True)
class Cleaned(Preceded):
    """Any kind of model behind a cleaner, as a function of the raw inputs."""

    clean: Callable[[Any], Any]
    model: Any
    layout: Layout
    class_names: Sequence[Hashable] | None

    def __call__(self, batch: Any) -> Any:
        model, cleaned = Model(self.model, self.class_names), self.clean(batch)
        reply = model.call(cleaned, self.layout)
        rows = model.record(reply, cleaned.shape[0] if hasattr(cleaned, "shape") else len(cleaned))
        outputs = model.outputs(rows)
        # A bare array would lose the names that the inner model has for its classes.
        if not (model.kind.graded and model.kind.decides) or model.targets == list(
            range(outputs.shape[1])
        ):
            return reply
        return [dict(zip(model.targets, row, strict=True)) for row in outputs.tolist()]
