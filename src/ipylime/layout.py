"""What a model adapter may know about the batches that it is handed."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any, Literal, TypeAlias

Box: TypeAlias = tuple[float, float, float, float]
"""The left, top, right and bottom of a part of a picture, each from 0 to 1."""
Holds: TypeAlias = Literal[
    "strings", "pixels", "voxels", "waves", "rows", "lists", "several", "anything"
]


@dataclass(frozen=True)
class Layout:
    """How one instance is arranged. Axes are counted without the batch axis."""

    noun: str
    """What a message calls the instance."""
    holds: Holds
    channel_axis: int | None = None
    sample_rate: float | None = None
    slots: tuple["Slot", ...] = ()
    """The parts, if it holds several. A batch is then a list of instances shaped like x."""
    chat: bool = False
    """Whether each input is a list of messages, whose contents are the parts."""
    axes: tuple[str, ...] = ()
    """The name of each axis, if the user gave them."""

    @property
    def has_channels(self) -> bool:
        """Whether each input is an array of numbers, with one channel or more."""
        return self.holds in ("pixels", "voxels", "waves")


def upright_order(axes: Iterable[str]) -> list[int]:
    """Of the axes that are not the channels, where time or depth, height and width lie."""
    names = [name for name in axes if name != "channel"]
    return [names.index(name) for name in ("time", "depth", "height", "width") if name in names]


@dataclass(frozen=True)
class Slot:
    """Where one part lies in an instance, whether it is explained or held fixed."""

    name: str
    path: tuple[Hashable, ...]
    """The keys that lead from the instance to the part."""
    layout: Layout

    def of(self, instances: Iterable[Any]) -> list[Any]:
        return [reduce(getitem, self.path, instance) for instance in instances]
