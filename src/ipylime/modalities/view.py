"""An instance as plain data, which the widget, the static forms and the saved file all draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, TypeAlias

import msgspec
import numpy as np

from ..layout import Spot
from ..samples import Floats, Indices

# Blue and orange stay apart in every common kind of colour blindness.
FOR = (36, 112, 224)
AGAINST = (217, 105, 10)
NEITHER = (128, 136, 148)

Marked: TypeAlias = Literal["for", "against", "both", "none"]
"""Which regions of a picture are tinted."""


def colour(weight: float) -> tuple[int, int, int]:
    return FOR if weight > 0 else AGAINST if weight else NEITHER


def css(weight: float, opacity: float) -> str:
    return "background-color:rgba({},{},{},{:.2f})".format(*colour(weight), opacity)


def shade(weight: float) -> Any:
    """The colour as matplotlib takes it."""
    return np.array(colour(weight)) / 255


@dataclass(frozen=True)
class Tints:
    """What an explanation paints on its instance."""

    features: Sequence[str]
    segments: Indices | None
    used: list[int]
    """The features that the surrogate reads, the most telling first."""
    effects: Floats
    """Signed, for each feature."""
    strengths: Floats
    """How strongly to colour each feature: from 0, if unused, to 1."""
    spot: Spot | None = None
    """Where the model found the thing that is explained."""
    hidden: frozenset[int] = frozenset()
    changes: Mapping[int, str] = field(default_factory=dict)
    """From `Modality.changes`."""
    marked: Marked = "both"


FORMAT_2 = msgspec.Meta(extra={"format": 2})
"""Marks a saved field that format 1 lacks: ``names: Annotated[list[str] | None, FORMAT_2] = None``.

At its default the field is left out of a file. Any other value makes the file format 2.
"""


class View(msgspec.Struct, tag_field="kind", frozen=True, omit_defaults=True):
    """A subclass has its modality's name as its tag, and its fields are what a file holds.

    It holds no row of the reference data. By default only the chart beside it is drawn.
    """

    first_format: ClassVar[int] = 1
    """The first format of saved files that has this kind of view."""
    has_panel: ClassVar[bool] = False
    """Whether a figure gives `plot` a panel beside the chart."""

    @property
    def panel_height(self) -> float:
        """The least that the panel needs, in inches."""
        return 2.7 * self.has_panel

    def depicts(self, d: int, segments: Indices | None) -> bool:
        """Whether a view that was read from a file goes with its features and its label map."""
        return True

    def noun(self, features: Sequence[str]) -> str:
        """What a saved page calls one feature."""
        return "feature"

    def payload(self, features: Sequence[str], segments: Indices | None) -> dict[str, Any]:
        """What the front end draws from, as far as a saved page can know it."""
        return {"kind": self.__struct_config__.tag, **msgspec.structs.asdict(self)}

    def details(self, labels: Sequence[str]) -> list[str]:
        """For each feature, what its bar says besides the label, if anything."""
        return [""] * len(labels)

    def opposite(self, name: str, label: str) -> str | None:
        """If the label is a statement, the one that is true while its feature is hidden."""
        return None

    def condition(self, name: str, label: str, kept: bool) -> str:
        """That a feature is kept, or hidden, in words."""
        if opposite := self.opposite(name, label):
            return label if kept else opposite
        return f"{label} is {'kept' if kept else 'hidden'}"

    def html(self, tints: Tints) -> str:
        """The tinted instance as HTML that needs no script or style sheet."""
        return ""

    def plot(self, panel: Any, tints: Tints) -> None:
        """Draw the tinted instance on matplotlib axes."""

    def banner(self, figure: Any, points: Any, room: float, tints: Tints) -> float:
        """Draw under a figure's title, and give the height that this took.

        `points` is a transform from points, with its origin at the top left. `room` is the width.
        """
        return 0
