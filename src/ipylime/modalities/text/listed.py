"""A list of texts, such as retrieved passages. Each is one feature, unless it is split further."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import Any, ClassVar

import numpy as np

from ...layout import Ground, Layout
from ...limits import Limit
from ...readable import find, loose
from ...samples import Codes, Indices
from ..base import Modality, Options
from ..dataset import CommonFeature, Dataset, Entry
from ..view import Tints, View
from . import spans
from .text import Text, sendable_text
from .view import TextView

_WHOLE = "items"
_QUOTED = 26


class TextListView(View, tag="texts", frozen=True):
    items: list[TextView]
    """Their owners count the features of the whole list."""
    first_format: ClassVar[int] = 2

    @property
    def joined(self) -> TextView:
        pieces = [""]
        for place, item in enumerate(self.items):
            pieces[-1] += "\n\n" * bool(place) + item.pieces[0]
            pieces += item.pieces[1:]
        return TextView(pieces, [owner for item in self.items for owner in item.owners])

    def depicts(self, d: int, segments: Indices | None) -> bool:
        whole = all(len(item.pieces) == 2 * len(item.owners) + 1 for item in self.items)
        return whole and self.joined.depicts(d, segments)

    def noun(self, features: Sequence[str]) -> str:
        return "item" if all(map(str.isdigit, features)) else "feature"

    def payload(self, features: Sequence[str], segments: Indices | None) -> dict[str, Any]:
        items = [{"pieces": item.pieces, "owners": item.owners} for item in self.items]
        return super().payload(features, segments) | {"items": items}

    def html(self, tints: Tints) -> str:
        return self.joined.html(tints)

    def banner(self, figure: Any, points: Any, room: float, tints: Tints) -> float:
        return self.joined.banner(figure, points, room, tints)


class TextListEntry(Entry[TextListView]):
    def identify(self, feature: int) -> CommonFeature:
        """A whole item is matched by its place in the list, and a piece of one by its words."""
        name = self.features[feature]
        words = name.partition(": ")[2] or name
        return CommonFeature(loose(words), loose(words), words)

    @property
    def text(self) -> str:
        return "".join(self.view.joined.pieces)


class TextLists(Dataset):
    entry_type, noun = TextListEntry, "list"


def _opening(item: str) -> str:
    """
    >>> _opening("The tower was built for the fair of 1889.")
    'The tower was built for…'
    """
    line = " ".join(item[:200].split())
    return line if len(line) <= _QUOTED else f"{line[:_QUOTED].rsplit(' ', 1)[0]}…"


class TextList(Modality):
    """Hiding a whole item drops it from the list."""

    layout = Layout("list of texts", "lists")
    view_type = TextListView
    dataset_type = TextLists
    lasting_names = False

    def __init__(self, x: Any, options: Options) -> None:
        self._items, self._container = list(x), tuple if isinstance(x, tuple) else list
        characters = sum(map(len, self._items))
        Limit.CHARACTERS.check(characters)
        Limit.FEATURES.check(len(self._items))
        self.input_bytes = 4 * characters + 8 * len(self._items)
        self._ways = self._by_item(options.features)
        self._split = {
            index: Text(self._items[index], replace(options, features=way))
            for index, way in self._ways.items()
            if self._items[index].strip()
        }
        if options.fill is not None and not self._ways:
            raise ValueError(
                "fill has no effect, since a hidden item is dropped from the list.\n"
                "Leave fill out, or split the items with features='words'."
            )
        names, labels, self._own = list[str](), list[str](), list[slice]()
        for index, item in enumerate(self._items):
            text = self._split.get(index)
            own = [f"{index}: {name}" for name in text.features] if text else [str(index)]
            self._own.append(slice(len(names), len(names) + len(own)))
            names += own
            start = sendable_text(_opening(item))
            labels += own if text else [f"{index} “{start}”"]
        self.features, self.labels = tuple(names), tuple(labels)
        nouns = {self._split[i].noun if i in self._split else "item" for i in range(len(x))}
        self.noun = nouns.pop() if len(nouns) == 1 else "feature"

    def _by_item(self, choice: Any) -> dict[int, Any]:
        """How each item that is not left whole is split."""
        places = list(map(str, range(len(self._items))))
        given = choice if isinstance(choice, Mapping) else dict.fromkeys(places, choice)
        ways = {find("item", str(key), places): way for key, way in given.items()}
        return {i: way for i, way in ways.items() if way is not None and loose(way) != _WHOLE}

    @cached_property
    def excerpts(self) -> tuple[str, ...]:
        split = {index: text.excerpts for index, text in self._split.items()}
        return tuple(one for i, item in enumerate(self._items) for one in split.get(i, [item]))

    def batch(self, codes: Codes) -> list[Any]:
        kept = np.ones((len(codes), len(self._items)), dtype=bool)
        columns = []
        for index, (item, own) in enumerate(zip(self._items, self._own, strict=True)):
            if text := self._split.get(index):
                columns.append(text.batch(codes[:, own]))
            else:
                columns.append([item] * len(codes))
                kept[:, index] = codes[:, own.start] == 0
        rows = zip(*columns, strict=True)
        return list(map(self._container, map(compress, rows, kept.tolist())))

    def grounds(self, codes: Codes) -> list[Ground]:
        return [Ground()]

    def mask(self, hidden: Any) -> Any:
        """An item's number stands for all of it."""
        names = list[Any]()
        for name in [hidden] if isinstance(hidden, str) else hidden:
            whole = str(name).isdecimal() and int(name) < len(self._own)
            names += self.features[self._own[int(name)]] if whole else [str(name)]
        return super().mask(names)

    def payload(self) -> dict[str, Any]:
        shown = super().payload()
        for index, (item, drawn) in enumerate(zip(self._items, shown["items"], strict=True)):
            text = self._split.get(index)
            drawn["handles"] = text.handles if text else {}
            drawn["long"] = len(spans.sentences(item)) > 1
        return shown

    def retyped(self, text: Any, part: int | None) -> Any:
        return self._container(text)

    def resplit(self, choice: Any, part: int | None) -> Any:
        """The choice is an item's number, and how to split that one or which sentence of it."""
        index, way = choice
        if not isinstance(way, str):
            way = self._split[index].resplit([way], None)
        return {i: one for i, one in (self._ways | {index: way}).items() if one != _WHOLE} or _WHOLE

    @cached_property
    def view(self) -> TextListView:
        items = []
        for index, own in enumerate(self._own):
            text = self._split.get(index)
            inner = (
                text.view if text else TextView(["", sendable_text(self._items[index]), ""], [0])
            )
            items.append(TextView(inner.pieces, [own.start + owner for owner in inner.owners]))
        return TextListView(items)
