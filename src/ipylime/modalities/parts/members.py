"""One part of an instance, and the stretch of features that is its own."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...readable import position
from ...samples import Codes
from ..base import Modality


def qualified(part: str, name: object) -> str:
    """A part that has no name of its own, such as the rest of a row, adds none."""
    return f"{part}: {name}" if part else str(name)


def route(name: Hashable, parts: Sequence[str]) -> tuple[str, Hashable] | None:
    """The part that a qualified name belongs to, and that part's own form of it.

    >>> route("Re: subject: 10:30", ["Re", "Re: subject"]), route("age", ["review", ""])
    (('Re: subject', '10:30'), ('', 'age'))
    """
    pieces = str(name).split(":")
    for cut in range(len(pieces) - 1, 0, -1):
        if (place := position(":".join(pieces[:cut]), parts)) is not None and parts[place]:
            return parts[place], ":".join(pieces[cut:]).strip()
    return ("", name) if "" in parts else None


@contextmanager
def blamed(part: str) -> Iterator[None]:
    """Name the part in any complaint about it."""
    try:
        yield
    except (TypeError, ValueError) as error:
        if not part:
            raise
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"In the part {part!r}: {error}") from error


@dataclass(frozen=True)
class Member:
    name: str
    modality: Modality
    first: int
    """The index of its first feature in the whole."""

    @cached_property
    def own(self) -> slice:
        return slice(self.first, self.first + len(self.modality.features))

    @cached_property
    def blank(self) -> Codes:
        """The codes of the part as it is."""
        return np.asarray(self.modality.stand_ins(self.modality.mask(()))[0][0])

    def codes(self, whole: Codes) -> Codes:
        return np.ascontiguousarray(whole[..., self.own], self.blank.dtype)

    def qualify(self, values: dict[Any, Any]) -> dict[Any, Any]:
        """Its edited values, under keys that tell them from any other part's."""
        return {qualified(self.name, key) if self.name else key: v for key, v in values.items()}
