"""What narrows the list. Each filter is worded beside the rule that it applies."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any

from ...dataset.dataset_run import DatasetRun
from ...dataset.dependence import Dependence
from ...dataset.records import Record
from ...dataset.situating import is_numeric
from ...dataset.summary import Finding, key_of
from ...readable import loose, shorten
from .browsing import Browsing


@dataclass(frozen=True)
class Filter:
    label: str
    found: Set[int]
    undo: dict[str, Any]
    """The change that takes it away."""


def chosen(
    run: DatasetRun,
    view: Browsing,
    selected: Finding | None,
    dependence: Dependence,
    expected: Mapping[str, str],
) -> Iterator[Filter]:
    assert run.sample
    records, numeric = run.records.items(), is_numeric(run.sample.model)
    if view.subset == "mistakes":
        yield Filter("mistakes", {i for i, one in records if one.error}, {"subset": "all"})
    if (name := view.predicted) is not None:
        found = {i for i, one in records if one.predicted == name}
        yield Filter(f"predicted “{shorten(name, 40)}”", found, {"predicted": None})
    if selected:
        label = f"explanation uses “{_called(run, key_of(selected))}”"
        yield Filter(label, selected.weights.keys(), {"feature": None})
    if view.dependent:
        label = f"{'moves' if numeric else 'changes class'} without what is marked"
        yield Filter(label, set(dependence.changed), {"dependent": False})
    if mark := view.disagreeing:
        against = "lowers" if numeric else "counts against"
        label = f"“{_called(run, mark)}” {against} “{shorten(expected[mark], 40)}”"
        yield Filter(
            label, set(run.summary.disagreeing(mark, expected[mark])), {"disagreeing": None}
        )


def _called(run: DatasetRun, key: str) -> str:
    common = run.matcher.known.get(key)
    return shorten(common.caption or common.label if common else key, 60)


def searched(run: DatasetRun, search: str) -> list[Filter]:
    """A ValueError says what is not understood."""
    if not ((search := search.strip()) and run.records):
        return []
    if search.startswith("#") and search[1:].isdecimal():
        found = {index for index in run.records if str(index) == search[1:]}
        return [Filter(shorten(search), found, {"search": ""})]
    entries = {index: one.entry for index, one in run.records.items()}
    terms, filters = run.instances.dataset.terms(search, entries), []

    def text(record: Record) -> str:
        labels = (run.matcher.known[key].label for key in record.members)
        return loose("\n".join([entries[record.index].text, *labels]))

    for term in terms:
        undo = {"search": " and ".join(other.typed for other in terms if other is not term)}
        if term.found is None:
            wanted = loose(term.typed)
            found = {index for index, one in run.records.items() if wanted in text(one)}
            filters.append(Filter(f"contains “{shorten(term.typed, 40)}”", found, undo))
        else:
            filters.append(Filter(shorten(term.understood), term.found, undo))
    return filters
