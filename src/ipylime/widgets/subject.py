"""What a widget is explaining: one instance, perhaps picked from a table of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..core.panel import Panel
from ..explainer import Explainer
from ..modalities import pick_row, rows_in
from .job import Job


@dataclass(frozen=True, eq=False)
class Subject:
    explainer: Explainer
    x: Any
    features: Any
    rows: Any
    """The table that rows are picked from, if there is one."""
    row: int
    """The row that was picked last."""

    @property
    def panel(self) -> Panel:
        return self.explainer._panel

    @cached_property
    def jobs(self) -> list[Job]:
        return [Job(self.panel, name) for name in self.panel.engines]


def build(x: Any, arguments: dict[str, Any], rows: Any, row: int) -> Subject:
    """A subject for `x`. A new table starts at its first row; any other `x` keeps the picker."""
    instance, data = x, arguments["data"]
    if rows_in(x, arguments["modality"], data, arguments["sample_rate"]):
        rows, row = x, row if x is rows else 0
        instance = pick_row(rows, row)
    explainer = Explainer(x=instance, **(arguments | {"data": rows if data is None else data}))
    tabular = explainer._panel.modality.reads_data
    return Subject(explainer, x, arguments["features"], rows if tabular else None, row)
