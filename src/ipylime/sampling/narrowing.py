"""Choosing a few short prompts that show which parts of a long one an answer rests on.

Hidden text is not sent, so trying every passage on its own costs about one whole prompt.
"""

from collections.abc import Generator, Iterable
from typing import TypeAlias, TypeVar

import numpy as np

from ..samples import Floats, Masks
from .hunches import Hunches

_T = TypeVar("_T")
_Kept: TypeAlias = frozenset[int]
_Rounds: TypeAlias = Generator[list[_Kept], None, _T]
"""Each round's inputs are answered before the next is chosen."""

# Blocks are at least this many times as long as what every input repeats.
_BLOCK, _FEWEST_BLOCKS, _MOST_BLOCKS = 8, 5, 30
_SPLIT = 4
_LEADERS = 3
# A gain counts from this share of the largest, and so does a shortfall.
_MINOR = 0.15
# Part of a group stands for all of it if it has this share of the group's gain.
_MOSTLY = 0.6
# A token leans on a group that raises it by this many times a slight change.
_LEANS = 3
# In whole prompts: the cost up to which figures are sharpened, and a missing source is sought.
_THRIFTY, _LAVISH = 4.5, 12
# The frame is varied in at most this many pieces. A random draw keeps this share of them.
_FRAME_PIECES, _KEPT = 32, 0.65


def narrow(hunches: Hunches, masks: Masks, outputs: Floats, slight: float, most: int) -> Masks:
    """The masks to try after these, up to `most` in all. There are none at the end.

    The first column of `outputs` is the one to explain. The sources of the others are followed
    too, so that they can be asked about later. A change below `slight` is of no interest. The
    choice is made afresh each time, so an interrupt cannot change it.
    """
    kept = (frozenset(np.flatnonzero(mask).tolist()) for mask in masks)
    known, asked = dict(zip(kept, outputs, strict=True)), set[_Kept]()
    for wanted in _Narrowing(hunches, known, asked, slight, most).rounds():
        asked.update(wanted)
        if new := [one for one in dict.fromkeys(wanted) if one not in known]:
            chosen = np.array([np.isin(np.arange(masks.shape[1]), list(one)) for one in new])
            return chosen[: most - len(masks)]
    return masks[:0]


