"""What an adapter makes of a user's model."""

import inspect
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..layout import Box, Layout, Shrinker
from .decisions import DecisionRule
from .kinds import KindName


@dataclass
class Predictor:
    """A function on batches, and whatever the model says about itself.

    What is left as None is worked out from the answers. `call` may fill in `labels` and `kind`,
    and add notes, once it has seen an input. Its first batch starts with the instance itself.
    """

    call: Callable[[Any, Layout], Any]
    labels: Sequence[Hashable] | None = None
    kind: KindName | None = None
    columns: Sequence[Hashable] | None = None
    """The table columns that the model reads, in its order."""
    notes: list[str] = field(default_factory=list)
    names: Sequence[Hashable] | None = None
    """What to call the classes, where their labels say little."""
    numbered: bool = False
    """Whether the labels were looked up for outputs that the model itself only numbers."""
    seen: Box | None = None
    """What the model sees of a picture, if it crops it."""
    shrinker: Shrinker | None = None
    """Says how the model shrinks a large picture, if that is known."""
    opaque: bool = False
    """Whether this is the user's own code, which may not take batches at all."""
    rowwise: bool = False
    """Whether an answer is sure to be the same to the last bit, whatever else is in its batch."""
    rule: DecisionRule | None = None
    """How the outputs become a prediction."""
    judge: Callable[[Any, Layout], Any] | None = None
    """Gives the model's own label for each input of a batch."""

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)


class UnsuitableInputError(ValueError):
    """The instance is of a kind that this model cannot read. The message gives the next step."""


def unbound(model: Any, *methods: str) -> Any:
    """The object behind one of these bound methods, or else the model itself."""
    return model.__self__ if inspect.ismethod(model) and model.__name__ in methods else model


def unfitted(model: Any) -> ValueError:
    return ValueError(
        f"This {type(model).__name__} has not been fitted.\n"
        "Call model.fit(X_train, y_train) first, then explain it."
    )
