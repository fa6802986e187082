"""An explanation as a widget has it on screen. Every static form draws this too."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from ..modalities.view import Marked, View
from .report import Report, display


@dataclass(frozen=True)
class Staging:
    """By default, nothing has been done to the explanation."""

    model: str | None = None
    least: float = 0.0
    """Smaller weights are not drawn."""
    marked: Marked = "both"
    hidden: tuple[int, ...] = ()
    changes: Mapping[int, str] = field(default_factory=dict)
    """From `Modality.changes`."""
    edits: str = ""
    """Both of those in words. It is empty for the instance as it was given."""
    answer: Mapping[str, Any] = field(default_factory=dict)
    """The figures for the edited instance: `Answer` in js/explain/payloads.ts."""
    writes: str | None = None
    """What a model that writes says for the edited instance."""
    rivals: tuple[Report, ...] = ()
    """In a comparison, every model that has a result. This one is among them."""
    page: Mapping[str, Any] = field(default_factory=dict)
    """What a saved page starts from: the optional part of `Saved` in js/explain/offline.ts."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class _Staged(Report):
    _staging: Staging


def staged(report: Report, view: View, how: Staging) -> Report:
    shown = msgspec.structs.replace(display(report), instance=view)
    fields: dict[str, Any] = {**vars(report), "_display": shown}
    return _Staged(**fields, _staging=how)


def staging(report: Report) -> Staging:
    return report._staging if isinstance(report, _Staged) else Staging()


def models(report: Report) -> tuple[Report, ...]:
    """Those whose answers head it."""
    return staging(report).rivals or (report,)
