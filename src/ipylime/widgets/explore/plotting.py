"""Explore's beeswarm and dependence plot, and the brushes that are drawn on them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from itertools import islice
from typing import Any

import numpy as np

from ...dataset import swarms
from ...dataset.dataset_run import DatasetRun
from ...dataset.lanes import Sheet, noun_for
from ...dataset.pool import merged, plotted_name
from ...dataset.summary import Finding, key_of
from ...export.report import display
from ...readable import listing, number, shorten
from ..base import Payload
from .browsing import Browsing
from .filters import Filter

_LANES, _DOTS, _LISTED = 10, 700, 200


class Plotting:
    def __init__(self, run: DatasetRun) -> None:
        self._run = run
        self._sheets: dict[str, Sheet] = defaultdict(Sheet)
        self._seen: dict[str, int] = defaultdict(int)

    def sheet(self, target: str) -> Sheet:
        """One class's weights in every instance so far that has them."""
        sheet, known = self._sheets[target], self._run.matcher.known
        for record in islice(self._run.records.values(), self._seen[target], None):
            if target in record.weights:
                named = ((plotted_name(known[k]), w) for k, w in record.weights[target].items())
                sheet.add(record.index, merged(named), record.entry.values)
            self._seen[target] += 1
        return sheet

    @property
    def _method(self) -> str:
        return next(iter(self._run.records.values())).explanation.method

    def _usual(self) -> str:
        """The class that was asked for, or the second of two, or else the first one explained."""
        first, run = next(iter(self._run.records.values())), self._run
        free = run.instances.options.get("target") is None
        if free and len(first.weights) == len(run.classes) == 2:
            return list(run.classes)[1]
        return display(first.explanation).name

    def payload(
        self, view: Browsing, selected: Finding | None, passing: Set[int] | None
    ) -> Payload | None:
        if not (view.plots and self._run.records):
            return None
        target = view.scope or self._usual()
        sheet = self.sheet(target)
        names = sheet.leading(_LISTED)
        asked = view.plotted or (
            selected and plotted_name(self._run.matcher.known[key_of(selected)])
        )
        chosen = asked if asked and sheet.totals.get(asked) else next(iter(names), None)
        shown = names[:_LANES]
        if chosen and chosen not in shown:
            shown[-1] = chosen
        rows = None if passing is None else np.fromiter(passing, int, len(passing))
        return swarms.payload(sheet, target, self._method, shown, _DOTS, rows) | {
            "chosen": chosen,
            "names": list(dict.fromkeys([*names, *shown])),
        }

    def filters(self, view: Browsing) -> Iterator[Filter]:
        for brush in view.brushes:
            others = [other for other in view.brushes if other is not brush]
            yield Filter(*self._brushed(brush), {"brushes": others})

    def _brushed(self, brush: Mapping[str, Any]) -> tuple[str, set[int]]:
        """What a brush covers in words, and the rows in it, whether or not they are drawn."""
        lane, (low, high) = self.sheet(brush["target"]).lane(brush["name"]), brush["weights"]
        inside = (low <= lane.weights) & (lane.weights <= high)
        name, target = shorten(lane.name, 40), shorten(brush["target"], 40)
        label = (
            f"{noun_for(self._method)} for “{target}” from {number(low, 6)} to {number(high, 6)}"
        )
        if (values := brush["values"]) is None or not (scale := lane.scale):
            return f"{name}: {label}", set(lane.rows[inside].tolist())
        among, parts = values["among"], []
        along = np.isin(scale.places, [scale.named[one] for one in among if one in scale.named])
        if bounds := values["between"]:
            along |= scale.measured & (bounds[0] <= scale.places) & (scale.places <= bounds[1])
            parts.append("from {} to {}".format(*map(scale.wording, bounds)))
        parts += [listing(among, 3)] * bool(among)
        return f"{name} {' or '.join(parts)}, {label}", set(lane.rows[inside & along].tolist())
