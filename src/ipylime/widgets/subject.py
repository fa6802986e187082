"""What a widget is explaining: one instance, perhaps picked from a table of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..core.panel import Panel
from ..explainer import Explainer
from ..modalities.table.compressed import is_sparse
from ..modalities.table.frames import is_frame
from ..modalities.table.lineup import count_rows, pick_row
from ..readable import loose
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
    if _has_rows(x, arguments):
        rows, row = x, row if x is rows else 0
        instance = pick_row(rows, row)
    explainer = Explainer(x=instance, **(arguments | {"data": rows if data is None else data}))
    tabular = explainer._panel.modality.layout.modality == "table"
    return Subject(explainer, x, arguments["features"], rows if tabular else None, row)


def _has_rows(x: Any, arguments: dict[str, Any]) -> bool:
    modality, data = arguments["modality"], arguments["data"]
    if not (is_frame(x) or getattr(x, "ndim", None) == 2) or count_rows(x) < 2:
        return False
    if modality is not None:
        return loose(modality) == "table"
    referenced = data is not None and getattr(data, "ndim", 2) == 2
    return arguments["sample_rate"] is None and (is_frame(x) or is_sparse(x) or referenced)
