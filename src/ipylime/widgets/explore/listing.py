"""The instances on screen: filtered, sorted and paged here, so that only one page is sent."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any

from ...dataset.appearance import APPEARANCES
from ...dataset.dataset_run import DatasetRun
from ...dataset.marks import Dependence
from ...dataset.matching import kind_of
from ...dataset.records import Record
from ...dataset.summary import Finding
from ..payloads import Payload, complaint
from .search import Search
from .view import View

PAGE = 7
_CHIPS, _SLIGHT = 3, 0.1
_BEFORE, _LENGTH = 16, 160

_ORDERS: dict[str, Callable[[Record], Any]] = {
    "index": lambda record: record.index,
    "class": lambda record: (record.predicted, -record.confidence),
    "confidence": lambda record: record.confidence,
    "fit": lambda record: record.explanation.fidelity,
    "mistakes": lambda record: (record.error, record.confidence),
}


class Listing:
    def __init__(self, run: DatasetRun) -> None:
        self._run = run
        self._search = Search(run.matcher.known)
        self._picks: tuple[int, tuple[list[int], float]] = 0, ([], 0.0)
        self.thumbnail = lru_cache(1024)(partial(_thumbnail, run.records))

    def picks(self) -> tuple[list[int], float]:
        """The picked instances, and the share of the importance that they cover."""
        if self._picks[0] != len(self._run.records):
            self._picks = len(self._run.records), self._run.coverage.greedy(PAGE)
        return self._picks[1]

    def page(
        self,
        view: View,
        finding: Finding | None,
        dependence: Dependence,
        expected: Mapping[str, str],
    ) -> Payload:
        records, summary = self._run.records, self._run.summary
        weights = finding.weights if finding and view.subset == "feature" else {}
        subsets: dict[str, Callable[[], Iterable[int]]] = {
            "picked": lambda: self.picks()[0],
            "all": lambda: records,
            "mistakes": lambda: (index for index, one in records.items() if one.error),
            "feature": lambda: weights,
            "dependent": lambda: (index for index, size in dependence.effects.items() if size),
            "disagreeing": lambda: summary.disagreeing(view.mark, expected.get(view.mark, "")),
            "failed": lambda: sorted(self._run.errors),
        }
        indices = list(subsets[view.subset]())
        if view.subset not in ("picked", "failed"):
            orders = _ORDERS | {"weight": lambda record: weights.get(record.index, 0)}
            chosen = self._filtered(map(records.__getitem__, sorted(indices)), view)
            chosen.sort(key=orders[view.sort], reverse=view.descending)
            indices = [record.index for record in chosen]
        page = max(0, min(view.page, (len(indices) - 1) // PAGE))
        shown = indices[page * PAGE : (page + 1) * PAGE]
        failures = ((index, self._run.errors[index]) for index in shown if index not in records)
        focus = finding if weights else None
        return {
            "rows": [self.row(records[i], focus, view.search) for i in shown if i in records],
            "failures": [{"index": i, "reason": complaint(error)} for i, error in failures],
            "total": len(indices),
            "page": page,
            "size": PAGE,
            "coverage": self.picks()[1] if view.subset == "picked" else None,
        }

    def _filtered(self, records: Iterable[Record], view: View) -> list[Record]:
        chosen = [one for one in records if view.predicted in (None, one.predicted)]
        return self._search.matching(chosen, view.search)

    def row(self, record: Record, finding: Finding | None = None, search: str = "") -> Payload:
        explanation, known = record.explanation, self._run.matcher.known
        weights = record.weights[finding.target if finding else record.predicted]
        heaviest = sorted(weights.items(), key=lambda pair: -abs(pair[1]))
        feature = record.members[finding._key][0] if finding else None
        return {
            "index": record.index,
            "text": _excerpt(explanation._display["instance"], feature, search),
            "picture": self.thumbnail(record.index, None),
            "chips": [
                {"label": known[key].label, "weight": weight}
                for key, weight in heaviest[:_CHIPS]
                if abs(weight) >= _SLIGHT * abs(heaviest[0][1])
            ],
            "predicted": record.predicted,
            "confidence": record.confidence,
            "truth": record.truth if record.error or record.numeric else None,
            "fit": explanation.fidelity,
            "weight": finding.weights[record.index] if finding else None,
        }


def _thumbnail(records: Mapping[int, Record], index: int, feature: int | None) -> str | None:
    explanation = records[index].explanation
    looks = APPEARANCES.get(kind_of(explanation))
    return looks(explanation).thumbnail(feature) if looks else None


def _excerpt(view: dict[str, Any], feature: int | None, search: str) -> list[str] | None:
    """A stretch of a text, as what comes before the word in question, the word, and the rest."""
    if view["kind"] != "text":
        return None
    pieces, wanted = view["pieces"], search.strip().lower()
    text, start, length = "".join(pieces), 0, 0
    if feature is not None:
        place = 2 * view["owners"].index(feature) + 1
        start, length = sum(map(len, pieces[:place])), len(pieces[place])
    elif wanted and wanted in text.lower():
        start, length = text.lower().index(wanted), len(wanted)
    lead = text[max(0, start - _BEFORE) : start]
    before = lead if start <= _BEFORE else f"… {lead.split(' ', 1)[-1]}"
    stop = start + min(length, _LENGTH)
    return [before, text[start:stop], text[stop : stop + _LENGTH]]
