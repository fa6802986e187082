"""Many explanations, read together: what their features have in common, and for which class."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from ..explanation import Explanation
from ..export.report import display, situation
from ..modalities.dataset import CommonFeature
from ..readable import find, listing, naturally, number, position
from .dataset_run import labels_of
from .lanes import Ruler, Sheet
from .matching import Matcher, checked, entry_of, weighted
from .situating import alternatives, by_class

# With more distinct amounts than this, groups are quartiles.
_FEW_VALUES = 6
_POOR_FIT = 0.5

Chosen: TypeAlias = Mapping[int, str]
"""Positions in the data set, each with the class that it is read for."""


@dataclass(frozen=True)
class _Pooled:
    explanation: Explanation
    weights: dict[str, dict[str, float]]
    """By class, then by common feature. The explained class is first."""
    cells: dict[str, Any]


class Pool:
    def __init__(self, explanations: Sequence[Explanation | None]) -> None:
        self.size, present = len(explanations), checked(explanations)
        if not present:
            raise ValueError("There are no explanations.\nPass what explain_many(model, X) gives.")
        if len(methods := {one.method for one in present.values()}) > 1:
            raise ValueError(
                f"The methods {listing(sorted(methods))} measure different things, so their "
                "weights are not pooled.\nKeep one Explanations for each method."
            )
        self.method = methods.pop()
        self._matcher, self._first = Matcher(), next(iter(present.values()))
        self._alike = all(
            one.features == self._first.features
            and (one.segments is self._first.segments or _same_map(one, self._first))
            for one in present.values()
        )
        """Whether all are cut up in the same way, so that features match by their place."""
        self.members = {row: self._member(one) for row, one in present.items()}
        self.explained = {row: display(one).name for row, one in present.items()}

    def _member(self, explanation: Explanation) -> _Pooled:
        classes, features = list(by_class(explanation)), explanation.features
        used = weighted(weights for _, weights, _ in classes)
        if self._alike:
            names = [features[i] for i in used]
        else:
            found = self._matcher.match(explanation, used).items()
            known = self._matcher.known
            owners = {i: plotted_name(known[key]) for key, members in found for i in members}
            names = [owners[i] for i in used]
        summed = {
            name: merged(zip(names, weights[used].tolist(), strict=True))
            for name, weights, _ in classes
        }
        return _Pooled(explanation, summed, entry_of(explanation).values)

    @cached_property
    def names(self) -> list[str]:
        """Every feature, in the order of first appearance. A concept is one only with a weight."""
        if self._alike:
            return list(self._first.features)
        names: dict[str, Any] = {}
        for member in self.members.values():
            names |= dict.fromkeys(entry_of(member.explanation).common_names)
            for weights in member.weights.values():
                names |= weights
        return list(names)

    @cached_property
    def classes(self) -> dict[str, Hashable]:
        """What users call each class that any weights are known for, under the name shown."""
        found: dict[str, Hashable] = {}
        for row, member in self.members.items():
            found[self.explained[row]] = member.explanation.target
            for other in alternatives(member.explanation):
                found.setdefault(other.name, other.target)
        return {name: found[name] for name in sorted(found, key=naturally)}

    def rows(self, target: Hashable | None) -> Chosen:
        """Those that have weights for this class, or else all, each for its own."""
        if target is None:
            return self.explained
        names = list(self.classes)
        place = position(target, list(self.classes.values()))
        place = find("explained class", target, names) if place is None else place
        return self.known_for(names[place])

    def known_for(self, name: str) -> Chosen:
        return {row: name for row, member in self.members.items() if name in member.weights}

    @cached_property
    def common(self) -> str | None:
        """The class that all can be read for: the one explained, or else the second of two."""
        if len(explained := set(self.explained.values())) == 1:
            return explained.pop()
        members = self.members.values()
        if len(explained) > 2 or not all(explained == one.weights.keys() for one in members):
            return None
        noted = situation(self._first)
        assert noted
        return display(self._first).name if noted.place else noted.alternatives[0].name

    def sheet(self, rows: Chosen) -> Sheet:
        sheet = Sheet()
        for row, name in rows.items():
            sheet.add(row, self.members[row].weights[name], self.members[row].cells)
        return sheet

    def feature(self, name: Hashable) -> str:
        return self.names[find("feature", name, self.names)]

    def groups(self, by: Any, rows: Chosen) -> dict[Hashable, Chosen]:
        """These rows, split by a column's values or by a label for each instance."""
        if not isinstance(by, str):
            given = labels_of(by.to_numpy(object) if hasattr(by, "iloc") else by, self.size, "by")
            cells = [None if _is_gap(given[row]) else given[row] for row in rows]
        elif (name := self.feature(by)) not in {n for row in rows for n in self.members[row].cells}:
            raise ValueError(
                f"by={by!r} is a feature without values.\nGive one label for each instance."
            )
        else:
            # A sparse row lists only the columns that are not zero.
            cells = [self.members[row].cells.get(name, 0) for row in rows]
        labels, order = _grouped(cells)
        groups: dict[Hashable, dict[int, str]] = {label: {} for label in order}
        for (row, target), label in zip(rows.items(), labels, strict=True):
            groups[label][row] = target
        return {label: members for label, members in groups.items() if members}


