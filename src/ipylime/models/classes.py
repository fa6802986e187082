"""What a model's classes are called, and which one a user means."""

from collections.abc import Hashable, Sequence

import numpy as np

from ..readable import loose, position, unique
from .kinds import Kind


class Classes:
    def __init__(
        self, labels: Sequence[Hashable], class_names: Sequence[Hashable] | None, kind: Kind
    ) -> None:
        self.labels = self.targets = _plain(labels)
        given = _plain(class_names or [])
        spellings = {loose(name): name for name in given}
        if len(given) == len(labels) and spellings.keys() == set(map(loose, self.labels)):
            # The model's own labels, in any order or letter case, never trade places.
            if len(spellings) == len(labels) and set(map(str, given)) != set(map(str, self.labels)):
                self.targets = [spellings[loose(label)] for label in self.labels]
        elif len(given) <= len(labels):
            self.targets = [*given, *self.labels[len(given) :]]
        names = [str(target) for target in self.targets]
        if not kind.decides and self.targets == [0]:
            names = [kind.noun]
        elif all(type(target) is int for target in self.targets):
            names = [f"{kind.noun} {name}" for name in names]
        self.names = unique(names)
        self._places: dict[Hashable, int] = {}
        for choices in (self.targets, self.labels, self.names):
            for place, choice in enumerate(choices):
                self._places.setdefault(choice, place)

    def place(self, target: Hashable) -> int | None:
        """The class with this name or label, in any letter case, or with this among its names."""
        if target in self._places:
            return self._places[target]
        for choices in (self.names, self.targets, self.labels):
            if (place := position(target, choices)) is not None:
                return self._places.setdefault(target, place)
        # ImageNet's labels list synonyms: "tabby, tabby cat".
        synonyms = [
            (word, place) for place, name in enumerate(self.names) for word in name.split(", ")
        ]
        matches = {place for word, place in synonyms if position(target, [word]) is not None}
        return self._places.setdefault(target, matches.pop()) if len(matches) == 1 else None


def _plain(labels: Sequence[Hashable]) -> list[Hashable]:
    """NumPy scalars as Python's own, which print and save plainly."""
    return [label.item() if isinstance(label, np.generic) else label for label in labels]
