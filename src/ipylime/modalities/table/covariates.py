"""Numbers that describe the stand-ins that were drawn, for the proxy to regress on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ...samples import Codes, Floats, Indices
from .column import Column
from .tails import Spread

_MOST = 600
# With more ordered columns than this, thresholds on each cost more than they explain.
_STEPPED_COLUMNS = 24
# Features are worked on together, as many as have this many reference cells.
_CELLS = 2**14


class Covariates:
    """Each is within ±1, zero for the instance, and zero on average over the stand-ins."""

    def __init__(self, members: Sequence[Sequence[Column]], candidates: Sequence[Indices]) -> None:
        features, tables, room = defaultdict(list), defaultdict(list), _MOST
        for feature, table in _by_feature(members, candidates):
            features[count := min(len(table), room)].append(feature)
            tables[count].append(np.ascontiguousarray(table[:count].T))
            if not (room := room - count):
                break
        self._count = _MOST - room
        # Features with equally many share a table, so that one look-up serves them all.
        self._shelves = [
            (np.array(features[count]), np.concatenate(tables[count])) for count in sorted(tables)
        ]

    def at(self, codes: Codes) -> Floats:
        described, start = np.empty((len(codes), self._count), np.float32), 0
        for features, table in self._shelves if len(codes) else ():
            places = codes.take(features, axis=1).astype(np.intp)
            places += np.arange(0, len(table), len(table) // len(features))
            found = table.take(places, axis=0).reshape(len(codes), -1)
            described[:, start : (start := start + found.shape[1])] = found
        return described


def _by_feature(
    members: Sequence[Sequence[Column]], candidates: Sequence[Indices]
) -> Iterator[tuple[int, Floats]]:
    """The features that have any, each with a row of values by code for each covariate."""
    ordered = sum(column.ordered for columns in members for column in columns)
    steps = min(7, 2 * (_STEPPED_COLUMNS // max(ordered, 1)))
    rows = len(members[0][0].numbers) if members else 1
    for first in range(0, len(members), stride := max(1, _CELLS // rows)):
        features = range(first, min(first + stride, len(members)))
        made = [
            (feature, values)
            for feature in features
            for column in members[feature]
            for values in column.covariates(Spread(column.numbers.take(candidates[feature])), steps)
        ]
        if not made:
            continue
        owners = np.array([feature for feature, _ in made])
        counts = np.array([np.bincount(candidates[i], minlength=rows) for i in features], float)
        tables, varied = _centred(np.array([values for _, values in made]), counts[owners - first])
        ends = owners[varied].searchsorted(range(first, features.stop + 1)).tolist()
        for feature, start, stop in zip(features, ends, ends[1:], strict=False):
            if start < stop:
                yield feature, tables[start:stop]


def _centred(tables: Floats, counts: Floats) -> tuple[Floats, Indices]:
    """Those that vary among the codes that are drawn so often, and which those are."""
    drawn = counts > 0
    # Quarters, since the differences of huge values could overflow.
    tables = np.where(drawn, tables, 0) / 4
    tables -= tables[np.arange(len(tables)), drawn.argmax(axis=1), None]
    tables -= np.einsum("ij,ij->i", tables, counts / counts.sum(axis=1, keepdims=True))[:, None]
    tables *= drawn
    sizes = np.abs(tables).max(axis=1)
    varied = np.flatnonzero(sizes)
    return (tables[varied] / sizes[varied, None]).astype(np.float32), varied
