"""Telling when the features of two explanations are the same thing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..explanation import Explanation
from ..export.report import display
from ..modalities import entry_type
from ..modalities.dataset import Appearance, CommonFeature, Entry
from .concepts import Concepts


def entry_of(explanation: Explanation, cells: Sequence[Any] = ()) -> Entry[Any]:
    view, named = display(explanation).instance, (explanation.features, explanation.labels)
    return entry_type(view)(view, *named, explanation.segments, cells)


class Matcher:
    def __init__(self) -> None:
        self.known: dict[str, CommonFeature] = {}
        self._concepts: dict[tuple[type, str], Concepts] = defaultdict(Concepts)

    def match(self, explanation: Explanation, used: Iterable[int]) -> dict[str, list[int]]:
        """The features with these indices, under the key of what each is a case of."""
        entry, members = entry_of(explanation), dict[str, list[int]]()
        for feature in used:
            if isinstance(common := entry.identify(feature), Appearance):
                common = self._concepts[type(entry), common.prefix].place(common)
            # A word keeps a capital letter only for as long as it has never been seen without.
            if common.key not in self.known or common.label == common.key:
                self.known[common.key] = common
            members.setdefault(self.known[common.key].key, []).append(feature)
        return members


def weighted(explanations: Iterable[Explanation]) -> list[int]:
    """The features that any of one instance's explanations uses, the heaviest first."""
    sizes = np.max([np.abs(one.weights) for one in explanations], axis=0)
    return list(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist())
