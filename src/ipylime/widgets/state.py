"""The widget's settings: how each is checked, and a snapshot of them all."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core.panel import Panel
from ..core.settings import positive, sample_budget
from .subject import Subject

QUESTION = ("num_features", "kernel_width", "family")
SETTINGS = (*QUESTION, "num_samples", "min_weight", "hidden", "values", "keep")
STAGING = ("guess", "large")
"""How the widget is put before a class. Reset leaves these alone."""


@dataclass(frozen=True)
class State:
    """All that Reset puts back."""

    subject: Subject
    pinned: Hashable | None
    settings: dict[str, Any]

    def about(self, subject: Subject) -> "State":
        """The same settings for another subject. It has no edits, and the locks that fit it."""
        features = subject.panel.modality.features
        keep = [name for name in self.settings["keep"] if name in features]
        return State(
            subject, self.pinned, self.settings | {"hidden": [], "values": {}, "keep": keep}
        )

    def matches(self, other: "State") -> bool:
        same = self.subject is other.subject and self.pinned == other.pinned
        # An edited cell can be NaN or NA, which equals nothing.
        return same and repr(self.settings) == repr(other.settings)


def checked(panel: Panel, name: str, value: Any) -> Any:
    """A setting in its usual form, or an error that says what is wrong with it."""
    modality = panel.modality
    if name in ("hidden", "keep"):
        names = [value] if isinstance(value, str) else [] if value is None else value
        found = (modality.features[modality.mask([one]).argmin()] for one in names)
        return list(dict.fromkeys(found))
    if name == "values":
        if value := dict(() if value is None else value):
            modality.edited(value)
        return value
    if name in STAGING:
        if not isinstance(value, bool | np.bool_):
            raise ValueError(f"{name}={value!r} is neither on nor off.\nUse True or False.")
        return bool(value)
    if name == "min_weight":
        return 0.0 if value == 0 else positive(name, value)
    if name == "num_samples":
        return sample_budget(value)
    return getattr(replace(panel.question, **{name: value}), name)
