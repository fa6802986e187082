"""The arrays that pass between sampling, modalities and surrogates."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]
Masks: TypeAlias = NDArray[np.bool_]
"""Shape (n, d), true where a feature is kept."""
Codes: TypeAlias = NDArray[Any]
"""Shape (n, d), fixing each model input: 0 keeps a feature, any other code names its stand-in."""

_BLOCK_CELLS = 2**22
_SHORT_ROWS = 2048
_NARROW_CELLS = 2**14


def blocks(count: int, width: int, step: int = 1) -> list[slice]:
    """Stretches of rows that are small enough to work on. Each starts at a multiple of `step`."""
    size = max(1, _BLOCK_CELLS // (width * step)) * step
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def short_blocks(count: int, width: int, step: int = 1) -> list[slice]:
    """The same, for work that is much quicker while a block stays in the processor's cache."""
    return blocks(count, max(width, _BLOCK_CELLS // _SHORT_ROWS), step)


def narrow_blocks(columns: int, rows: int) -> list[slice]:
    """Stretches of a table's columns that stay in that cache. A long column is alone in its own."""
    size = max(1, _NARROW_CELLS // rows)
    return [slice(start, start + size) for start in range(0, columns, size)]


@dataclass(frozen=True)
class Draws:
    """Masks, with numbers that describe their random stand-ins."""

    masks: Masks
    counts: Indices
    """How many features each mask keeps."""
    covariates: Callable[[slice], Floats]
    """For some of the draws. Each column is zero where its feature is kept and averages zero where
    it is hidden, so it can explain part of the model's output without moving any weight."""
    weights: Floats
    """Each draw's share of the neighbourhood. They sum to one."""
    randomness: Floats
    """One minus each draw's chance of being drawn: zero for a draw that any seed has."""

    @property
    def covariate_count(self) -> int:
        return int(self.covariates(slice(0)).shape[1])

    def first(self, count: int) -> Self:
        """The instance and the draws after it, standing for them all. A full list stays whole."""
        if count >= len(self.masks) or not self.randomness.any():
            return self
        weights = self.weights[:count].copy()
        weights[1:] *= self.weights[1:].sum() / weights[1:].sum()
        masks, counts, randomness = self.masks[:count], self.counts[:count], self.randomness[:count]
        return replace(self, masks=masks, counts=counts, weights=weights, randomness=randomness)


@dataclass(frozen=True)
class Spare(Draws):
    """Draws that no model is sent."""

    effects: Callable[[int, Floats], Floats]
    """The covariates of so many first draws, times a matrix. That is quicker than making them."""


@dataclass(frozen=True)
class Samples(Draws):
    """The draws that the model has answered, and the neighbourhood that they stand for."""

    sizes: Floats
    """The share of the neighbourhood that keeps 0, 1, ... d features."""
    spare: Callable[[], Spare]
    """Many more draws, which cost no model call."""
    spare_count: int
    complete: bool
    """Whether every possible input is among the samples."""
    noise: Floats | None = field(default=None, kw_only=True)
    """Each output's standard error, where the model was seen to vary on one input."""

    @property
    def exact(self) -> bool:
        return self.complete and self.noise is None and not self.randomness.any()


@dataclass(frozen=True)
class Glimpses(Samples):
    """Inputs that were chosen and not drawn. They count alike, and stand for no others."""

    around: Samples
    """Draws from the neighbourhood, which the model was not sent."""

    @classmethod
    def of(cls, masks: Masks, around: Samples) -> "Glimpses":
        alike = np.ones(len(masks))
        own = masks, masks.sum(axis=1), around.covariates, alike / len(alike), alike
        return cls(*own, around.sizes, around.spare, around.spare_count, False, around)


@dataclass(frozen=True)
class References:
    """The inputs with every feature hidden, whose mean output Shapley values are counted from."""

    codes: Codes
    """Zero where a reference has the instance's own value."""
    traits: Floats
    """Numbers that tell the references' values apart, shaped (reference, trait). The instance's
    own value has zero in each."""
    owners: Indices
    """The feature that each trait describes."""


@dataclass(frozen=True)
class Coalitions(Samples):
    """The instance, each reference whole, and then pairs: a mask, followed by its opposite."""

    references: References
    sources: Indices
    """For each pair, the reference that its hidden features come from."""
    pulls: Floats
    """For each pair, its term's factor in Shapley's sum, over its chance of being drawn."""

    @property
    def ends(self) -> slice:
        """The references among the samples."""
        return slice(1, len(self.masks) - 2 * len(self.sources))

    @property
    def firsts(self) -> slice:
        """The first sample of each pair."""
        return slice(self.ends.stop, None, 2)

    def gaps(self, y: Floats) -> Floats:
        """Each pair's first output, less its second."""
        return np.asarray(y[self.firsts] - y[self.ends.stop + 1 :: 2])
