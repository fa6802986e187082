"""The terms that a proxy is blended from: the shapes that real models tend to have."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Self

import numpy as np

from ..samples import Draws, Floats, Indices, Masks, Samples, Spare, blocks, short_blocks
from .crossfit import FREE, cross_fit
from .geometry import curves, hidden_sums

WORTHWHILE = 0.9
"""A richer proxy is dropped unless it cuts the variance to this share."""
_PAIRED = 5
"""This many leading features get a term for each pair of them."""
_SAMPLES_FOR_SECOND_SLOPES, _AMPLE_FOR_SECOND_SLOPES = 3.5, 12
"""For each feature: the fewest that will do, and the most that repay their time."""
_MOST_CELLS = 2**26
"""The fits use the first samples, as many as make a design of this size."""
_REACH = 1.5
"""Terms are cut off this many ranges from the instance, so that no wild guess is magnified."""
_LOPSIDED, _STRAIGHT, _FOR_TAIL = 0.25, 0.1, 8192
"""What lies past that is looked for if the mean is this far from the middle of the range, and a
line leaves under this share of the log odds' variance. It takes so many draws."""


def _width(draws: Draws) -> int:
    return FREE + int(draws.masks.shape[1]) + draws.covariate_count


@lru_cache(maxsize=16)
def _size_table(sizes: tuple[float, ...]) -> Floats:
    """By the number kept: a constant, the number hidden, and three curves in that number."""
    rows = [np.ones(len(sizes)), np.arange(len(sizes))[::-1], curves(np.array(sizes)).T]
    return np.vstack(rows).astype(np.float32)


def _kept(counts: Indices, d: int) -> Floats:
    """The share of features that each draw keeps, counting none as one."""
    return np.asarray(np.maximum(counts, 1, dtype=np.float32) / d)


@dataclass(frozen=True)
class Sums:
    """What the linear fits give for some draws, in the order of `Terms._stacked`."""

    values: Floats
    masks: Masks
    counts: Indices


@dataclass(frozen=True)
class Design:
    """Draws as a regression's columns: their size, their hidden features, their stand-ins."""

    columns: Floats
    masks: Masks
    by_size: Floats
    """The size table's column for each draw."""
    counts: Indices

    @classmethod
    def of(cls, draws: Draws, table: Floats, rows: slice) -> Self:
        masks, counts = draws.masks[rows], draws.counts[rows]
        n, d = masks.shape
        by_size = table.take(counts, axis=1)
        columns = np.empty((n, _width(draws)), np.float32)
        columns[:, 0], columns[:, 1:FREE] = 1, by_size[2:].T
        for part in short_blocks(*columns.shape):
            columns[part, FREE : FREE + d] = ~masks[part]
            among_all = slice(rows.start + part.start, rows.start + part.stop)
            columns[part, FREE + d :] = draws.covariates(among_all)
        return cls(columns, masks, by_size, counts)

    @property
    def kept(self) -> Floats:
        return _kept(self.counts, self.masks.shape[1])

    @property
    def hidden(self) -> Floats:
        return self.columns[:, FREE : FREE + self.masks.shape[1]]