class _Narrowing:
    def __init__(
        self,
        hunches: Hunches,
        known: dict[_Kept, Floats],
        asked: set[_Kept],
        slight: float,
        most: int,
    ) -> None:
        self._hunches, self._known, self._asked = hunches, known, asked
        self._slight, self._most = slight, most
        self._all, self._frame = frozenset(range(len(hunches.sizes))), hunches.frame
        self._usual = np.zeros(0)
        """The outputs for the frame with a passage that is of no help."""

    def _cost(self, kept: Iterable[int]) -> int:
        return self._hunches.overhead + sum(self._hunches.sizes[feature] for feature in kept)

    def _y(self, kept: _Kept) -> float:
        return float(self._known[kept][0])

    def _gain(self, group: _Kept) -> float:
        return self._y(self._frame | group) - float(self._usual[0])

    def _affords(self, wanted: list[_Kept], prompts: float) -> bool:
        """Whether these are within this cost, and leave some calls for the later steps."""
        every = self._asked.union(wanted)
        cheap = sum(map(self._cost, every)) <= prompts * self._cost(self._all)
        return cheap and len(every) <= 0.75 * self._most

    def rounds(self) -> _Rounds[None]:
        yield [self._all, frozenset(), self._frame]
        ranked = yield from self._screened()
        units = yield from self._sufficient(ranked)
        core = self._frame.union(*units)
        # A lone source that gives the whole prompt's output leaves nothing to check, unless the
        # rest has a rival answer, which would take over without it.
        rivalled = units and ranked and self._hinders(ranked[-1], self._gain(ranked[0]))
        if len(units) > 1 or rivalled:
            yield [self._frame | unit for unit in units]
            if self._affords(apart := [core - unit for unit in units], _THRIFTY):
                yield apart
            yield from self._confirmed(sorted(units, key=lambda unit: -self._gain(unit)))
        yield [core - hidden for hidden in self._variations()]

    def _screened(self) -> _Rounds[list[_Kept]]:
        """Try each block alone in the frame, and split those that lead. The best comes first."""
        frame, suspects = self._frame, self._hunches.suspects
        rest = self._all.difference(frame, suspects)
        count = min(self._cost(rest) // (_BLOCK * self._cost(frame)), _MOST_BLOCKS)
        groups = [frozenset({one}) for one in suspects] + _blocks(rest, max(count, _FEWEST_BLOCKS))
        yield (tried := [frame | group for group in groups])
        # Any text at all can help a model that is otherwise given a bare question.
        middle = np.quantile([self._known[one] for one in (frame, *tried)], 0.4, axis=0)
        self._usual = np.maximum(self._known[frame], middle)
        while group := next((one for one in self._leading(groups) if len(one) > 1), None):
            parts = _blocks(group, _SPLIT)
            if not self._affords(wanted := [frame | part for part in parts], _LAVISH):
                break
            yield wanted
            groups = [one for one in groups if one != group] + parts
        return sorted(groups, key=lambda group: -self._gain(group))

    def _leading(self, groups: list[_Kept]) -> list[_Kept]:
        """Those that move the output most, and then those that any one token leans on."""
        if not groups:
            return []
        rises = np.array([self._known[self._frame | group] for group in groups]) - self._usual
        gains, tokens = rises[:, 0], rises[:, 1:]
        order = np.argsort(-gains, kind="stable")[:_LEADERS]
        leaders = order[gains[order] > _MINOR * max(gains.max(), 0)]
        worst = groups[gains.argmin()]
        hindering = [worst] * self._hinders(worst, gains.max())
        leaned_on = tokens.argmax(axis=0)[tokens.max(axis=0) > _LEANS * self._slight]
        return [groups[index] for index in (*leaders, *leaned_on)] + hindering

    def _hinders(self, group: _Kept, best: float) -> bool:
        loss = self._y(self._frame) - self._y(self._frame | group)
        return bool(loss > max(3 * self._slight, 2 * _MINOR * best))

    def _sufficient(self, ranked: list[_Kept]) -> _Rounds[list[_Kept]]:
        """A few groups that, in the frame, give about the output that the whole prompt gives."""
        best = max([0.0, *map(self._gain, ranked)])
        helpful = [one for one in ranked if self._gain(one) > 2 * _MINOR * best]
        rivals = sum(self._gain(one) > _MOSTLY * best for one in helpful[: 2 * _LEADERS])
        goal, units = self._y(self._all), helpful[: max(rivals, _LEADERS)]
        slack = max(2 * self._slight, _MINOR * max(best, goal - self._usual[0]))
        yield [core := self._frame.union(*units)]
        while self._y(core) < goal - slack and len(units) < len(helpful):
            units = helpful[: 2 * len(units)]
            yield [core := self._frame.union(*units)]
        if self._y(core) > goal + slack and ranked and self._hinders(ranked[-1], best):
            units.append(ranked[-1])
            yield [core := core | ranked[-1]]
        if abs(gap := goal - self._y(core)) > slack:
            units += yield from self._needed(core, self._all - core, np.sign(gap))
        return units

    def _needed(self, base: _Kept, group: _Kept, way: float) -> _Rounds[list[_Kept]]:
        """By halving, the parts of a group that move the output this way beside the base."""
        yield [base, base | group]
        if (gap := way * (self._y(base | group) - self._y(base))) < 2 * self._slight:
            return []
        halves = _blocks(group, 2)
        # What holds an answer back matters less than what it rests on.
        limit = _LAVISH if way > 0 else _THRIFTY
        if len(group) < 2 or not self._affords(wanted := [base | one for one in halves], limit):
            return [group]
        yield wanted
        lesser, greater = sorted(halves, key=lambda half: way * self._y(base | half))
        gain = way * (self._y(base | greater) - self._y(base))
        if gain >= _MOSTLY * gap:
            return (yield from self._needed(base, greater, way))
        if gain > 2 * _MINOR * gap:
            # The effect is spread over many features, and finding each would cost too much.
            return halves
        first = yield from self._needed(base | lesser, greater, way)
        return first + (yield from self._needed(base.union(*first), lesser, way))

    def _confirmed(self, units: list[_Kept]) -> _Rounds[None]:
        """Only the whole prompt shows what would step in for the best source, or for them all."""
        tries = (self._all - units[0], _THRIFTY + 1), (self._all.difference(*units), _THRIFTY)
        for rest, limit in tries:
            if not self._affords([rest], limit):
                return
            yield [rest]
            if self._y(self._all) - self._y(rest) > self._gain(units[0]) / 3:
                return

    def _variations(self) -> list[_Kept]:
        """Each piece of the frame, and if there are many, as many random choices of them."""
        pieces = _blocks(self._frame, _FRAME_PIECES)
        draws = np.random.default_rng(0).random((len(pieces) * (len(pieces) > 4), len(pieces)))
        hidden = (np.flatnonzero(draw > _KEPT) for draw in draws)
        return pieces + [frozenset[int]().union(*(pieces[i] for i in some)) for some in hidden]


def _blocks(group: _Kept, count: int) -> list[_Kept]:
    """At most this many stretches of neighbours.

    >>> [sorted(block) for block in _blocks(frozenset({0, 1, 2, 7, 9}), 2)]
    [[0, 1, 2], [7, 9]]
    """
    return [frozenset(one.tolist()) for one in np.array_split(sorted(group), count) if len(one)]
