"""The ways in which a thing can have a place, and when two places are the same."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...layout import Ground, Loop, Spot
from ...readable import loose

_LEAST_OVERLAP = 0.5
_TRACED_SIDE = 384
_MOST_LOOPS = 40


@dataclass(frozen=True, eq=False)
class Place(ABC):
    ground: Ground

    def nearness(self, other: "Place") -> float:
        """One for the very same place, and zero for one that does not count as the same."""
        alike = type(other) is type(self) and other.ground.part == self.ground.part
        overlap = self._overlap(other) if alike else 0
        return overlap if overlap >= _LEAST_OVERLAP else 0

    @abstractmethod
    def _overlap(self, other: Any) -> float: ...

    @property
    @abstractmethod
    def sameness(self) -> str:
        """What makes another place the same, to follow "with the same label"."""

    @property
    def words(self) -> str:
        return ""

    def spot(self, label: str) -> Spot | None:
        """None if there is nothing to draw it on."""
        return None


@dataclass(frozen=True, eq=False)
class Phrase(Place):
    """Words that cannot be traced to a place in the instance."""

    said: str
    sameness = "in the same words, wherever they stand"

    @property
    def words(self) -> str:
        return " ".join(self.said.split())

    def _overlap(self, other: "Phrase") -> float:
        return loose(other.words) == loose(self.words)


@dataclass(frozen=True, eq=False)
class Excerpt(Place):
    """Some characters of a text, known by where they stood before anything was hidden."""

    start: int
    stop: int
    sameness = "on the same words"

    @property
    def _text(self) -> str:
        return (self.ground.text or "")[self.start : self.stop]

    @property
    def words(self) -> str:
        return " ".join(self._text.split())

    @cached_property
    def _origins(self) -> list[int]:
        """Models differ on whether a space or a full stop belongs to a name, so neither counts."""
        assert self.ground.origins is not None
        counted = [i for i, char in enumerate(self._text) if char.isalnum()]
        counted = counted or [i for i, char in enumerate(self._text) if not char.isspace()]
        return list(self.ground.origins[self.start : self.stop][counted].tolist())

    def _overlap(self, other: "Excerpt") -> float:
        return other._origins == self._origins

    def spot(self, label: str) -> Spot:
        start = self.stop - len(self._text.lstrip())
        return Spot(label, self.ground.part, (start, start + len(self._text.strip())))


@dataclass(frozen=True, eq=False)
class Rectangle(Place):
    edges: tuple[float, float, float, float]
    """The left, top, right and bottom."""
    sameness = "in a box that overlaps it by half of their union"

    def _overlap(self, other: "Rectangle") -> float:
        a, b = self.edges, other.edges
        shared = _area((max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])))
        return shared / (_area(a) + _area(b) - shared) if shared else a == b

    def spot(self, label: str) -> Spot | None:
        if self.ground.size is None:
            return None
        # No real box ends within the first pixel, so such a one is in shares of the picture.
        size = (1, 1) if max(self.edges) < 1.5 else self.ground.size
        left, top, right, bottom = np.divide(self.edges, size * 2)
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        return Spot(label, self.ground.part, outline=(_loop(corners),))


@dataclass(frozen=True, eq=False)
class Patch(Place):
    """A mask. It covers the whole picture, at any resolution."""

    inside: NDArray[np.bool_]
    sameness = "in a mask that overlaps it by half of their union"

    def _overlap(self, other: "Patch") -> float:
        from ...pictures import resized

        own, new = self.inside, other.inside
        new = new if new.shape == own.shape else resized(new, (own.shape[0], own.shape[1]))
        return float((own & new).sum() / union) if (union := (own | new).sum()) else 1

    def spot(self, label: str) -> Spot | None:
        from skimage.measure import approximate_polygon, find_contours

        from ...pictures import resized

        if self.ground.size is None:
            return None
        scale = _TRACED_SIDE / max(self.inside.shape)
        height, width = (max(1, round(length * scale)) for length in self.inside.shape)
        # The margin closes the lines that reach an edge.
        lines = find_contours(np.pad(resized(self.inside, (height, width)), 1), 0.5)
        longest = sorted(lines, key=len, reverse=True)[:_MOST_LOOPS]
        corners = (approximate_polygon(line, 1.2)[:, ::-1] - 0.5 for line in longest)
        outline = tuple(_loop(points / (width, height)) for points in corners)
        return Spot(label, self.ground.part, outline=outline) if outline else None


def _area(edges: tuple[float, float, float, float]) -> float:
    left, top, right, bottom = edges
    return max(right - left, 0) * max(bottom - top, 0)


def _loop(points: NDArray[Any]) -> Loop:
    return tuple((x, y) for x, y in points.clip(0, 1).round(4).tolist())
