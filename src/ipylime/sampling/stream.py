"""A seeded sequence of draws that grows on demand and is the same however it is consumed."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..samples import Codes, Floats, Indices, Masks
from .masks import draw_masks, every_mask
from .proximity import layer_counts, size_rates

Filler = Callable[[Masks, np.random.Generator], Codes]

# With few distinct inputs, draws soon only repeat. They are free, but not worth going on for ever.
_DRAWS_PER_INPUT = 8


def keys(codes: Codes) -> list[bytes]:
    """One hashable key for each row."""
    packed = np.ascontiguousarray(np.packbits(codes, axis=1) if codes.dtype == bool else codes)
    rows: list[bytes] = packed.view(f"V{packed.shape[1] * packed.itemsize}").ravel().tolist()
    return rows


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
        self._seen: dict[bytes, int] = {}
        self._inputs: Indices = self._count_inputs(self._codes)

    def _list_every_mask(self, d: int) -> None:
        """Order all masks by when repeated drawing would first have met each."""
        masks = every_mask(d)
        sizes = masks.sum(axis=1)
        rates = (self._rates / layer_counts(d))[sizes[1:]]
        times = np.append(0.0, self._rng.exponential(1 / rates))
        order = np.argsort(times)
        self._masks, self._sizes, self._times = masks[order], sizes[order], times[order]

    def _count_inputs(self, codes: Codes) -> Indices:
        """How many distinct inputs the stream holds after each of these draws."""
        seen = self._seen
        before = len(seen)
        ranks = np.array([seen.setdefault(key, len(seen)) for key in keys(codes)])
        counts: Indices = np.maximum(np.maximum.accumulate(ranks) + 1, before)
        return counts

    def _grow(self) -> None:
        drawn = len(self._masks)
        count = min(max(512, drawn // 2), 32_768)
        masks, sizes = draw_masks(self._rates, count, self._rng)
        codes = self._fill(masks, self._rng)
        self._masks = np.concatenate([self._masks, masks])
        self._sizes = np.concatenate([self._sizes, sizes])
        self._codes = np.concatenate([self._codes, codes])
        self._times = np.arange(drawn + count, dtype=float)
        self._inputs = np.concatenate([self._inputs, self._count_inputs(codes)])

    def reach(self, inputs: int) -> int:
        """How many draws it takes to meet this many distinct inputs, or to run out of new ones."""
        most = len(self._masks) if self._listed else _DRAWS_PER_INPUT * inputs
        while self._inputs[-1] <= inputs and len(self._masks) < most:
            self._grow()
        return min(int(np.searchsorted(self._inputs, inputs, side="right")), most)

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
