"""What every container of rows can do."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ....samples import Indices
from ..cells import ColumnNumbers, Kind, plain, read


class Frame(ABC):
    """Named columns in their own library's types. No method changes a column in place."""

    named = True

    def __init__(self, names: Sequence[Hashable], columns: list[Any]) -> None:
        self.names, self.columns = list(names), columns

    @abstractmethod
    def _take(self, column: Any, rows: Indices) -> Any: ...

    @abstractmethod
    def _array(self, column: Any) -> tuple[NDArray[Any], bool]:
        """The column in NumPy, and whether its type says that it is categorical."""

    @abstractmethod
    def _led_by(self, value: Any, column: Any) -> Any:
        """A copy with a value put first. Its dtype widens only if the value needs that."""

    @abstractmethod
    def _joined(self, columns: Sequence[Any]) -> Any:
        """Columns of one type, end to end."""

    @abstractmethod
    def _worded(self, texts: list[Any], like: Any) -> Any:
        """A column of new texts, in the same type as another unless that has fixed categories."""

    @abstractmethod
    def _assemble(self, columns: list[Any]) -> Any: ...

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def value(self, row: int, column: int) -> Any:
        return plain(self.columns[column][row])

    def cells(self, column: int) -> ColumnNumbers:
        values, categorical = self._array(self.columns[column])
        return read(values, categorical=categorical)

    def cells_at(self, column: int, rows: Indices) -> ColumnNumbers:
        return self._with([self._take(self.columns[column], rows)]).cells(0)

    def kind(self, column: int) -> Kind:
        """The column's kind, from its first rows where those settle it."""
        values, categorical = self._array(self.columns[column][:64])
        head = read(values, categorical=categorical)
        worded = head.kind == "category" and not np.isnan(head.numbers).all()
        return head.kind if worded or values.dtype != object else self.cells(column).kind

    def order(self, column: int) -> list[Any]:
        """The categories from low to high, if the column's type ranks them."""
        return []

    def _with(self, columns: list[Any]) -> Self:
        other = copy.copy(self)
        other.columns = columns
        return other

    def select(self, columns: Sequence[int]) -> Self:
        other = self._with([self.columns[index] for index in columns])
        other.names = [self.names[index] for index in columns]
        return other

    def rows(self, rows: Indices) -> Self:
        return self._with([self._take(column, rows) for column in self.columns])

    def led_by(self, values: Sequence[Any]) -> Self:
        """This frame with a new first row."""
        return self._with([self._led_by(*pair) for pair in zip(values, self.columns, strict=True)])

    def is_like(self, other: Self) -> bool:
        """Whether each column has the same type in both."""
        return all(a.dtype == b.dtype for a, b in zip(self.columns, other.columns, strict=True))

    def stacked(self, others: Sequence[Self]) -> Self:
        """This frame, and then the rows of others that are like it."""
        columns = zip(self.columns, *(other.columns for other in others), strict=True)
        return self._with([self._joined(parts) for parts in columns])

    def with_first(self, values: Mapping[int, Any]) -> Self:
        """This frame with some cells of its first row replaced."""
        columns = list(self.columns)
        for index, value in values.items():
            columns[index] = self._led_by(value, columns[index][1:])
        return self._with(columns)

    def followed_by(self, values: Mapping[int, Sequence[Any]]) -> Self:
        """This frame with more cells at the end of some columns, for `gather` to take."""
        columns = list(self.columns)
        for index, extra in values.items():
            column = columns[index]
            for value in reversed(extra):
                column = self._led_by(value, column)
            columns[index] = self._take(column, np.roll(np.arange(len(column)), -len(extra)))
        return self._with(columns)

    def mixed(self, rows: Indices, texts: Mapping[int, list[Any]]) -> Any:
        """The same as `gather`, from the row that each cell comes from, shaped as the result."""
        return self.gather(list(rows.T.astype(np.intp, order="C")), texts)

    def gather(self, rows: Sequence[Indices], texts: Mapping[int, list[Any]] | None = None) -> Any:
        """A new native container, in which each column takes its own rows, or else these texts."""
        return self._assemble(
            [
                self._worded(texts[index], column)
                if texts and index in texts
                else self._take(column, own)
                for index, (column, own) in enumerate(zip(self.columns, rows, strict=True))
            ]
        )
