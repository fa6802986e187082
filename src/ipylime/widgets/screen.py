"""What is on screen: the last instance that could be explained, and how its jobs stand."""

import time
from collections.abc import Hashable, Iterator
from typing import Any

from ..core.settings import Question
from ..surrogates import one_core
from . import payloads
from .asides import Asides
from .job import Job
from .payloads import Payload
from .subject import Subject
from .workings import Workings

_REDRAW_EVERY = 0.35
# The other models' answers to a click are shown before a model this slow is asked.
_SLOW_ROW = 0.03


class Screen:
    def __init__(self) -> None:
        self.payloads: dict[str, Any] = {}
        self.asides = Asides()
        self.shown: Subject | None = None
        self.revision = 0
        self.stopped = False
        self.problem: Exception | None = None
        """What went wrong with the latest command."""
        self.chosen: Hashable = None
        """Of several models, the one whose weights colour the instance."""
        self.teaching = False
        """Whether "How it works" is open."""
        self.workings: Workings | None = None
        self._redraw_at = 0.0

    @property
    def focus(self) -> Job:
        assert self.shown
        drawn = [job for job in self.shown.jobs if job.result]
        return next((job for job in drawn if job.name == self.chosen), drawn[0])

    def resume(self, subject: Subject) -> None:
        self.stopped = False
        self.asides.retry()
        for job in subject.jobs:
            job.retry()

    def sample(self, subject: Subject, question: Question, seconds: float) -> bool:
        """Work for about this long. True if the result is due to be drawn again."""
        deadline, finished = time.perf_counter() + seconds, False
        while not self.stopped and (jobs := [job for job in subject.jobs if job.pending(question)]):
            # The model that has had the least time goes next, so a slow one holds up no other.
            job = min(jobs, key=lambda job: job.spent)
            finished |= job.sample(question, (deadline - time.perf_counter()) / len(jobs))
            if time.perf_counter() >= deadline:
                break
        return finished or time.perf_counter() >= self._redraw_at

    def draw(
        self, subject: Subject, question: Question, hidden: list[str], values: dict[Any, Any]
    ) -> Iterator[None]:
        """Bring the payloads up to date. Yields whenever they are worth sending before a wait."""
        started = time.perf_counter()
        with one_core():
            for job in subject.jobs:
                job.fit(question)
        if not (drawn := [job for job in subject.jobs if job.result]):
            return
        # Fitting must not crowd out the sampling.
        self._redraw_at = started + max(_REDRAW_EVERY, 12 * (time.perf_counter() - started))
        if subject is not self.shown:
            self.shown, self.revision = subject, self.revision + 1
            self.payloads["_instance"] = payloads.instance(subject, self.revision)
        self.payloads["_edits"] = payloads.edits(subject.panel.modality, hidden, values)
        stale = [job for job in drawn if not job.is_current(hidden, values)]
        for job in stale:
            job.trial = None
        for place, job in enumerate(sorted(stale, key=lambda job: job.engine.seconds_per_row)):
            if place and job.engine.seconds_per_row > _SLOW_ROW:
                self._describe(subject, question)
                yield
            job.attempt(hidden, values)
        self._describe(subject, question)

    @one_core()
    def _describe(self, subject: Subject, question: Question) -> None:
        focus, panel = self.focus, subject.panel
        assert focus.result
        target = panel.target(question, focus.name, focus.result.target)
        asked = panel.asking(focus.name, question) if self.teaching else None
        if not asked:
            self.workings = None
        elif not self.workings or self.workings.key != Workings.depends(focus, asked):
            self.workings = Workings(focus, asked)
        self.payloads |= {
            "_workings": self.workings and self.workings.payload,
            "_classes": payloads.classes(panel, target),
            "_result": payloads.result(focus.result) | {"target": target},
            "_answer": payloads.answer(focus),
            "_rivals": payloads.rivals(subject.jobs, focus) if panel.compared else None,
        }

    def status(self, subject: Subject, question: Question) -> Payload:
        states = [job.state(question, stopped=self.stopped) for job in subject.jobs]
        going = [job.engine.progress(question) for job in subject.jobs if job.pending(question)]
        calls, most, seconds = (sum(figures) for figures in zip((0, 0, 0), *going, strict=True))
        errors = [self.problem, *(job.refusal or job.failure for job in subject.jobs)]
        return {
            "state": min(states, key=("running", "stopped", "failed", "done").index),
            "states": states,
            "calls": calls,
            "most": most,
            "seconds": round(seconds, 1),
            "error": "\n".join(map(payloads.complaint, filter(None, errors))) or None,
        }
