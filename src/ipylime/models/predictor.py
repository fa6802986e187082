"""What an adapter makes of a user's model."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from ..layout import Layout

Kind: TypeAlias = Literal["probability", "score", "value", "label"]
"""A probability or a score for each class, one or more regression values, or a class's label."""


@dataclass
class Predictor:
    """A function on batches, and whatever the model says about itself.

    What is left as None is worked out from the answers. `call` may fill in `labels` and `kind`,
    and add to `notes`, once it has seen an input.
    """

    call: Callable[[Any, Layout], Any]
    labels: Sequence[Hashable] | None = None
    kind: Kind | None = None
    columns: Sequence[Hashable] | None = None
    """The table columns that the model reads, in its order."""
    notes: list[str] = field(default_factory=list)
