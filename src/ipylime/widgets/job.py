"""One model's work on one instance, keeping its last good result through any failure."""

import time
from collections.abc import Hashable
from typing import Any

from ..core.engine import Result, Trial
from ..core.panel import Panel
from ..core.settings import Question
from ..errors import naming

# A run that fails before this many answers has nothing worth showing.
_FEWEST_CALLS = 20


class Job:
    def __init__(self, panel: Panel, name: Hashable) -> None:
        self._panel, self.name, self.engine = panel, name, panel.engines[name]
        self.result: Result | None = None
        self.trial: Trial | None = None
        self.failure: Exception | None = None
        """What ended the sampling. It stands until the user tries again."""
        self.refusal: Exception | None = None
        """Why there is no trial for the present edits."""
        self.spent = 0.0
        self._tried: object = None

    def retry(self) -> None:
        self.failure = None
        if self.refusal:
            self._tried = None

    def pending(self, question: Question) -> bool:
        # No question's class matters here, only its width.
        return not self.failure and self.engine.pending(question)

    def sample(self, question: Question, seconds: float) -> bool:
        """Take one step. True if it was the last."""
        started = time.perf_counter()
        try:
            with naming(self.name):
                return self.engine.advance(self._panel.asking(self.name, question), seconds)
        except Exception as error:
            self.failure = error
            return True
        finally:
            self.spent += time.perf_counter() - started

    def fit(self, question: Question) -> None:
        engine = self.engine
        if not engine.started or (self.failure and engine.progress(question)[0] < _FEWEST_CALLS):
            return
        try:
            with naming(self.name):
                self.result = engine.result(self._panel.asking(self.name, question))
        except Exception as error:
            self.failure = error

    def is_current(self, hidden: list[str], values: dict[Any, Any]) -> bool:
        """Whether the trial is for these edits, and for every class that the model has shown."""
        return self._tried == (hidden, repr(values), len(self.engine.model.names))

    def attempt(self, hidden: list[str], values: dict[Any, Any]) -> None:
        try:
            with naming(self.name):
                self.trial, self.refusal = self.engine.attempt(hidden, values), None
        except Exception as error:
            self.trial, self.refusal = None, error
        self._tried = list(hidden), repr(values), len(self.engine.model.names)

    def state(self, question: Question, *, stopped: bool) -> str:
        if self.pending(question):
            return "stopped" if stopped else "running"
        return "failed" if self.failure else "done"
