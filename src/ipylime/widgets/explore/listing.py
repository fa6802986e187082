"""The instances on screen: filtered, sorted and paged here, so that only one page is sent."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ...dataset.dataset_run import DatasetRun
from ...dataset.records import Record
from ...dataset.summary import Finding, key_of
from ...errors import complaint
from ...readable import percent, shorten
from ..base import Payload
from .browsing import Browsing
from .filters import Filter, searched

PAGE = 7
_CHIPS, _SLIGHT = 3, 0.1


class Listing:
    def __init__(self, run: DatasetRun) -> None:
        self._run = run
        self._picks: tuple[int, tuple[list[int], float]] = 0, ([], 0.0)
        self._searched: tuple[object, tuple[list[Filter], str | None]] = None, ([], None)
        self.thumbnail = lru_cache(1024)(lambda i, feature: run.records[i].entry.thumbnail(feature))

    def picks(self) -> tuple[list[int], float]:
        """The picked instances, and the share of the importance that they cover."""
        if self._picks[0] != len(self._run.records):
            self._picks = len(self._run.records), self._run.coverage.greedy(PAGE)
        return self._picks[1]

    def searched(self, search: str) -> tuple[list[Filter], str | None]:
        """The filters of a search, or else why it is not applied. Most commands leave it alone."""
        if self._searched[0] != (state := (search, len(self._run.records))):
            try:
                self._searched = state, (searched(self._run, search), None)
            except ValueError as error:
                self._searched = state, ([], f"Not understood, so not applied. {error}")
        return self._searched[1]

    def passing(self, filters: list[Filter]) -> set[int]:
        return set(self._run.records).intersection(*(one.found for one in filters))

    def page(self, view: Browsing, selected: Finding | None, filters: list[Filter]) -> Payload:
        records, errors = self._run.records, self._run.errors
        if view.subset == "picked":
            indices, coverage = self.picks()
            caption = f"Picked to differ. They cover {percent(coverage)} of what matters."
            caption = caption if coverage else "No feature has a weight to pick by."
        elif view.subset == "failed":
            indices, caption = sorted(errors), f"{self._count(len(errors))} could not be explained"
        else:
            passing = self.passing(filters)
            indices, caption = self._sorted(passing, view, selected), self._count(len(records))
            if filters:
                which = {1: "the filter", 2: "both filters"}.get(len(filters), "every filter")
                caption = f"{len(indices):,} of {caption} pass{'es' * (len(indices) == 1)} {which}"
            if selected:
                caption += f". Weights are for “{shorten(selected.target, 40)}”."
        page = max(0, min(view.page, (len(indices) - 1) // PAGE))
        shown = indices[page * PAGE : (page + 1) * PAGE]
        return {
            "rows": [self.row(records[i], selected, view.search) for i in shown if i in records],
            "failures": [
                {"index": i, "reason": complaint(errors[i]).partition("\n")[0]}
                for i in shown
                if i in errors
            ],
            "filters": [{"label": one.label, "undo": one.undo} for one in filters],
            "misread": self.searched(view.search)[1],
            "caption": caption,
            "total": len(indices),
            "page": page,
            "size": PAGE,
        }

    def _count(self, count: int) -> str:
        return f"{count:,} {self._run.instances.dataset.noun}{'s' * (count != 1)}"

    def _sorted(self, indices: set[int], view: Browsing, selected: Finding | None) -> list[int]:
        ranks = {name: rank for rank, name in enumerate(self._run.class_order)}
        orders: dict[str, Callable[[Record], Any]] = {
            "index": lambda record: record.index,
            "class": lambda record: (ranks[record.predicted], -record.confidence),
            "confidence": lambda record: record.confidence,
            "fit": lambda record: record.explanation.fidelity,
            "mistakes": lambda record: (record.error, record.confidence),
            "weight": lambda record: selected and selected.weights[record.index],
        }
        order, records = orders[view.sort], self._run.records
        return sorted(sorted(indices), key=lambda i: order(records[i]), reverse=view.descending)

    def row(self, record: Record, finding: Finding | None = None, search: str = "") -> Payload:
        known = self._run.matcher.known
        # Saved results may have been explained for another class than the predicted one.
        weights = record.weights.get(finding.target if finding else record.predicted, {})
        heaviest = sorted(weights.items(), key=lambda pair: -abs(pair[1]))
        feature = record.members[key_of(finding)][0] if finding else None
        return {
            "index": record.index,
            "excerpt": record.entry.excerpt(feature, search),
            "picture": self.thumbnail(record.index, None),
            "chips": [
                {"label": known[key].caption or known[key].label, "weight": weight}
                for key, weight in heaviest[:_CHIPS]
                if abs(weight) >= _SLIGHT * abs(heaviest[0][1])
            ],
            "predicted": record.predicted,
            "confidence": record.confidence,
            "truth": record.truth if record.error or record.numeric else None,
            "fit": record.explanation.fidelity,
            "weight": finding.weights[record.index] if finding else None,
        }
