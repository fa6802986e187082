"""A seeded sequence of draws that grows on demand and is the same however it is consumed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..samples import Codes, Floats, Indices, Masks
from .keys import Keys, firsts, keys
from .masks import draw_masks, every_mask
from .proximity import layer_counts, size_rates

Filler = Callable[[Masks, np.random.Generator], Codes]

# With few distinct inputs, draws soon only repeat. They are free, but not worth going on for ever.
_DRAWS_PER_INPUT = 8
_BLOCK = 640


@dataclass(frozen=True)
class Stretch:
    """The start of a stream: its draws, and how many of each size were expected by then."""

    masks: Masks
    codes: Codes
    sizes: Indices
    expected: Floats


@dataclass(frozen=True)
class _Drawn:
    """All that a stream has drawn, and the generator's state after that."""

    masks: Masks
    codes: Codes
    sizes: Indices
    keys: Keys
    state: Mapping[str, Any]

    @cached_property
    def inputs(self) -> Indices:
        """How many distinct inputs there are after each draw."""
        return np.cumsum(firsts(self.keys))


class Stream:
    """Draws for one kernel width, led by the instance itself."""

    def __init__(
        self, d: int, width: float, fill: Filler, rng: np.random.Generator, *, listed: bool
    ) -> None:
        self._rates = size_rates(d, width)
        self._fill, self._rng = fill, rng
        self._listed = listed
        self._times: Floats
        alone = np.ones((1, d), dtype=bool), np.zeros(1)
        masks, self._times = self._listing(d, rng) if listed else alone
        codes = fill(masks, rng)
        self._drawn = _Drawn(masks, codes, masks.sum(axis=1), keys(codes), rng.bit_generator.state)

    def _listing(self, d: int, rng: np.random.Generator) -> tuple[Masks, Floats]:
        """All masks, in order of when repeated drawing would first have met each."""
        masks = every_mask(d)
        rates = (self._rates / layer_counts(d))[masks[1:].sum(axis=1)]
        times = np.append(0.0, rng.exponential(1 / rates))
        order = np.argsort(times)
        return masks[order], times[order]

    def _grow(self, least: int) -> None:
        """Draw whole blocks, whose bounds do not depend on how far the stream is asked to go."""
        # Nothing changes before the last line, so Ctrl-C leaves the stream as it was.
        old, rng = self._drawn, self._rng
        rng.bit_generator.state = old.state
        counts, start = list[int](), len(old.masks)
        while (drawn := start + sum(counts)) < least:
            counts.append(min(max(_BLOCK, drawn // _BLOCK // 2 * _BLOCK), 16 * _BLOCK))
        masks, codes, sizes = (_with_room(one, drawn) for one in (old.masks, old.codes, old.sizes))
        for count in counts:
            new = slice(start, start + count)
            masks[new], sizes[new] = draw_masks(self._rates, count, rng)
            codes[new] = self._fill(masks[new], rng)
            start = new.stop
        hashes = np.concatenate([old.keys, keys(codes[len(old.keys) :])])
        self._drawn = _Drawn(masks, codes, sizes, hashes, rng.bit_generator.state)

    def reach(self, inputs: int) -> int:
        """How many draws it takes to meet this many distinct inputs, or to run out of new ones."""
        most = len(self._times) if self._listed else _DRAWS_PER_INPUT * inputs
        while (met := self._drawn.inputs)[-1] < inputs and len(met) < most:
            self._grow(min(most, len(met) * inputs // int(met[-1]) + 1))
        return min(int(met.searchsorted(inputs)) + 1, len(met), most)

    def codes(self, start: int, stop: int) -> Codes:
        return self._drawn.codes[start:stop]

    def masks(self, stop: int) -> Masks:
        return self._drawn.masks[:stop]

    def first(self, draws: int) -> Stretch:
        if not self._listed:
            time = max(draws - 1.0, 1.0)
        else:
            time = self._times[draws] if draws < len(self._times) else 1e200
        drawn = self._drawn
        return Stretch(
            drawn.masks[:draws], drawn.codes[:draws], drawn.sizes[:draws], time * self._rates
        )


def _with_room(rows: NDArray[Any], count: int) -> NDArray[Any]:
    longer = np.empty((count, *rows.shape[1:]), rows.dtype)
    longer[: len(rows)] = rows
    return longer
