"""The pairs family: weights, plus a weight for each of the few pairs that act together."""

import numpy as np

from ..samples import Floats
from .folds import Fold, eliminate, explained, rounded, solve
from .sums import Sum, Term

# A term that accounts for less than this share of the variance is not worth its line.
_NEGLIGIBLE = 2e-5

_Columns = tuple[int, ...]


class Pairs:
    """Forward selection among the shortlist. A pair brings both of its features with it."""

    def __init__(self, fold: Fold) -> None:
        self._fold, found = fold, fold.shortlist
        self._covariance = found.covariance
        self._singles = len(found.singles)
        self._features = [*((feature,) for feature in found.singles), *found.pairs]
        self._members = [tuple(map(found.singles.index, pair)) for pair in found.pairs]
        self._rests: dict[_Columns, Floats] = {(): found.covariance}
        self._moves: dict[_Columns, list[tuple[int, _Columns]]] = {}

    def grow(self, budget: int) -> Sum:
        chosen: _Columns = ()
        while move := next((m for m in self._next(chosen) if m[0] <= budget), None):
            budget, before, chosen = budget - move[0], chosen, chosen + move[1]
            if chosen not in self._rests:
                self._rests[chosen] = eliminate(self._rests[before], list(move[1]))
        return self._fit(list(chosen), self._floor(self._rests[chosen][-1, -1]))

    def _floor(self, unexplained: float) -> float:
        return max(_NEGLIGIBLE * self._fold.variance, self._fold.chance_gain(unexplained, 1))

    def _next(self, chosen: _Columns) -> list[tuple[int, _Columns]]:
        """The steps worth taking as (new features, new columns), by their gain for each feature."""
        if chosen in self._moves:
            return self._moves[chosen]
        rest, options = self._rests[chosen], list[tuple[float, int, _Columns]]()
        if self._singles:
            gains = explained(rest, self._covariance)[: self._singles]
            best = int(rounded(gains / self._fold.variance).argmax())
            options.append((gains[best], 1, (best,)))
        for column, members in enumerate(self._members, self._singles):
            if column not in chosen:
                new = [*(member for member in members if member not in chosen), column]
                gain = rest[-1, new] @ solve(rest[new][:, new], rest[-1, new])
                options.append((float(gain), len(new) - 1, tuple(new)))
        options = [one for one in options if one[0] > self._floor(rest[-1, -1] - one[0])]
        options.sort(key=lambda one: -round(one[0] / max(one[1], 0.5) / self._fold.variance, 9))
        self._moves[chosen] = [(cost, columns) for _, cost, columns in options]
        return self._moves[chosen]

    def _fit(self, columns: list[int], floor: float) -> Sum:
        """Least squares, without the terms that later ones have made idle."""
        fold, covariance = self._fold, self._covariance
        while columns:
            inverse = solve(covariance[columns][:, columns], np.eye(len(columns)))
            slopes = inverse @ covariance[columns, -1]
            losses = slopes**2 / np.diag(inverse)
            if losses.min() > floor:
                break
            del columns[losses.argmin()]
        else:
            return Sum(fold.output(fold.mean), ())
        features = [self._features[column] for column in columns]
        rates = fold.shortlist.rates[columns]
        margins = np.zeros(len(columns))
        if fold.whole and (fold.effort.any() or fold.noise.any()):
            design = np.column_stack([fold.hidden(list(one)).any(axis=1) for one in features])
            centred = rates - design
            residuals = fold.y - fold.mean - centred @ slopes
            variances = fold.effort * residuals**2 + fold.noise
            margins = 1.96 * np.sqrt(variances @ (centred @ inverse) ** 2)
        terms = map(Term, features, (fold.unit * slopes).tolist(), (fold.unit * margins).tolist())
        return Sum.ranked(fold.output(fold.mean - float((1 - rates) @ slopes)), terms)
