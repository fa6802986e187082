"""The loop that joins a model, a modality, the samples and a surrogate. It runs in steps."""

import math
import time
from collections.abc import Callable, Generator, Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np

from ..errors import BudgetError, ModelError
from ..explanation import Explanation
from ..export.report import Display, Waterfall
from ..limits import Limit
from ..modalities import Modality
from ..models import TIE, Model, WritingModel
from ..samples import Codes, Floats, Glimpses, Indices, Masks, Samples
from ..sampling.neighbourhood import Run, Source
from ..surrogates import Fit, LinearFit, Outline, Proxy, Surrogates
from . import cautions, coarse
from .answers import Answers
from .methods import METHODS, Sampler
from .pace import Pace
from .repeats import Repeats
from .schedule import Schedule
from .settings import NumSamples, Question
from .trial import Inquiry, Trial

_KEPT_FITS = 4
_KEPT_EDITS = 32
# Samples times features, over all the fits that are kept in advance.
_SPARE_CELLS = 20_000_000
_T = TypeVar("_T")


@dataclass(frozen=True, eq=False)
class Result:
    """An explanation, with what the widget needs besides."""

    explanation: Explanation
    surrogates: Surrogates
    """Every family's fits to the same samples, made on demand."""
    fit: Fit
    """That of the family which was asked for."""
    target: int
    refinable: bool
    """Whether more samples would change what is shown."""
    unseen: Masks
    """The features that the model's own preprocessing removes."""
    unfounded: bool
    """Whether a model that writes gives this piece of its answer as readily with all hidden."""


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
        self._pace = self._exact_pace = Pace(sampled.input_bytes, batch_size)
        self._answers = self._exact = Answers(model, sampled, self._pace)
        if sampled is not modality:
            # Rounding is lost among the samples, but a what-if must be the model's own figure.
            self._exact_pace = Pace(modality.input_bytes, batch_size)
            self._exact = Answers(model, modality, self._exact_pace)
        self._repeats = Repeats(model, self._answers)
        self._starved = False
        """Whether the model's budget ran out in the last step."""
        self._instance = modality.stand_ins(np.ones(len(modality.features), dtype=bool))[0]
        self._own_row: Floats | None = None
        self._edited: dict[Hashable, tuple[Masks, Answers]] = {}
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
        modality, neighbourhood = METHODS[method].plan(modality, width, budget, self._seed)
        most = int(min(budget, neighbourhood.inputs))
        self._answers.reserve(most)
        if method != self.planned.method:
            self.planned = replace(self.planned, method=method, family="linear")
        self.modality, self._neighbourhood = modality, self._sampler(neighbourhood, num_samples)
        self.num_samples = num_samples
        enumerable = self._neighbourhood.enumerable
        # The noise check, the model's own decision and the bare input are rows, and need room.
        self._probed = isinstance(self.model, WritingModel) and (enumerable or budget > 2)
        room = budget - ((self.model.judged or self._probed) and budget > 2)
        unsure = not (self.model.steady or self._repeats.wanted)
        self._check = unsure and (most < room if enumerable else room >= 8)
        last = most if enumerable else room - self._check
        self._schedule = Schedule(modality, last, free=num_samples == "auto" and not enumerable)
        self._most = most
        self._finished: dict[float, int] = {}
        """By width, the calls made, once no more are wanted. Every click asks for both."""
        self._fits: dict[Hashable, tuple[Samples, Indices, Floats, Surrogates]] = {}
        self._proxies: dict[Hashable, Proxy] = {}

    def _sampler(self, usual: Sampler, num_samples: NumSamples) -> Sampler | coarse.CoarseLook:
        if isinstance(model := self.model, WritingModel) and num_samples == "auto":
            look = coarse.CoarseLook(model, self._given, self._answers, lambda: self.planned)
            return look if coarse.suits(model, self._given, self.planned) else usual
        return usual

    def advance(self, question: Question, seconds: float) -> bool:
        """Sample for about this long, and at least one batch. True once nothing is left to do."""
        wasted, self._starved = self._answers.wasted, False
        try:
            return self._advance(question, seconds)
        except BudgetError:
            self._starved = len(self._neighbourhood.main.rows) > 1
            raise
        finally:
            self._wasted += self._answers.wasted - wasted

    def _advance(self, question: Question, seconds: float) -> bool:
        deadline, begun = time.perf_counter() + seconds, False
        while (run := self._unfinished(question)) is not None:
            if begun and time.perf_counter() > deadline:
                return False
            self._finished = {}
            if isinstance(run, list):
                self._repeats.send(run)
                begun = True
                continue
            self._begin()
            if self._probed and self._bare_row is None:
                self._answers.ask_all(np.concatenate([self._instance, self._bare]))
            self._answers.reserve(self._most)
            rows = self._answers.ask(run.waiting(), seconds)
            run.rows = np.concatenate([run.rows, rows])
            # A class that does not exist is refused now, not after all the sampling.
            if not (begun or self.model.kind.open_ended):
                self.target(question)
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
        while isinstance(run := self._unfinished(question), Run):
            self._finished = {}
            answers.reserve(self._most)
            if len(new := answers.unknown(waiting := run.waiting())):
                answers.receive(new, (yield new), twice=False)
            run.rows = np.concatenate([run.rows, answers.rows(waiting)])
            if not self.model.kind.open_ended:
                self.target(question)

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
        main = self._neighbourhood.main
        if len(main.rows) > 1 and (again := self._repeats.early()):
            return again
        while not len(main.waiting()):
            goal = self._schedule.after(main.goal, self._look)
            if goal is None:
                if again := self._repeats.late(self._planned_samples, self._calls(main.rows)):
                    return again
                extra = self._neighbourhood.top_up(question.kernel_width)
                return extra if extra and len(extra.waiting()) else None
            self._neighbourhood.spare_doublings = self._schedule.passed(goal) - 1
            main.goal = goal
        return main

    def _planned_samples(self) -> tuple[Samples, Indices]:
        return self._neighbourhood.samples(self.planned.kernel_width, noisy=False)

    def _look(self) -> tuple[Floats, LinearFit] | None:
        question = self.planned
        if question.target is not None and not self.model.knows(question.target):
            return None
        _, _, y, surrogates = self._fitted(question)
        return y, surrogates.linear(question.num_features)

    @property
    def started(self) -> bool:
        return bool(len(self._neighbourhood.main.rows))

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

    def batch_size(self, seconds: float | None) -> int:
        """How many rows the model answers in about this long, or else the most at once."""
        return self._exact_pace.most if seconds is None else self._exact_pace.size(seconds)

    def pending(self, question: Question) -> bool:
        width = question.kernel_width
        if width not in self._finished and self._unfinished(question) is None:
            self._finished[width] = self.progress(question)[0]
        return width not in self._finished

    def progress(self, question: Question) -> tuple[int, int, float]:
        """Model calls so far, the most that there will be, and the seconds until then."""
        if (calls := self._finished.get(question.kernel_width)) is not None:
            return calls, calls, 0
        runs = self._neighbourhood.runs(question.kernel_width)
        calls = self._calls(np.concatenate([run.rows for run in runs]))
        most = int(min(max(runs[0].goal, self._schedule.most), self._neighbourhood.inputs))
        most += sum(run.goal for run in runs[1:])
        most += self._probed and not self._neighbourhood.enumerable
        most = self._repeats.most(most) + self._check + self.model.judged + self._wasted
        return calls, max(most, calls), max(most - calls, 0) * self._pace.seconds_per_row

    def _calls(self, rows: Indices) -> int:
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
        self.outputs()
        return int(self._answers.decide(self._instance)[1][0])

    def predicted(self) -> int:
        """The predicted class. Of several that tie, the first."""
        winner = self.decision()
        return int(self.outputs().argmax()) if winner == TIE else winner

    def target(self, question: Question) -> int:
        predicted = self.predicted()
        return predicted if question.target is None else self.model.find(question.target)

    @cached_property
    def _unseen(self) -> Masks:
        """Known once the model has answered."""
        return self.modality.unseen(self.model.seen)

    def _fitted(self, question: Question) -> tuple[Samples, Indices, Floats, Surrogates]:
        width, target = question.kernel_width, self.target(question)
        answered = tuple(len(run.rows) for run in self._neighbourhood.runs(width))
        key = target, answered, self.model.kind, len(self._repeats)
        weighted = partial(self._neighbourhood.samples, noisy=self._answers.noisy)

        def fit() -> tuple[Samples, Indices, Floats, Surrogates]:
            samples, rows = weighted(width)
            samples = self._repeats.measured(samples, rows, target)
            y, anchor = self._answers.output(rows, target), self._neighbourhood.anchor(width)

            def proxy() -> Proxy:
                places = self.modality.places
                return Proxy(samples if anchor == width else weighted(anchor)[0], y, places)

            shared = partial(_recent, self._proxies, (anchor, key), proxy, self._kept_fits)
            cut, inert = self.model.level(target), self.modality.inert | self._unseen
            if isinstance(samples, Glimpses):
                return samples, rows, y, Outline(samples, y, inert)
            return samples, rows, y, Surrogates(samples, y, inert, cut, shared)

        return _recent(self._fits, (width, key), fit, self._kept_fits)

    def make_room(self, fits: int) -> int:
        """Keep up to this many more fits, as far as they are small. Returns how many."""
        cells = len(self._neighbourhood.main.rows) * len(self.modality.features)
        room = min(fits, _SPARE_CELLS // cells)
        self._kept_fits = _KEPT_FITS + room
        return room

    def result(self, question: Question) -> Result:
        """The explanation that the samples so far support."""
        modality, model = self.modality, self.model
        finished = not self.pending(question)
        samples, rows, y, surrogates = self._fitted(question)
        line = surrogates.linear(question.num_features)
        fit = surrogates.fit(question.family, question.num_features)
        target, calls, linear = self.target(question), self._calls(rows), fit.family == "linear"
        evidence = cautions.Evidence(
            fit,
            samples,
            y,
            question.kernel_width,
            modality.noun,
            model.kind.bounded,
            self._answers.noisy,
            bool(modality.inert.all()),
            line.stand_in_share,
            line.listed is None,
        )
        doubts = cautions.doubts(evidence) if finished else []
        notes = doubts or (cautions.remarks(evidence) if finished else [])
        # Only linear weights are judged to be settled, and the other families do not show those.
        refinable = linear and not (line.settled or samples.complete)
        if finished and isinstance(samples, Glimpses):
            notes = [*notes, cautions.coarse(samples, modality.noun)]
        elif finished and refinable and self.num_samples == "auto":
            notes = [*notes, self._schedule.unsettled(line, calls)]
        notes = [*notes, *(modality.advice(line.weights) if finished else ())]
        if (budget := model.meter.budget) and self._starved and not finished:
            notes = doubts = [cautions.starved(budget.most, calls)]
        unfounded = self._unfounded(target, float(y[0]))
        notes = [*unfounded, *model.remarks(self.outputs(), self.decision()), *notes]
        rule = model.rule.wording(model.kind, model.names)
        answer, piece = model.quote(target) or (None, None)
        explanation = Explanation(
            features=modality.features,
            labels=modality.labels,
            weights=line.weights,
            intervals=np.stack([line.weights - line.margins, line.weights + line.margins], axis=1),
            intercept=line.intercept,
            target=model.targets[target],
            prediction=float(y[0]),
            local_prediction=float(fit.form.predict(samples.masks[:1])[0]),
            fidelity=fit.fidelity,
            exact=samples.exact,
            num_calls=calls,
            family=fit.family,
            method=self.planned.method,
            notes=(*notes, *model.cautions(target), *model.notes, *modality.notes),
            segments=modality.segments,
            answer=answer,
            _display=Display(
                model.names[target],
                model.kind.name,
                bool(doubts),
                modality.view,
                rule or None,
                model.level(target) if rule else None,
                waterfall=Waterfall.of(line, samples),
                spot=model.spot(target),
                piece=piece,
            ),
            _form=None if linear else fit.form,
        )
        return Result(
            explanation, surrogates, fit, target, refinable, self._unseen, bool(unfounded)
        )

    def _unfounded(self, target: int, own: float) -> list[str]:
        if not isinstance(model := self.model, WritingModel) or (row := self._bare_row) is None:
            return []
        bare = float(self._answers.output(np.array([row]), target)[0])
        if bare < own - model.reading.slight:
            return []
        return [cautions.unfounded(model.kind, self.modality.noun, own, bare, whole=not target)]

    def ask(self, codes: Codes, modality: Modality | None = None) -> Floats:
        """Every class's output for each row of codes, on this instance or on an edited one."""
        return self.model.outputs(self._answers_on(modality).ask_all(codes))

    def decide(self, codes: Codes, *, afresh: bool, whole: bool) -> tuple[Floats, Indices]:
        """Every class's output for each row of codes, and the class that the model predicts.

        `afresh` sends even the rows that are known. `whole` does too, in as few calls as fit.
        """
        pace = Pace(self.modality.input_bytes, self._exact_pace.most) if whole else None
        return self._answers_on(self.modality if afresh or whole else None, pace).decide(codes)

    def write(self, codes: Codes) -> str:
        """What the model writes for one row of codes. It is asked only once."""
        return self._answers_on(None).write(codes)

    def written(self, codes: Codes) -> str | None:
        """The same, if that takes no call."""
        return self._answers.written(codes)

    def _answers_on(self, modality: Modality | None, pace: Pace | None = None) -> Answers:
        self.outputs()
        return Answers(self.model, modality, pace or self._exact_pace) if modality else self._exact

    def answered(self) -> tuple[Codes, Floats]:
        """The main run's samples so far, and every class's output for each."""
        run = self._neighbourhood.main
        return run.stream.codes(0, len(run.rows)), self._answers.outputs(run.rows)

    def masks(self) -> Masks:
        """Those of the same samples. A feature can be hidden and yet keep its value."""
        run = self._neighbourhood.main
        return run.stream.masks(len(run.rows))

    def sampled(self, question: Question) -> tuple[Samples, Floats]:
        """The weighted samples that this question is fitted to, and its class's output for each."""
        samples, _, y, _ = self._fitted(question)
        return samples, y

    def inquiry(self, codes: Codes, modality: Modality) -> Inquiry:
        """These inputs of an edited instance, to be asked about in steps."""
        return Inquiry(self.model, self._answers_on(modality), codes)

    def trial(self, hidden: Iterable[Hashable], values: Mapping[Any, Any]) -> Trial:
        """The instance with features hidden and values changed. The model is not asked yet."""
        mask, answers = self.modality.mask(hidden), self._exact
        codes, shares = self.modality.stand_ins(mask)
        if values:
            unchanged, answers = self._with_values(values)
            mask = mask & unchanged
        return Trial(self.model, answers, mask, codes, shares)

    def attempt(self, hidden: Iterable[Hashable], values: Mapping[Any, Any]) -> Trial:
        """A trial that has run to its end."""
        trial = self.trial(hidden, values)
        self.outputs()
        trial.advance(math.inf)
        return trial

    def _with_values(self, values: Mapping[Any, Any]) -> tuple[Masks, Answers]:
        """The features that these edits leave as they were, and the answers for the edited row."""

        def edit() -> tuple[Masks, Answers]:
            edited, unchanged = self.modality.edited(values)
            return unchanged, Answers(self.model, edited, self._exact_pace)

        return _recent(self._edited, repr(list(values.items())), edit, _KEPT_EDITS)


def _recent(kept: dict[Hashable, _T], key: Hashable, make: Callable[[], _T], most: int) -> _T:
    """Look up or make a value, and forget the oldest beyond this many."""
    if key not in kept:
        kept[key] = make()
        if len(kept) > most:
            del kept[next(iter(kept))]
    return kept[key]
