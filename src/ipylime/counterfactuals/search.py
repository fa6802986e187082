"""The search in short steps: it takes the strategy's requests to the model, a batch at a time."""

import time
from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ..core.engine import Engine
from ..core.settings import Question, count
from ..samples import Codes
from . import goals
from .counterfactual import Suggestion, describe
from .moves import Change, encode
from .scope import Limits, Scope
from .strategy import opening, strategy
from .trials import Request, Steps, Trials


class Search:
    """Finds up to `n` counterfactuals. The steps that it is run in do not affect what it finds."""

    def __init__(
        self,
        engine: Engine,
        n: int = 3,
        keep: Iterable[Hashable] | None = (),
        to: Any = None,
        *,
        question: Question | None = None,
        hidden: Iterable[Hashable] = (),
        limits: Limits | None = None,
        patient: bool = False,
    ) -> None:
        """The `hidden` features stay hidden. Each must have just one stand-in.

        A `patient` caller has no clicks to answer, so batches in bulk are not cut to fit a step.
        """
        modality = engine.modality
        self._engine, self._n, self._to = engine, count("n", n, 1), to
        self._question, shown = question or engine.planned, modality.mask(hidden)
        unlocked = modality.mask(() if keep is None else keep) & shown
        self._free: list[int] = np.flatnonzero(unlocked).tolist()
        self._blank = modality.stand_ins(shown)[0][0]
        self._scope = Scope(engine, self._blank, limits or Limits())
        self._effort = self._scope.effort
        self._whole = patient and self._effort.in_bulk
        self._opened = self._whole and self._open()
        self._start()

    def _open(self) -> bool:
        """Save a model call, by sending the first changes together with the instance."""
        if self._scope.limits.max_calls is not None:
            return False
        return self._engine.begin_with(encode(opening(self._scope, self._free), self._blank))

    def _start(self) -> None:
        """Begin, or begin again."""
        self._trials = self._aim()
        self._reading = self._read()
        self._steps = self._strategy([] if self._trials.met(()) else self._free)
        self._request: Request | None = Request()
        self._described: dict[Change, Suggestion] = {}
        self._intact = True
        self._last = self.cut_short = False
        self.calls = 0
        """The rows asked about so far, some of which the engine may have known."""

    def _aim(self) -> Trials:
        """The goal, and the verdict on the instance as it stands."""
        engine = self._engine
        own = engine.what_ifs.decide(self._blank[None], afresh=False, whole=False)
        goal = goals.choose(engine.model, own, partial(engine.target, self._question), self._to)
        return Trials(goal, goal.judge(*own), self._scope)

    def _strategy(self, free: Sequence[int]) -> Steps[None]:
        return strategy(self._engine, self._trials, free, self._n)

    def _judge(self, codes: Codes, *, afresh: bool, whole: bool) -> goals.Judged | None:
        """None if the answers have changed how the model is read."""
        answers = self._engine.what_ifs.decide(codes, afresh=afresh, whole=whole)
        return self._trials.goal.judge(*answers) if self._read() == self._reading else None

    def _read(self) -> object:
        """An answer can show that the model's labels were amounts, or its chances scores."""
        return self._engine.model.kind, self._engine.model.rule

    def advance(self, seconds: float) -> bool:
        """Work for about this long, and at least one batch. True once the search is over."""
        deadline = time.perf_counter() + seconds
        while True:
            if not self._intact or self._read() != self._reading:
                self._start()
            if (request := self._request) is None:
                return True
            if request.samples:
                if not self._engine.advance(self._engine.planned, seconds):
                    return False
                self._request = Request()
            elif request.changes:
                self._ask(request, seconds)
            elif self._last:
                self.give_up()
                continue
            else:
                self._resume()
                continue
            if time.perf_counter() >= deadline:
                return False

    def _ask(self, request: Request, seconds: float) -> None:
        engine = self._engine
        # The engine works up to large batches and splits them around the rows that it knows.
        whole = self._whole and not (self._opened and self.calls == 0)
        size = engine.what_ifs.batch_size(None if self._whole else seconds)
        changes = request.changes[:size]
        if judged := self._judge(encode(changes, self._blank), afresh=request.again, whole=whole):
            self._trials.record(changes, judged)
            self._request = request._replace(changes=request.changes[size:])
            self.calls += len(changes)

    def _resume(self) -> None:
        # An interrupt inside a generator ends it for good, which must not pass for the end.
        self._intact = False
        if request := next(self._steps, None):
            known = () if request.again else self._trials.verdicts
            changes = [change for change in dict.fromkeys(request.changes) if change not in known]
            room = self._effort.most - self.calls
            self._last = len(changes) > room and self._scope.limits.max_calls is not None
            affordable = len(changes) <= room or self._last
            request = request._replace(changes=changes[:room]) if affordable else None
        self._request, self._intact = request, True

    def give_up(self) -> None:
        """End here, and offer the best changes that are known to work, minimal or not."""
        trials, self._request, self.cut_short = self._trials, None, True
        if not (self._engine.noisy or self.already):
            trials.accept(filter(trials.met, trials.verdicts))

    @property
    def found(self) -> list[Suggestion]:
        """The results so far, best first. Each is checked, and minimal unless `cut_short`."""
        return list(map(self._describe, self._trials.best(self._n)))

    @property
    def miss(self) -> Suggestion | None:
        """While nothing is found, the change that came nearest, if any brought the goal nearer."""
        trials = self._trials
        return self._describe(trials.nearest) if trials.nearest and not trials.results else None

    @property
    def already(self) -> bool:
        """Whether the instance meets the goal as it is."""
        return self._trials.met(())

    @property
    def goal(self) -> str:
        """What is sought, to follow "gives"."""
        return self._trials.goal.wording

    @property
    def shortfall(self) -> str:
        """Why nothing is found, and what to do next."""
        noun = self._engine.modality.noun
        if self.already:
            return f"The model already gives {self.goal}.\nChoose something else with `to`."
        if not self._free:
            return f"Every {noun} is kept, so nothing can change.\nLeave some out of `keep`."
        locked = len(self._free) < len(self._blank)
        miss = (
            f"The nearest miss: {self.miss.counterfactual}."
            if self.miss
            else "No change came any nearer."
        )
        advice = f" Keeping fewer {noun}s may help." * locked
        advice += " Wider ranges may help." * bool(self._scope.limits.ranges)
        if not self._scope.valid([()])[0]:
            advice += " The instance itself is not valid, so a change must mend that too."
        return f"No change was found that gives {self.goal}.\n{miss}{advice}"

    def _describe(self, change: Change) -> Suggestion:
        if change not in self._described:
            codes, verdict = encode([change], self._blank)[0], self._trials.verdicts[change]
            self._described[change] = describe(self._engine, codes, change, verdict)
        return self._described[change]
