"""The data of an explanation, which every saved and static form is made from.

What only those forms need is private, so that `Explanation` shows users no more than they can rely
on. The package reads it through the functions here.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from ..layout import Spot
from ..modalities import FORMAT_2, View
from ..models.kinds import KindName
from ..samples import Coalitions, Floats, Indices, Samples
from ..surrogates import Form, LinearFit, Sum
from .situation import Situation

_V = TypeVar("_V", bound=View)


class Waterfall(msgspec.Struct, frozen=True):
    """How Shapley values are drawn."""

    listed: Annotated[int, msgspec.Meta(ge=0)]
    """How many have a bar of their own. The rest are summed."""
    references: Annotated[int, msgspec.Meta(ge=1)]
    """How many inputs the intercept is the mean output of."""

    @classmethod
    def of(cls, line: LinearFit, samples: Samples) -> "Waterfall | None":
        if line.listed is None or not isinstance(samples, Coalitions):
            return None
        return cls(line.listed, len(samples.references.codes))


class Display(msgspec.Struct, Generic[_V], frozen=True, omit_defaults=True):
    name: str
    """The target as it is shown."""
    kind: KindName
    doubtful: bool
    instance: _V
    rule: str | None = None
    """How the model decides, in words, unless it is by the largest output."""
    level: float | None = None
    """The output at which that rule turns."""
    spot: Annotated[Spot | None, FORMAT_2] = None
    """Where the model found the thing that is explained."""
    waterfall: Annotated[Waterfall | None, FORMAT_2] = None
    piece: Annotated[tuple[int, int] | None, FORMAT_2] = None
    """The characters of the answer that are explained."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Report:
    features: tuple[str, ...]
    labels: tuple[str, ...]
    weights: Floats
    intervals: Floats
    intercept: float
    target: Hashable
    prediction: float
    local_prediction: float
    fidelity: float
    exact: bool
    num_calls: int
    family: str
    notes: tuple[str, ...]
    segments: Indices | None
    answer: str | None = None
    method: str = "lime"
    _display: Display[View]
    _form: Form | None = None
    """The fitted pairs, tree or rules. The linear family's form is the weights themselves."""
    _situation: Situation | None = field(default=None, compare=False)
    """Only in a data set's explanations, which are still equal to those made one by one."""

    def __post_init__(self) -> None:
        for array in (self.weights, self.intervals, self.segments):
            if array is not None:
                array.flags.writeable = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self.__post_init__()


def display(report: Report) -> Display[View]:
    return report._display


def situation(report: Report) -> Situation | None:
    return report._situation


def fitted(report: Report) -> Form:
    """The form that is drawn. Of Shapley values, those that are not listed join its start."""
    margins, waterfall = report.intervals[:, 1] - report.weights, report._display.waterfall
    if report._form:
        return report._form
    whole = Sum.of_weights(report.intercept, report.weights, margins)
    if waterfall is None:
        return whole
    rest = sum(term.weight for term in whole.terms[waterfall.listed :])
    return Sum(whole.intercept + rest, whole.terms[: waterfall.listed])
