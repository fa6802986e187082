"""What the model must answer for a change to count, and how near another answer comes."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..models import TIE, Model
from ..readable import number
from ..samples import Floats, Indices, Masks


class NoGoalError(ValueError):
    """The model gives an amount, and no range was given."""


class Judged(NamedTuple):
    """One entry for each answer."""

    met: Masks
    progress: Floats
    """Below zero short of the goal, and above the goal's `width` beyond it."""
    target: Indices
    """The class or output to report."""
    output: Floats
    tied: Masks


@dataclass(frozen=True)
class ClassGoal:
    """The class `to` wins, or with None any class but the instance's own."""

    model: Model
    own: int
    to: Hashable | None
    width = math.inf

    @property
    def _wanted(self) -> int | None:
        # A model that returns labels may not have given this one yet.
        known = self.to is not None and self.model.knows(self.to)
        return self.model.find(self.to) if known else None

    @property
    def signs(self) -> dict[int, int]:
        """Which outputs should rise, and which fall."""
        return {self.own: -1} | ({} if self._wanted is None else {self._wanted: 1})

    @property
    def wording(self) -> str:
        if self.to is None:
            return f"a class other than {self.model.names[self.own]!r}"
        if self._wanted is None:
            return f"{self.to!r}, which the model has never returned"
        return repr(self.model.names[self._wanted])

    def judge(self, outputs: Floats, winners: Indices) -> Judged:
        rows, wanted, kind, tied = (
            np.arange(len(outputs)),
            self._wanted,
            self.model.kind,
            winners == TIE,
        )
        met = (winners != self.own) & ~tied if self.to is None else winners == wanted
        if not kind.graded:
            return Judged(met, met - 1.0, winners, outputs[rows, winners], tied)
        pivot = self.own if wanted is None else wanted
        standing = self.model.rule.standing(kind, outputs, kind.additive)
        own, standing[:, pivot] = standing[:, pivot].copy(), -np.inf
        rivals = standing.argmax(axis=1)
        lead = own - standing[rows, rivals]
        targets = np.where(met, winners, rivals if wanted is None else wanted)
        return Judged(met, -lead if wanted is None else lead, targets, outputs[rows, targets], tied)


@dataclass(frozen=True)
class RangeGoal:
    """One output lies between two ends, which are included."""

    model: Model
    target: int
    low: float
    high: float
    rising: bool
    assumed: bool = False
    """Whether a lone number was taken for a probability, which later answers may disprove."""

    @property
    def width(self) -> float:
        return self.high - self.low

    @property
    def signs(self) -> dict[int, int]:
        return {self.target: 1 if self.rising and not _by_label(self.model) else -1}

    @property
    def wording(self) -> str:
        low, high = number(self.low, 6), number(self.high, 6)
        if math.isinf(self.width):
            span = f"{low} or more" if math.isinf(self.high) else f"{high} or less"
        else:
            span = f"{low} to {high}"
        lone = len(self.model.names) == 1 or _by_label(self.model)
        return f"an output of {span}" + f" for {self.model.names[self.target]!r}" * (not lone)

    def judge(self, outputs: Floats, winners: Indices) -> Judged:
        values, targets = _amounts(self.model, outputs, self.target)
        if self.assumed and not _fractions(values):
            raise _needs_range(float(values.max()))
        progress = values - self.low if self.rising else self.high - values
        met = (self.low <= values) & (values <= self.high)
        return Judged(met, progress, targets, values, np.zeros_like(met))


class LossGoal(RangeGoal):
    """A thing that was found in the instance is found no more."""

    @property
    def wording(self) -> str:
        return f"a result without {self.model.names[self.target]}"


Goal: TypeAlias = ClassGoal | RangeGoal


def choose(model: Model, own: tuple[Floats, Indices], shown: Callable[[], int], to: Any) -> Goal:
    """The goal that `to` stands for, given the model's answer for the instance.

    `shown` gives the class or output that is being explained.
    """
    [outputs], [winner] = own
    predicted = int(outputs.argmax() if winner == TIE else winner)
    if isinstance(to, list | np.ndarray) or (isinstance(to, tuple) and to not in model.targets):
        ends = _ends(to)
        return _within(model, outputs, predicted if _by_label(model) else shown(), *ends)
    if not isinstance(to, Hashable):
        raise ValueError(f"to={to!r} is not allowed.\nUse one class, or a range as (low, high).")
    if model.kind.lost:
        if to is not None:
            raise ValueError(
                f"to={to!r} is not allowed: the goal is that a thing is {model.kind.lost}.\n"
                "Choose the thing with target, or give a range for its score as (low, high)."
            )
        return LossGoal(model, shown(), -math.inf, model.level(shown()) or 0, rising=False)
    if not model.kind.decides:
        # Only a function leaves it open whether its one number is a chance or an amount.
        if to is None and model.opaque and len(outputs) == 1 and _fractions(outputs):
            return _across(0.5, model, 0, rising=bool(outputs[0] <= 0.5), assumed=True)
        raise _needs_range(float(outputs[shown()]))
    if to is not None and not (model.kind.open_ended and model.opaque):
        model.find(to)
    if not model.rule.rivalry:
        target = shown() if to is None else model.find(to)
        level = model.level(target) or 0
        rising = to is not None or bool(outputs[target] <= level)
        return _across(level, model, target, rising=rising)
    return ClassGoal(model, predicted, to)


def _across(
    level: float, model: Model, target: int, *, rising: bool, assumed: bool = False
) -> RangeGoal:
    low, high = (math.nextafter(level, 1), math.inf) if rising else (-math.inf, level)
    return RangeGoal(model, target, low, high, rising, assumed)


def _within(model: Model, outputs: Floats, target: int, low: float, high: float) -> RangeGoal:
    if _by_label(model) and not all(isinstance(label, Real) for label in model.labels):
        raise ValueError(
            "The model returns labels, which have no range.\n"
            f"Give a class, such as to={model.targets[-1]!r}, or leave `to` out."
        )
    now = _amounts(model, outputs[None], target)[0][0]
    return RangeGoal(model, target, low, high, rising=bool(now < low))


def _by_label(model: Model) -> bool:
    """Whether the model gives one label, so that a range applies to the label itself."""
    return not model.kind.graded and model.rule.rivalry


def _amounts(model: Model, outputs: Floats, target: int) -> tuple[Floats, Indices]:
    """The numbers that a range applies to. Whole amounts look like labels until there are many."""
    if _by_label(model):
        winners = outputs.argmax(axis=1)
        return np.array(model.labels, dtype=float)[winners], winners
    return outputs[:, target].astype(float), np.full(len(outputs), target)


def _ends(to: Any) -> tuple[float, float]:
    if len(to) == 2 and all(end is None or isinstance(end, Real) for end in to):
        low = -math.inf if to[0] is None else float(to[0])
        high = math.inf if to[1] is None else float(to[1])
        if low <= high and (math.isfinite(low) or math.isfinite(high)):
            return low, high
    raise ValueError(
        f"to={to!r} is not a range.\n"
        "Give two numbers, the lower first. One may be None, as in to=(100, None)."
    )


def _fractions(values: Floats) -> bool:
    return bool(((values >= -1e-6) & (values <= 1 + 1e-6)).all())


def _needs_range(now: float) -> NoGoalError:
    example = f"{float(f'{now + (abs(now) or 10) / 10:.3g}'):.12g}"
    return NoGoalError(
        "The model returns an amount, so there is no class to change.\n"
        f"Give the range to reach as (low, high), such as to=({example}, None)."
    )
