"""A stand-in for the model that is free to ask, used as a control variate.

The proxy only has to resemble the model. Whatever it gets wrong stays in the residuals, which are
taken out of fold and added back, so a bad proxy costs precision and never adds bias.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..samples import SPARE, Draws, Floats, Indices, Samples
from .geometry import Geometry, curves

# The leading features get pairwise terms, and are left out of the smoothing.
_LEADERS = 5
_UNSMOOTHED = 10
# The curved terms are dropped unless they cut the variance to this share.
_WORTHWHILE = 0.9


@dataclass(frozen=True)
class Leftover:
    """What a part of the estimate could not account for, draw by draw."""

    draws: Draws
    residuals: Floats
    share: Floats | float = 1.0
    """The share of this noise that reaches each feature's covariance."""


@dataclass(frozen=True)
class Projection:
    """The linear part of each fold's proxy, and the model's residuals from the proxies."""

    means: Floats
    covariances: Floats
    leftovers: list[Leftover]
    """The samples' residuals, then those of the spare draws if any were used."""


def project(samples: Samples, y: Floats, folds: int) -> Projection:
    """Fit a proxy on all but each fold (sample i is in fold i % folds), and project it."""
    proxy = _Proxy(samples, y, folds)
    plain = proxy.blend(curved=False)
    # With this many real samples, the spare draws would be no more precise than they are.
    if proxy.spare_noise > 0.5 or len(y) < 48:
        return proxy.project(plain)
    curved = proxy.blend(curved=True)
    return proxy.project(curved if curved.variance < _WORTHWHILE * plain.variance else plain)


@dataclass(frozen=True)
class _Blend:
    """The share of each term in the proxy."""

    shares: Floats
    residuals: Floats
    variance: float


