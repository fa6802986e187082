"""Asking a model for its own prediction, where its outputs do not settle that."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from ..layout import Layout
from ..readable import listing, shorten
from ..samples import Indices
from .reply import read


class Judge:
    """A model's `predict`, or its label output. One that has never worked is set aside."""

    def __init__(self, call: Callable[[Any, Layout], Any]) -> None:
        self._call = call
        self._worked = False
        self.fault: str | None = None
        """Why it was set aside."""

    def ask(
        self, batch: Any, layout: Layout, count: int, *namings: Sequence[Hashable]
    ) -> Indices | None:
        """Each input's class, as its place in the first of the namings that has them all."""
        try:
            winners = _places(read(self._call(batch, layout), count, 1).values, namings)
        except Exception as error:
            if self._worked:
                raise
            self.fault = shorten(str(error).partition("\n")[0].rstrip(".") or repr(error), 160)
            return None
        self._worked = True
        return winners


def _places(values: Any, namings: Sequence[Sequence[Hashable]]) -> Indices:
    if values.shape[1] > 1:
        raise ValueError(f"it gives {values.shape[1]} answers for each input")
    labels = values[:, 0].tolist()
    for naming in namings:
        places = {label: place for place, label in enumerate(naming)}
        if places.keys() >= set(labels):
            return np.array([places[label] for label in labels], dtype=np.intp)
    strange = listing(dict.fromkeys(one for one in labels if one not in namings[0]), 3)
    raise ValueError(f"it gives {strange}, and the classes are {listing(namings[-1], 3)}")
