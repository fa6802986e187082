"""A Gaussian process over masks, for a few samples that were not drawn from the neighbourhood.

Two masks' outputs are alike unless they differ in a feature that matters, and how much each
feature matters is fitted. Features that no sample tells apart are one group, and matter equally.
"""

import numpy as np

from ..samples import Floats, Masks

# Priors on logarithms: most features matter little, and so does what no feature accounts for.
_RATE, _QUIRK, _SPREAD = -5.5, -7.0, 2.0
_HIGHEST, _JITTER = 2.0, 1e-6
_STEPS, _DRAWS = 50, 1024
# The process is too sure of large effects, since it takes the fitted rates for the true ones.
_LEAST_DOUBT = 0.1


class Emulator:
    def __init__(self, masks: Masks, y: Floats) -> None:
        self._masks = masks
        columns, self.groups, self._sizes = np.unique(
            masks, axis=1, return_inverse=True, return_counts=True
        )
        self._mean, self._unit = (y.max() + y.min()) / 2, float(np.ptp(y))
        scaled = (y - self._mean) / (self._unit or 1.0)
        # The less of the prompt an input keeps, the more its output may be a quirk of its own.
        oddness = 1 - masks.mean(axis=1)
        *rates, quirk = self._fitted((columns[:, None] != columns).astype(float), oddness, scaled)
        self._rates: Floats = (np.array(rates) / self._sizes)[self.groups]
        self._inverse = np.linalg.inv(self._kernel(masks) + np.diag(_JITTER + quirk * oddness))
        self._pulls = self._inverse @ scaled

    def _fitted(self, apart: Floats, oddness: Floats, y: Floats) -> Floats:
        """Each group's likeliest rate and the quirks' variance, in steps that adapt."""
        prior = np.append(_RATE + 0.5 * np.log(self._sizes), _QUIRK)
        logs, steps, before = prior, np.full(len(prior), 0.3), np.zeros(len(prior))
        for _ in range(_STEPS):
            values = np.exp(logs)
            kernel = np.exp(-apart @ values[:-1])
            inverse = np.linalg.inv(kernel + np.diag(_JITTER + values[-1] * oddness))
            pulls = inverse @ y
            misfit = (inverse - np.outer(pulls, pulls)) / 2
            change = np.append(
                np.tensordot(misfit * kernel, apart, 2), -misfit.diagonal() @ oddness
            )
            direction = np.sign(change * values - (logs - prior) / _SPREAD**2)
            steps = np.minimum(steps * np.where(direction * before < 0, 0.5, 1.1), 0.5)
            logs, before = np.minimum(logs + direction * steps, _HIGHEST), direction
        return np.asarray(np.exp(logs))

    def _kernel(self, masks: Masks) -> Floats:
        weighted = self._masks * self._rates
        apart = (masks @ self._rates)[:, None] + weighted.sum(axis=1) - 2 * masks @ weighted.T
        return np.asarray(np.exp(-apart))

    def _unscaled(self, values: Floats) -> Floats:
        """No output is expected beyond those seen, where a process would overshoot a plateau."""
        return np.asarray(self._mean + self._unit * values.clip(-0.5, 0.5))

    def outputs(self, masks: Masks) -> tuple[Floats, Floats]:
        """The expected output for each mask, and its standard deviation."""
        kernel = self._kernel(masks)
        unknown = 1 - ((kernel @ self._inverse) * kernel).sum(axis=1)
        return self._unscaled(kernel @ self._pulls), self._unit * unknown.clip(0) ** 0.5

    def effects(self, sizes: Floats) -> tuple[Floats, Floats]:
        """Each feature's mean effect in a neighbourhood with these sizes, and its 95% margin."""
        # A size of mask says most about a feature when it is as often kept as hidden.
        shares = np.linspace(0, 1, len(sizes))
        telling = np.cumsum(sizes * shares * (1 - shares))
        kept = shares[np.searchsorted(telling / telling[-1], (np.arange(_DRAWS) + 0.5) / _DRAWS)]
        masks = np.random.default_rng(0).random((_DRAWS, len(self._rates))) < kept[:, None]
        effects = (np.bincount(self.groups, self._flips(masks)) / self._sizes)[self.groups]
        margins = 1.96 * np.hypot(self._doubts(float(kept.mean())), _LEAST_DOUBT * effects)
        # Any one of a group may have the whole of its effect.
        return effects, margins + np.abs(effects) * (self._sizes[self.groups] - 1)

    def _flips(self, masks: Masks) -> Floats:
        """How much higher the output is with each feature than without, around these masks."""
        terms = self._kernel(masks) * self._pulls
        own, having = terms.sum(axis=1, keepdims=True), terms @ self._masks
        agreeing = np.where(masks, having, own - having)
        flipped = agreeing * np.exp(-self._rates) + (own - agreeing) * np.exp(self._rates)
        changes = self._unscaled(own) - self._unscaled(flipped)
        return np.asarray(np.where(masks, changes, -changes).mean(axis=0))

    def _doubts(self, kept: float) -> Floats:
        """The standard deviation of each mean effect, where this share of features is kept."""
        loss = -np.expm1(-self._rates)
        means = 1 - loss * np.where(self._masks, 1 - kept, kept)
        links = means.prod(axis=1)[:, None] / means * loss * np.where(self._masks, 1, -1)
        between = 1 - 2 * kept * (1 - kept) * loss
        unknown = 2 * loss * between.prod() / between - (links * (self._inverse @ links)).sum(
            axis=0
        )
        return np.asarray(self._unit * unknown.clip(0) ** 0.5)