class _Proxy:
    """Linear fits of the output on three scales, and a small blend of terms made from them."""

    def __init__(self, samples: Samples, y: Floats, folds: int) -> None:
        self._samples, self._folds = samples, folds
        self._d = d = samples.masks.shape[1]
        self._geometry = Geometry.of(samples.sizes)
        self._curves = curves(samples.sizes)
        self._bounded = bool(y.min() >= 0 and y.max() <= 1)
        # Counting from the instance's output, in units of the range, makes float32 safe.
        self._origin, self._unit = float(y[0]), float(np.ptp(y))
        self._y = (y - y[0]) / self._unit
        design, self._sizes = self._design(samples, np.float64)
        inner = _logit(y) if self._bounded else self._y
        targets = np.stack([self._y, inner, inner * self._norm(self._sizes)], axis=1)
        self._coefficients = _cross_fit(design, targets, samples, folds)
        self._slopes = self._coefficients[:, :, 4 : 4 + d]
        self._lines = self._predict(design)
        strength = np.abs(self._slopes[0].mean(axis=0) - np.median(self._slopes[0]))
        self._ranked = np.argsort(-strength, kind="stable")
        self._smooth = d > 3 * _UNSMOOTHED and not samples.covariates.size
        effort = np.sum(samples.luck * samples.weights**2)
        self.spare_noise = (2 * _UNSMOOTHED / d if self._smooth else 1.0) / (
            effort * SPARE + 1e-300
        )
        if 2**d <= 2 * SPARE and not samples.covariates.size:
            self.spare_noise = 0.0

    def _norm(self, sizes: Indices) -> Floats:
        """The length of a mask, by which models such as TF-IDF divide their input."""
        return np.asarray(np.sqrt(np.maximum(sizes, 1) / self._d))

    def _design(self, draws: Draws, dtype: type) -> tuple[Floats, Indices]:
        """Columns for the intercept, the size, the hidden features and their stand-ins."""
        d = self._d
        sizes = draws.masks.view(np.uint8).sum(axis=1, dtype=np.int16)
        design: Floats = np.empty((len(sizes), 4 + d + draws.covariates.shape[1]), dtype)
        design[:, 0] = 1
        design[:, 1:4] = self._curves[sizes]
        design[:, 4 : 4 + d] = ~draws.masks
        design[:, 4 + d :] = draws.covariates
        return design, sizes

    def _predict(self, design: Floats) -> Floats:
        """Every fit's prediction, shaped (scale, fold, draw)."""
        flat = self._coefficients.reshape(-1, design.shape[1]).astype(design.dtype)
        lines: Floats = (flat @ design.T).reshape(3, self._folds, -1)
        return lines

    def _curved_terms(self, lines: Floats, draws: Draws, sizes: Indices) -> list[Floats]:
        """Terms whose linear part has no closed form. Each is (fold, draw), or just (draw,)."""
        line, inner, scaled = lines.astype(np.float32, copy=False)
        scaled = scaled / self._norm(sizes).astype(np.float32)
        if self._bounded:
            inner, scaled = (self._from_logit(logits) for logits in (inner, scaled))
        hidden = (1 - sizes / self._d).astype(np.float32)
        terms = [scaled, scaled * hidden, line * hidden, line * line, line * line * line]
        if self._bounded:
            terms += [inner, inner * hidden, scaled * scaled]
        leaders = ~draws.masks.T[self._ranked[: _LEADERS if len(self._y) >= 200 else 0]]
        return terms + [a & b for index, a in enumerate(leaders) for b in leaders[:index]]

    def _from_logit(self, logits: Floats) -> Floats:
        # Written about the instance's own output, so that probabilities near 1 keep their detail.
        sign, rest = (1, self._origin) if self._origin < 0.5 else (-1, 1 - self._origin)
        chance = 1 / (1 + np.exp(np.clip(-sign * logits, -60, 60)))
        output: Floats = np.clip(
            (chance - float(rest)) * float(sign / max(self._unit, 1e-9)), -2, 2
        )
        return output

    def _unseen(self, term: NDArray[Any]) -> Floats:
        """Each sample's term from the fold that did not see it.

        A sample that any seed would draw needs no such care. It takes the mean over folds, which
        is what gets projected, so the estimate becomes exact as the samples become complete.
        """
        if term.ndim == 1:
            return term
        index, luck = np.arange(term.shape[1]), self._samples.luck
        mixed: Floats = luck * term[index % self._folds, index] + (1 - luck) * term.mean(axis=0)
        return mixed

    def blend(self, *, curved: bool) -> _Blend:
        """Choose the shares that leave the least variance in the estimate."""
        samples, sizes = self._samples, self._sizes
        terms: list[NDArray[Any]] = [
            self._lines[0],
            sizes**0,
            self._d - sizes,
            *self._curves[sizes].T,
        ]
        if curved:
            terms += self._curved_terms(self._lines, samples, sizes)
        elif len(sizes) < 24:
            terms = terms[:2]
        table = np.array([self._unseen(term) for term in terms], dtype=np.float64)
        effort = samples.luck * samples.weights**2
        effort /= effort.sum() + 1e-300
        weighted = table * effort
        gram = weighted @ table.T
        gram[np.diag_indices_from(gram)] *= 1 + 1e-9
        shares = np.linalg.solve(gram + 1e-30 * np.eye(len(gram)), weighted @ self._y)
        residuals = self._y - shares @ table
        # The blend has seen these samples, so its residuals flatter it a little.
        variance = effort @ residuals**2 * (1 + 2 * len(terms) / len(sizes))
        if curved:
            variance += self.spare_noise * (effort @ (shares @ table - table[0]) ** 2)
        return _Blend(shares, residuals, variance + 1e-13)

    def project(self, blend: _Blend) -> Projection:
        shares = np.pad(blend.shares, (0, max(0, 6 - len(blend.shares))))
        curved = len(shares) > 6
        # With curved terms the plain line is projected whole, and the spare draws add the rest.
        line = 1.0 if curved else shares[0]
        constant, per_hidden = (0.0, 0.0) if curved else shares[1:3]
        slopes = line * self._slopes[0] + per_hidden
        means = line * self._coefficients[0, :, 0] + constant
        means = means + self._geometry.rate * slopes.sum(axis=1)
        covariances = self._geometry.covariances(slopes)
        leftovers = [Leftover(self._samples, blend.residuals * self._unit)]
        if curved:
            more_means, more_covariances, leftover = self._project_curved(shares)
            means, covariances = means + more_means, covariances + more_covariances
            leftovers.append(leftover)
        return Projection(self._origin + means * self._unit, covariances * self._unit, leftovers)

    def _project_curved(self, shares: Floats) -> tuple[Floats, Floats, Leftover]:
        """Average, over the spare draws, what the blend adds to the plain line."""
        spare, d = self._samples.spare(), self._d
        design, sizes = self._design(spare, np.float32)
        lines = self._predict(design)
        by_size = shares[1] + shares[2] * np.arange(d, -1, -1) + self._curves @ shares[3:6]
        extra = (shares[0] - 1) * lines[0] + by_size[sizes]
        for share, term in zip(shares[6:], self._curved_terms(lines, spare, sizes), strict=True):
            extra += np.float32(share) * term
        means = extra @ spare.weights
        extra -= means[:, None]
        covariances = (extra * spare.weights).astype(np.float32) @ design[:, 4 : 4 + d]
        covariances, share = self._smoothed(covariances.astype(float))
        return means, covariances, Leftover(spare, extra.mean(axis=0) * self._unit, share)

    def _smoothed(self, covariances: Floats) -> tuple[Floats, Floats]:
        """Take most of the spare draws' noise out of the minor features.

        Such a feature enters the proxy only through its three slopes, so its covariance with the
        proxy is one smooth function of them. The slopes are small, and a quadratic is enough.
        """
        share = np.ones(self._d)
        if self._smooth:
            minor = self._ranked[_UNSMOOTHED:]
            slopes = np.moveaxis(self._slopes[:, :, minor], 0, -1)
            basis = np.concatenate([slopes[..., :1] ** 0, slopes, slopes**2], axis=-1)
            span = np.linalg.qr(basis).Q
            fitted = span @ (span.transpose(0, 2, 1) @ covariances[:, minor, None])
            covariances[:, minor], share[minor] = fitted[..., 0], (span[0] ** 2).sum(axis=1)
        return covariances, share


