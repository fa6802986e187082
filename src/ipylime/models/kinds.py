"""The kinds of output, and how each reads and prints. js/shared/kinds.ts has the same table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from ..readable import number, percent
from ..samples import Floats

KindName: TypeAlias = Literal[
    "probability", "score", "value", "label", "found", "log_probability", "similarity"
]


@dataclass(frozen=True, eq=False)
class Kind:
    name: KindName
    show: Callable[[float], str] = number
    prefix: str = ""
    """Goes before a figure that could be taken for another kind."""
    noun: str = "class"
    """What each output belongs to."""
    level: float | None = None
    """The output at which a class that has no rival turns from no to yes."""
    bounded: bool = False
    """Whether outputs run from 0 to 1, so that the level means the same for every model."""
    graded: bool = True
    """Whether an output says more than which class won."""
    open_ended: bool = False
    """Whether there may be classes that the model has not shown yet."""
    additive: Callable[[Floats], Floats] = lambda outputs: outputs
    """The scale on which the effects of several changes add up best."""
    lost: str | None = None
    """What a thing is once its output falls to the level, if each output is a thing's presence."""

    @property
    def decides(self) -> bool:
        """Whether the outputs lead to a class. Otherwise they are amounts."""
        return self.level is not None

    def opposite(self, outputs: Floats) -> Floats:
        """Of two classes, the other's outputs."""
        return 2 * (self.level or 0) - outputs

    def __reduce__(self) -> str:
        return self.name.upper()


PROBABILITY = Kind(
    "probability",
    show=percent,
    level=0.5,
    bounded=True,
    # Log-odds still move where chances saturate.
    additive=lambda outputs: np.log(np.maximum(outputs, 1e-12)),
)
SCORE = Kind("score", prefix="score ", level=0.0)
VALUE = Kind("value", noun="output")
LABEL = Kind("label", level=0.5, bounded=True, graded=False, open_ended=True)
FOUND = Kind("found", show=percent, noun="thing", level=0.0, bounded=True, lost="no longer found")
LOG_PROBABILITY = Kind("log_probability", prefix="log-probability ", noun="piece")
SIMILARITY = Kind("similarity", show=percent, prefix="similarity ", noun="piece", bounded=True)

KINDS: dict[str, Kind] = {
    kind.name: kind
    for kind in (PROBABILITY, SCORE, VALUE, LABEL, FOUND, LOG_PROBABILITY, SIMILARITY)
}
