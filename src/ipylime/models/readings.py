"""The two ways to read a model's answers: as rows of numbers, or as labels."""

from collections.abc import Hashable, Sequence

import numpy as np

from ..readable import listing
from ..samples import Floats
from .kinds import KINDS, LABEL, PROBABILITY, SCORE, VALUE, Kind
from .predictor import Predictor
from .reply import Reply

# Whole numbers are taken for class labels unless there are more of them, or larger ones, than this.
_MOST_LABELS = 20
_LARGEST_LABEL = 1000


class Numbers:
    """A probability or a score for each class, or regression values.

    Where the model does not say which, that follows from all that it has returned: one number
    outside 0..1 shows that they were never probabilities.
    """

    def __init__(
        self, predictor: Predictor, first: Reply, class_names: Sequence[Hashable] | None
    ) -> None:
        self._declared, self._width = predictor.kind, first.values.shape[1]
        self._own = first.names or predictor.labels
        self.named = class_names or predictor.labels
        self._bare_column = not first.vector and not first.names
        self._fractions = True
        self.whole = True
        """Whether each row's numbers have summed to one."""

    def record(self, reply: Reply) -> Floats:
        if reply.worded:
            raise not_numbers(reply)
        values = reply.values
        values = values if values.dtype in (np.float32, np.float64) else values.astype(float)
        if self._fractions and not -1e-6 <= values.min() <= values.max() <= 1 + 1e-6:
            outside = (values < -1e-6) | (values > 1 + 1e-6)
            self._fractions = not (outside & np.isfinite(values)).any()
        if self.whole and self._width > 1:
            with np.errstate(invalid="ignore", over="ignore"):
                self.whole = not (np.abs(np.einsum("ij->i", values) - 1) > 0.01).any()
        return values

    @property
    def _two_sided(self) -> bool:
        """Whether a single output stands for the second of two classes."""
        if self._width > 1 or self._declared == "value":
            return False
        if self.named is not None:
            return len(self.named) == 2
        if self._declared:
            return self._declared == "probability"
        return self._bare_column and self._fractions

    @property
    def count(self) -> int:
        return 2 if self._two_sided else self._width

    @property
    def kind(self) -> Kind:
        if self.count == 1 and self._declared != "probability":
            return VALUE
        if self._declared:
            return KINDS[self._declared]
        return PROBABILITY if self._fractions else SCORE

    @property
    def labels(self) -> list[Hashable]:
        own = self._own
        return list(own if own is not None and len(own) == self.count else range(self.count))

    def outputs(self, rows: Floats) -> Floats:
        if not self._two_sided:
            return rows
        rows = rows.astype(float)
        return np.hstack([self.kind.opposite(rows), rows])

    def output(self, rows: Floats, target: int) -> Floats:
        return self.outputs(rows)[:, target].astype(float)


class Labels:
    """One label for each input. A class's output is 1 where the model gave its label.

    Numbers are stored as they came, so that they can still turn out to be amounts. Any other label
    is stored as its place among those met so far.
    """

    kind = LABEL

    def __init__(
        self,
        predictor: Predictor,
        first: Reply,
        class_names: Sequence[Hashable] | None,
        expected: Sequence[Hashable],
    ) -> None:
        self.worded = first.worded
        known: Sequence[Hashable] = ()
        if predictor.labels is not None:
            known = predictor.labels
        elif class_names:
            known = class_names if self.worded else range(len(class_names))
        elif first.values.dtype == bool:
            known = False, True
        self._places = {label: place for place, label in enumerate(known or expected)}
        self.certain = self.worded or predictor.kind == "label"
        self._unbounded = bool(known)

    def holds(self, reply: Reply) -> bool:
        """False once the numbers look like amounts instead."""
        if self.certain or reply.worded:
            return True
        numbers = set(reply.values[np.isfinite(reply.values)].tolist())
        if reply.values.dtype.kind == "f" and np.isfinite(reply.values).all():
            return False
        few = len(numbers | self._places.keys()) <= _MOST_LABELS
        return self._unbounded or (few and all(abs(one) <= _LARGEST_LABEL for one in numbers))

    def record(self, reply: Reply) -> Floats:
        if reply.worded and not self.worded:
            raise not_numbers(reply)
        labels, places = reply.values[:, 0].tolist(), self._places
        for label in dict.fromkeys(labels):
            if not isinstance(label, float) or np.isfinite(label):
                places.setdefault(label, len(places))
        if self.worded:
            labels = [places.get(label, np.nan) for label in labels]
        return np.array(labels, dtype=float)[:, None]

    @property
    def count(self) -> int:
        return len(self._places)

    @property
    def labels(self) -> list[Hashable]:
        return list(self._places)

    def _codes(self) -> Floats:
        return np.array(range(self.count) if self.worded else self.labels, dtype=float)

    def outputs(self, rows: Floats) -> Floats:
        return np.asarray(rows == self._codes(), dtype=float)

    def output(self, rows: Floats, target: int) -> Floats:
        return np.asarray(rows[:, 0] == self._codes()[target], dtype=float)


def not_numbers(reply: Reply) -> ValueError:
    return ValueError(
        f"The model returned {listing(reply.values[0].tolist(), 3)} instead of numbers.\n"
        "Return a label, a number or a row of numbers for each input."
    )
