"""What the overview is sent, as strict JSON. js/explore/payloads.ts gives the shapes as types."""

import heapq
import statistics
from collections.abc import Mapping, Sequence

from ...dataset.dataset_run import DatasetRun
from ...dataset.dependence import Dependence
from ...dataset.marks import Marks, feature_noun
from ...dataset.pool import fit_notes, fits_of
from ...dataset.retraining import Retrained
from ...dataset.situating import is_numeric
from ...dataset.summary import Finding, key_of, spread
from ...readable import listing
from ..base import Payload
from .browsing import Browsing
from .listing import Listing

_DOTS = 60
_LISTED_CLASSES = 200


def headline(run: DatasetRun) -> Payload:
    assert run.sample
    model = run.sample.model
    records, counts = run.records.values(), run.summary.predicted
    errors = [record.error for record in records if record.truth is not None]
    fits = fits_of(record.explanation for record in records)
    listed = set(heapq.nlargest(_LISTED_CLASSES, run.classes, counts.__getitem__))
    return {
        "noun": run.instances.dataset.noun,
        "featureNoun": feature_noun(run),
        "kind": model.kind.name,
        "rule": model.rule.wording(model.kind, model.names),
        "numeric": is_numeric(model),
        "classes": [name for name in run.class_order if name in listed],
        "labelled": len(errors),
        "error": sum(errors),
        "fit": statistics.median(fits) if fits else None,
        "notes": _notes(run, fits),
    }


def _notes(run: DatasetRun, fits: list[float]) -> list[str]:
    assert run.sample
    notes = list(run.sample.model.notes)
    truths = {one.truth for one in run.records.values() if isinstance(one.truth, str)}
    if not run.sample.model.kind.open_ended and (strange := sorted(truths - run.classes.keys())):
        notes.append(
            f"y holds {listing(strange)}, but the model's classes are {listing(run.classes)}, "
            "so those count as mistakes. If they are the same classes, pass class_names."
        )
    return [*notes, *fit_notes(fits)]


def features(run: DatasetRun, shown: Listing, view: Browsing, selected: Finding | None) -> Payload:
    found = run.summary.leading(view.scope, view.features + 1, view.find)
    return {
        "findings": [_finding(run, shown, one, 3) for one in found[: view.features]],
        "more": len(found) > view.features,
        "selected": _selected(run, shown, selected) if selected else None,
    }


def _finding(run: DatasetRun, shown: Listing, finding: Finding, pictures: int) -> Payload:
    weights, key = finding.weights, key_of(finding)
    strongest = heapq.nlargest(pictures, weights, lambda index: abs(weights[index]))
    drawn = (shown.thumbnail(i, run.records[i].members[key][0]) for i in strongest)
    return {
        "key": key,
        "name": finding.name,
        "label": finding.label,
        "caption": run.matcher.known[key].caption,
        "target": finding.target,
        "importance": finding.importance,
        "count": len(weights),
        "median": statistics.median(weights.values()) if weights else 0,
        "dots": spread(finding, _DOTS),
        "mixed": finding.mixed,
        "pictures": list(filter(None, drawn)),
    }


def _selected(run: DatasetRun, shown: Listing, finding: Finding) -> Payload:
    sides, weights = run.summary.sides(key_of(finding), finding.target), finding.weights
    examples = [max(side, key=lambda i: abs(weights[i])) for side in sides if finding.mixed]
    return _finding(run, shown, finding, 8) | {
        "supporting": len(sides[0]),
        "opposing": len(sides[1]),
        "examples": [shown.row(run.records[index], finding) for index in examples],
    }


def marks(
    run: DatasetRun,
    shown: Listing,
    ignored: Sequence[str],
    expected: Mapping[str, str],
    dependence: Dependence,
) -> Payload:
    summary = run.summary

    def chip(name: str) -> Payload:
        if name not in summary.tallies or not run.matcher.known[name].caption:
            return {"name": name, "caption": None, "pictures": []}
        drawn = _finding(run, shown, summary.finding(name, None), 1)
        return {part: drawn[part] for part in ("name", "caption", "pictures")}

    return {
        "ignored": list(map(chip, ignored)),
        "expected": [
            chip(name) | {"target": target, "count": len(summary.disagreeing(name, target))}
            for name, target in expected.items()
        ],
        "among": len(run.records),
        "having": len(dependence.effects),
        "using": len(dependence.using),
        "effect": sum(dependence.effects.values()),
        "estimated": bool(dependence.unchecked or dependence.failed),
    }


def comparison(retrained: Retrained, now: Marks) -> Payload:
    then = retrained.marks
    same = (set(then.ignored), then.expected) == (set(now.ignored), now.expected)
    earlier = listing(dict.fromkeys([*then.ignored, *then.expected]))
    return {
        "measures": list(retrained.scores["after"]),
        "models": [
            {"name": name, "scores": list(scores.values())}
            for name, scores in retrained.scores.items()
        ],
        "notes": retrained.notes,
        "stale": None if same else f"The marks have changed since. These scores are for {earlier}.",
    }
