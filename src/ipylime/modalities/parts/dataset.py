"""Many instances with parts. A mark goes to the data set of the part that it names."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from ...readable import listing, loose, position
from ..base import Modality, Options
from ..dataset import Cleaner, Dataset, Entry, SearchTerm
from ..registry import part_kind
from .choices import by_name, held, is_gap, options_by_part
from .entry import PartsEntry
from .members import blamed, qualified, route
from .places import at, places, rebuilt


@dataclass(frozen=True)
class InParts:
    """Cleans some parts of each instance, and leaves the others as they are."""

    cleaners: Mapping[str, Cleaner]

    def __call__(self, instances: Iterable[Any]) -> list[Any]:
        return list(map(self._cleaned, instances))

    def _cleaned(self, x: Any) -> Any:
        own = ((path, self.cleaners.get(name)) for name, path in places(x).items())
        columns = {path: clean([at(x, path)]) for path, clean in own if clean}
        return next(iter(rebuilt(x, columns, 1)))


@dataclass(frozen=True)
class InTurn:
    cleaners: tuple[Cleaner, ...]

    def __call__(self, batch: Any) -> Any:
        return reduce(lambda cleaned, clean: clean(cleaned), self.cleaners, batch)


class _Composed(Dataset):
    entry_type = PartsEntry
    parts: dict[str, Dataset]
    _options: Options

    def _shared_out(self, names: Iterable[str]) -> dict[str, list[str]]:
        shares: dict[str, list[str]] = {name: [] for name in self.parts}
        for name in names:
            if found := route(name, list(self.parts)):
                shares[found[0]].append(str(found[1]))
        return shares

    def markable(self, sample: Any, name: Hashable) -> str | None:
        names = list(self.parts)
        whole = loose(name) and position(name, names) is not None
        if whole or not (found := route(name, names)):
            raise ValueError(
                f"{name!r} is not a feature of one of the parts.\nName it as 'part: feature', "
                f"where the part is one of {listing(filter(None, names))}."
            )
        part, own = found
        members = {one.name: one.modality for one in sample.members}
        with blamed(part):
            spelt = self.parts[part].markable(members.get(part), own)
        return None if spelt is None else qualified(part, spelt)

    def _marked_parts(
        self, entry: Any, names: frozenset[str]
    ) -> Iterable[tuple[str, slice, Entry[Any], frozenset[str]]]:
        shares = self._shared_out(names)
        for part, (own, inner) in entry.entries.items():
            if shares.get(part):
                yield part, own, inner, frozenset(shares[part])

    def marked(self, entry: Entry[Any], names: frozenset[str]) -> set[int]:
        return {
            own.start + feature
            for part, own, inner, marks in self._marked_parts(entry, names)
            for feature in self.parts[part].marked(inner, marks)
        }

    def isolating(
        self, entry: Entry[Any], names: frozenset[str], marked: set[int]
    ) -> tuple[dict[str, Any], list[str] | None]:
        splits, hidden, left = {}, list[str](), set(marked)
        for part, own, inner, marks in self._marked_parts(entry, names):
            keywords, _ = self.parts[part].isolating(inner, marks, set())
            if keywords:
                splits[part] = keywords
                hidden.append(part)
                left -= set(range(own.start, own.stop))
        hidden += [entry.features[feature] for feature in sorted(left)]
        changed = {option for keywords in splits.values() for option in keywords}
        return {option: self._given(option, entry, splits) for option in changed}, hidden

    def _given(self, option: str, entry: Any, splits: Mapping[str, Mapping[str, Any]]) -> Any:
        """The user's option, with other choices for some parts."""
        given, new = getattr(self._options, option), {p: own[option] for p, own in splits.items()}
        if given is not None and not isinstance(given, Mapping):
            return given if "" in self.parts else dict.fromkeys(entry.entries, given) | new
        return {
            key: one for key, one in (given or {}).items() if position(key, list(new)) is None
        } | new

    def removable(self, names: Sequence[str]) -> bool:
        shares = self._shared_out(names).items()
        return all(self._cleans(part) for part, marks in shares if marks)

    def _cleans(self, part: str) -> bool:
        return self.parts[part].cleanable

    def _inner_cleaners(self, names: Sequence[str]) -> dict[str, Cleaner]:
        shares = self._shared_out(names).items()
        own = ((part, marks) for part, marks in shares if part and marks and self._cleans(part))
        return {part: self.parts[part].cleaners(None, marks)[0] for part, marks in own}

    def absent(self, names: Sequence[str]) -> list[str]:
        shares = self._shared_out(names).items()
        return [
            qualified(part, name)
            for part, marks in shares
            for name in (self._whole(part).absent(marks) if marks else ())
        ]

    def _whole(self, part: str) -> Dataset:
        return self.parts[part]


