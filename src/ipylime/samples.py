"""The arrays that pass between sampling, modalities and surrogates."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]
Masks: TypeAlias = NDArray[np.bool_]
"""Shape (n, d), true where a feature is kept."""
Codes: TypeAlias = NDArray[Any]
"""Shape (n, d), fixing each model input: 0 keeps a feature, any other code names its stand-in."""


@dataclass(frozen=True)
class Draws:
    """Masks, with numbers that describe their random stand-ins.

    Each column of `covariates` is zero where its feature is kept and averages zero where it is
    hidden, so it can explain part of the model's output without moving any weight.
    """

    masks: Masks
    counts: Indices
    """How many features each mask keeps."""
    covariates: Floats
    weights: Floats
    """Each draw's share of the neighbourhood. They sum to one."""
    luck: Floats
    """One minus each draw's chance of being drawn: zero for a draw that any seed has."""


@dataclass(frozen=True)
class Samples(Draws):
    """The draws that the model has answered, and the neighbourhood that they stand for."""

    sizes: Floats
    """The share of the neighbourhood that keeps 0, 1, ... d features."""
    spare: Callable[[], Draws]
    """Many more draws, which cost no model call."""
    spare_count: int
    complete: bool
    """Whether every possible input is among the samples."""

    @property
    def exact(self) -> bool:
        return self.complete and not self.luck.any()
