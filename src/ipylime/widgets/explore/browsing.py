"""Which features and instances the user has asked to see."""

from dataclasses import dataclass, field, replace
from typing import Any

_UNFILTERED: dict[str, Any] = {
    "feature": None,
    "dependent": False,
    "disagreeing": None,
    "search": "",
    "predicted": None,
    "brushes": [],
}
_FIXED_LISTS = ("picked", "failed")


@dataclass(frozen=True)
class Browsing:
    """js/explore/payloads.ts gives the values that each field can take."""

    scope: str | None = None
    """The class whose features are listed. None is overall."""
    find: str = ""
    features: int = 10
    feature: str | None = None
    """The key of the feature that is selected."""
    subset: str = "picked"
    dependent: bool = False
    disagreeing: str | None = None
    """The expectation whose disagreements are listed."""
    search: str = ""
    predicted: str | None = None
    sort: str = "index"
    descending: bool = False
    page: int = 0
    plots: bool = False
    """Whether the beeswarm is open."""
    plotted: str | None = None
    """The column of the dependence plot, if the user has chosen one."""
    brushes: list[dict[str, Any]] = field(default_factory=list)

    def changed(self, changes: dict[str, Any]) -> "Browsing":
        """Filters add to each other, but a link from a count lists exactly what it counted."""
        implied: dict[str, Any] = {"page": 0}
        counted = changes.get("dependent") or changes.get("disagreeing")
        if counted or changes.get("subset") in _FIXED_LISTS:
            implied |= _UNFILTERED | {"subset": "all"}
        elif self.subset in _FIXED_LISTS and any(map(changes.get, [*_UNFILTERED, "sort"])):
            implied["subset"] = "all"
        if changes.get("feature"):
            implied |= {"sort": "weight", "descending": True, "plotted": None}
        new = replace(self, **(implied | changes))
        if new.sort == "weight" and not new.feature:
            new = replace(new, sort="index", descending=False)
        return new
