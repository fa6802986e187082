"""How many inputs go to the model at once. No number in a result depends on it."""

from collections import defaultdict

import numpy as np

_MOST_ROWS = 1024
_MOST_BYTES = 2**24
# Batches that take fewer seconds than this are too quick for their size to be worth a search.
_SLOW = 0.1
# Each size is timed this often before it is judged.
_TIMINGS = 2
# A half-sized batch is preferred if a row takes this share of the time. It may take a little more
# if the whole would keep a click waiting.
_QUICKER, _TOLERABLE = 0.95, 1.15


class Pace:
    """Finds the batch size that takes a given time, fits in memory and answers most quickly."""

    def __init__(self, input_bytes: int, fixed: int | None) -> None:
        self._fixed = fixed is not None
        self.most = fixed or max(1, min(_MOST_ROWS, _MOST_BYTES // input_bytes))
        self._largest = 0
        self._quickest = np.inf
        self._timings: dict[int, list[float]] = defaultdict(list)
        """Seconds for each row, by the number of binary digits in the batch's size."""
        self.seconds_per_row = 0.0

    def allow_for(self, output_bytes: int) -> None:
        """Keep a batch's outputs within the same bound as its inputs."""
        if not self._fixed:
            self.most = max(1, min(self.most, _MOST_BYTES // output_bytes))

    def size(self, seconds: float) -> int:
        if self._fixed:
            return self.most
        # A model that is slow even on a few rows would waste most of a short batch on its start-up.
        rows = max(seconds, 3 * self._quickest) / max(self.seconds_per_row, 1e-9)
        return self._briskest(int(max(1, min(rows, 16 * self._largest, self.most))), seconds)

    def _briskest(self, rows: int, seconds: float) -> int:
        """Halve a batch while that pays, as it does when a network outgrows a processor's cache."""
        while rows > 1 and rows * self.seconds_per_row > _SLOW:
            whole, half = (self._timings[size.bit_length()] for size in (rows, rows // 2))
            if len(whole) < _TIMINGS:
                break
            bar = _TOLERABLE if rows * self.seconds_per_row > seconds else _QUICKER
            if len(half) >= _TIMINGS and min(half) > bar * min(whole):
                break
            rows //= 2
        return rows

    def record(self, rows: int, seconds: float) -> None:
        self._quickest = min(self._quickest, seconds)
        timings = self._timings[rows.bit_length()]
        timings[:] = sorted([*timings, seconds / rows])[:_TIMINGS]
        # A small batch, such as a what-if, says little about large ones unless it was quicker.
        if 4 * rows >= self._largest or seconds > 0.2 or seconds / rows < self.seconds_per_row:
            self.seconds_per_row = seconds / rows
        self._largest = max(self._largest, rows)