class Terms:
    """Linear fits of the output on several scales, one for each fold, and terms made from them.

    A term is shaped (fold, draw), or (draw,) if it is the same for every fold.
    """

    def __init__(self, samples: Samples, y: Floats, folds: int, *, curved: bool) -> None:
        """Unless the `curved` terms are wanted, only the plain fit is made."""
        self._samples, self._folds = samples, folds
        self.table = _size_table(tuple(samples.sizes.tolist()))
        first = slice(0, _MOST_CELLS // _width(samples))
        self._design = design = Design.of(samples, self.table, first)
        self._d = d = samples.masks.shape[1]
        self._bounded = like_probabilities(y)
        # Counting from the instance's output, in units of the range, makes float32 safe.
        self.origin, self.unit = float(y[0]), float(np.ptp(y))
        self.y = (y - self.origin) / self.unit
        targets = [self.y[first]]
        if curved:
            self._inner = inner = logit(y[first]) if self._bounded else self.y[first]
            # TF-IDF and its like divide their input by its length, which goes as this root.
            self._scaled = inner * np.sqrt(design.kept)
            targets += [inner, self._scaled]
        fits = cross_fit(design.columns, np.stack(targets, axis=1), samples, folds)
        self._fits = fits.astype(np.float32)
        self.by_size = self._fits[0, :, :FREE].astype(float) @ np.delete(self.table, 1, axis=0)
        """The part of each fold's plain fit that depends on the number kept alone."""
        self.slopes = self._fits[0, :, FREE : FREE + d].astype(float)

    @cached_property
    def ranked(self) -> Indices:
        """The features, from the one that stands out most."""
        slopes = self.slopes.mean(axis=0)
        return np.argsort(-np.abs(slopes - np.median(slopes)), kind="stable")

    def over(self, draws: Draws, work: Callable[[Design, slice], Floats]) -> Floats:
        """Work through draws in blocks that start at the first fold, and join the results."""
        if draws is self._samples and len(self._design.masks) == len(self.y):
            return work(self._design, slice(None))
        parts = short_blocks(len(draws.masks), _width(draws), self._folds)
        return np.concatenate(
            [work(Design.of(draws, self.table, rows), rows) for rows in parts], -1
        )

    def guesses(self, make: Callable[[Design], Iterable[Floats]]) -> Floats:
        """Terms at the samples, shaped (2, term, sample): out of fold, and as they are subtracted.

        A sample that any seed would draw has the mean over folds subtracted, which is what gets
        projected, so the estimate becomes exact as the samples become complete.
        """

        def block(design: Design, rows: slice) -> Floats:
            made, randomness = list(make(design)), self._samples.randomness[rows]
            sure = np.flatnonzero(randomness < 1 - 1e-9)
            own, taken = found = np.empty((2, len(made), len(randomness)))
            pulls = np.zeros((len(made), len(sure)))
            for term, row, pull in zip(made, own, pulls, strict=True):
                if term.ndim == 1:
                    row[:] = term
                    continue
                for fold, values in enumerate(term):
                    row[fold :: len(term)] = values[fold :: len(term)]
                pull[:] = term.take(sure, axis=1).sum(axis=0) / len(term) - row[sure]
            taken[:] = own
            taken[:, sure] += (1 - randomness[sure]) * pulls
            return found

        return self.over(self._samples, block)

    def line(self, design: Design) -> Floats:
        """The plain linear fit, whose projection has a closed form."""
        return np.asarray(self._fits[0] @ design.columns.T)

    def split(self, draws: Draws, values: Floats) -> tuple[Floats, Floats, Floats]:
        """Each fold's values at some draws as slopes, a curve in the number kept, and the rest."""
        columns = Design.of(draws, self.table, slice(0, len(draws.masks))).columns.astype(float)
        weighted = columns.T * draws.weights
        gram = weighted @ columns
        fits = np.linalg.solve(gram + np.diag(1e-6 * np.diag(gram) + 1e-30), weighted @ values.T).T
        by_size = fits[:, :FREE] @ np.delete(self.table, 1, axis=0)
        return fits[:, FREE:], by_size, values - fits @ columns.T

    def stand_in_share(self) -> float:
        """The share of the output's variance that is seen to come from the stand-ins' values."""
        start = FREE + self._d
        columns = self._design.columns[:, start:]
        weights, y = self._samples.weights[: len(columns)], self.y[: len(columns)]
        weights = weights / weights.sum()
        part = columns @ self._fits[0, :, start:].mean(axis=0)
        share = weights @ part**2 / (weights @ (y - weights @ y) ** 2 + 1e-300)
        # Each column would explain a little of it by chance.
        return float(np.clip(share - columns.shape[1] / len(weights), 0, 1))

    @cached_property
    def lean(self) -> Floats:
        """The slopes on the scaled output, less their mean."""
        slopes = self._fits[2, :, FREE : FREE + self._d].mean(axis=0)
        return np.asarray((slopes - slopes.mean()) / (slopes.std() + np.float32(1e-20)))

    def _gain(self, leaning: Floats, kept: Floats) -> Floats:
        """How far a draw leans one way. Times each feature, it lets that one dilute the rest."""
        return np.asarray(leaning / (kept * self._d**0.5))

    @cached_property
    def _diluted(self) -> Floats | None:
        """A fit with a second slope for each feature, if there are the samples for that."""
        design = self._design
        if len(design.masks) < _SAMPLES_FOR_SECOND_SLOPES * self._d or self._d < 4:
            return None
        rows = slice(max(1500, _AMPLE_FOR_SECOND_SLOPES * self._d))
        gain = self._gain(design.hidden[rows] @ self.lean, design.kept[rows])[:, None]
        columns = np.hstack([design.columns[rows], gain * design.hidden[rows], gain])
        fits = cross_fit(columns, self._scaled[rows, None], self._samples, self._folds)
        return np.asarray(fits[0], dtype=np.float32)

    @cached_property
    def _stacked(self) -> Floats:
        """Every fit that `curved` needs, so that a design is read only once."""
        fits, p = self._diluted, self._fits.shape[2]
        stacked = [*self._fits]
        if fits is not None:
            second, hidden = np.zeros((self._folds + 1, p), np.float32), slice(FREE, FREE + self._d)
            second[:-1, 0], second[:-1, hidden] = fits[:, -1], fits[:, p:-1]
            second[-1, hidden] = self.lean
            stacked += [fits[:, :p], second]
        return np.vstack(stacked)

    def sums(self, design: Design) -> Sums:
        return Sums(self._stacked @ design.columns.T, design.masks, design.counts)

    def mean_sums(self, spare: Spare) -> Iterator[Sums]:
        """Those of the folds' mean fit, as if it were the only fold. They need no design."""
        whole = len(self._stacked) // self._folds * self._folds
        means = self._stacked[:whole].reshape(-1, self._folds, self._stacked.shape[1]).mean(axis=1)
        fits = np.vstack([means, self._stacked[whole:]])
        free, slopes, described = np.split(fits, [FREE, FREE + self._d], axis=1)
        by_size = free @ np.delete(self.table, 1, axis=0)
        # The second slopes have no part in the stand-ins.
        effects = spare.effects(len(spare.masks), np.ascontiguousarray(described[:4].T))
        for rows in blocks(len(spare.masks), 512):
            masks, counts = spare.masks[rows], spare.counts[rows]
            values = by_size.take(counts, axis=1)
            values += hidden_sums(masks, slopes.T).T
            values[:4] += effects[rows].T
            yield Sums(values, masks, counts)

    def curved(self, at: Sums) -> Iterator[Floats]:
        """The plain line, and then the terms whose projection has no closed form."""
        sums, kept = at.values, _kept(at.counts, self._d)
        folds = len(sums) // (3 if self._diluted is None else 5)
        line, inner, scaled = sums[: 3 * folds].reshape(3, folds, -1)
        yield line
        root, gone = np.sqrt(kept), 1 - kept
        line, best = line.clip(-_REACH, _REACH), self._output(scaled / root)
        square = line * line
        yield from (best, line * gone, square, square * line)
        if self._diluted is not None:
            first, second = sums[3 * folds : -1].reshape(2, folds, -1)
            best = self._output((first + self._gain(sums[-1], kept) * second) / root)
            yield best
        yield best * gone
        if self._bounded:
            chance = self._output(inner)
            yield from (chance, chance * gone, best * best)
        if len(self.y) >= 200:
            leaders = (~at.masks[:, self.ranked[:_PAIRED]].T).astype(np.float32, order="C")
            yield from (a * b for a, b in combinations(leaders, 2))

    def cut_off(self) -> float:
        """How far a probability moves past the reach, if its log odds keep to their line.

        It is a share of the movement within the reach. No sample can confirm it or rule it out.
        """
        first = self._design.columns[:_FOR_TAIL]
        lopsided = abs(self.y.mean() - self.y.min() - 0.5) > _LOPSIDED
        if not (self._bounded and lopsided and self.unit * _REACH < 1):
            return 0.0
        fit, inner = self._fits[1].mean(axis=0), self._inner[: len(first)]
        if np.var(inner - first @ fit) > _STRAIGHT * np.var(inner):
            return 0.0

        def moved(design: Design, _: slice) -> Floats:
            return np.abs(self._output(design.columns @ fit, reach=np.inf))

        spare = self._samples.spare().first(_FOR_TAIL)
        moves = self.over(spare, moved)
        within = spare.weights @ np.minimum(moves, _REACH)
        return float(spare.weights @ moves / (within + 1e-300) - 1) if within else 0.0

    def _output(self, inner: Floats, reach: float = _REACH) -> Floats:
        """From the scale of the fit back to that of `y`."""
        if not self._bounded:
            return np.clip(inner, -_REACH, _REACH)
        # Written about the instance's own output, so that probabilities near 1 keep their detail.
        sign, rest = (1, self.origin) if self.origin < 0.5 else (-1, 1 - self.origin)
        output: Floats = -sign * inner
        np.exp(output.clip(-60, 60, out=output), out=output)
        output += 1
        np.reciprocal(output, out=output)
        output -= rest
        output *= sign / max(self.unit, 1e-9)
        return output.clip(-reach, reach, out=output)

    def descriptors(self) -> Floats:
        """Functions of each feature's slopes, shaped (fold, feature, function)."""
        slopes = list(self._fits[:, :, FREE : FREE + self._d])
        found = [slopes[0] ** 0, *slopes, slopes[0] ** 2, slopes[2] ** 2]
        if (fits := self._diluted) is not None:
            second, lean = fits[:, -1 - self._d : -1], self.lean * found[0]
            found += [fits[:, FREE : FREE + self._d], second, lean, second * lean]
        return np.stack(found, axis=-1, dtype=float)


def like_probabilities(y: Floats) -> bool:
    return bool(y.min() >= 0 and y.max() <= 1)


def logit(y: Floats) -> Floats:
    """The log odds, with 0 and 1 moved to the most extreme other value."""
    margins = np.minimum(y, 1 - y)
    least = max(np.min(margins, where=margins > 0, initial=0.02), 1e-15)
    clipped = np.clip(y, least, 1 - least)
    logits: Floats = np.log(clipped / (1 - clipped))
    return logits
