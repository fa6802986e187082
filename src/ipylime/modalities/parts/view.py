"""Each part drawn by its own view, under its name."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec

from ...readable import escaped, printable, shorten
from ...samples import Indices
from ..base import Modality
from ..label_map import LabelMap
from ..view import Tints, View
from .members import qualified

_V = TypeVar("_V", bound=View)
# In points.
_HEADING = 17


class PartView(msgspec.Struct, Generic[_V], frozen=True, omit_defaults=True):
    name: str
    count: int = 0
    """How many features it has. They follow those of the parts before it."""
    view: _V | None = None
    segments: LabelMap | None = None
    fixed: str = ""
    """What is shown of a part that has no view."""

    @classmethod
    def of(cls, name: str, part: Modality | str, *, filled: bool = False) -> Self:
        if isinstance(part, str):
            return cls(name, fixed=part)
        segments = None if part.segments is None else LabelMap.of(part.segments)
        view: Any = part.filled_view if filled else part.view
        return cls(name, len(part.features), view, segments)

    @property
    def label_map(self) -> Indices | None:
        return None if self.segments is None else self.segments.unpacked()

    def bare(self, names: Sequence[str]) -> list[str]:
        """Its features' names or labels, as the part itself has them."""
        return [name.removeprefix(qualified(self.name, "")) for name in names]

    def tinted(self, whole: Tints, own: slice) -> Tints:
        inside = range(own.start, own.stop)
        return replace(
            whole,
            features=self.bare(whole.features[own]),
            segments=self.label_map,
            used=[feature - own.start for feature in whole.used if feature in inside],
            hidden=frozenset(i - own.start for i in whole.hidden if i in inside),
            changes={i - own.start: text for i, text in whole.changes.items() if i in inside},
            effects=whole.effects[own],
            strengths=whole.strengths[own],
            spot=whole.spot if whole.spot and whole.spot.part == self.name else None,
        )


class PartsView(View, Generic[_V], tag="parts", frozen=True):
    parts: list[PartView[_V]]
    first_format: ClassVar[int] = 2

    def stretches(self) -> Iterator[tuple[PartView[_V], slice]]:
        first = 0
        for part in self.parts:
            yield part, slice(first, first + part.count)
            first += part.count

    def drawn(self) -> Iterator[tuple[PartView[_V], View, slice]]:
        return ((part, part.view, own) for part, own in self.stretches() if part.view is not None)

    @property
    def has_panel(self) -> bool:  # type: ignore[override]
        return any(view.has_panel for _, view, _ in self.drawn())

    def depicts(self, d: int, segments: Indices | None) -> bool:
        drawn = list(self.drawn())
        return sum(part.count for part in self.parts) == d == sum(
            part.count for part, _, _ in drawn
        ) and all(
            part.count >= 0 and view.depicts(part.count, part.label_map) for part, view, _ in drawn
        )

    def noun(self, features: Sequence[str]) -> str:
        nouns = {view.noun(part.bare(features[own])) for part, view, own in self.drawn()}
        return nouns.pop() if len(nouns) == 1 else super().noun(features)

    def payload(self, features: Sequence[str], segments: Indices | None) -> dict[str, Any]:
        def drawn(part: PartView[Any], own: slice) -> dict[str, Any]:
            view: Any = part.view
            names = part.bare(features[own])
            return {"view": view.payload(names, part.label_map), "noun": view.noun(names)}

        return self.with_payloads(drawn)

    def with_payloads(self, of: Callable[[PartView[Any], slice], dict[str, Any]]) -> dict[str, Any]:
        parts = [
            {"name": part.name, "count": part.count, "fixed": part.fixed}
            | {"view": None, "noun": "", "controls": 0}
            | ({} if part.view is None else of(part, own))
            for part, own in self.stretches()
        ]
        return {"kind": self.__struct_config__.tag, "parts": parts}

    def _owner(self, name: str) -> tuple[PartView[_V], View]:
        """The part with the longest name that fits."""
        fitting = (one for one in self.drawn() if name.startswith(qualified(one[0].name, "")))
        part, view, _ = max(fitting, key=lambda one: len(one[0].name), default=next(self.drawn()))
        return part, view

    def details(self, labels: Sequence[str]) -> list[str]:
        return [one for _, view, own in self.drawn() for one in view.details(labels[own])]

    def opposite(self, name: str, label: str) -> str | None:
        part, view = self._owner(name)
        own = view.opposite(*part.bare([name, label]))
        return own and qualified(part.name, own)

    def condition(self, name: str, label: str, kept: bool) -> str:
        part, view = self._owner(name)
        own_name, own_label = part.bare([name, label])
        return qualified(part.name, view.condition(own_name, own_label, kept))

    def html(self, tints: Tints) -> str:
        blocks = []
        for part, own in self.stretches():
            if part.view is None:
                aside = "held fixed" if part.fixed else "empty"
                style = "white-space:pre-wrap;max-height:120px;overflow:auto"
                body = f'<div dir="auto" style="{style};opacity:0.7">{escaped(part.fixed)}</div>'
            elif body := part.view.html(part.tinted(tints, own)):
                aside = ""
            else:
                continue
            heading = f"<b>{escaped(part.name)}</b> <small>{aside}</small>"
            blocks.append(f'<div style="margin-bottom:10px"><div>{heading}</div>{body}</div>')
        return f'<div style="flex:1 1 280px;min-width:0">{"".join(blocks)}</div>'

    def plot(self, panel: Any, tints: Tints) -> None:
        panels = [one for one in self.drawn() if one[1].has_panel]
        panel.set_axis_off()
        for row, (part, view, own) in enumerate(reversed(panels)):
            inner = panel.inset_axes(
                [0, row / len(panels), 1, 1 / len(panels) - 0.12 * (len(panels) > 1)]
            )
            view.plot(inner, part.tinted(tints, own))
            inner.set_title(_heading(part), loc="left", size=9, weight="bold", parse_math=False)

    def banner(self, figure: Any, points: Any, room: float, tints: Tints) -> float:
        from matplotlib.transforms import Affine2D

        top = 0.0
        for part, view, own in self.drawn():
            below = Affine2D().translate(0, -top - _HEADING) + points
            if height := view.banner(figure, below, room, part.tinted(tints, own)):
                style = {"size": 9, "weight": "bold", "parse_math": False}
                figure.text(0, 3, _heading(part), transform=below, **style)
                top += _HEADING + height
        return top


def _heading(part: PartView[Any]) -> str:
    return printable(shorten(part.name, 60))
