"""The data of an explanation, which every saved and static form is made from.

What only those forms need is private, so that `Explanation` shows users no more than they can rely
on. The package reads it through the functions here.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from ..layout import Spot
from ..modalities import FORMAT_2, View
from ..models.kinds import KindName
from ..samples import Floats, Indices
from ..surrogates import Form, Sum

_V = TypeVar("_V", bound=View)
_R = TypeVar("_R", bound="Report")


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
    _display: Display[View]
    _form: Form | None = None
    """The fitted pairs, tree or rules. The linear family's form is the weights themselves."""

    def __post_init__(self) -> None:
        for array in (self.weights, self.intervals, self.segments):
            if array is not None:
                array.flags.writeable = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self.__post_init__()


def display(report: Report) -> Display[View]:
    return report._display


def fitted(report: Report) -> Form:
    margins = report.intervals[:, 1] - report.weights
    return report._form or Sum.of_weights(report.intercept, report.weights, margins)


def titled(report: _R, title: object) -> _R:
    """The same with a title, such as its model's name, before the name of its target."""
    shown = msgspec.structs.replace(report._display, name=f"{title} · {report._display.name}")
    return replace(report, _display=shown)