def _logit(y: Floats) -> Floats:
    """The log odds, with 0 and 1 moved to the most extreme other value."""
    margins = np.minimum(y, 1 - y)
    least = max(np.min(margins, where=margins > 0, initial=0.02), 1e-15)
    clipped = np.clip(y, least, 1 - least)
    logits: Floats = np.log(clipped / (1 - clipped))
    return logits


def _cross_fit(design: Floats, targets: Floats, samples: Samples, folds: int) -> Floats:
    """Ridge coefficients from all but each fold, shaped (target, fold, column)."""
    d, p = samples.masks.shape[1], design.shape[1]
    weights = samples.weights * (samples.luck + 0.02)
    weights[0] = min(weights[0], weights[1:].max())
    weights /= weights.sum()
    root = np.sqrt(weights)[:, None]
    grams, moments = np.empty((folds, p, p)), np.empty((folds, p, targets.shape[1]))
    for fold in range(folds):
        part = design[fold::folds] * root[fold::folds]
        grams[fold], moments[fold] = part.T @ part, part.T @ (targets * root)[fold::folds]
    whole = grams.sum(axis=0)
    # With samples to spare the penalty vanishes, and an additive model is recovered exactly.
    crowding = p * float(weights @ weights)
    ridge = 1e-10 + 0.2 * max(0.0, crowding - 0.6)
    scale = np.diag(whole).copy()
    scale[4 : 4 + d] = scale[4 : 4 + d].mean()
    whole[np.diag_indices(p)] += np.where(np.arange(p) < 4, 1e-10, ridge) * (scale + 1e-6)
    # The slopes are drawn towards their mean, not towards zero.
    whole[4 : 4 + d, 4 : 4 + d] -= 0.999 * ridge * scale[4] / d
    np.subtract(whole, grams, out=grams)
    return np.linalg.solve(grams, moments.sum(axis=0) - moments).transpose(2, 0, 1)
