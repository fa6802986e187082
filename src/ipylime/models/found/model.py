"""A model that finds things, as the engine sees it: each thing in the instance is one output."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...layout import Grounds, Spot
from ...limits import Limit
from ...readable import percent
from ...samples import Floats
from ..decisions import DecisionRule, Each
from ..kinds import FOUND, Kind
from ..model import Model
from . import detector, hugging_face
from .finder import Finder
from .records import Thing, lists, read_things
from .things import Earlier, Things


def finding_model(model: Any, class_names: Any, threshold: float | None) -> "FindingModel | None":
    """None for a model that is not known to find things."""
    if not (finder := detector.adapt(model) or hugging_face.adapt(model, class_names)):
        return None
    if class_names is not None and not finder.takes_names:
        raise ValueError(
            "class_names has no effect on a model that finds things, since it labels them itself.\n"
            "Leave class_names out, and choose a thing with target."
        )
    if threshold is not None:
        raise ValueError(
            "threshold needs outputs for two classes, and this model finds things.\nLeave "
            "threshold out. A pipeline takes its own: functools.partial(pipe, threshold=0.7)."
        )
    return FindingModel(finder)


@dataclass(frozen=True)
class Sighting(Each):
    """Each thing is found while its score is above `least`."""

    least: float

    def level(self, kind: Kind, target: int) -> float:
        return self.least


class FindingModel(Model):
    def __init__(self, finder: Finder) -> None:
        super().__init__(finder, None)
        self._finder = finder
        self._things: Things | None = None

    def record(self, reply: Any, count: int, grounds: Grounds = lambda _: ()) -> Floats:
        rows = []
        for row, records in enumerate(lists(reply, count)):
            found = read_things(records, grounds(row), self._finder.note)
            self._things = self._things or self._first_sight(found)
            rows.append(self._things.scores(found, self._finder.least))
        return np.array(rows)

    def _first_sight(self, found: list[Thing]) -> Things:
        least = self._finder.least
        if own := [one for one in found if one.score > least][: self._finder.most]:
            Limit.OUTPUTS.check(len(own))
            return Things(own)
        advice = "Try an instance in which it finds something."
        if least and (best := max(found, key=lambda one: one.score, default=None)):
            advice = (
                f"Its best guess is {best.label!r} at {percent(best.score)}, and its threshold is "
                f"{percent(least)}. Make the pipeline with a lower one, or try another instance."
            )
        raise ValueError(
            f"The model found nothing in this instance, so there is nothing to explain.\n{advice}"
        )

    @property
    def answered(self) -> bool:
        return self._things is not None

    @property
    def kind(self) -> Kind:
        return FOUND

    @property
    def rule(self) -> DecisionRule:
        return Sighting(self._finder.least)

    @property
    def targets(self) -> list[Hashable]:
        return self._things.targets if self._things else []

    @property
    def labels(self) -> list[Hashable]:
        return self.targets

    @property
    def names(self) -> tuple[str, ...]:
        return self._things.names if self._things else ()

    @property
    def notes(self) -> list[str]:
        ways = dict.fromkeys(one.place.sameness for one in self._things or ())
        return [
            f"The output is the model's score for this thing. It is zero unless the model finds "
            f"the same label {' or '.join(ways)}.",
            *self._finder.notes,
        ]

    def spot(self, target: int) -> Spot | None:
        return self._things.spots[target] if self._things else None

    def knows(self, target: Hashable) -> bool:
        return self._things is not None and self._things.place(target) is not None

    def find(self, target: Hashable) -> int:
        assert self._things
        return self._things.find(target)

    def carried(self, target: Hashable) -> Hashable:
        if self._things is None or target is None or not self.knows(target):
            return target
        return Earlier(self._things[self.find(target)])

    def same_in(self, other: Model, index: int) -> int | None:
        if not (isinstance(other, FindingModel) and self._things and other._things):
            return super().same_in(other, index)
        return other._things.same(self._things[index])

    def verdict(self, outputs: Floats, winner: int, target: int) -> str:
        return "found" if outputs[target] > self._finder.least else "not found"

    def outputs(self, rows: Floats) -> Floats:
        return rows

    def output(self, rows: Floats, target: int) -> Floats:
        return rows[:, target]
