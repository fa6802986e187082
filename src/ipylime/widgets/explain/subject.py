"""What the widget is explaining: one instance, perhaps picked from a table of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...core.session import Session
from ...core.settings import count
from ...explainer import Explainer, explainer_of
from ...modalities import Options, count_rows, pick_row, rows_in
from .work import Work


@dataclass(frozen=True, eq=False)
class Subject:
    session: Session
    x: Any
    """As it was assigned, which may be the whole table."""
    data: Any
    """As it was given. Without it, the table is its own reference."""
    rows: Any
    """The table that rows are picked from, if there is one."""
    row: int
    """The row that was picked last."""

    @classmethod
    def first(cls, x: Any, arguments: dict[str, Any], row: Any) -> "Subject":
        data = arguments["data"]
        instance, rows = _picked(x, arguments, data, None, 0)
        if row is not None:
            instance = pick_row(x, row := _position(rows, row))
        session = Session(x=instance, **(arguments | {"data": rows if data is None else data}))
        return cls(session, x, data, rows, row or 0)

    @property
    def picked(self) -> int | None:
        """The row of the table that is on screen, unless something else is."""
        return self.row if self.rows is not None and self.x is self.rows else None

    def at(self, row: Any) -> "Subject":
        return self.next(self.rows, _position(self.rows, row))

    def next(self, x: Any, row: int | None = None, **changes: Any) -> "Subject":
        """A new table starts at its first row. Any other row keeps the picker where it was."""
        row = self.row if row is None else row
        instance, rows = _picked(x, self.session.arguments, self.data, self.rows, row)
        data = rows if self.data is None else self.data
        session = self.session.about(instance, data=data, **changes)
        kept = rows if session.modality.reads_data else None
        return Subject(session, x, self.data, kept, row if rows is self.rows else 0)

    @cached_property
    def work(self) -> Work:
        return Work(self.session)

    @cached_property
    def explainer(self) -> Explainer:
        return explainer_of(self.session)


def _position(rows: Any, row: Any) -> int:
    if rows is None:
        raise ValueError("There is no table to pick a row from.\nPass it whole: Explain(model, X).")
    if (place := count("row", row, 0)) >= count_rows(rows):
        raise ValueError(
            f"There is no row {place}.\nUse a position from 0 to {count_rows(rows) - 1}."
        )
    return place


def _picked(x: Any, arguments: dict[str, Any], data: Any, rows: Any, row: int) -> tuple[Any, Any]:
    """The instance that `x` stands for, and the table to pick others from."""
    if not rows_in(x, arguments["modality"], Options.telling(data, arguments)):
        return x, rows
    return pick_row(x, row if x is rows else 0), x
