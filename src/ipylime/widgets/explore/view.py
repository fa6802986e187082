"""Which features and instances the user has asked to see."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class View:
    """js/explore/payloads.ts gives the values that each field can take."""

    scope: str | None = None
    """The class whose features are listed. None is overall."""
    find: str = ""
    features: int = 10
    feature: str | None = None
    """The key of the feature that is selected."""
    subset: str = "picked"
    mark: str = ""
    """The expectation whose disagreements are listed."""
    search: str = ""
    predicted: str | None = None
    sort: str = "index"
    descending: bool = False
    page: int = 0

    def changed(self, changes: dict[str, Any]) -> "View":
        """This view after a change on screen, with whatever that change implies."""
        implied: dict[str, Any] = {"page": 0}
        unselected = self.subset == "feature" and "feature" in changes
        narrowed = self.subset == "picked" and changes.keys() & {"search", "predicted", "sort"}
        if changes.get("feature"):
            implied |= {"subset": "feature", "sort": "weight", "descending": True}
        elif unselected or narrowed:
            implied["subset"] = "all"
        view = replace(self, **(implied | changes))
        if view.sort == "weight" and view.subset != "feature":
            view = replace(view, sort="index", descending=False)
        return view
