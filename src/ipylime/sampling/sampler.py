"""What the engine asks of any way of choosing samples."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

import numpy as np

from ..samples import Codes, Indices, Masks, Samples


class Source(Protocol):
    def reach(self, inputs: int) -> int: ...

    def codes(self, start: int, stop: int) -> Codes: ...

    def masks(self, stop: int) -> Masks: ...


_S = TypeVar("_S", bound=Source, covariant=True)


@dataclass
class Run(Generic[_S]):
    """A stream, how far along it to go, and where the answers so far are kept."""

    stream: _S
    goal: int
    rows: Indices = field(default_factory=lambda: np.empty(0, dtype=np.intp))

    def waiting(self) -> Codes:
        """The draws short of the goal that have no answer yet."""
        return self.stream.codes(len(self.rows), self.stream.reach(self.goal))

    def extend(self, rows: Indices) -> None:
        """Note where the answers for the first of those are kept."""
        self.rows = np.concatenate([self.rows, rows])


class Sampler(ABC):
    """Unless a subclass says otherwise, its main run serves every kernel width."""

    main: Run[Source]
    enumerable = False
    """Whether every distinct input fits in the budget."""
    spare_doublings = 0
    """More model calls do not lower the spare draws' noise, so their number can be raised."""

    @property
    @abstractmethod
    def inputs(self) -> float:
        """How many distinct ones there can be."""

    @abstractmethod
    def samples(self, width: float, *, noisy: bool) -> tuple[Samples, Indices]:
        """The answered draws weighted for this width, and the row of each one's answer."""

    def anchor(self, width: float) -> float:
        """A width near this one that has the same samples, so that the two can share a proxy."""
        return width

    def top_up(self, width: float) -> Run[Source] | None:
        """The extra run that this width needs, if any. It serves no other width."""
        return None

    def runs(self, width: float) -> Sequence[Run[Source]]:
        """The runs that have answers for this width."""
        return [self.main]