class PartsDataset(_Composed):
    """Dicts, tuples or chats. The rows of a table are taken as dicts."""

    def __init__(self, X: Any, options: Options) -> None:
        super().__init__(X, options.data, options.features)
        self._options = options
        columns: dict[str, list[Any]] = {}
        for x in self._items:
            for name, path in places(x).items() if isinstance(x, Mapping | tuple | list) else ():
                columns.setdefault(name, []).append(at(x, path))
        filled = {name: [one for one in own if not is_gap(one)] for name, own in columns.items()}
        firsts = {name: next(iter(own), None) for name, own in filled.items()}
        fixed, self.parts, self._rows = held(options, list(columns)), {}, set[str]()
        for name, own in options_by_part(firsts, options).items():
            if name not in fixed and filled[name]:
                kind = part_kind(firsts[name], own)
                with blamed(name):
                    self.parts[name] = kind.dataset_type(filled[name], own.data, own.features)
                self._rows |= {name} if kind.reads_data else set()
        if self._rows:
            tables = by_name(options.data, list(columns))
            self.reference = tables | {name: self.parts[name].reference for name in self._rows}
        self.has_concepts = any(one.has_concepts for one in self.parts.values())

    def _split(self, X: Any) -> Any:
        if not hasattr(type(X), "columns"):
            return super()._split(X)
        import narwhals

        return narwhals.from_native(X, eager_only=True).rows(named=True)

    def _unstack(self, X: Any) -> Any:
        return list(map(tuple, X.tolist()))

    def _cleans(self, part: str) -> bool:
        # The cleaners of a table work on tables, and here each row stands alone.
        return part not in self._rows and super()._cleans(part)

    def fingerprints(self) -> list[int]:
        worded = not self._rows and all(one.cleanable for one in self.parts.values())
        return [hash(repr(x)) for x in self._items] if worded else []

    def cleaners(self, sample: Any, names: Sequence[str]) -> list[Cleaner]:
        return [InParts(self._inner_cleaners(names))] if self.removable(names) else []


class HostedDataset(_Composed):
    """A data set whose instances leave some of their values to other modalities."""

    def __init__(self, host: Dataset, sample: Modality, options: Options) -> None:
        self._host, self._sample, self._options = host, sample, options
        self.noun, self.cleanable, self.header = host.noun, host.cleanable, host.header
        self.data, self.reference = host.data, host.reference
        self.parts = {name: self._guest(name, [""]) for name in sample.guests} | {"": host}

    def _guest(self, name: str, values: list[Any]) -> Dataset:
        own = self._sample.guests[name][1]
        return part_kind("", own).dataset_type(values, None, own.features)

    def _whole(self, part: str) -> Dataset:
        if not part:
            return self._host
        return self._guest(part, self._sample.guest_values(part, self.take(range(len(self)))))

    def __len__(self) -> int:
        return len(self._host)

    def __getitem__(self, index: int) -> Any:
        return self._host[index]

    def is_gap(self, index: int) -> bool:
        return self._host.is_gap(index)

    def take(self, rows: Sequence[int]) -> Any:
        return self._host.take(rows)

    def fingerprints(self) -> list[int]:
        return self._host.fingerprints()

    def terms(self, search: str, entries: Mapping[int, Any]) -> list[SearchTerm]:
        return self._host.terms(search, {i: one.entries[""][1] for i, one in entries.items()})

    def cleaners(self, sample: Any, names: Sequence[str]) -> list[Cleaner]:
        host = sample.members[-1].modality
        inner = [host.guest_cleaner(*pair) for pair in self._inner_cleaners(names).items()]
        return [
            InTurn((*inner, outer))
            for outer in self._host.cleaners(host, self._shared_out(names)[""])
        ]
