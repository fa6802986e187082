"""Work that is done while the user pauses, in steps short enough not to delay a click."""

import math
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...core.engine import Engine
from ...core.results import Result, result_of
from ...core.session import Choices
from ...core.settings import Question
from ...core.trial import Inquiry
from ...modalities import Probes
from ...models import OverAllowanceError
from ...samples import Floats
from ...surrogates import clearly_better, most_faithful, one_core
from ..base import Payload

STEP = 0.02
_FIT_STEP, _SLOW_FIT = 0.008, 0.1
_MOST_CURVES = 30
_CURVE_ROWS = 25
_RUNNERS_UP = 10
# As in js/explain/controls.tsx.
_MOST_STOPS = 50


class Task(ABC):
    """It is made anew when what it depends on changes. Making one calls no model."""

    done = False

    @abstractmethod
    def step(self) -> None: ...


class Errand(Task):
    """A task that calls the model. Unless the user has asked for it, it has an allowance."""

    def __init__(self, engine: Engine) -> None:
        self._meter = engine.model.meter
        self.allowance = math.inf
        self.spent = 0
        self.asked_for = self.halted = False
        self.thrifty = False
        """Whether it may use only the answers at hand."""
        self._too_little = -math.inf

    @property
    def waiting(self) -> bool:
        """Whether it would cost more than it may, and so waits for a click."""
        return not (self.done or self.asked_for) and self.allowance <= self._too_little

    def step(self) -> None:
        meter, before = self._meter, self._meter.sent
        try:
            with meter.allowing(math.inf if self.asked_for else self.allowance - self.spent):
                self._step()
        except OverAllowanceError:
            self._too_little = self.allowance
        finally:
            self.spent += meter.sent - before

    @abstractmethod
    def _step(self) -> None: ...


def share_out(engine: Engine, curves: "Curves", search: Errand) -> None:
    """Together they may cost `num_samples` again, or nothing if calls are paid for."""
    limit = math.inf if engine.num_samples == "auto" else engine.num_samples
    curves.allowance = search.allowance = 0 if engine.model.meter.budget else limit
    if search.thrifty:
        search.allowance = 0
    elif search.allowance < math.inf and not (curves.waiting or curves.asked_for):
        search.allowance -= curves.cost


class Fidelities(Task):
    """How well each family fits."""

    def __init__(self, result: Result, choices: Choices) -> None:
        self._surrogates, self._budget = result.surrogates, choices.question.num_features
        self._found: dict[str, float] | None = None

    @one_core()
    def step(self) -> None:
        self._found = self._surrogates.survey(self._budget, _FIT_STEP)
        self.done = self._found is not None

    def payload(self, family: str) -> Payload | None:
        if not (found := self._found) or len(found) < 2:
            return None
        return {
            "fidelities": found | {"auto": found[most_faithful(found)]},
            "better": clearly_better(found, family),
        }


class Stops(Task):
    """Lines for the other stops of the Features slider, the nearest first."""

    def __init__(self, result: Result) -> None:
        self._surrogates, weights = result.surrogates, result.explanation.weights
        stops, now = range(1, min(len(weights), _MOST_STOPS) + 1), np.count_nonzero(weights)
        self._left = sorted(stops, key=lambda stop: -abs(stop - now))

    def step(self) -> None:
        deadline = time.perf_counter() + _FIT_STEP
        while self._left and time.perf_counter() < deadline:
            self._surrogates.linear(self._left.pop())
        # Slow fits would stand in a click's way.
        self.done = not self._left or time.perf_counter() > deadline + STEP


class RunnersUp(Task):
    """Fits for the next likeliest classes, so that choosing one of them costs no regression."""

    def __init__(self, engine: Engine, question: Question) -> None:
        self._engine, self._question = engine, question
        kind, shown = engine.model.kind, engine.target(question)
        likeliest = (-engine.outputs()).argsort()[:_RUNNERS_UP].tolist()
        others = [one for one in likeliest if one != shown and kind.decides and not kind.open_ended]
        self._left = others[: engine.make_room(len(others))]
        self.done = not self._left

    @one_core()
    def step(self) -> None:
        started, target = time.perf_counter(), self._engine.model.targets[self._left.pop(0)]
        # A fit that fails is reported if its class is chosen.
        with suppress(ValueError):
            found = result_of(self._engine, replace(self._question, target=target, family="linear"))
            found.surrogates.curve("linear")
        # Slow fits would stand in a click's way.
        self.done = not self._left or time.perf_counter() - started > _SLOW_FIT


class Curves(Errand):
    """The model's output along each slider, the weightiest features first."""

    def __init__(self, engine: Engine, result: Result, choices: Choices) -> None:
        super().__init__(engine)
        self._engine, self._choices = engine, choices
        sliders, sizes = engine.modality.sliders, abs(result.explanation.weights)
        self._sliders = sorted(sliders, key=lambda one: -sizes[sliders[one]])[:_MOST_CURVES]
        self._undrawn = self._sliders
        self._asking: tuple[Probes, Inquiry] | None = None
        self._found: dict[int, tuple[Floats, Floats]] = {}
        self.done = not self._undrawn

    @cached_property
    def cost(self) -> int:
        """The inputs that all the curves take."""
        return len(self._probes(self._sliders).codes) if self._sliders else 0

    @property
    def waiting(self) -> bool:
        # Their cost is known in advance, so none is begun unless all can be drawn.
        limited = self.allowance < math.inf and not (self.done or self.asked_for)
        return super().waiting or (limited and self.cost > self.allowance)

    def _probes(self, sliders: list[int]) -> Probes:
        return self._engine.modality.probes(self._choices.values, self._choices.hidden, sliders)

    def _step(self) -> None:
        engine = self._engine
        if self._asking is None:
            count = max(1, engine.what_ifs.batch_size(STEP) // _CURVE_ROWS)
            probes = self._probes(self._undrawn[:count])
            self._asking = probes, engine.what_ifs.inquiry(probes.codes, probes.modality)
        probes, inquiry = self._asking
        try:
            inquiry.advance(STEP)
        except (RuntimeError, ValueError):
            # A curve is a hint. The user meets the model's error if they move the slider there.
            self.done = True
        if inquiry.finished:
            curves = probes.curves(inquiry.rows)
            self._found |= {one: (probes.positions[one], curve) for one, curve in curves.items()}
            self._asking, self._undrawn = None, [one for one in self._undrawn if one not in curves]
            self.done = not self._undrawn

    def payload(self, target: int) -> Payload:
        return {
            str(control): [positions.tolist(), outputs[:, target].tolist()]
            for control, (positions, outputs) in self._found.items()
            if target < outputs.shape[1]
        }
