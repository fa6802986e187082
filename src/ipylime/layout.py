"""What a model adapter may know about the batches that it is handed."""

from dataclasses import dataclass
from typing import TypeAlias

Box: TypeAlias = tuple[float, float, float, float]
"""The left, top, right and bottom of a part of a picture, each from 0 to 1."""


@dataclass(frozen=True)
class Layout:
    """How one instance is arranged. Axes are counted without the batch axis."""

    modality: str
    channel_axis: int | None = None
    sample_rate: float | None = None
