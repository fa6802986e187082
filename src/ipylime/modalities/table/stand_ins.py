"""The reference rows that stand in for each hidden feature."""

import math
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from ...samples import Codes, Floats, Indices, Masks, blocks
from .column import Column
from .covariates import Covariates
from .groups import Group
from .tails import Spread, Tails

# A mean is over every combination of stand-ins if there are this few, or else over this many.
_AVERAGED = 256


class StandIns:
    """A code for each row that can stand in, by feature. Rows with equal values share a code."""

    def __init__(
        self, groups: Sequence[Group], columns: Sequence[Column], fixed: Collection[int]
    ) -> None:
        """The columns in `fixed` have one stand-in, which is row 1."""
        self._members = [[columns[index] for index in found.members] for found in groups]
        self._by_feature = [
            _fixed(members) if any(index in fixed for index in found.members) else _unlike(members)
            for found, members in zip(groups, self._members, strict=True)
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
        for rows in blocks(len(masks), masks.shape[1], step=2):
            hidden = ~masks[rows]
            random = rng.bit_generator.random_raw(hidden.size // 2 + (rows.stop == len(masks)))
            places = random.view(np.uint32)[: hidden.size].reshape(hidden.shape).astype(np.uint64)
            places *= self._lengths
            places >>= np.uint64(32)
            places += self._starts
            np.multiply(self._codes.take(places.view(np.int64)), hidden, out=drawn[rows])
            if self._tails:
                self._tails.boost(drawn[rows], rng)
        return drawn

    def odds(self, codes: Codes) -> Floats:
        if not self._tails:
            return np.ones(len(codes))
        return np.concatenate([self._tails.odds(codes[rows]) for rows in blocks(*codes.shape)])

    @cached_property
    def _tails(self) -> Tails | None:
        tails: dict[int, Indices] = {}
        for feature, candidates in enumerate(self._by_feature):
            for column in self._members[feature]:
                if column.ordered and (spread := Spread(column.numbers.take(candidates))).long:
                    tails.setdefault(feature, spread.tail(candidates))
        return Tails(tails, self._by_feature) if tails else None

    @cached_property
    def _covariates(self) -> Covariates:
        return Covariates(self._members, self._by_feature)

    def describe(self, codes: Codes) -> Floats:
        return self._covariates.at(codes)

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


def _unlike(members: Sequence[Column]) -> Indices:
    """The rows that differ from the instance, or the instance alone if none does."""
    start = members[0].start
    if len(members) == 1:
        alike, equal = members[0].alike, members[0].representatives()
    else:
        alike = np.all([column.alike for column in members], axis=0)
        cells = np.stack([column.reference for column in members], axis=1)
        # Rows are compared as bytes, in which zero and NaN each have several spellings.
        cells = np.where(np.isnan(cells), np.nan, cells + 0.0)
        rows = cells.view(f"V{cells.itemsize * len(members)}").ravel()
        _, firsts, which = np.unique(rows, return_index=True, return_inverse=True)
        equal = firsts[which]
    candidates = (equal[~alike[start:]] + start).astype(np.uint16)
    return candidates if len(candidates) else np.zeros(1, dtype=np.uint16)
