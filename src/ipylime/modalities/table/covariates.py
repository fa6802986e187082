"""Numbers that describe the stand-ins that were drawn, for the proxy to regress on."""

from collections.abc import Iterable

import numpy as np

from ...samples import Codes, Floats, Indices, Masks
from .spreads import ColumnSpreads

_MOST = 600


class Covariates:
    """Each is within ±1, zero for the instance, and zero on average over the stand-ins."""

    def __init__(self, spreads: Iterable[tuple[Indices, ColumnSpreads]]) -> None:
        """Each of `spreads` comes with the feature that each of its columns belongs to."""
        owners, tables, self._count = [], [], 0
        for features, spread in spreads:
            columns, values, drawn = spread.traits()
            table, varied = _centred(values, drawn)
            owners.append(features[columns[varied]])
            tables += list(table)
            self._count = min(self._count + len(varied), _MOST)
            if self._count == _MOST:
                break
        self._shelves: list[tuple[Indices, Floats]] = []
        """Features with equally many share a table, so that one look-up serves them all."""
        if not self._count:
            return
        counts = np.bincount(np.concatenate(owners)[:_MOST])
        starts = counts.cumsum() - counts
        for count in sorted(set(counts.tolist()) - {0}):
            features = (counts == count).nonzero()[0]
            shelf = np.empty((len(features), len(tables[0]), count), np.float32)
            for own, start in zip(shelf, starts[features].tolist(), strict=True):
                for place in range(count):
                    own[:, place] = tables[start + place]
            self._shelves.append((features, shelf.reshape(-1, count)))

    def at(self, codes: Codes) -> Floats:
        described, start = np.empty((len(codes), self._count), np.float32), 0
        for features, table in self._shelves if len(codes) else ():
            places = codes.take(features, axis=1).astype(np.intp)
            places += np.arange(0, len(table), len(table) // len(features))
            found = table.take(places, axis=0).reshape(len(codes), -1)
            described[:, start : (start := start + found.shape[1])] = found
        return described

    def effects(self, codes: Codes, slopes: Floats) -> Floats:
        """`at(codes) @ slopes`, from the effect of each code."""
        total, start = np.zeros((len(codes), slopes.shape[1]), np.float32), 0
        for features, shelf in self._shelves:
            for feature, table in zip(features, np.split(shelf, len(features)), strict=True):
                by_code = table @ slopes[start : (start := start + table.shape[1])]
                total += by_code.take(codes[:, feature], axis=0)
        return total


def _centred(traits: Floats, drawn: Masks) -> tuple[Floats, Indices]:
    """Those that vary among the rows that are drawn, and which those are."""
    count, rows = traits.shape
    firsts = traits[np.arange(count), drawn.argmax(axis=1), None]
    tables = np.where(drawn, traits, firsts)
    # Quarters, since the differences of huge values could overflow.
    tables *= 0.25
    tables -= firsts / 4
    means = tables @ np.full(rows, 1 / rows) * (rows / np.count_nonzero(drawn, axis=1))
    tables -= means[:, None]
    sizes = np.maximum(tables.max(axis=1), -tables.min(axis=1))
    tables /= np.where(sizes, sizes, 1)[:, None]
    tables[:, 0], varied = 0, sizes.nonzero()[0]
    return tables.astype(np.float32)[varied], varied
