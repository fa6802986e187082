"""A user's model, and what its answers mean."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..layout import Box, Grounds, Layout, Shrinker, Spot
from ..limits import Limit
from ..readable import find, listing, position, unknown
from ..samples import Floats, Indices
from .adapters import adapt
from .classes import Classes
from .decisions import TIE, Amounts, DecisionRule, Each, Threshold
from .judge import Judge
from .kinds import KINDS, PROBABILITY, Kind
from .meter import Meter
from .predictor import Predictor
from .readings import Labels, Numbers, not_numbers
from .reply import Reply, has_places, read
from .writing.writer import Span

_FINDS = (
    "The model returns things with places, and a bare function is read as scoring classes. "
    "To explain one of the things, wrap the function: Explain(Detector(f), x)."
)


class Model:
    """Turns replies into rows of numbers, and rows into one output for each class and a decision.

    Its classes and its kind are known once it has `answered`. It serves one instance, since its
    notes describe that instance's way to the model.
    """

    _reading: Numbers | Labels
    steady = False
    """Whether one input is sure to give one reply, so that there is no noise to check for."""
    most_calls: int | None = None
    """Where num_samples="auto" ends, if each call is dear."""

    def __init__(self, model: Any, class_names: Any, threshold: float | None = None) -> None:
        if isinstance(class_names, str | set | frozenset):
            what = "the single string" if isinstance(class_names, str) else "the unordered set"
            raise TypeError(
                f"class_names is {what} {class_names!r}.\n"
                "Give a list, with one name for each output."
            )
        by_label = class_names if isinstance(class_names, Mapping) else None
        given = None if class_names is None else list(class_names)
        self._predictor = predictor = model if isinstance(model, Predictor) else adapt(model, given)
        if by_label:
            given = _in_order(by_label, predictor.labels)
        self._class_names = given or predictor.names
        self._threshold = threshold
        self.meter = Meter()
        self._judge = Judge(predictor.judge) if predictor.judge else None
        self.expected: list[Hashable] = []
        """Labels that the model gave for another instance, and may never give for this one."""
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
        return self._predictor.call(self._picked(batch), layout)

    @property
    def rowwise(self) -> bool:
        return self._predictor.rowwise

    def call_for_several(self, batch: Any, layout: Layout) -> Any:
        """The reply to inputs of other instances too, or None if it came with a note about some."""
        notes, before = self._predictor.notes, self._predictor.notes.copy()
        try:
            reply = self.call(batch, layout)
            return reply if notes == before else None
        finally:
            notes[:] = before

    def _picked(self, batch: Any) -> Any:
        if (picks := self._picks) is None:
            return batch
        arrow = hasattr(batch, "column_names")
        return batch.select(picks) if arrow else getattr(batch, "iloc", batch)[:, picks]

    @property
    def seen(self) -> Box | None:
        return self._predictor.seen

    @property
    def shrinker(self) -> Shrinker | None:
        return self._predictor.shrinker

    def numbers_like(self, other: "Model") -> bool:
        """Whether the other has only numbers for the classes whose names were looked up here."""
        return self._predictor.numbered and other.targets == list(range(len(self.targets)))

    @property
    def answered(self) -> bool:
        return self._first is not None

    def record(self, reply: Any, count: int, grounds: Grounds = lambda _: ()) -> Floats:
        """One row of numbers for each input. A label that is not a number gets one."""
        if self._first is None and has_places(reply):
            self._predictor.note(_FINDS)
        try:
            parsed = read(reply, count, self._first.values.shape[1] if self._first else None)
        except ValueError as error:
            if _FINDS in self._predictor.notes:
                raise ValueError(_FINDS.replace(". ", ".\n")) from error
            raise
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
            reading = Labels(predictor, first, names, self.expected)
        else:
            reading = Numbers(predictor, first, names)
        if names and len(names) != reading.count:
            raise ValueError(
                f"class_names has {len(names)} name{'s' * (len(names) > 1)}, but the model has "
                f"{reading.count} output{'s' * (reading.count > 1)}.\n"
                "Give one name for each output, in order."
            )
        if self._threshold is not None:
            Threshold.check(self._threshold, reading.kind, reading.count, predictor.kind)
        return reading

    @property
    def lone(self) -> bool:
        """Whether it gives one number, and nothing says what that number is."""
        unsaid = self._predictor.kind is None and not self._class_names
        return unsaid and self.answered and not self.kind.decides and len(self.names) == 1

    def stand_for(self, classes: Sequence[Hashable], note: str) -> None:
        """Read a lone number as the output for the second of these two classes."""
        assert isinstance(self._reading, Numbers)
        self._class_names = self._reading.named = classes
        self._predictor.note(note)

    @property
    def kind(self) -> Kind:
        return self._reading.kind if self._first else KINDS[self._predictor.kind or "value"]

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
        if self.answered and not self.kind.graded:
            unsure = isinstance(self._reading, Labels) and not self._reading.certain
            notes.append(
                "The model returns only labels, so the output is 1 when it gives this class and 0 "
                "when it does not. Probabilities would show more."
                + " If they are amounts, return floats."
                * unsure
            )
        elif not self.rule.rivalry and len(self.names) > 1:
            notes.append(
                "Several classes can hold at once, so each is taken to be predicted while its "
                f"output is above {self.kind.show(self.kind.level or 0)}."
            )
        if self._judge and self._judge.fault:
            notes.append(
                "The class with the largest output is taken for the prediction, since the model's "
                f"own could not be read: {self._judge.fault}. class_names or threshold may help."
            )
        return notes

    def _place(self, target: Hashable) -> int | None:
        if (place := self._classes.place(target)) is not None:
            return place
        if self._predictor.numbered and isinstance(target, str):
            return Classes(range(len(self.names)), None, self.kind).place(target)
        if not isinstance(target, int | np.integer) or not 0 <= target < len(self.names):
            return None
        # Where labels are numbers, a number that is not among them is a mistake, not an index.
        numbered = self.kind.open_ended and self._first and not self._first.worded
        return None if numbered else int(target)

    def knows(self, target: Hashable) -> bool:
        """False for a label that the model has not returned yet."""
        return self._place(target) is not None

    def find(self, target: Hashable) -> int:
        """The class with this name or label, or else this index."""
        if (place := self._place(target)) is None:
            if not self.kind.decides and self.targets == [0]:
                raise ValueError(
                    f"There is no class {target!r}: the model gives a single number.\nLeave target "
                    "out, or give two class_names if that number is the second class's chance."
                )
            raise unknown("class", target, self.targets)
        return place

    def spot(self, target: int) -> Spot | None:
        """Where in the instance an output lies, if it is a thing that was found there."""
        return None

    def quote(self, target: int) -> tuple[str, Span] | None:
        """What the model wrote and where an output lies in that, if it is a model that writes."""
        return None

    def cautions(self, target: int) -> list[str]:
        """What a reader would not guess about this output."""
        return []

    def carried(self, target: Hashable) -> Hashable:
        """A target as it is put to this model on another instance."""
        return target

    def same_in(self, other: "Model", index: int) -> int | None:
        """Where another model has this one's class."""
        if len(self.names) == len(other.names) == 1 and other.kind.graded:
            return index
        # A value's index is no class label, even where both are the same number.
        if self.kind.decides != other.kind.decides:
            return None
        if self.numbers_like(other) or other.numbers_like(self):
            return index
        return position(self.targets[index], other.targets)

    def outputs(self, rows: Floats) -> Floats:
        """Every class's output for these rows."""
        return self._reading.outputs(rows)

    def output(self, rows: Floats, target: int) -> Floats:
        return self._reading.output(rows, target)

    @property
    def rule(self) -> DecisionRule:
        """How the outputs become a prediction: as the user says, or else as the model does."""
        if not self.kind.decides:
            return Amounts()
        if self._threshold is not None:
            return Threshold(1, self._threshold)
        if self._first and isinstance(reading := self._reading, Numbers):
            # A function's fractions may be any kind of score, but a library means what it says.
            apart = self.kind is PROBABILITY and not (self.opaque or reading.whole)
            if reading.count == 1 or (apart and not self._predictor.rule):
                return Each()
        return self._predictor.rule or DecisionRule()

    def level(self, target: int) -> float | None:
        return self.rule.level(self.kind, target)

    @property
    def judged(self) -> bool:
        """Whether every decision takes a call of its own."""
        return self._threshold is None and not (self._predictor.rule or DecisionRule()).sure

    def decide(self, outputs: Floats, ask: Callable[[Indices], Indices | None]) -> Indices:
        """The class that wins in each row, or `TIE`.

        `ask` is given the rows that the rule leaves open, and passes their inputs to `judge`.
        """
        rule = self.rule
        winners = rule.decide(outputs)
        rows = np.flatnonzero((winners == TIE) | (not rule.sure))
        able = self._judge and not self._judge.fault
        if able and len(rows) and (own := ask(rows)) is not None:
            winners[rows] = own
        return winners

    def judge(self, batch: Any, layout: Layout, count: int) -> Indices | None:
        """The model's own decisions, or None if it turns out not to give any."""
        assert self._judge
        return self._judge.ask(self._picked(batch), layout, count, self.labels, self.targets)

    def verdict(self, outputs: Floats, winner: int, target: int) -> str:
        """A decision in words. Where classes are no rivals, the one about the target."""
        if self.rule.rivalry:
            return "a tie" if winner == TIE else self.names[winner]
        return "not " * bool(outputs[target] <= (self.level(target) or 0)) + self.names[target]

    def remarks(self, outputs: Floats, winner: int) -> list[str]:
        """What a reader would not guess about this decision."""
        first = int(outputs.argmax())
        if winner == TIE:
            tied = np.flatnonzero(np.isclose(outputs, outputs[first], rtol=1e-12, atol=0))
            return [f"The prediction is a tie: {listing(self.names[one] for one in tied)}."]
        if self.rule.sure or outputs[winner] == outputs[first]:
            return []
        return [
            f"The model predicts {self.names[winner]!r}, although {self.names[first]!r} has the "
            "larger output. Its own prediction is the one that counts here."
        ]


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
