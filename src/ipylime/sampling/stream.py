"""A seeded sequence of draws that grows on demand and is the same however it is consumed."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..samples import Codes, Floats, Indices, Masks
from .keys import firsts, keys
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


class Stream:
    """Draws for one kernel width, led by the instance itself."""

    def __init__(
        self, d: int, width: float, fill: Filler, rng: np.random.Generator, *, listed: bool
    ) -> None:
        self._rates = size_rates(d, width)
        self._fill = fill
        self._rng = rng
        self._listed = listed
        self._masks = np.ones((1, d), dtype=bool)
        self._sizes: Indices = np.array([d])
        self._times: Floats = np.zeros(1)
        if listed:
            self._list_every_mask(d)
        self._codes = fill(self._masks, rng)
        self._keys = keys(self._codes)
        self._inputs: Indices = np.cumsum(firsts(self._keys))
        """How many distinct inputs there are after each draw."""

    def _list_every_mask(self, d: int) -> None:
        """Order all masks by when repeated drawing would first have met each."""
        masks = every_mask(d)
        sizes = masks.sum(axis=1)
        rates = (self._rates / layer_counts(d))[sizes[1:]]
        times = np.append(0.0, self._rng.exponential(1 / rates))
        order = np.argsort(times)
        self._masks, self._sizes, self._times = masks[order], sizes[order], times[order]

    def _grow(self, least: int) -> None:
        """Draw whole blocks, whose bounds do not depend on how far the stream is asked to go."""
        masks, sizes, codes, hashes = [self._masks], [self._sizes], [self._codes], [self._keys]
        drawn = len(self._masks)
        while drawn < least:
            count = min(max(_BLOCK, drawn // _BLOCK // 2 * _BLOCK), 16 * _BLOCK)
            new_masks, new_sizes = draw_masks(self._rates, count, self._rng)
            masks.append(new_masks)
            sizes.append(new_sizes)
            codes.append(self._fill(new_masks, self._rng))
            hashes.append(keys(codes[-1]))
            drawn += count
        self._masks, self._sizes = np.concatenate(masks), np.concatenate(sizes)
        self._codes, self._keys = np.concatenate(codes), np.concatenate(hashes)
        self._inputs = np.cumsum(firsts(self._keys))

    def reach(self, inputs: int) -> int:
        """How many draws it takes to meet this many distinct inputs, or to run out of new ones."""
        most = len(self._masks) if self._listed else _DRAWS_PER_INPUT * inputs
        while self._inputs[-1] < inputs and len(self._masks) < most:
            self._grow(min(most, len(self._masks) * inputs // int(self._inputs[-1]) + 1))
        return min(int(self._inputs.searchsorted(inputs)) + 1, len(self._masks), most)

    def codes(self, start: int, stop: int) -> Codes:
        return self._codes[start:stop]

    def first(self, draws: int) -> Stretch:
        if not self._listed:
            time = max(draws - 1.0, 1.0)
        else:
            time = self._times[draws] if draws < len(self._times) else 1e200
        return Stretch(
            self._masks[:draws], self._codes[:draws], self._sizes[:draws], time * self._rates
        )
