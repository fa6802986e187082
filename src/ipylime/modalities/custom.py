"""A representation written by the user."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ..layout import Layout
from ..readable import unique
from ..samples import Codes
from .base import Modality


class Representation(Protocol):
    """One instance as named features that can be hidden. Pass it as ``modality=``.

    Any object with these two members will do; it need not inherit from this class.
    """

    features: Sequence[str]

    def apply(self, masks: NDArray[np.bool_]) -> Any:
        """Return a batch for the model, with one input for each row of `masks`.

        `masks` has one column for each feature, and is true where the feature is kept.
        """


class Custom(Modality):
    layout = Layout("custom")
    noun = "feature"
    input_bytes = 2**18

    def __init__(self, representation: Any) -> None:
        if not (hasattr(representation, "features") and hasattr(representation, "apply")):
            raise TypeError(
                f"A {type(representation).__name__} is not a modality.\nUse 'text', 'image', "
                "'table' or 'signal', or an object with `features` and `apply(masks)`."
            )
        self._representation = representation
        self.features = unique(str(name) for name in representation.features)
        if not self.features:
            raise ValueError("The representation has no features.\nName them in its `features`.")

    def batch(self, codes: Codes) -> Any:
        return self._representation.apply(~codes)

    def instance(self, codes: Codes) -> Any:
        batch = self.batch(codes[None])
        return getattr(batch, "iloc", batch)[0]
