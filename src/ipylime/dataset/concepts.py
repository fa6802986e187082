"""Regions and windows of different instances, grouped by their look."""

import numpy as np

from ..samples import Floats
from .appearance import Appearance

_RADIUS = 0.45
_MOST = 400


class Concepts:
    """A look joins the nearest concept within reach, or else founds one.

    One pass with no randomness suits results that arrive one by one: a concept keeps its name and
    its members, so a mark made early still means the same thing at the end.
    """

    def __init__(self) -> None:
        self._centres: Floats = np.empty((0, 0))
        self._sizes: list[int] = []
        self._words: list[str] = []

    def place(self, look: Appearance) -> tuple[str, str]:
        """The name of the concept that this look belongs to, and its label for reading."""
        if not self._sizes:
            self._centres = np.empty((_MOST, len(look.point)))
        count = len(self._sizes)
        distances = np.linalg.norm(self._centres[:count] - look.point, axis=1)
        if count == _MOST or (distances <= _RADIUS).any():
            index = int(distances.argmin())
            self._sizes[index] += 1
            self._centres[index] += (look.point - self._centres[index]) / self._sizes[index]
        else:
            index = count
            self._centres[index] = look.point
            self._sizes.append(1)
            self._words.append(look.words)
        return f"concept {index + 1}", f"concept {index + 1}: {self._words[index]}"
