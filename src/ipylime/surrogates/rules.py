"""The rules family: a short list, read from the top, whose first rule covers the instance."""

from dataclasses import dataclass

import numpy as np

from ..samples import Floats, Indices, Masks
from .cells import Cells, inverse, least_gain
from .folds import Fold, rounded
from .forms import Condition, Line, Words, holds, single_effects

# The last rule, which takes whatever is left, is one of them.
_RULES = 6
_CONDITIONS = 4
# Each further condition must raise a rule's gain by this factor.
_WORTHWHILE = 1.05


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Condition, ...]
    value: float
    """The model's mean output over the inputs that this rule decides."""
    precision: float
    """The share of them whose output is on the same side of the threshold as the value."""
    coverage: float
    """Their share of the neighbourhood. An earlier rule's inputs do not count."""


@dataclass(frozen=True)
class RuleList:
    rules: tuple[Rule, ...]
    threshold: float
    """One half for a classifier whose answer changes nearby. Otherwise the mean output."""

    def __post_init__(self) -> None:
        if not self.rules or self.rules[-1].conditions:
            raise ValueError("its rules do not cover every input")

    @property
    def used(self) -> list[int]:
        return list(dict.fromkeys(one.feature for rule in self.rules for one in rule.conditions))

    def predict(self, masks: Masks) -> Floats:
        outputs = np.empty(len(masks))
        for rule in reversed(self.rules):
            outputs[holds(rule.conditions, masks)] = rule.value
        return outputs

    def tints(self) -> dict[int, float]:
        return single_effects(self)

    def entries(self, words: Words) -> list[Line]:
        lines = []
        for place, rule in enumerate(self.rules):
            clause = words.clause(rule.conditions)
            opening = "Else if" if place else "If"
            bare = "Otherwise" if place else clause
            figures = {"precision": rule.precision, "coverage": rule.coverage}
            text = f"{opening} {clause}" if rule.conditions else bare
            lines.append(Line(text, rule.value, figures, here=not place))
        return lines

    outline = entries


_Clause = dict[int, int]
"""For each leader in it, 1 if it must be hidden."""


class Rules:
    """Each rule in turn parts off the inputs that differ most from the others still left."""

    def __init__(self, fold: Fold) -> None:
        self._fold, self._cells = fold, Cells.of(fold)

    def grow(self, budget: int) -> RuleList:
        fold, left, unexplained = self._fold, self._cells, self._fold.variance
        unused = np.ones(len(left.features), dtype=int)
        found: list[tuple[_Clause, Cells]] = []
        while len(unused) and len(found) < _RULES - 1:
            clause, gain = self._best(
                left, unused, budget - int(np.sum(unused == 0)), lead=not found
            )
            unexplained -= gain
            if gain <= least_gain(fold, unexplained):
                break
            covered = _meets(left, clause)
            found.append((clause, left.where(covered)))
            left, unused[list(clause)] = left.where(~covered), 0
        return self._judged([*found, ({}, left)])

    def _best(
        self, left: Cells, unused: Indices, room: int, *, lead: bool
    ) -> tuple[_Clause, float]:
        """The best clause of one or two conditions, and then any more that are worthwhile."""
        # The instance keeps everything, so the leading rule may only ask for kept features.
        sides, unit = 1 if lead else 2, self._fold.variance
        mass, total = left.quarters
        other = mass[::-1] + mass[:, ::-1] + mass[::-1, ::-1]
        two = ~np.eye(len(unused), dtype=bool)
        gains = _gain(mass, total, other)[:sides, :sides] * (unused[:, None] + unused * two <= room)
        best = rounded(gains / np.where(two, _WORTHWHILE, 1) / unit).argmax()
        side, next_side, first, second = map(int, np.unravel_index(best, gains.shape))
        clause, gain = {first: side, second: next_side}, float(gains.flat[best])
        while gain and 1 < len(clause) < _CONDITIONS:
            inside = _meets(left, clause)
            states = np.stack([~left.hidden, left.hidden])[:sides] & inside[:, None]
            totals = (left.total - left.mean * left.mass) @ states
            gains = _gain(left.mass @ states, totals, left.mass @ ~states)
            gains *= unused <= room - unused[list(clause)].sum()
            side, leader = map(int, np.unravel_index(rounded(gains / unit).argmax(), gains.shape))
            if gains[side, leader] <= _WORTHWHILE * gain:
                break
            clause[leader], gain = side, float(gains[side, leader])
        return clause, gain

    def _judged(self, found: list[tuple[_Clause, Cells]]) -> RuleList:
        fold, cut = self._fold, self._fold.cut
        if cut is None or not 0.01 < fold.weights @ (fold.outputs >= cut) < 0.99:
            cut = fold.output(fold.mean)
        hidden, undecided, rules = fold.hidden(self._cells.features), fold.weights, []
        for clause, part in found:
            value = fold.output(part.mean)
            decided = undecided * (hidden[:, list(clause)] == list(clause.values())).all(axis=1)
            undecided = undecided - decided
            # An output on the threshold contradicts neither side, so the two classes' rules agree.
            agrees = fold.outputs >= cut if value >= cut else fold.outputs <= cut
            precision = decided[agrees].sum() / decided.sum()
            steps = sorted((side, part.features[leader]) for leader, side in clause.items())
            conditions = tuple(Condition(feature, not side) for side, feature in steps)
            rules.append(Rule(conditions, value, min(float(precision), 1.0), min(part.share, 1.0)))
        return RuleList(tuple(rules), cut)


def _meets(cells: Cells, clause: _Clause) -> Masks:
    return np.asarray((cells.hidden[:, list(clause)] == list(clause.values())).all(axis=1))


def _gain(mass: Floats, total: Floats, other: Floats) -> Floats:
    """The variance explained by parting a mass from the `other`. Totals count from their mean."""
    return np.asarray(total**2 * (inverse(mass) + inverse(other)) * (mass > 0) * (other > 0))
