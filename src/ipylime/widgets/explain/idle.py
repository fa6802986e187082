"""Work that is done while the user pauses, in steps short enough not to delay a click."""

from abc import ABC, abstractmethod

from ...core.engine import Engine, Result
from ...core.session import Choices
from ...core.trial import Inquiry
from ...modalities import Probes
from ...samples import Floats
from ...surrogates import clearly_better, most_faithful, one_core
from ..base import Payload

STEP = 0.02
_FIT_STEP = 0.008
_MOST_CURVES = 30
_CURVE_ROWS = 25


class Task(ABC):
    """It is made anew when what it depends on changes. Making one calls no model."""

    calls_model = True
    done = False
    halted = False

    @abstractmethod
    def step(self) -> None: ...


class Fidelities(Task):
    """How well each family fits."""

    calls_model = False

    def __init__(self, result: Result, choices: Choices) -> None:
        self._surrogates, self._budget = result.surrogates, choices.question.num_features
        self._found: dict[str, float] | None = None

    @one_core()
    def step(self) -> None:
        self._found = self._surrogates.survey(self._budget, _FIT_STEP)
        self.done = self._found is not None

    def payload(self, family: str) -> Payload | None:
        if not (found := self._found):
            return None
        return {
            "fidelities": found | {"auto": found[most_faithful(found)]},
            "better": clearly_better(found, family),
        }


class Curves(Task):
    """The model's output along each slider, the weightiest features first."""

    def __init__(self, engine: Engine, result: Result, choices: Choices) -> None:
        self._engine, self._choices = engine, choices
        sliders, sizes = engine.modality.sliders, abs(result.explanation.weights)
        self._waiting = sorted(sliders, key=lambda one: -sizes[sliders[one]])[:_MOST_CURVES]
        self._asking: tuple[Probes, Inquiry] | None = None
        self._found: dict[int, tuple[Floats, Floats]] = {}
        self.done = not self._waiting

    def step(self) -> None:
        engine, choices = self._engine, self._choices
        if self._asking is None:
            count = max(1, engine.batch_size(STEP) // _CURVE_ROWS)
            probes = engine.modality.probes(choices.values, choices.hidden, self._waiting[:count])
            self._asking = probes, engine.inquiry(probes.codes, probes.modality)
        probes, inquiry = self._asking
        try:
            inquiry.advance(STEP)
        except (RuntimeError, ValueError):
            # A curve is a hint. The user meets the model's error if they move the slider there.
            self.done = True
        if inquiry.finished:
            curves = probes.curves(inquiry.rows)
            self._found |= {one: (probes.positions[one], curve) for one, curve in curves.items()}
            self._asking, self._waiting = None, [one for one in self._waiting if one not in curves]
            self.done = not self._waiting

    def payload(self, target: int) -> Payload:
        return {
            str(control): [positions.tolist(), outputs[:, target].tolist()]
            for control, (positions, outputs) in self._found.items()
            if target < outputs.shape[1]
        }
