"""What a model adapter may know about the batches that it is handed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    """How one instance is arranged. Axes are counted without the batch axis."""

    modality: str
    channel_axis: int | None = None
    sample_rate: float | None = None
