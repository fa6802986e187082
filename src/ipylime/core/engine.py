"""The loop that joins a model, a modality, the samples and a surrogate. It runs in steps."""

import math
import time
from collections.abc import Generator, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from ..errors import BudgetError, ModelError
from ..limits import Limit
from ..modalities import Modality
from ..models import TIE, Model, WritingModel
from ..samples import Codes, Floats, Indices, Masks, Samples
from ..sampling.sampler import Run, Source
from ..surrogates import LinearFit, Proxy, Surrogates
from . import coarse
from .answers import Answers
from .methods import METHODS, Method
from .pace import Pace
from .recent import recent
from .repeats import Repeats
from .schedule import Schedule
from .settings import NumSamples, Question
from .what_ifs import Edits, WhatIfs

_KEPT_FITS = 4
# Samples times features, over all the fits that are kept in advance.
_SPARE_CELLS = 20_000_000


class Fitted(NamedTuple):
    """The samples weighted for a question, their answers' rows, its class's output and the fits."""

    samples: Samples
    rows: Indices
    y: Floats
    surrogates: Surrogates


class Engine:
    def __init__(
        self,
        model: Model,
        modality: Modality,
        question: Question,
        num_samples: NumSamples,
        batch_size: int | None,
        seed: int,
    ) -> None:
        self.model, self._given = model, modality
        self.planned = question
        """What the samples are drawn for, and judged by. Later questions do not move it."""
        self._seed = seed
        sampled = modality.shrunk(model.shrinker) if model.shrinker else modality
        pace = self._pace = Pace(sampled.input_bytes, batch_size)
        answers = self._answers = Answers(model, sampled, pace)
        if sampled is not modality:
            # Rounding is lost among the samples, but a what-if must be the model's own figure.
            pace = Pace(modality.input_bytes, batch_size)
            answers = Answers(model, modality, pace)
        self._exact: tuple[Answers, Pace, Edits] = answers, pace, {}
        self._repeats = Repeats(model, self._answers)
        self._starved = False
        """Whether the model's budget ran out in the last step."""
        self._instance = modality.stand_ins(np.ones(len(modality.features), dtype=bool))[0]
        self._own_row: Floats | None = None
        self._decided: tuple[object, int] = None, TIE
        self._kept_fits = _KEPT_FITS
        self._wasted = 0
        """Inputs that failed in the sampling. Those of what-ifs and searches are not for it."""
        self.plan(num_samples, question.method)

    def plan(self, num_samples: NumSamples, method: str) -> None:
        """Start over on a new budget or method. Answers that the model has given are used again."""
        modality, d, width = self._given, len(self._given.features), self.planned.kernel_width
        budget = coarse.usual_calls(self.model, modality) if num_samples == "auto" else num_samples
        budget = self._repeats.plan(budget, math.inf if num_samples == "auto" else 2**d)
        Limit.CELLS.check(budget * d)
        planned = self.planned
        if method != planned.method:
            planned = replace(planned, method=method, family="linear")
        chosen = self._method(planned, num_samples)
        modality, sampler = chosen.plan(modality, width, budget, self._seed)
        most, enumerable = int(min(budget, sampler.inputs)), sampler.enumerable
        self._answers.reserve(most)
        self.planned, self.method, self.num_samples = planned, chosen, num_samples
        self.modality = modality
        self._sampler = sampler
        # The noise check, the model's own decision and the bare input are rows, and need room.
        self._probed = isinstance(self.model, WritingModel) and (enumerable or budget > 2)
        room = budget - ((self.model.judged or self._probed) and budget > 2)
        unsure = not (self.model.steady or self._repeats.wanted)
        self._check = unsure and (most < room if enumerable else room >= 8)
        last = most if enumerable else room - self._check
        self.schedule = Schedule(modality, last, free=num_samples == "auto" and not enumerable)
        self._most = most
        self._finished: dict[float, int] = {}
        """By width, the calls made, once no more are wanted. Every click asks for both."""
        self._fits: dict[Hashable, Fitted] = {}
        self._proxies: dict[Hashable, Proxy] = {}

    def _method(self, question: Question, num_samples: NumSamples) -> Method:
        model, free = self.model, num_samples == "auto"
        if free and isinstance(model, WritingModel) and coarse.suits(model, self._given, question):
            return coarse.method(model, self._answers, lambda: self.planned)
        return METHODS[question.method]

    def advance(self, question: Question, seconds: float) -> bool:
        """Sample for about this long, and at least one batch. True once nothing is left to do."""
        wasted, self._starved = self._answers.wasted, False
        try:
            return self._advance(question, seconds)
        except BudgetError:
            self._starved = len(self._sampler.main.rows) > 1
            raise
        finally:
            self._wasted += self._answers.wasted - wasted

    def _advance(self, question: Question, seconds: float) -> bool:
        deadline, begun = time.perf_counter() + seconds, False
        for run in self._rounds(question):
            if begun and time.perf_counter() > deadline:
                return False
            if isinstance(run, list):
                self._repeats.send(run)
                begun = True
                continue
            self._begin()
            if self._probed and self._bare_row is None:
                self._answers.ask_all(np.concatenate([self._instance, self._bare]))
            self._answers.reserve(self._most)
            run.extend(self._answers.ask(run.waiting(), seconds))
            begun = len(run.rows) > 1
        return True

    def requests(self, question: Question) -> Generator[Codes, Any, None]:
        """Sample to the end without calling the model: this yields inputs, and is sent its replies.

        Wherever it is left, `advance` can go on to the same numbers.
        """
        answers = self._answers
        if not len(answers) and self._check:
            twice = np.repeat(self._instance, 2, axis=0)
            answers.receive(twice, (yield twice), twice=True)
        for run in self._rounds(question):
            if isinstance(run, list):
                return
            answers.reserve(self._most)
            if len(new := answers.unknown(waiting := run.waiting())):
                answers.receive(new, (yield new), twice=False)
            run.extend(answers.rows(waiting))

    def _rounds(self, question: Question) -> Iterator[Run[Source] | list[int]]:
        """What is to be sent next, until nothing is. Each time, the caller sends some of it."""
        first = True
        while (run := self._unfinished(question)) is not None:
            self._finished = {}
            yield run
            # A class that does not exist is refused now, not after all the sampling.
            if first and not self.model.kind.open_ended:
                self.target(question)
            first = False

    def begin_with(self, codes: Codes) -> bool:
        """If the model has yet to be called, send these with the instance. True if it answered."""
        if len(self._answers) or not self._check or not 0 < len(codes) <= self._pace.most - 2:
            return False
        # The usual first call meets the same error, and can say more about it.
        with suppress(ModelError, ValueError):
            self._answers.check_noise_beside(self._instance, codes)
            return True
        return False

    def _begin(self) -> None:
        if not len(self._answers) and self._check:
            self._answers.check_noise(self._instance)

    @cached_property
    def _bare(self) -> Codes:
        """Everything hidden. It shows whether an answer rests on the input at all."""
        return self._given.stand_ins(np.zeros(len(self._given.features), dtype=bool))[0][:1]

    @property
    def _bare_row(self) -> int | None:
        return self._answers.row(self._bare[0]) if self._probed else None

    def _unfinished(self, question: Question) -> Run[Source] | list[int] | None:
        """A run that has draws waiting, or else the rows to send again."""
        main = self._sampler.main
        if len(main.rows) > 1 and (again := self._repeats.early()):
            return again
        while not len(main.waiting()):
            goal = self.schedule.after(main.goal, self._look)
            if goal is None:
                if again := self._repeats.late(self._planned_samples, self.calls(main.rows)):
                    return again
                extra = self._sampler.top_up(question.kernel_width)
                return extra if extra and len(extra.waiting()) else None
            self._sampler.spare_doublings = self.schedule.passed(goal) - 1
            main.goal = goal
        return main

    def _planned_samples(self) -> tuple[Samples, Indices]:
        return self._sampler.samples(self.planned.kernel_width, noisy=False)

    def _look(self) -> tuple[Floats, LinearFit] | None:
        question = self.planned
        if question.target is not None and not self.model.knows(question.target):
            return None
        _, _, y, surrogates = self.fitted(question)
        return y, surrogates.linear(question.num_features)

    @property
    def what_ifs(self) -> WhatIfs:
        # Keeping this would make a cycle, and finished engines would wait for the collector.
        return WhatIfs(self.model, self.modality, *self._exact, self.outputs)

    @property
    def started(self) -> bool:
        return bool(len(self._sampler.main.rows))

    @property
    def starved(self) -> bool:
        """Whether the model's budget ended the sampling, and left enough to fit."""
        return self._starved

    @property
    def seconds_per_row(self) -> float:
        return self._pace.seconds_per_row

    @property
    def noisy(self) -> bool:
        return self._answers.noisy

    def pending(self, question: Question) -> bool:
        width = question.kernel_width
        if width not in self._finished and self._unfinished(question) is None:
            self._finished[width] = self.progress(question)[0]
        return width not in self._finished

    def progress(self, question: Question) -> tuple[int, int, float]:
        """Model calls so far, the most that there will be, and the seconds until then."""
        if (calls := self._finished.get(question.kernel_width)) is not None:
            return calls, calls, 0
        runs = self._sampler.runs(question.kernel_width)
        calls = self.calls(np.concatenate([run.rows for run in runs]))
        most = int(min(max(runs[0].goal, self.schedule.most), self._sampler.inputs))
        most += sum(run.goal for run in runs[1:])
        most += self._probed and not self._sampler.enumerable
        most = self._repeats.most(most) + self._check + self.model.judged + self._wasted
        return calls, max(most, calls), max(most - calls, 0) * self._pace.seconds_per_row

    def calls(self, rows: Indices) -> int:
        """The model calls that went into the answers in these rows."""
        extra = (self._check and self._answers.checked) + self._answers.judged(self._instance)
        if (bare := self._bare_row) is not None:
            rows = np.append(rows, bare)
        return int(np.count_nonzero(np.bincount(rows))) + extra + self._wasted + len(self._repeats)

    def outputs(self) -> Floats:
        """Every class's output at the instance."""
        if self._own_row is None:
            self._begin()
            self._own_row = self._answers.ask_all(self._instance)
        return self.model.outputs(self._own_row).ravel()

    def decision(self) -> int:
        """The class that the model predicts for the instance, or `TIE`."""
        # Only a new reply, or a new reading of the old ones, can change it. Every redraw asks.
        if self._decided[0] != (self.model.meter.sent, self.model.kind):
            self.outputs()
            winner = int(self._answers.decide(self._instance)[1][0])
            self._decided = (self.model.meter.sent, self.model.kind), winner
        return self._decided[1]

    def predicted(self) -> int:
        """The predicted class. Of several that tie, the first."""
        winner = self.decision()
        return int(self.outputs().argmax()) if winner == TIE else winner

    def target(self, question: Question) -> int:
        predicted = self.predicted()
        return predicted if question.target is None else self.model.find(question.target)

    @cached_property
    def unseen(self) -> Masks:
        """The features that the model's preprocessing removes. Known once it has answered."""
        return self.modality.unseen(self.model.seen)

    def fitted(self, question: Question) -> Fitted:
        width, target = question.kernel_width, self.target(question)
        answered = tuple(len(run.rows) for run in self._sampler.runs(width))
        key = target, answered, self.model.kind, len(self._repeats)
        weighted = partial(self._sampler.samples, noisy=self._answers.noisy)

        def fit() -> Fitted:
            samples, rows = weighted(width)
            samples = self._repeats.measured(samples, rows, target)
            y, anchor = self._answers.output(rows, target), self._sampler.anchor(width)

            def proxy() -> Proxy:
                places = self.modality.places
                return Proxy(samples if anchor == width else weighted(anchor)[0], y, places)

            shared = partial(recent, self._proxies, (anchor, key), proxy, self._kept_fits)
            cut, inert = self.model.level(target), self.modality.inert | self.unseen
            return Fitted(samples, rows, y, self.method.fit(samples, y, inert, cut, shared))

        return recent(self._fits, (width, key), fit, self._kept_fits)

    def make_room(self, fits: int) -> int:
        """Keep up to this many more fits, as far as they are small. Returns how many."""
        cells = len(self._sampler.main.rows) * len(self.modality.features)
        room = min(fits, _SPARE_CELLS // cells)
        self._kept_fits = _KEPT_FITS + room
        return room

    def bare_output(self, target: int) -> float | None:
        """The output with everything hidden, for a model that is asked for it."""
        row = self._bare_row
        return None if row is None else float(self._answers.output(np.array([row]), target)[0])

    def answered(self) -> tuple[Codes, Floats]:
        """The main run's samples so far, and every class's output for each."""
        run = self._sampler.main
        return run.stream.codes(0, len(run.rows)), self._answers.outputs(run.rows)

    def masks(self) -> Masks:
        """Those of the same samples. A feature can be hidden and yet keep its value."""
        run = self._sampler.main
        return run.stream.masks(len(run.rows))
