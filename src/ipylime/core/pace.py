"""How many inputs go to the model at once."""

import numpy as np

_MOST_ROWS = 1024
_MOST_BYTES = 2**24


class Pace:
    """Finds the batch size that takes a given time and fits in memory."""

    def __init__(self, input_bytes: int, fixed: int | None) -> None:
        self._fixed = fixed is not None
        self.most = fixed or max(1, min(_MOST_ROWS, _MOST_BYTES // input_bytes))
        self._largest = 0
        self._quickest = np.inf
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
        return int(max(1, min(rows, 16 * self._largest, self.most)))

    def record(self, rows: int, seconds: float) -> None:
        self._quickest = min(self._quickest, seconds)
        # A small batch, such as a what-if, says little about large ones unless it was quicker.
        if 4 * rows >= self._largest or seconds > 0.2 or seconds / rows < self.seconds_per_row:
            self.seconds_per_row = seconds / rows
        self._largest = max(self._largest, rows)
