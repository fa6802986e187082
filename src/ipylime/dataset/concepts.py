"""Regions and windows of different instances, grouped by their appearance."""

from itertools import chain

import numpy as np

from ..modalities.dataset import Appearance, CommonFeature
from ..samples import Floats

_RADIUS = 0.45
_MOST = 400


class Concepts:
    """An appearance joins the nearest concept within reach, or else founds one.

    One pass with no randomness suits results that arrive one by one: a concept keeps its name and
    its members, so a mark made early still means the same thing at the end.
    """

    def __init__(self) -> None:
        self._centres: Floats = np.empty((0, 0))
        self._sizes: list[int] = []
        self._captions: list[str] = []

    def place(self, look: Appearance) -> CommonFeature:
        """The concept that this belongs to. No two are described in the same words."""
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
            numbered = (f"{look.words[0]} {number}" for number in range(2, _MOST + 2))
            choices = chain(look.words, numbered)
            self._captions.append(next(one for one in choices if one not in self._captions))
        name, caption = f"{look.prefix}concept {index + 1}", self._captions[index]
        return CommonFeature(name, name, f"{name}: {caption}", look.prefix + caption)
