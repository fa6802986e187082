"""Sampling in short steps for the screen, keeping the last good result through any failure."""

import time
from typing import Any

from ..answers import ModelError
from ..engine import Result
from ..settings import NumFeatures, Question
from . import payloads
from .payloads import Payload
from .subject import Subject

# A run that fails before this many answers has nothing worth showing.
_FEWEST_CALLS = 20
_REDRAW_EVERY = 0.35
# A click that arrives while the other families are being fitted waits for about this long.
_SURVEY_STEP = 0.008


class Job:
    def __init__(self) -> None:
        self.payloads: dict[str, Any] = {}
        self.shown: Subject | None = None
        self.result: Result | None = None
        self.revision = 0
        self.stopped = False
        self.failure: Exception | None = None
        """What ended the sampling. It stands until the user tries again."""
        self.problem: Exception | None = None
        """What went wrong with the latest change."""
        self._redraw_at = 0.0
        self._budget: NumFeatures = None
        self._fidelities: dict[str, float] | None = None
        self._turn = 0

    def resume(self) -> None:
        self.stopped, self.failure = False, None

    def sample(self, subject: Subject, question: Question, seconds: float) -> bool:
        """Take one step. True if the result is due to be drawn again."""
        if self.stopped or self.failure:
            return False
        try:
            finished = subject.engine.advance(question, seconds)
        except Exception as error:
            self.failure, finished = error, True
        return finished or time.perf_counter() >= self._redraw_at

    def draw(
        self, subject: Subject, question: Question, hidden: list[str], values: dict[Any, Any]
    ) -> None:
        """Bring the payloads up to date with the samples so far."""
        engine, started = subject.engine, time.perf_counter()
        if not (self.failure and engine.progress(question)[0] < _FEWEST_CALLS):
            try:
                before, self.result = self.result, engine.result(question)
            except Exception as error:
                self.failure = error
                return
            same = before is not None and before.surrogates is self.result.surrogates
            if not same or self._budget != question.num_features:
                self._budget, self._fidelities = question.num_features, None
        elif subject is not self.shown:
            return
        assert self.result is not None
        if subject is not self.shown:
            self.shown, self.revision = subject, self.revision + 1
            self.payloads["_instance"] = payloads.instance(subject, self.revision)
        # Fitting must not crowd out the sampling.
        self._redraw_at = started + max(_REDRAW_EVERY, 12 * (time.perf_counter() - started))
        try:
            trial = engine.attempt(hidden, values)
        except Exception as error:
            trial, self.problem = None, error
        self.payloads |= {
            "_classes": payloads.classes(engine, self.result.target),
            "_result": payloads.result(self.result),
            "_answer": payloads.answer(engine, self.result, trial),
            "_edits": payloads.edits(engine, hidden, values),
            "_survey": self._surveyed(),
        }

    def survey(self, turn: int) -> Payload:
        """Take one step in fitting the other families. Two views that ask for it get it once."""
        if turn == self._turn and self.result and not self._fidelities:
            self._turn += 1
            self._fidelities = self.result.surrogates.survey(self._budget, _SURVEY_STEP)
        self.payloads["_survey"] = payload = self._surveyed()
        return payload

    def _surveyed(self) -> Payload:
        found = self.result and self._fidelities and payloads.survey(self.result, self._fidelities)
        return {"turn": self._turn, "fidelities": None, "better": None} | (found or {})

    def status(self, subject: Subject, question: Question) -> Payload:
        calls, most, seconds = subject.engine.progress(question)
        state = "failed" if self.failure else "done"
        if not self.failure and subject.engine.pending(question):
            state = "stopped" if self.stopped else "running"
        error = self.problem or self.failure
        return {
            "state": state,
            "calls": calls,
            "most": most,
            "seconds": round(seconds, 1),
            "error": _wording(error) if error else None,
        }


def _wording(error: Exception) -> str:
    """The message, without the advice that is meant for a script."""
    text = str(error).partition("An Explainer keeps")[0].strip()
    own = isinstance(error, ModelError | ValueError | TypeError)
    return (text if own else f"{type(error).__name__}: {text}").encode(errors="replace").decode()
