"""The one owner of state: an instance, its models and samples, and all that a user has chosen."""

import copy
import threading
import warnings
from collections.abc import Callable, Hashable, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

import numpy as np

from ..errors import naming
from ..explanation import Explanation
from ..modalities import Modality, Options, represent
from ..models import WritingModel
from ..readable import listing
from .engine import Engine
from .panel import Panel, columns_read, named_models
from .progress import sample_to_the_end
from .results import result_of
from .settings import NumSamples, Question, count, finite, positive, sample_budget

_T = TypeVar("_T")
QUESTION = tuple(one.name for one in fields(Question))
_DEFAULTS: dict[str, Any] = {
    "target": None,
    "num_features": 10,
    "num_samples": "auto",
    "kernel_width": 0.25,
    "family": "linear",
    "method": "lime",
    "seed": 0,
}


@dataclass(frozen=True, eq=False)
class Choices:
    """It is replaced whole, and its lists and dicts are never changed."""

    question: Question
    num_samples: NumSamples
    hidden: list[str] = field(default_factory=list)
    values: dict[Any, Any] = field(default_factory=dict)
    keep: list[str] = field(default_factory=list)
    """The features that no suggestion may change."""
    ranges: dict[Any, Any] = field(default_factory=dict)
    """The values that suggestions may give to some columns."""
    goal: float | None = None
    """For regression, the output that suggestions should reach."""

    def about(self, modality: Modality) -> "Choices":
        """The same for another instance: no edits, and the locks and ranges that still fit."""
        keep = [name for name in self.keep if name in modality.features and modality.lasting_names]
        ranges: dict[Any, Any] = {}
        for name, one in self.ranges.items():
            with suppress(ValueError):
                ranges |= _ranges(modality, {name: one})
        keep = self.keep if keep == self.keep else keep
        ranges = self.ranges if len(ranges) == len(self.ranges) else ranges
        return replace(self, hidden=[], values={}, keep=keep, ranges=ranges)

    def matches(self, other: "Choices") -> bool:
        # An edited cell can be NaN or NA, which equals nothing.
        return repr(vars(self)) == repr(vars(other))


