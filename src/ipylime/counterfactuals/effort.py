"""How many rows a search may send. Rows, unlike seconds, are the same on every machine."""

from dataclasses import dataclass

from ..modalities import Modality
from ..modalities.table import Table

_SHORT = 24


@dataclass(frozen=True)
class Effort:
    most: int
    """The whole search ends here."""
    breadth: int
    """The promising changes tried at each size."""
    depth: int
    """The size up to which changes grow one move at a time."""
    stride: int
    """How many sizes share a model call."""
    sweep: int
    """For trying every change of the smallest sizes, to find the `n` results."""
    proof: int
    """The same, to show that nothing is smaller than the best result."""
    subsets: int
    """For checking that no part of one result would do."""


def effort(modality: Modality) -> Effort:
    d = len(modality.features)
    if isinstance(modality, Table):
        return Effort(20_000 + 8 * d, 100, 9, stride=2, sweep=3000, proof=0, subsets=1024)
    # Images, signals and very long texts allow fewer samples, since each one is costly.
    if modality.most_samples < Modality.most_samples:
        return Effort(1500 + 8 * d, 40, 4, stride=1, sweep=512, proof=512, subsets=64)
    sweep, proof = (2**12, 2**14) if d <= _SHORT else (1500, 1500)
    return Effort(25_000 + 8 * d, 150, 6, stride=1, sweep=sweep, proof=proof, subsets=1024)
