"""What a fitted surrogate of any family offers. A form is plain data, so it can be saved."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from ..samples import Floats, Masks


@dataclass(frozen=True)
class Condition:
    feature: int
    kept: bool


@dataclass(frozen=True)
class Line:
    """One line of a form in words."""

    text: str
    value: float | None
    """A weight or an output. A heading has none."""
    figures: dict[str, float] = field(default_factory=dict)
    here: bool = False
    """Whether the instance itself passes through this line."""
    depth: int = 0


class Words(Protocol):
    """Names for features and conditions, which only the modality knows."""

    def names(self, features: Iterable[int]) -> str: ...

    def clause(self, conditions: Iterable[Condition]) -> str: ...


class Form(Protocol):
    @property
    def used(self) -> list[int]:
        """The distinct features that it reads. The budget counts these."""

    def predict(self, masks: Masks) -> Floats: ...

    def tints(self) -> dict[int, float]:
        """A signed strength for each used feature. It is zero for one that only acts jointly."""

    def entries(self, words: Words) -> list[Line]:
        """Lines that each stand alone and have a value, the most telling first."""

    def outline(self, words: Words) -> list[Line]:
        """The lines to draw."""


def holds(conditions: Sequence[Condition], masks: Masks) -> Masks:
    """Which masks meet every condition."""
    met = np.ones(len(masks), dtype=bool)
    for condition in conditions:
        met &= masks[:, condition.feature] == condition.kept
    return met


def single_effects(form: Form) -> dict[int, float]:
    """How far the form's output falls when each of its features alone is hidden."""
    used = form.used
    masks = np.ones((len(used) + 1, max(used, default=0) + 1), dtype=bool)
    masks[range(len(used)), used] = False
    outputs = form.predict(masks)
    effects = outputs[-1] - outputs[:-1]
    effects[np.abs(effects) < 1e-9 * np.abs(outputs).max()] = 0
    return dict(zip(used, effects.tolist(), strict=True))
