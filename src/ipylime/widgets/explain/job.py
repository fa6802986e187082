"""One model's work on one instance, keeping its last good result through any failure."""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from ...core.results import Result, result_of
from ...core.session import Session
from ...core.settings import Question
from ...core.trial import Trial
from ...errors import naming
from ...surrogates import one_core

# A run that fails before this many answers has nothing worth showing.
_FEWEST_CALLS = 20


class Job:
    def __init__(self, session: Session, name: Hashable) -> None:
        self._session, self.name, self.engine = session, name, session.panel.engines[name]
        self.result: Result | None = None
        self.failures: dict[str, BaseException] = {}
        """What ended the "sampling", "fit" or "trial". It stands until the user tries again."""
        self.spent = 0.0
        self.untried = True
        """Whether the model has yet to hear of the present edits."""
        self._trial: tuple[object, Trial] | None = None
        self._fitted: tuple[object, object] = (None, None)

    @property
    def question(self) -> Question:
        """In this model's own terms."""
        return self._session.panel.asking(self.name, self._session.question)

    @property
    def trial(self) -> Trial:
        """The model's answer for the present edits, as far as it has come."""
        choices = self._session.choices
        edits = choices.hidden, repr(choices.values), self.engine.modality
        if self._trial is None or self._trial[0] != edits:
            self._trial = edits, self.engine.what_ifs.trial(choices.hidden, choices.values)
            self.failures.pop("trial", None)
            self.untried = True
        return self._trial[1]

    @property
    def sampling(self) -> bool:
        # No question's class matters here, only its width.
        return "sampling" not in self.failures and self.engine.pending(self._session.question)

    @property
    def trying(self) -> bool:
        useful = self.result or "sampling" not in self.failures
        return not self.trial.finished and bool(useful) and "trial" not in self.failures

    @contextmanager
    def _doing(self, work: str) -> Iterator[None]:
        started = time.perf_counter()
        try:
            with naming(self.name):
                yield
        except (Exception, SystemExit) as error:
            self.failures[work] = error
        finally:
            self.spent += time.perf_counter() - started

    def sample(self, seconds: float) -> None:
        with self._doing("sampling"):
            self.engine.advance(self.question, seconds)

    def refine(self, seconds: float) -> None:
        """Take the trial further."""
        trial, self.untried = self.trial, False
        with self._doing("trial"):
            self.engine.decision()
            trial.advance(seconds)

    def fit(self, *, due: bool) -> bool:
        """Bring the result up to date. While sampling goes on, more samples count only if `due`."""
        engine, model, choices = self.engine, self.engine.model, self._session.choices
        if not engine.started:
            return False
        calls = engine.progress(choices.question)[0]
        few = calls < _FEWEST_CALLS and not engine.starved
        if "sampling" in self.failures and few and not self.result:
            return False
        asked = choices.question, choices.num_samples, self.sampling, model.kind, model.names
        if self._fitted == (asked, calls) or (self._fitted[0] == asked and not due):
            return False
        result = None
        self.failures.pop("fit", None)
        with self._doing("fit"), one_core():
            result = result_of(engine, self.question)
        self.result, self._fitted = result, (asked, calls)
        return True

    def retry(self) -> None:
        if "fit" in self.failures:
            self._fitted = None, None
        self.failures.clear()

    def progress(self) -> tuple[int, int, float]:
        """Of the work that is under way: the calls so far, the most, and the seconds left."""
        if self.sampling:
            return self.engine.progress(self._session.question)
        trial = self.trial
        left = (trial.total - trial.done) * self.engine.seconds_per_row
        return (trial.done, trial.total, left) if self.trying else (0, 0, 0)
