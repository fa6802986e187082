"""What a model adapter may know about the batches that it is handed."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Box: TypeAlias = tuple[float, float, float, float]
"""The left, top, right and bottom of a part of a picture, each from 0 to 1."""
Holds: TypeAlias = Literal["strings", "pixels", "waves", "rows", "anything"]


@dataclass(frozen=True)
class Layout:
    """How one instance is arranged. Axes are counted without the batch axis."""

    noun: str
    """What a message calls the instance."""
    holds: Holds
    channel_axis: int | None = None
    sample_rate: float | None = None

    @property
    def has_channels(self) -> bool:
        """Whether each input is an array of numbers, with one channel or more."""
        return self.holds in ("pixels", "waves")
