"""An explained instance with parts, matched and listed part by part."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from .. import registry
from ..dataset import Appearance, CommonFeature, Entry
from ..view import View
from .members import qualified
from .view import PartsView


class PartsEntry(Entry[PartsView[View]]):
    @cached_property
    def entries(self) -> dict[str, tuple[slice, Entry[Any]]]:
        """By part, its stretch of the features and its own entry."""
        found = {}
        for part, view, own in self.view.drawn():
            named = part.bare(self.features[own]), part.bare(self.labels[own])
            cells = self.cells[own]
            found[part.name] = own, registry.entry_type(view)(view, *named, part.label_map, cells)
        return found

    def _owner(self, feature: int) -> tuple[str, Entry[Any], int]:
        return next(
            (name, entry, feature - own.start)
            for name, (own, entry) in self.entries.items()
            if feature < own.stop
        )

    def identify(self, feature: int) -> CommonFeature | Appearance:
        name, entry, own = self._owner(feature)
        if isinstance(found := entry.identify(own), Appearance):
            return replace(found, prefix=qualified(name, ""))
        return CommonFeature(
            *(qualified(name, one) for one in (found.key, found.name, found.label))
        )

    def is_signed(self, feature: int) -> bool:
        _, entry, own = self._owner(feature)
        return entry.is_signed(own)

    def thumbnail(self, feature: int | None) -> str | None:
        if feature is None:
            return next(
                filter(None, (one.thumbnail(None) for _, one in self.entries.values())), None
            )
        _, entry, own = self._owner(feature)
        return entry.thumbnail(own)

    def excerpt(self, feature: int | None, search: str) -> list[str] | None:
        if feature is not None:
            _, entry, own = self._owner(feature)
            if found := entry.excerpt(own, search):
                return found
        every = [one for _, entry in self.entries.values() if (one := entry.excerpt(None, search))]
        matching = (one for one in every if one[1])
        return next(matching, ["", "", " · ".join(one[2] for one in every)] if every else None)

    @property
    def values(self) -> dict[str, Any]:
        return {
            qualified(part, name): value
            for part, (_, entry) in self.entries.items()
            for name, value in entry.values.items()
        }

    @property
    def text(self) -> str:
        return "\n".join(entry.text for _, entry in self.entries.values())


def entry_type(view: View) -> type[Entry[Any]]:
    """How an explanation with this view is matched with others."""
    return PartsEntry if isinstance(view, PartsView) else registry.entry_type(view)
