"""The smallest changes that alter the prediction for the instance as it is edited."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from ...core.session import Choices, Session
from ...counterfactuals import Limits, NoGoalError, Search, Suggestion, search_type
from ...errors import complaint, naming
from ...export.payloads import sendable
from ...models import OverAllowanceError, WritingModel
from ..base import Payload
from .idle import STEP, Errand
from .job import Job

_COUNT = 3
# A model that takes longer than this for each input is not sent on a search by every click.
_QUICK_ROW = 0.005


class Suggestions(Errand):
    def __init__(self, session: Session, job: Job, start: Choices, serial: int) -> None:
        assert job.result
        super().__init__(job.engine)
        self._session, self._job, self._target = session, job, job.result.target
        self.start, self.serial, self.own_key = start, serial, self.key(job, start)
        self.error: BaseException | None = None
        self._search: Search | None = None
        self._worded: tuple[list[Suggestion], list[Payload]] = [], []
        # With many values in a hidden column's place, there is no one row to change.
        self._vague = self.done = not session.modality.settles(start.hidden)
        edited = bool(start.hidden or start.values)
        # Where calls are paid for, only the replies at hand are searched, which takes no time.
        slow = job.engine.seconds_per_row > _QUICK_ROW and not job.engine.model.meter.budget
        self._put_off = self.halted = edited and slow
        # Choosing another piece of an answer costs no call, and so neither may its search.
        writes = isinstance(job.engine.model, WritingModel)
        self.thrifty = writes and self._target != job.engine.target(job.engine.planned)

    @staticmethod
    def key(job: Job, start: Choices) -> Hashable:
        """What the results depend on. Of two rival classes, either leads to the same search."""
        assert job.result
        model = job.engine.model
        either = model.kind.decides and model.rule.rivalry and len(model.names) <= 2
        target = None if either else job.result.target
        # What stands in for a hidden feature can depend on the method.
        hiding = job.engine.modality if start.hidden else None
        chosen = repr((start.hidden, start.values, start.keep, start.ranges))
        return job, target, hiding, start.goal, chosen

    def _step(self) -> None:
        try:
            with naming(self._job.name):
                self._search = self._search or self._begin()
                self.done = self._search.advance(STEP)
        except NoGoalError:
            self.done, self._search = True, None
        except OverAllowanceError:
            raise
        except (Exception, SystemExit) as error:
            self.done, self.error = True, error

    def _begin(self) -> Search:
        start, target = self.start, self._target
        engine = self._session.edited(self._job.name, start.values)
        model, now = engine.model, engine.what_ifs.attempt(start.hidden, {})
        to: Any = None
        if not model.kind.decides and start.goal is not None:
            to = (None, start.goal) if start.goal < now.outputs[target] else (start.goal, None)
        elif model.kind.decides and model.rule.rivalry and len(model.names) > 2:
            to = None if target == now.winner else model.targets[target]
        keep = [name for name in start.keep if name in engine.modality.features]
        question = replace(start.question, target=model.targets[target])
        kind, limits = search_type(model), Limits(start.ranges)
        return kind(engine, _COUNT, keep, to, question=question, hidden=start.hidden, limits=limits)

    def retry(self) -> None:
        self.halted = self._put_off = False
        self.asked_for = True

    def forget_failure(self) -> None:
        if self.error:
            self.done, self.error = False, None

    @property
    def offered(self) -> list[Suggestion]:
        """The results, or else the nearest miss of a search that came to its end."""
        if not (search := self._search):
            return []
        return search.found or (
            [search.miss] if self.done and not self.error and search.miss else []
        )

    def edits(self, place: int) -> tuple[dict[str, Any], list[str]]:
        """The choices that try one of them, and the features that it changes."""
        one, start = self.offered[place], self.start
        values = self._session.modality.merged(start.values, one.values)
        return {"hidden": [*start.hidden, *one.hidden], "values": values}, list(
            one.counterfactual.changes
        )

    def _state(self, *, paused: bool) -> str:
        if self.error or self._vague:
            return "failed" if self.error else "vague"
        if self.waiting:
            return "waiting"
        if not self.done:
            return (
                "offered" if self._put_off else "stopped" if paused or self.halted else "searching"
            )
        if not (search := self._search):
            return "unasked"
        return "found" if search.found else "already" if search.already else "missed"

    def payload(self, tried: int | None, *, paused: bool) -> Payload:
        offered = self.offered
        if list(map(id, offered)) != list(map(id, self._worded[0])):
            self._worded = list(offered), sendable(list(map(self._in_words, offered)))
        return {
            "serial": self.serial,
            "state": self._state(paused=paused),
            "offered": self._worded[1],
            "tried": tried,
            "edited": bool(self.start.hidden or self.start.values),
            "error": sendable(complaint(self.error)) if self.error else None,
        }

    def _in_words(self, one: Suggestion) -> Payload:
        features = self._session.modality.features
        return {
            "name": one.name,
            "output": one.counterfactual.prediction,
            "tied": one.tied,
            "unusual": one.counterfactual.unusual,
            "edits": [e._asdict() | {"feature": features.index(e.name)} for e in one.edits],
        }