def plotted_name(common: CommonFeature) -> str:
    """A word, a column whatever its condition, or a concept with its description."""
    return common.label if common.caption else common.name


def merged(weights: Iterable[tuple[str, float]]) -> dict[str, float]:
    """The summed weight under each name that has one."""
    sums: dict[str, float] = {}
    for name, weight in weights:
        sums[name] = sums.get(name, 0.0) + weight
    return {name: weight for name, weight in sums.items() if weight}


def fits_of(explanations: Iterable[Explanation]) -> list[float]:
    """Shapley values add up to the output however well a line would fit, so they have none."""
    return [one.fidelity for one in explanations if one.method != "shapley"]


def fit_notes(fits: list[float]) -> list[str]:
    poor = sum(fit < _POOR_FIT for fit in fits)
    note = f"{poor:,} explanations fit poorly, so read this summary with care."
    return [note] if poor > 0.2 * len(fits) else []


def census(rows: Chosen) -> str:
    """How many rows are read for each class."""
    counts = Counter(rows.values()).most_common()
    rest = f" and {len(counts) - 4:,} more classes" if len(counts) > 4 else ""
    return ", ".join(f"{count:,} for {name!r:.40}" for name, count in counts[:4]) + rest


def _same_map(one: Explanation, other: Explanation) -> bool:
    return np.array_equal(np.asarray(one.segments), np.asarray(other.segments))


def _is_gap(label: Any) -> bool:
    return label is None or type(label).__name__ == "NAType" or bool(label != label)


def _grouped(cells: list[Any]) -> tuple[list[Hashable], list[Hashable]]:
    """Each cell's group, and the groups in order."""
    known = [cell for cell in cells if cell is not None]
    if len(set(known)) <= _FEW_VALUES or (kind := Ruler.of(known).kind) == "category":
        order: list[Hashable] = sorted(set(known), key=lambda cell: naturally(str(cell)))
        return ["missing" if cell is None else cell for cell in cells], [*order, "missing"]
    known.sort()
    edges = sorted({known[(len(known) - 1) * quarter // 4] for quarter in (1, 2, 3)})
    ends = [number(edge, 6) if kind == "number" else str(edge) for edge in edges]
    ends = [end.removesuffix(" 00:00:00") for end in ends]
    between = map("> {} and ≤ {}".format, ends, ends[1:])
    order = [f"≤ {ends[0]}", *between, f"> {ends[-1]}", "missing"]
    places = (-1 if cell is None else sum(cell > edge for edge in edges) for cell in cells)
    return [order[place] for place in places], order
