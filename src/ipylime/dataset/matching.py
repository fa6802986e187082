"""Telling when the features of two explanations are the same thing."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..explanation import Explanation
from ..export.report import display, situation
from ..modalities import entry_type
from ..modalities.dataset import Appearance, CommonFeature, Entry
from ..samples import Floats
from .concepts import Concepts


def checked(explanations: Any, name: str = "explanations") -> dict[int, Explanation]:
    """By position, without the None that marks a failure."""
    if not isinstance(explanations, Iterable):
        raise TypeError(
            f"{name} is one {type(explanations).__name__}, and not several.\n"
            "Pass a list, as explain_many(model, X) returns."
        )
    present = {index: one for index, one in enumerate(explanations) if one is not None}
    for index, one in present.items():
        if not isinstance(one, Explanation):
            advice = "Pass the list that explain_many(model, X) returns."
            if isinstance(one, dict) and one:
                model = next(iter(one))
                advice = f"Take one model's: Explanations(r and r[{model!r}] for r in results)."
            raise TypeError(
                f"Item {index} is a {type(one).__name__}, and not an Explanation.\n{advice}"
            )
    return present


def entry_of(explanation: Explanation) -> Entry[Any]:
    cells = noted.cells if (noted := situation(explanation)) else ()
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


def weighted(by_class: Iterable[Floats]) -> list[int]:
    """The features that have a weight for any of one instance's classes, the heaviest first."""
    sizes = np.abs(list(by_class)).max(axis=0)
    return list(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist())
