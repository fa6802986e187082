"""A user's model, and what its answers mean."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..layout import Box, Layout
from ..limits import Limit
from ..readable import find, listing, unknown
from ..samples import Floats
from .adapters import adapt
from .classes import Classes
from .predictor import Kind
from .readings import Labels, Numbers, not_numbers
from .reply import Reply, read


class Model:
    """Turns replies into rows of numbers, and rows into one output for each class.

    Its classes and its kind are known once it has `answered`. It serves one instance, since its
    notes describe that instance's way to the model.
    """

    _reading: Numbers | Labels

    def __init__(self, model: Any, class_names: Any) -> None:
        if isinstance(class_names, str | set | frozenset):
            what = "the single string" if isinstance(class_names, str) else "the unordered set"
            raise TypeError(
                f"class_names is {what} {class_names!r}.\n"
                "Give a list, with one name for each output."
            )
        by_label = class_names if isinstance(class_names, Mapping) else None
        given = None if class_names is None else list(class_names)
        self._predictor = predictor = adapt(model, given)
        if by_label:
            given = _in_order(by_label, predictor.labels)
        self._class_names = given or predictor.names
        self._first: Reply | None = None
        self._picks: list[int] | None = None
        self._named: tuple[tuple[Kind, int], Classes] | None = None
        self.columns = None if predictor.columns is None else list(predictor.columns)
        self.opaque = predictor.opaque
        """Whether a failure may mean that the model takes one instance at a time."""

    def pick_from(self, columns: Sequence[Hashable]) -> None:
        """Take the model's own columns out of batches that hold these, for other models' sake."""
        if self.columns is not None:
            picks = [find("column", name, columns) for name in self.columns]
            self._picks = None if picks == list(range(len(columns))) else picks

    def call(self, batch: Any, layout: Layout) -> Any:
        if self._picks is not None:
            arrow = hasattr(batch, "column_names")
            picks = self._picks
            batch = batch.select(picks) if arrow else getattr(batch, "iloc", batch)[:, picks]
        return self._predictor.call(batch, layout)

    @property
    def seen(self) -> Box | None:
        return self._predictor.seen

    @property
    def answered(self) -> bool:
        return self._first is not None

    def record(self, reply: Any, count: int) -> Floats:
        """One row of numbers for each input. A label that is not a number gets one."""
        parsed = read(reply, count, self._first.values.shape[1] if self._first else None)
        if self._first is None:
            self._reading, self._first = self._choose_reading(parsed), parsed
        parsed = _lined_up(parsed, self._first)
        if isinstance(self._reading, Labels) and not self._reading.holds(parsed):
            self._reading = Numbers(self._predictor, self._first, self._class_names)
        return self._reading.record(parsed)

    def _choose_reading(self, first: Reply) -> Numbers | Labels:
        predictor, names, width = self._predictor, self._class_names, first.values.shape[1]
        Limit.OUTPUTS.check(width)
        if first.worded and (width > 1 or not isinstance(first.values[0, 0], Hashable)):
            raise not_numbers(first)
        whole = predictor.kind is None and first.values.dtype.kind != "f"
        reading: Numbers | Labels
        if width == 1 and (first.worded or whole or predictor.kind == "label"):
            reading = Labels(predictor, first, names)
        else:
            reading = Numbers(predictor, first, names)
        if names and len(names) != reading.count:
            raise ValueError(
                f"class_names has {len(names)} name{'s' * (len(names) > 1)}, but the model has "
                f"{reading.count} output{'s' * (reading.count > 1)}.\n"
                "Give one name for each output, in order."
            )
        return reading

    @property
    def kind(self) -> Kind:
        return self._reading.kind if self._first else self._predictor.kind or "value"

    @property
    def _classes(self) -> Classes:
        if self._first is None:
            return Classes(self._predictor.labels or [0], self._class_names, self.kind)
        state = self._reading.kind, self._reading.count
        if self._named is None or self._named[0] != state:
            self._named = state, Classes(self._reading.labels, self._class_names, state[0])
        return self._named[1]

    @property
    def labels(self) -> list[Hashable]:
        """The model's own label for each class, or else the output's index."""
        return self._classes.labels

    @property
    def targets(self) -> list[Hashable]:
        """What users call each class."""
        return self._classes.targets

    @property
    def names(self) -> tuple[str, ...]:
        """Each class as it is shown."""
        return self._classes.names

    @property
    def notes(self) -> list[str]:
        notes = list(self._predictor.notes)
        if self.answered and self.kind == "label":
            unsure = isinstance(self._reading, Labels) and not self._reading.certain
            notes.append(
                "The model returns only labels, so the output is 1 when it gives this class and 0 "
                "when it does not. Probabilities would show more."
                + " If they are amounts, return floats."
                * unsure
            )
        return notes

    def _place(self, target: Hashable) -> int | None:
        if (place := self._classes.place(target)) is not None:
            return place
        if not isinstance(target, int | np.integer) or not 0 <= target < len(self.names):
            return None
        # Where labels are numbers, a number that is not among them is a mistake, not an index.
        numbered = self.kind == "label" and self._first and not self._first.worded
        return None if numbered else int(target)

    def knows(self, target: Hashable) -> bool:
        """False for a label that the model has not returned yet."""
        return self._place(target) is not None

    def find(self, target: Hashable) -> int:
        """The class with this name or label, or else this index."""
        if (place := self._place(target)) is None:
            if self.kind == "value" and self.targets == [0]:
                raise ValueError(
                    f"There is no class {target!r}: the model gives a single number.\nLeave target "
                    "out, or give two class_names if that number is the second class's chance."
                )
            raise unknown("class", target, self.targets)
        return place

    def outputs(self, rows: Floats) -> Floats:
        """Every class's output for these rows."""
        return self._reading.outputs(rows)

    def output(self, rows: Floats, target: int) -> Floats:
        return self._reading.output(rows, target)

    def predicted(self, outputs: Floats) -> int:
        """The class that the model favours. Of several regression outputs, the first."""
        return 0 if self.kind == "value" else int(np.argmax(outputs))


def _in_order(names: Mapping[Any, Hashable], labels: Sequence[Hashable] | None) -> list[Hashable]:
    """Names given by the model's label, or by output index, as a list."""
    for keys in (labels, range(len(names))):
        if keys is not None and set(keys) == set(names):
            return [names[key] for key in keys]
    raise ValueError(
        f"The keys of class_names, {listing(names)}, are not the model's labels or 0, 1, 2…\n"
        "Give a list, with one name for each output."
    )


def _lined_up(reply: Reply, first: Reply) -> Reply:
    """The reply with its columns in the order of the first reply's."""
    renamed = bool(first.names and reply.names and reply.names != first.names)
    if renamed and first.names and reply.names and set(reply.names) == set(first.names):
        places = {name: place for place, name in enumerate(reply.names)}
        return replace(reply, values=reply.values[:, [places[name] for name in first.names]])
    if renamed or reply.values.shape[1] != first.values.shape[1]:
        before, after = (listing(r.names) if r.names else r.values.shape[1] for r in (first, reply))
        raise ValueError(
            f"The model's outputs changed from {before} to {after} between two calls.\n"
            "Return the same outputs for every input."
        )
    return reply
