"""Telling when the features of two explanations are the same thing."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from msgspec import to_builtins

from ..explanation import Explanation
from ..export.report import display
from ..readable import loose
from .appearance import APPEARANCES
from .concepts import Concepts


@dataclass(frozen=True, slots=True)
class CommonFeature:
    """A feature that instances can have in common."""

    key: str
    """A word in lower case, a column with its condition, or a concept."""
    name: str
    """What a mark applies to. For a table it is the column, whatever the condition."""
    label: str


def kind_of(explanation: Explanation) -> str:
    return str(to_builtins(display(explanation).instance)["kind"])


class Matcher:
    def __init__(self) -> None:
        self.known: dict[str, CommonFeature] = {}
        self._concepts: dict[str, Concepts] = defaultdict(Concepts)

    def match(self, explanation: Explanation, used: Iterable[int]) -> dict[str, list[int]]:
        """The features with these indices, under the key of what each is a case of."""
        members: dict[str, list[int]] = {}
        used = list(used)
        for feature, shared in zip(used, self._shared(explanation, used), strict=True):
            # A word keeps a capital letter only for as long as it has never been seen without.
            if shared.key not in self.known or shared.label == shared.key:
                self.known[shared.key] = shared
            members.setdefault(self.known[shared.key].key, []).append(feature)
        return members

    def _shared(self, explanation: Explanation, used: list[int]) -> list[CommonFeature]:
        kind, names, labels = kind_of(explanation), explanation.features, explanation.labels
        if kind in APPEARANCES:
            looks, concepts = APPEARANCES[kind](explanation), self._concepts[kind]
            placed = (concepts.place(looks.look(feature)) for feature in used)
            return [CommonFeature(name, name, label) for name, label in placed]
        if kind == "text":
            # The names of repeated tokens are numbered, so the word is read from the text itself.
            view = to_builtins(display(explanation).instance)
            words = (view["pieces"][2 * view["owners"].index(feature) + 1] for feature in used)
            return [CommonFeature(loose(word), loose(word), word) for word in words]
        return [CommonFeature(labels[feature], names[feature], labels[feature]) for feature in used]


def weighted(explanations: Iterable[Explanation]) -> list[int]:
    """The features that any of one instance's explanations uses, the heaviest first."""
    sizes = np.max([np.abs(one.weights) for one in explanations], axis=0)
    return list(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist())
