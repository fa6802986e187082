"""The reference rows that stand in for each hidden feature."""

import math
from collections.abc import Collection, Sequence
from functools import cached_property, reduce

import numpy as np

from ...samples import Codes, Floats, Indices, Masks, blocks, narrow_blocks, short_blocks
from .column import Column
from .covariates import Covariates
from .groups import Group
from .spreads import ColumnSpreads
from .tails import Tails, tail

# A mean is over every combination of stand-ins if there are this few, or else over this many.
_AVERAGED = 256
# With more ordered columns than this, thresholds on each cost more than they explain.
_STEPPED_COLUMNS = 24


class StandIns:
    """A code for each row that can stand in, by feature. Rows with equal values share a code."""

    def __init__(
        self, groups: Sequence[Group], columns: Sequence[Column], fixed: Collection[int]
    ) -> None:
        """The columns in `fixed` have one stand-in, which is row 1."""
        self._members = [[columns[index] for index in found.members] for found in groups]
        start = columns[0].start
        self._unlike = [~reduce(np.logical_and, [c.alike for c in one]) for one in self._members]
        """For each feature, the reference rows that are not in the instance's bin."""
        for unlike in self._unlike:
            unlike[:start] = False
        self._fixed = [any(index in fixed for index in found.members) for found in groups]
        self._by_feature = [
            _fixed(members) if held else _candidates(members, unlike[start:])
            for members, unlike, held in zip(self._members, self._unlike, self._fixed, strict=True)
        ]
        self._codes = np.concatenate([np.empty(0, np.uint16), *self._by_feature])
        self._lengths = np.array(
            [len(candidates) for candidates in self._by_feature], dtype=np.uint64
        )
        self._starts = np.cumsum(self._lengths) - self._lengths
        self.deterministic = all((codes == codes[0]).all() for codes in self._by_feature)
        self.inert: Masks = self._codes[self._starts] == 0

    def draw(self, masks: Masks, rng: np.random.Generator) -> Codes:
        drawn = np.empty(masks.shape, self._codes.dtype)
        # An even number of rows takes whole numbers from the generator, however they are split.
        for rows in short_blocks(len(masks), masks.shape[1], step=2):
            hidden = ~masks[rows]
            random = rng.bit_generator.random_raw(hidden.size // 2 + (rows.stop == len(masks)))
            places = random.view(np.uint32)[: hidden.size].reshape(hidden.shape).astype(np.uint64)
            places *= self._lengths
            places >>= np.uint64(32)
            places += self._starts
            np.multiply(self._codes.take(places.view(np.int64)), hidden, out=drawn[rows])
        if self._tails:
            for rows in blocks(*masks.shape):
                self._tails.boost(drawn[rows], rng)
        return drawn

    def odds(self, codes: Codes) -> Floats:
        if not self._tails:
            return np.ones(len(codes))
        return np.concatenate([self._tails.odds(codes[rows]) for rows in blocks(*codes.shape)])

    def alike_shares(self) -> list[float]:
        """For each feature, the share of the reference rows that are in the instance's bin."""
        rows = len(self._members[0][0].reference) if self._members else 0
        return [(rows - int(np.count_nonzero(one))) / rows for one in self._unlike]

    @cached_property
    def _spreads(self) -> list[tuple[Indices, ColumnSpreads]]:
        """The columns whose values are drawn, a few at a time, each with its feature."""
        ordered = sum(column.ordered for members in self._members for column in members)
        steps = min(7, 2 * (_STEPPED_COLUMNS // max(ordered, 1)))
        drawn = [
            (feature, column)
            for feature, members in enumerate(self._members)
            if not (self._fixed[feature] or self.inert[feature])
            for column in members
        ]
        found = []
        for part in narrow_blocks(len(drawn), len(drawn[0][1].numbers)) if drawn else ():
            features, columns = zip(*drawn[part], strict=True)
            numbers, rows = [one.numbers for one in columns], [self._unlike[i] for i in features]
            spreads = ColumnSpreads(numbers, rows, [one.ordered for one in columns], steps)
            found.append((np.array(features), spreads))
        return found

    @cached_property
    def _tails(self) -> Tails | None:
        tails: dict[int, Indices] = {}
        for features, spreads in self._spreads:
            for place in spreads.long.nonzero()[0].tolist():
                if (feature := features.item(place)) not in tails:
                    numbers, body = spreads.numbers[place], spreads.bodies[place]
                    tails[feature] = tail(numbers, self._by_feature[feature], body)
        return Tails(tails, self._by_feature) if tails else None

    @cached_property
    def covariates(self) -> Covariates:
        return Covariates(self._spreads)

    def combinations(self, mask: Masks) -> tuple[Codes, Floats]:
        """Stand-ins for the hidden features, and the share of each in the mean."""
        hidden = np.flatnonzero(~mask).tolist()
        tallies = [np.unique(self._by_feature[feature], return_counts=True) for feature in hidden]
        count = math.prod(len(values) for values, _ in tallies)
        codes = np.zeros((min(count, _AVERAGED), len(mask)), dtype=np.uint16)
        if count <= _AVERAGED:
            shares, rest = np.ones(count), np.arange(count)
            for feature, (values, counts) in zip(hidden, tallies, strict=True):
                rest, places = np.divmod(rest, len(values))
                codes[:, feature] = values[places]
                shares *= counts[places] / counts.sum()
            return codes, shares
        # A Latin hypercube: each feature's stand-ins are spread evenly over its values.
        rng = np.random.default_rng(0)
        for feature in hidden:
            candidates = self._by_feature[feature]
            order = np.lexsort([column.numbers[candidates] for column in self._members[feature]])
            places = (2 * rng.permutation(_AVERAGED) + 1) * len(candidates) // (2 * _AVERAGED)
            codes[:, feature] = candidates[order[places]]
        return codes, np.full(_AVERAGED, 1 / _AVERAGED)


def _fixed(members: Sequence[Column]) -> Indices:
    same = all(np.array_equal(c.numbers[:1], c.numbers[1:2], equal_nan=True) for c in members)
    return np.array([0 if same else 1], dtype=np.uint16)


def _candidates(members: Sequence[Column], unlike: Masks) -> Indices:
    """The rows that differ from the instance, or the instance alone if none does."""
    if len(members) == 1:
        equal = members[0].representatives
    else:
        cells = np.stack([column.reference for column in members], axis=1)
        # Rows are compared as bytes, in which zero and NaN each have several spellings.
        cells = np.where(np.isnan(cells), np.nan, cells + 0.0)
        rows = cells.view(f"V{cells.itemsize * len(members)}").ravel()
        _, firsts, which = np.unique(rows, return_index=True, return_inverse=True)
        equal = firsts[which]
    candidates = equal.compress(unlike).astype(np.uint16) + np.uint16(members[0].start)
    return candidates if len(candidates) else np.zeros(1, dtype=np.uint16)