class Session:
    """The arguments are those of `Explainer`. Making one calls no model."""

    def __init__(self, model: Any, x: Any, data: Any = None, **arguments: Any) -> None:
        self.arguments: dict[str, Any] = _DEFAULTS | arguments | {"model": model, "data": data}
        given = self.arguments.get
        question = Question(*(self.arguments[name] for name in QUESTION))
        self.choices = Choices(question, sample_budget(given("num_samples")))
        self._seed = count("seed", given("seed"), 0)
        size, rate = given("batch_size"), given("sample_rate")
        self._batch_size = None if size is None else count("batch_size", size, 1)
        models = named_models(model, given("class_names"), given("threshold"), given("answer"))
        self._options = Options(
            data,
            given("features"),
            given("fill"),
            given("feature_names"),
            None if rate is None else positive("sample_rate", rate),
            columns_read(models),
            given("axes"),
            prompt=any(isinstance(one, WritingModel) for one in models.values()),
        )
        modality = represent(x, given("modality"), self._options)
        shared = modality, question, self.choices.num_samples, self._batch_size, self._seed
        self.panel = Panel({name: Engine(one, *shared) for name, one in models.items()})
        # A widget's handlers can run on another thread, beside a cell that uses the same session.
        self.lock: AbstractContextManager[Any] = threading.RLock()

    @property
    def modality(self) -> Modality:
        return self.panel.modality

    @property
    def question(self) -> Question:
        return self.choices.question

    @property
    def engine(self) -> Engine:
        """The only model's engine."""
        return self.panel.engines[None]

    def about(self, x: Any, **changes: Any) -> "Session":
        """A session on another instance, or with other arguments. The choices carry over."""
        target = self.panel.engines[self.panel.lead].model.carried(self.question.target)
        choices = replace(self.choices, question=replace(self.question, target=target))
        now = self.arguments | vars(choices.question) | {"num_samples": choices.num_samples}
        other = Session(x=x, **(now | changes))
        other.choices, other.lock = choices.about(other.modality), self.lock
        for name, engine in self.panel.engines.items():
            model, pinned = engine.model, choices.question.target
            if pinned in (model.labels if model.answered else model.expected):
                other.panel.engines[name].model.expected.append(pinned)
        return other

    def change(self, **changes: Any) -> None:
        """Put some choices in their usual form and apply them all, or else raise and apply none."""
        asked = {name: changes.pop(name) for name in QUESTION if name in changes}
        question = replace(self.question, **asked) if asked else self.question
        if asked.get("target") is not None:
            question = replace(question, target=self.panel.resolve(question))
        checked = {name: _CHECKS[name](self.modality, new) for name, new in changes.items()}
        self.restore(replace(self.choices, question=question, **checked))

    def restore(self, choices: Choices) -> None:
        """Go back to choices that were made for this instance."""
        self.panel.plan(choices.num_samples, choices.question.method)
        self.choices = choices

    @property
    def current(self) -> Any:
        """The instance as now edited. A hidden column takes its likeliest stand-in."""
        return self.instance(self.choices.hidden, self.choices.values)

    def instance(self, hidden: list[str], values: dict[Any, Any]) -> Any:
        modality = self.modality
        codes = modality.likeliest(hidden)
        return (modality.edited(values)[0] if values else modality).instance(codes)

    def edited(self, name: Hashable, values: dict[Any, Any]) -> Engine:
        """One model's engine for the instance with these values as its own."""
        engine = self.panel.engines[name]
        if not values:
            return engine
        modality = represent(
            self.instance([], values), self.arguments.get("modality"), self._options
        )
        budget = self.choices.num_samples
        return Engine(engine.model, modality, engine.planned, budget, self._batch_size, self._seed)

    def each(self, ask: Callable[[Engine, Question], _T], question: Question) -> Any:
        """Ask every model. One that fails does not keep the others from finishing."""
        answers, errors = {}, []
        with self.lock:
            for name, engine in self.panel.engines.items():
                try:
                    with naming(name):
                        answers[name] = ask(engine, self.panel.asking(name, question))
                except (RuntimeError, ValueError) as error:
                    errors.append(error)
        if errors:
            raise errors[0]
        return answers if self.panel.compared else answers[None]

    def explain(self, **changes: Any) -> Explanation | Any:
        """Finish sampling, and fit. Changes to the question last for this call only."""

        def ask(engine: Engine, question: Question) -> Explanation:
            sample_to_the_end(engine, question)
            return result_of(engine, question).explanation

        return self.each(ask, replace(self.question, **changes))


def _names(modality: Modality, given: Any) -> list[str]:
    names = [given] if isinstance(given, str) else [] if given is None else given
    found = (index for one in names for index in np.flatnonzero(~modality.mask([one])))
    return list(dict.fromkeys(modality.features[index] for index in found))


def _values(modality: Modality, given: Any) -> dict[Any, Any]:
    if values := dict(() if given is None else given):
        modality.edited(values)
    return values


def _ranges(modality: Modality, given: Any) -> dict[Any, Any]:
    modality.allowed({} if given is None else given)
    return copy.deepcopy(dict(given or {}))


def locks(keep: Any) -> list[Hashable]:
    """The names in `keep`. People give it a dict when they mean to limit values."""
    if isinstance(keep, Mapping) and keep:
        warnings.warn(
            f"keep locks {listing(keep)} entirely, and the dict's values are not used.\n"
            "To limit the values that a column may take, pass the dict as ranges.",
            stacklevel=3,
        )
    return [] if keep is None else [keep] if isinstance(keep, str) else list(keep)


_CHECKS: dict[str, Callable[[Modality, Any], Any]] = {
    "num_samples": lambda _, given: sample_budget(given),
    "hidden": _names,
    "values": _values,
    "keep": lambda modality, given: _names(modality, locks(given)),
    "ranges": _ranges,
    "goal": lambda _, given: finite("goal", given),
}
