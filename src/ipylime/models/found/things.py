"""The things that were found in the instance: their names, and their scores on other inputs."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...layout import Spot
from ...readable import listing, loose, position, shorten, unique
from ...samples import Floats
from .records import Thing


@dataclass(frozen=True, eq=False)
class Earlier:
    """As a target, what was being explained before the instance or its features changed."""

    thing: Thing

    def __repr__(self) -> str:
        return repr(self.thing.label)


class Things:
    """They are in the order in which the model gave them."""

    def __init__(self, things: list[Thing]) -> None:
        self._things = things
        self._ranked = sorted(range(len(things)), key=lambda index: -things[index].score)
        self._by_label: dict[Hashable, list[int]] = defaultdict(list)
        for index in self._ranked:
            self._by_label[things[index].label].append(index)
        # Words are numbered as they are read. A bare label is the name of its best thing.
        order = range(len(things)) if any(one.place.words for one in things) else self._ranked
        named = dict(zip(order, unique(_name(things[index]) for index in order), strict=True))
        self.names = tuple(named[index] for index in range(len(things)))
        self.targets: list[Hashable] = [
            one.label if self._by_label[one.label][0] == index else self.names[index]
            for index, one in enumerate(things)
        ]
        """What leads back to each: its label if it is the best of those, or else its name."""

    def __getitem__(self, index: int) -> Thing:
        return self._things[index]

    def __iter__(self) -> Iterator[Thing]:
        return iter(self._things)

    @cached_property
    def spots(self) -> list[Spot | None]:
        return [
            one.place.spot(str(one.label) if one.place.words else name)
            for one, name in zip(self._things, self.names, strict=True)
        ]

    def scores(self, found: list[Thing], least: float) -> Floats:
        """Each thing's best score among what was found on one input.

        Of two things that overlap, neither takes a match that is nearer the other while one of its
        own scores above `least`. So each has its own score on the instance itself.
        """
        own, borrowed = np.zeros((2, len(self._things)))
        for one in found:
            rivals = self._by_label.get(one.label, ())
            nearness = [self._things[index].nearness(one) for index in rivals]
            nearest = max(nearness, default=0)
            for index, near in zip(rivals, nearness, strict=True):
                if near:
                    best = own if near == nearest else borrowed
                    best[index] = max(best[index], one.score)
        return np.where(own > least, own, np.maximum(own, borrowed))

    def same(self, thing: Thing) -> int | None:
        """The one that has this label and place."""
        index = max(self._ranked, key=lambda index: self._things[index].nearness(thing))
        return index if self._things[index].nearness(thing) else None

    def place(self, target: Hashable) -> int | None:
        """The best with this label, or else the one with this position, name or words."""
        if isinstance(target, Earlier):
            return self._successor(target.thing)
        if target in self._by_label:
            return self._by_label[target][0]
        if isinstance(target, int | np.integer):
            return int(target) if 0 <= target < len(self._things) else None
        if (index := position(target, self.names)) is not None:
            return index
        spellings = [(self._things[index].label, index) for index in self._ranked]
        spellings += [(self._things[index].place.words, index) for index in self._ranked]
        return next(
            (i for name, i in spellings if name != "" and loose(name) == loose(target)), None
        )

    def _successor(self, old: Thing) -> int:
        """The most like it: in its label, then its words, then its place."""

        def likeness(index: int) -> tuple[bool, bool, float]:
            one = self._things[index]
            same_words = bool(one.place.words) and one.place.words == old.place.words
            return one.label == old.label, same_words, one.nearness(old)

        return max(self._ranked, key=likeness)

    def find(self, target: Hashable) -> int:
        if (index := self.place(target)) is None:
            raise ValueError(
                f"The model found no {target!r} in this instance. It found {listing(self.names)}."
                f"\nGive a label ({listing(self._by_label)}), or a position in that list, from 0 "
                f"to {len(self.names) - 1}."
            )
        return index


def _name(thing: Thing) -> str:
    label = thing.label
    words = shorten(thing.place.words, 40)
    name = f"class {label}" if type(label) is int else str(label)
    return f"{name} “{words}”" if words else name
