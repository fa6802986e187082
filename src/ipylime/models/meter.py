"""What a model's calls cost, and the limits on them."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any
from weakref import WeakKeyDictionary

from ..errors import BudgetError


class Budget:
    """The cap on all the requests that go through one `LanguageModel`, on any thread."""

    def __init__(self, most: float) -> None:
        self.most, self.used = most, 0
        self._lock = threading.Lock()
        self._watchers = WeakKeyDictionary[Any, Callable[[Any], None]]()

    def __reduce__(self) -> tuple[object, ...]:
        return Budget, (self.most,), {"used": self.used}

    def watch(self, watcher: Any, tell: Callable[[Any], None]) -> None:
        """Call `tell(watcher)` after each change, for as long as the watcher lives."""
        with self._lock:
            self._watchers[watcher] = tell

    def announce(self) -> None:
        """Tell the watchers. Some hosts drop updates from other threads, so `spend` does not."""
        with self._lock:
            watchers = list(self._watchers.items())
        for watcher, tell in watchers:
            tell(watcher)

    @property
    def most(self) -> float:
        return self._most

    @most.setter
    def most(self, most: float) -> None:
        number = isinstance(most, Real) and not isinstance(most, bool) and most >= 0
        if not (number and (most == math.inf or most == int(most))):
            raise ValueError(
                f"budget={most!r} is not allowed.\n"
                "Use a whole number of requests, or math.inf for no limit."
            )
        self._most = most if most == math.inf else int(most)

    @property
    def left(self) -> float:
        return max(self._most - self.used, 0)

    def spend(self, requests: int = 1) -> None:
        """Count requests that are about to be made, or else refuse them all."""
        with self._lock:
            if requests > self.left:
                raise BudgetError(
                    f"The budget of {self._most:,} request{'s' * (self._most != 1)} has run out.",
                    "Raise it, as in model.budget += 100, and ask again. No reply is lost.",
                )
            self.used += requests


class OverAllowanceError(Exception):
    """A batch was not sent, because the work that wanted it may not cost that much."""


class Meter:
    """Counts the inputs that are sent to a model for one instance."""

    def __init__(self, budget: Budget | None = None, workers: int | None = None) -> None:
        self.budget = budget
        """Where there is one, calls cost money, and none is made that the user did not ask for."""
        self._workers = workers
        self.sent = 0
        self._ceiling = math.inf

    def batch(self, paced: int, most: int) -> int:
        """A batch that keeps every worker busy, and that the budget would not cut in two."""
        size = min(self._workers, most) if self._workers else paced
        return int(max(1, min(size, self.budget.left))) if self.budget else size

    def count(self, inputs: int) -> None:
        if self.sent + inputs > self._ceiling:
            raise OverAllowanceError
        self.sent += inputs

    @contextmanager
    def allowing(self, inputs: float) -> Iterator[None]:
        """Meanwhile, refuse any batch that would take the count further than this."""
        try:
            self._ceiling = self.sent + inputs
            yield
        finally:
            self._ceiling = math.inf
