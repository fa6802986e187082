"""What a model adapter may know about the batches that it is handed, and where things lie there."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import PIL.Image

Box: TypeAlias = tuple[float, float, float, float]
"""The left, top, right and bottom of a part of a picture, each from 0 to 1."""
Holds: TypeAlias = Literal[
    "strings", "pixels", "voxels", "waves", "rows", "lists", "several", "anything"
]
_Share: TypeAlias = Annotated[float, msgspec.Meta(ge=0, le=1)]
_Offset: TypeAlias = Annotated[int, msgspec.Meta(ge=0)]
Loop: TypeAlias = Annotated[tuple[tuple[_Share, _Share], ...], msgspec.Meta(min_length=1)]
"""The corners of a closed line on a picture, from its left and top."""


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
    columns: tuple[Hashable, ...] = ()
    """A row's columns, in the order that a batch of such rows has them."""
    date_columns: tuple[int, ...] = ()
    """In a series that is a frame, the places of the columns that are no channels."""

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


@dataclass(frozen=True)
class Shrinking:
    """How a model makes a picture smaller, before it does anything else. All are in RGB."""

    whole: "PIL.Image.Image"
    blank: "PIL.Image.Image"
    """The same with every region hidden."""
    small: "PIL.Image.Image"
    method: int
    """Pillow's filter."""
    lossless: bool
    """Whether the model makes exactly the same input of `small` as of `whole`."""


Shrinker: TypeAlias = Callable[[Any, Layout], Shrinking | None]
"""Is given a batch of the whole picture and the blank one."""


@dataclass(frozen=True)
class Ground:
    """A text or a picture in one model input, on which things can be found.

    With neither a text nor a size, it holds words that cannot be traced.
    """

    part: str | None = None
    """Its name, in an instance that has several."""
    text: str | None = None
    origins: NDArray[np.intp] | None = None
    """For each character of the text, its position in the instance's own, or -1 for a fill."""
    size: tuple[int, int] | None = None
    """A picture's width and height."""


Grounds: TypeAlias = Callable[[int], Sequence[Ground]]
"""Gives those of each input of a batch, by its position."""


class Spot(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where one thing was found in the instance."""

    label: str
    part: str | None = None
    span: tuple[_Offset, _Offset] | None = None
    """Its start and stop in a text, in characters."""
    outline: tuple[Loop, ...] = ()
