"""The tree family: a few questions about which features are kept, and an output for each path."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..samples import Floats, Masks
from .cells import Cells, inverse, least_gain
from .folds import Fold, rounded
from .forms import Condition, Line, Words, holds, single_effects

# Any more would not fit on a narrow screen.
_LEAVES, _DEPTH = 8, 4


@dataclass(frozen=True)
class Split:
    feature: int
    kept: "Node"
    hidden: "Node"


@dataclass(frozen=True)
class Node:
    value: float
    """The model's mean output over the inputs that get here."""
    coverage: float
    """Their share of the neighbourhood."""
    split: Split | None

    def walk(
        self, path: tuple[Condition, ...] = ()
    ) -> Iterator[tuple[tuple[Condition, ...], "Node"]]:
        """Every node with the conditions that lead to it. The instance's path comes first."""
        yield path, self
        if split := self.split:
            yield from split.kept.walk((*path, Condition(split.feature, True)))
            yield from split.hidden.walk((*path, Condition(split.feature, False)))

    @property
    def used(self) -> list[int]:
        return list(dict.fromkeys(node.split.feature for _, node in self.walk() if node.split))

    def predict(self, masks: Masks) -> Floats:
        outputs = np.empty(len(masks))
        for path, node in self.walk():
            if not node.split:
                outputs[holds(path, masks)] = node.value
        return outputs

    def tints(self) -> dict[int, float]:
        return single_effects(self)

    def entries(self, words: Words) -> list[Line]:
        return [
            Line(words.clause(path), node.value, {"coverage": node.coverage}, _is_own(path))
            for path, node in self.walk()
            if not node.split
        ]

    def outline(self, words: Words) -> list[Line]:
        return [
            Line(
                words.clause(path[-1:]),
                None if node.split else node.value,
                {} if node.split else {"coverage": node.coverage},
                _is_own(path),
                max(len(path) - 1, 0),
            )
            for path, node in self.walk()
            if path or not node.split
        ]


def _is_own(path: tuple[Condition, ...]) -> bool:
    return all(condition.kept for condition in path)


_Path = tuple[tuple[int, int], ...]
"""Each step's leader, and 1 if it is hidden."""

# A step splits a leaf, and perhaps its kept side, its hidden side or both on one more feature.
_SIDES = ((), (0,), (1,), (0, 1))
_ADDED = np.array([1 + len(sides) for sides in _SIDES])[:, None, None]


class Tree:
    """Best-first growth that looks two splits ahead, and takes the most gain for each new leaf."""

    def __init__(self, fold: Fold) -> None:
        self._fold = fold
        self._parts: dict[_Path, Cells] = {(): Cells.of(fold)}
        self._gains: dict[_Path, Floats] = {}

    def grow(self, budget: int) -> Node:
        fold, unexplained = self._fold, self._fold.variance
        unused = np.ones(len(self._parts[()].features), dtype=int)
        splits: dict[_Path, int] = {}
        leaves: list[_Path] = [()]
        while len(unused) and len(leaves) < _LEAVES:
            cost = unused[:, None] + unused * (_ADDED > 1)
            allowed = (cost <= budget - np.sum(unused == 0)) & (_LEAVES - len(leaves) >= _ADDED)
            gains = np.array([self._steps(leaf) for leaf in leaves]) * allowed
            best = rounded(gains / _ADDED / fold.variance).argmax()
            place, kind, first, second = map(int, np.unravel_index(best, gains.shape))
            unexplained -= gains.flat[best]
            if gains.flat[best] <= _ADDED.flat[kind] * least_gain(fold, unexplained):
                break
            leaf = leaves[place]
            further = [((*leaf, (first, side)), second) for side in _SIDES[kind]]
            for path, leader in [(leaf, first), *further]:
                splits[path], unused[leader] = leader, 0
                leaves.remove(path)
                leaves += [(*path, (leader, 0)), (*path, (leader, 1))]
        return self._node((), splits)

    def _part(self, path: _Path) -> Cells:
        if path not in self._parts:
            above, (leader, side) = self._part(path[:-1]), path[-1]
            self._parts[path] = above.where(above.hidden[:, leader] == side)
        return self._parts[path]

    def _steps(self, path: _Path) -> Floats:
        """The gain of each step from this leaf, shaped (sides, first leader, second leader)."""
        if path not in self._gains:
            part = self._part(path)
            gains = self._gains[path] = np.zeros((len(_SIDES), *[len(part.features)] * 2))
            if len(path) < _DEPTH:
                mass, total = part.quarters
                halves = total.sum(axis=1) ** 2 * inverse(mass.sum(axis=1))
                deeper = (total**2 * inverse(mass)).sum(axis=1) - halves
                possible = (mass.min(axis=1) > 0) & (len(path) + 1 < _DEPTH)
                for gain, sides in zip(gains, _SIDES, strict=True):
                    gain += halves.sum(axis=0) + deeper[list(sides)].sum(axis=0)
                    gain *= possible[list(sides)].all(axis=0) & mass.any(axis=1).all(axis=0)
        return self._gains[path]

    def _node(self, path: _Path, splits: dict[_Path, int]) -> Node:
        part, split = self._part(path), None
        if (leader := splits.get(path)) is not None:
            kept, hidden = (self._node((*path, (leader, side)), splits) for side in (0, 1))
            split = Split(part.features[leader], kept, hidden)
        return Node(self._fold.output(part.mean), min(part.share, 1.0), split)
