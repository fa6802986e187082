"""A user's model, and what its answers mean."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..layout import Layout
from ..limits import Limit
from ..readable import listing, position, unique, unknown
from ..samples import Floats
from .adapters import adapt
from .predictor import Kind
from .reply import Reply, read

# Whole numbers are taken for class labels unless there are more of them, or larger ones, than this.
_MOST_LABELS = 20
_LARGEST_LABEL = 1000


class Model:
    """Turns replies into rows of numbers, and rows into one output for each class.

    Where the model does not say what its outputs are, that follows from all that it has returned:
    one number outside 0..1 shows that they were never probabilities.
    """

    def __init__(self, model: Any, class_names: Sequence[Hashable] | None) -> None:
        self._predictor = adapt(model)
        self._class_names = None if class_names is None else list(class_names)
        self._shape: tuple[int, ...] | None = None
        self._reply_names: list[Hashable] | None = None
        self._fractions = True
        self._seen: dict[Hashable, int] | None = None
        """The labels met so far, while the answers look like labels."""
        self._worded = False
        self._named: tuple[object, tuple[str, ...]] = (None, ())
        columns = self._predictor.columns
        self.columns = None if columns is None else list(columns)

    def call(self, batch: Any, layout: Layout) -> Any:
        return self._predictor.call(batch, layout)

    @property
    def answered(self) -> bool:
        return self._shape is not None

    def record(self, reply: Any, count: int) -> Floats:
        """One row of numbers for each input. A label that is not a number gets one."""
        parsed = read(reply, count, proven=self.answered)
        if self._shape is None:
            self._start(parsed)
        values = self._lined_up(parsed)
        if self._seen is not None:
            values = self._numbered(values)
        elif values.dtype.kind not in "biuf":
            raise _not_numbers(values)
        values = values if values.dtype in (np.float32, np.float64) else values.astype(float)
        self._fractions &= not (values.min() < -1e-6 or values.max() > 1 + 1e-6)
        return values

    def _start(self, reply: Reply) -> None:
        values, kind = reply.values, self._predictor.kind
        width = values[0].size
        Limit.OUTPUTS.check(width)
        self._worded = values.dtype.kind not in "biuf"
        if self._worded and width > 1:
            raise _not_numbers(values)
        labelled = self._worded or kind == "label" or (kind is None and values.dtype.kind != "f")
        if width == 1 and labelled:
            self._seen = {label: index for index, label in enumerate(self._known_labels())}
        elif self._class_names is not None and len(self._class_names) not in {width, max(width, 2)}:
            raise ValueError(
                f"class_names has {len(self._class_names)} names, but the model has "
                f"{width} output{'s' * (width > 1)}.\nGive one name for each output, in order."
            )
        self._shape, self._reply_names = values.shape[1:], reply.names

    def _known_labels(self) -> list[Hashable]:
        if self._predictor.labels is not None:
            return _plain(self._predictor.labels)
        if self._class_names is None:
            return []
        return self._class_names if self._worded else list(range(len(self._class_names)))

    def _lined_up(self, reply: Reply) -> NDArray[Any]:
        """The reply's columns in the order of the first reply's."""
        values, first = reply.values.reshape(len(reply.values), -1), self._reply_names
        if first and reply.names and reply.names != first and set(reply.names) == set(first):
            return values[:, [reply.names.index(name) for name in first]]
        if values.shape[1] != self._width or (first and reply.names and reply.names != first):
            raise ValueError(
                f"The model's outputs changed from {listing(first) if first else self._width} to "
                f"{listing(reply.names) if reply.names else values.shape[1]} between two calls.\n"
                "Return the same outputs for every input."
            )
        return values

    def _numbered(self, values: NDArray[Any]) -> NDArray[Any]:
        assert self._seen is not None
        seen, labels = self._seen, values[:, 0].tolist()
        if self._worded:
            return np.array([[seen.setdefault(label, len(seen))] for label in labels], dtype=float)
        if values.dtype.kind not in "biuf":
            raise _not_numbers(values)
        for label in dict.fromkeys(labels):
            if label == label:
                seen.setdefault(label, len(seen))
        if self._predictor.kind is None and (
            values.dtype.kind == "f"
            or (not self._known_labels() and len(seen) > _MOST_LABELS)
            or (not self._known_labels() and max(map(abs, labels)) > _LARGEST_LABEL)
        ):
            self._seen = None
        return values

    @property
    def _width(self) -> int:
        return self._shape[0] if self._shape else 1

    @property
    def _two_sided(self) -> bool:
        """Whether a single output stands for the second of two classes."""
        if self._width > 1 or self._seen is not None or self._predictor.kind == "value":
            return False
        names = self._class_names or self._predictor.labels
        if names is not None:
            return len(names) == 2
        unnamed_column = self._shape == (1,) and not self._reply_names
        return self._predictor.kind == "probability" or (unnamed_column and self._fractions)

    @property
    def kind(self) -> Kind:
        if self._seen is not None:
            return "label"
        if self._predictor.kind:
            return self._predictor.kind
        if self._width == 1 and not self._two_sided:
            return "value"
        return "probability" if self._fractions else "score"

    @property
    def labels(self) -> list[Hashable]:
        """The model's own label for each class, or else the output's index."""
        if self._seen is not None:
            return list(self._seen)
        count = 2 if self._two_sided else self._width
        for labels in (self._reply_names, self._predictor.labels):
            if labels is not None and len(labels) == count:
                return _plain(labels)
        return list(range(count))

    @property
    def targets(self) -> list[Hashable]:
        """What users call each class."""
        labels, given = self.labels, self._class_names or []
        if len(given) > len(labels):
            return labels
        # Names that are the model's own labels, in another order, rename nothing.
        if {str(name) for name in given} == {str(label) for label in labels}:
            return labels
        return [*_plain(given), *labels[len(given) :]]

    @property
    def names(self) -> tuple[str, ...]:
        """Each class as it is shown."""
        targets = self.targets
        if self._named[0] != (self.kind, targets):
            names = [str(target) for target in targets]
            if all(type(target) is int for target in targets):
                word = "output" if self.kind == "value" else "class"
                names = (
                    ["output"]
                    if names == ["0"] and word == "output"
                    else [f"{word} {name}" for name in names]
                )
            self._named = (self.kind, targets), unique(names)
        return self._named[1]

    @property
    def notes(self) -> list[str]:
        notes = list(self._predictor.notes)
        if self.kind == "label":
            notes.append(
                "The model returns only labels, so the output is 1 when it gives this class and 0 "
                "when it does not. Probabilities would show more."
                + (
                    ""
                    if self._worded or self._predictor.kind
                    else " If they are amounts, return floats."
                )
            )
        return notes

    def _position(self, target: Hashable) -> int | None:
        for choices in (self.targets, self.labels):
            if target in choices:
                return choices.index(target)
        for names in (self.names, self.targets, self.labels):
            if (index := position(target, names)) is not None:
                return index
        if not isinstance(target, int | np.integer) or not 0 <= target < len(self.names):
            return None
        # Where labels are numbers, a number that is not among them is a mistake, not an index.
        return int(target) if self._seen is None or self._worded else None

    def knows(self, target: Hashable) -> bool:
        """False for a label that the model has not returned yet."""
        return self._position(target) is not None

    def find(self, target: Hashable) -> int:
        """The class with this name or label, or else this index."""
        if (index := self._position(target)) is None:
            raise unknown("class", target, self.targets)
        return index

    def outputs(self, rows: Floats) -> Floats:
        """Every class's output for these rows."""
        if self._seen is not None:
            codes = np.arange(len(self._seen)) if self._worded else np.array(list(self._seen))
            return np.asarray(rows == codes, dtype=float)
        if self._two_sided:
            rows = rows.astype(float)
            return np.hstack([1 - rows if self.kind == "probability" else -rows, rows])
        return rows

    def output(self, rows: Floats, target: int) -> Floats:
        return self.outputs(rows)[:, target].astype(float)

    def predicted(self, outputs: Floats) -> int:
        """The class that the model favours. Of several regression outputs, the first."""
        return 0 if self.kind == "value" else int(np.argmax(outputs))


def _plain(labels: Sequence[Hashable]) -> list[Hashable]:
    """NumPy scalars as Python's own, which print and save plainly."""
    return [label.item() if isinstance(label, np.generic) else label for label in labels]


def _not_numbers(values: NDArray[Any]) -> ValueError:
    return ValueError(
        f"The model returned {listing(values[0].ravel().tolist(), 3)} instead of numbers.\n"
        "Return a label, a number or a row of numbers for each input."
    )
