"""The choices that shape an explanation, checked once for every entry point."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal, TypeAlias

from ..limits import Limit
from ..readable import find, loose
from ..surrogates import FAMILIES
from .methods import METHODS

NumFeatures: TypeAlias = int | Literal["auto"] | None
ClassNames: TypeAlias = Sequence[Hashable] | Mapping[Any, Any] | None
Thresholds: TypeAlias = float | Mapping[Any, float | None] | None
NumSamples: TypeAlias = int | Literal["auto"]


@dataclass(frozen=True)
class Question:
    """What is asked of the samples. Changing it discards none of them."""

    target: Hashable | None
    num_features: NumFeatures
    kernel_width: float
    family: str
    method: str

    def __post_init__(self) -> None:
        if not isinstance(self.target, Hashable):
            raise ValueError(
                f"target must be one class, not {self.target!r}.\nAsk for each in turn."
            )
        num_features = self.num_features
        if num_features is not None and not _is_auto(num_features):
            num_features = count("num_features", num_features, 1, ", 'auto' or None")
        families = [*FAMILIES, "auto"]
        object.__setattr__(self, "num_features", "auto" if _is_auto(num_features) else num_features)
        object.__setattr__(self, "kernel_width", positive("kernel_width", self.kernel_width))
        object.__setattr__(self, "family", families[find("family", self.family, families)])
        object.__setattr__(self, "method", [*METHODS][find("method", self.method, [*METHODS])])
        if self.family not in (*METHODS[self.method].families, "auto"):
            raise ValueError(
                f"method={self.method!r} gives one weight for each feature, so it has no "
                f"family={self.family!r}.\nUse family='linear', or method='lime'."
            )


def _is_auto(value: Any) -> bool:
    return isinstance(value, str) and loose(value) == "auto"


def count(name: str, value: Any, least: int, others: str = "") -> int:
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if not whole or isinstance(value, bool) or value < least:
        raise ValueError(
            f"{name}={value!r} is not allowed.\nUse a whole number from {least}{others}."
        )
    return int(value)


def positive(name: str, value: Any) -> float:
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name}={value!r} is not allowed.\nUse a number above zero.")
    return float(value)


def finite(name: str, value: Any) -> float | None:
    if value is None:
        return None
    if not isinstance(value, Real) or isinstance(value, bool) or not math.isfinite(value):
        raise ValueError(f"{name}={value!r} is not allowed.\nUse a number, or None.")
    return float(value)


def sample_budget(value: Any) -> NumSamples:
    if _is_auto(value):
        return "auto"
    budget = count("num_samples", value, 2, ", or 'auto'")
    Limit.SAMPLES.check(budget)
    return budget
