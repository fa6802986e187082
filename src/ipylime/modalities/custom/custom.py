"""A representation written by the user."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ...layout import Layout
from ...readable import unique
from ...samples import Codes
from ..base import Modality
from ..view import View


class Representation(Protocol):
    """One instance as named features that can be hidden. Pass it as ``modality=``.

    Any object with these two members will do; it need not inherit from this class.
    """

    features: Sequence[str]

    def apply(self, masks: NDArray[np.bool_]) -> Any:
        """Return a batch for the model, with one input for each row of `masks`.

        `masks` has one column for each feature, and is true where the feature is kept.
        """


class CustomView(View, tag="custom", frozen=True):
    """Nothing is known of the instance but its features' names."""


class Custom(Modality):
    view_type = CustomView
    options = ()
    layout = Layout("custom", "anything")
    noun = "feature"
    input_bytes = 2**18

    def __init__(self, representation: Any) -> None:
        if not (hasattr(representation, "features") and hasattr(representation, "apply")):
            raise TypeError(
                f"A {type(representation).__name__} is not a modality.\nUse 'text', 'image', "
                "'table' or 'signal', or an object with `features` and `apply(masks)`."
            )
        if isinstance(representation.features, str) or callable(representation.features):
            raise TypeError(
                "The representation's `features` is not a list of names.\n"
                "Make it an attribute, such as ['title', 'body']."
            )
        self._representation = representation
        self.features = unique(str(name) for name in representation.features)
        if not self.features:
            raise ValueError("The representation has no features.\nName them in its `features`.")

    def batch(self, codes: Codes) -> Any:
        batch = self._representation.apply(~codes)
        # A tuple or dict may hold one array for each of the model's arguments.
        shape = (len(batch),) if isinstance(batch, list) else getattr(batch, "shape", None)
        if batch is None or (shape is not None and tuple(shape[:1]) != (len(codes),)):
            raise ValueError(
                f"apply was given {len(codes):,} masks, and did not return that many inputs.\n"
                "Return a batch with one input for each row of masks."
            )
        return batch

    def instance(self, codes: Codes) -> Any:
        batch = self.batch(codes[None])
        if isinstance(batch, Mapping):
            return {key: part[0] for key, part in batch.items()}
        return getattr(batch, "iloc", batch)[0]
