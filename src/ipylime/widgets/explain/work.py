"""Which of one instance's jobs and idle tasks goes next."""

import time
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, cast

from ...core.session import Session
from ...models import WritingModel
from .idle import Curves, Fidelities, RunnersUp, Stops, Task, share_out
from .job import Job
from .rewrite import Rewrite
from .suggestions import Suggestions
from .ties import ties

_T = TypeVar("_T")

# Seconds of work that go with a click, and with a new instance.
_CLICK, _NEW = 0.1, 0.12
_REFIT_EVERY = 0.35
# The other models' answers to a click are shown before a model this slow is asked.
_SLOW_ROW = 0.03


class _Tried(NamedTuple):
    """A suggestion on trial. Until the next change, the others still start from where it did."""

    source: Suggestions
    place: int
    changed: list[str]
    hidden: list[str]
    values: dict[Any, Any]

    @property
    def undone(self) -> dict[str, Any]:
        return {"hidden": self.source.start.hidden, "values": self.source.start.values}


class Work:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.jobs = [Job(session, name) for name in session.panel.engines]
        self.chosen: Hashable = None
        """Of several models, the one whose weights colour the instance."""
        self._kept: dict[str, dict[Hashable, Any]] = {}
        self._tried: _Tried | None = None
        self._refit_at, self._turn, self._searches = 0.0, 0, 0

    def recent(self, what: str, key: Hashable, make: Callable[[], _T], most: int = 1) -> _T:
        """Make a thing, unless one of the last few was made from the same."""
        kept = self._kept.setdefault(what, {})
        kept[key] = kept.pop(key) if key in kept else make()
        if len(kept) > most:
            del kept[next(iter(kept))]
        return cast(_T, kept[key])

    @property
    def focus(self) -> Job | None:
        fitted = [job for job in self.jobs if job.result]
        return next((job for job in fitted if job.name == self.chosen), next(iter(fitted), None))

    @property
    def sampling(self) -> bool:
        return any(job.sampling for job in self.jobs)

    @property
    def pending(self) -> bool:
        return any(job.sampling or job.trying for job in self.jobs)

    def answer(self, *, stopped: bool) -> None:
        """Start a new instance's sampling, and put new edits to the models that are quick."""
        for job in self.jobs:
            if job.sampling and not (job.engine.started or stopped):
                job.sample(_NEW / len(self.jobs))
        fresh = [job for job in self.jobs if job.trying and job.untried and job.engine.started]
        for place, job in enumerate(sorted(fresh, key=lambda job: job.engine.seconds_per_row)):
            if not place or job.engine.seconds_per_row <= _SLOW_ROW:
                job.refine(_CLICK / len(fresh))

    def advance(self, seconds: float) -> None:
        """Answers to edits come first. Then the model that has had the least time goes next."""
        deadline, reply = time.perf_counter() + seconds, self.reply()
        if reply and not (reply.done or self.paused(stopped=False)) and reply.due:
            reply.step()
        while (left := deadline - time.perf_counter()) > 0:
            if jobs := [job for job in self.jobs if job.trying and job.engine.started]:
                min(jobs, key=lambda job: job.trial.done).refine(left / len(jobs))
            elif jobs := [job for job in self.jobs if job.sampling]:
                min(jobs, key=lambda job: job.spent).sample(left / len(jobs))
            else:
                return

    def fit(self, *, stopped: bool) -> None:
        started = time.perf_counter()
        fitted = [job.fit(due=stopped or started >= self._refit_at) for job in self.jobs]
        if any(fitted):
            # Fitting must not crowd out the sampling.
            self._refit_at = started + max(_REFIT_EVERY, 12 * (time.perf_counter() - started))

    def tasks(self) -> tuple[Curves, Suggestions, Fidelities] | None:
        """The idle work for what is on screen, once there is a result."""
        session, job, choices = self._session, self.focus, self._session.choices
        if not (job and (result := job.result)):
            return None
        start = tried.source.start if (tried := self.tried) else choices

        def search() -> Suggestions:
            self._searches += 1
            return Suggestions(session, job, start, self._searches)

        edits, budget = repr((choices.hidden, choices.values)), choices.question.num_features
        curves = self.recent(
            "curves", (job, job.engine.modality, edits), lambda: Curves(job.engine, result, choices)
        )
        suggestions = self.recent("search", Suggestions.key(job, start), search, 4)
        fits = self.recent("fits", (result.surrogates, budget), lambda: Fidelities(result, choices))
        share_out(job.engine, curves, suggestions)
        return curves, suggestions, fits

    def ties(self) -> list[list[list[int]]]:
        """Those of each model."""
        results = tuple(job.result for job in self.jobs)
        return self.recent("ties", results, lambda: list(map(ties, self.jobs)))

    def reply(self) -> Rewrite | None:
        """For a model that writes, once there is an edit."""
        job, choices = self.focus, self._session.choices
        if not (job and isinstance(job.engine.model, WritingModel)):
            return None
        edited = choices.hidden or choices.values
        return self.recent("reply", job.trial, lambda: Rewrite(job)) if edited else None

    def paused(self, *, stopped: bool) -> bool:
        """Whether idle work must leave the model alone."""
        return stopped or not self.focus or bool(self.focus.failures)

    def idle(self, *, stopped: bool) -> list[Task]:
        if not (tasks := self.tasks()):
            return []
        paused, reply = self.paused(stopped=stopped), self.reply()
        if reply and not (reply.done or paused):
            return [reply]
        errands = () if paused else tasks[:2]
        ready = [one for one in errands if not (one.halted or one.waiting)]
        return [one for one in (*ready, tasks[2], *self._next_fits()) if not one.done]

    def _next_fits(self) -> list[Task]:
        """Those that the user is likely to ask for."""
        if self.sampling or not ((job := self.focus) and (result := job.result)) or job.failures:
            return []
        key = job, self._session.choices.num_samples, job.question.method
        return [
            self.recent("runners-up", key, lambda: RunnersUp(job.engine, job.question)),
            self.recent("stops", result.surrogates, lambda: Stops(result)),
        ]

    def step_idly(self, *, stopped: bool) -> None:
        if tasks := self.idle(stopped=stopped):
            self._turn += 1
            # The curves come first, until they are slow. A search can be long, so it takes turns.
            quick = self.focus and self.focus.engine.seconds_per_row <= _SLOW_ROW / 10
            tasks[0 if quick and isinstance(tasks[0], Curves) else self._turn % len(tasks)].step()

    def halt(self) -> None:
        if tasks := self.tasks():
            tasks[0].halted = tasks[1].halted = True

    def draw_curves(self) -> None:
        if tasks := self.tasks():
            tasks[0].asked_for, tasks[0].halted = True, False

    def retry(self, *, search: bool) -> None:
        """Forget failures. `search` also takes up idle work that was halted or put off."""
        for job in self.jobs:
            job.retry()
        if tasks := self.tasks():
            tasks[1].forget_failure()
        if reply := self.reply():
            reply.forget_failure()
        if search and tasks:
            tasks[0].halted = False
            tasks[1].retry()

    @property
    def tried(self) -> _Tried | None:
        tried, job, now = self._tried, self.focus, self._session.choices
        if not (tried and job and now.hidden is tried.hidden and now.values is tried.values):
            return None
        start = tried.source.start
        wanted = replace(now, hidden=start.hidden, values=start.values)
        return tried if Suggestions.key(job, wanted) == tried.source.own_key else None

    def try_out(self, serial: int, place: int) -> None:
        """Apply a suggestion, unless it belongs to a search that is no longer on screen."""
        tasks = self.tasks()
        if tasks and (source := tasks[1]).serial == serial and place < len(source.offered):
            edits, changed = source.edits(place)
            self._session.change(**edits)
            now = self._session.choices
            self._tried = _Tried(source, place, changed, now.hidden, now.values)

    def lock(self, names: list[str]) -> None:
        """Locking a feature that a suggestion on trial has changed takes that suggestion back."""
        tried = self.tried
        undone = tried.undone if tried and not set(tried.changed).isdisjoint(names) else {}
        self._session.change(keep=names, **undone)

    def narrow(self, ranges: dict[Any, Any]) -> None:
        """A suggestion on trial is taken back, since it may lie outside the new ranges."""
        self._session.change(ranges=ranges, **(tried.undone if (tried := self.tried) else {}))
