"""The names that `axes=` gives to an array's axes."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, TypeAlias

from ..readable import find, listing

AXES = ("time", "channel", "depth", "height", "width")

Axes: TypeAlias = tuple[str, ...]


def axis_names(axes: Any) -> Axes:
    """Known names, none of them twice, in their usual spelling."""
    axes = [axes] if isinstance(axes, str) else axes
    if not isinstance(axes, Iterable) or isinstance(axes, Mapping | Set):
        raise ValueError(
            f"axes={listing([axes])} does not name an array's axes in order.\n"
            f"Use a tuple such as ('time', 'channel'), with names from {listing(AXES)}."
        )
    names = tuple(AXES[find("axis", name, AXES)] for name in axes)
    if repeated := [name for name in AXES if names.count(name) > 1]:
        raise ValueError(
            f"axes={names} has {repeated[0]!r} more than once.\n"
            f"Give each axis its own name, from {listing(AXES)}."
        )
    return names


def spanned(names: Axes, spans: Sequence[Axes]) -> bool:
    """Whether the axes, apart from the channels, are one of these sets."""
    return set(names) - {"channel"} in map(set, spans)


def meaningless(names: Axes, what: str, spans: Sequence[Axes]) -> ValueError:
    return ValueError(
        f"axes={names} does not describe {what}.\n"
        f"Use {' or '.join(map(str, spans))}, in the array's order, and 'channel' if it has one."
    )


def check_count(names: Axes, shape: tuple[int, ...]) -> None:
    if len(names) == len(shape):
        return
    lone = len(shape) == len(names) + 1 and shape[0] == 1
    raise ValueError(
        f"axes={names} has {len(names)} name{'s' * (len(names) != 1)}, but the array has shape "
        f"{shape}.\nGive one name for each of its axes, from {listing(AXES)}."
        + " If the first is a batch of one, pass x[0]."
        * lone
    )


def read_axes(axes: Any, shape: Sequence[int], noun: str, spans: Sequence[Axes]) -> Axes:
    """One name for each axis of an array, which must span one of these sets."""
    names = axis_names(axes)
    check_count(names, tuple(shape))
    if not spanned(names, spans):
        raise meaningless(names, f"one {noun}", spans)
    return names


def channel_axis(names: Axes) -> int | None:
    return names.index("channel") if "channel" in names else None
