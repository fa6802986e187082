"""What `explain_many`, `pick` and `Explore` ask of a modality. The defaults suit any."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from ..samples import Codes, Floats, Indices
from .view import View

Cleaner: TypeAlias = Callable[[Any], Any]
Mixer: TypeAlias = Callable[[Mapping[int, Codes]], Any]
"""Makes one batch from the codes of several instances, each under its place among them."""
_V = TypeVar("_V", bound=View)


@dataclass(frozen=True, slots=True)
class CommonFeature:
    """A feature that instances can have in common."""

    key: str
    """A word in lower case, a column with its condition, or a concept."""
    name: str
    """What a mark applies to. For a table it is the column, whatever the condition."""
    label: str
    caption: str | None = None
    """What to call it beside its picture."""


@dataclass(frozen=True)
class Appearance:
    """A point on a fixed scale, where about one half separates what a person calls different."""

    point: Floats
    words: tuple[str, ...]
    """Ways to describe it, the plainest first."""
    prefix: str = ""
    """Goes before its concept's name. Only appearances with the same one are compared."""


@dataclass(frozen=True)
class SearchTerm:
    """One part of a search."""

    typed: str
    understood: str = ""
    found: Set[int] | None = None
    """The instances that it is true of. None leaves it to be looked for as plain text."""


@dataclass(frozen=True)
class Entry(Generic[_V]):
    """One explained instance, as it is matched with others and listed among them."""

    view: _V
    features: Sequence[str]
    labels: Sequence[str]
    segments: Indices | None
    cells: Sequence[Any] = ()
    """From `Modality.values`."""

    def is_signed(self, feature: int) -> bool:
        """Whether `pick` tells it counting for from the same feature counting against."""
        return False

    def identify(self, feature: int) -> CommonFeature | Appearance:
        """What a feature is a case of, or else how it looks, to be grouped into a concept."""
        return CommonFeature(self.labels[feature], self.features[feature], self.labels[feature])

    @property
    def common_names(self) -> list[str]:
        """What every feature is a case of, but for those that go by their look."""
        found = map(self.identify, range(len(self.features)))
        return [common.name for common in found if isinstance(common, CommonFeature)]

    @property
    def values(self) -> dict[str, Any]:
        """The cells of the features that have values."""
        return {}

    def thumbnail(self, feature: int | None) -> str | None:
        """A small picture of one feature, or of the whole instance, as a data URL."""
        return None

    def excerpt(self, feature: int | None, search: str) -> list[str] | None:
        """What comes before the feature or the search's match, that itself, and the rest."""
        return None

    @property
    def text(self) -> str:
        """What a search reads, besides the labels of the features that have a weight."""
        return ""


class Dataset:
    """The user's X, by position. A `sample` is the `Modality` of any one instance."""

    entry_type: ClassVar[type[Entry[Any]]] = Entry
    noun = "instance"
    has_concepts = False
    """Whether its entries identify features by their appearance."""
    cleanable = False
    """Whether it has `cleaners` for any mark, and `take` gives a batch that the model reads."""
    header: Sequence[Hashable] | None = None
    """The names of such a batch's columns."""

    def __init__(self, X: Any, data: Any = None, features: Any = None) -> None:
        self._items, self._features = self._split(X), features
        if not len(self):
            raise ValueError("X is empty.\nPass at least one instance.")
        self.data = self.reference = data
        """What to pass as ``data=``, and the same made ready for many instances."""

    def _split(self, X: Any) -> Any:
        kind, single = type(X).__name__, str | bytes | os.PathLike | Mapping | Set
        if isinstance(X, single) or not isinstance(X, Iterable):
            raise TypeError(
                f"X is a {kind}, and not instances in order.\n"
                "Pass a list, an array or a table of them. For one instance, use explain."
            )
        if getattr(X, "ndim", 1) > 1:
            return self._unstack(X)
        # These give Python's own strings, and go by position whatever a Series has for an index.
        for method in ("to_pylist", "to_list", "tolist"):
            if hasattr(X, method):
                return getattr(X, method)()
        return list(X)

    def _unstack(self, X: Any) -> Any:
        """The instances of an array or tensor whose first axis counts them."""
        return X

    def _not_several(self, X: Any) -> ValueError:
        return ValueError(
            f"An array of shape {tuple(X.shape)} is not several {self.noun}s.\n"
            f"Pass a list with one item for each {self.noun}."
        )

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: int) -> Any:
        """What to pass as ``x``."""
        return self._items[index]

    def is_gap(self, index: int) -> bool:
        return self[index] is None

    def take(self, rows: Sequence[int]) -> Any:
        """A copy of these instances, in the kind of container that they came in."""
        stacked = not isinstance(self._items, list)
        return self._items[list(rows)] if stacked else [self[row] for row in rows]

    def company(self, sample: Any, budget: int) -> int:
        """How many instances to sample side by side, with at most this many inputs for each."""
        return 1

    def mixer(self, samples: Sequence[Any]) -> Mixer | None:
        """None unless every input would reach the model just as in a batch of its own."""
        return None

    def fingerprints(self) -> list[int]:
        """Equal for equal instances. There are none if instances are not compared."""
        return []

    def terms(self, search: str, entries: Mapping[int, Entry[Any]]) -> list[SearchTerm]:
        """The parts of a search, which must all hold. A ValueError says what is not understood."""
        return [SearchTerm(search)]

    def markable(self, sample: Any, name: Hashable) -> str | None:
        """The usual spelling of a name to mark, or None to look among the features met so far."""
        return None

    def marked(self, entry: Entry[Any], names: frozenset[str]) -> set[int]:
        """The features of one instance that `cleaners` would touch."""
        return {feature for feature, name in enumerate(entry.features) if name in names}

    def isolating(
        self, entry: Entry[Any], names: frozenset[str], marked: set[int]
    ) -> tuple[dict[str, Any], list[str] | None]:
        """Keywords to split an instance by, and what to hide so that just what is marked goes.

        None hides every feature.
        """
        return {}, [entry.features[feature] for feature in marked]

    def removable(self, names: Sequence[str]) -> bool:
        """Whether `cleaners` takes all of these out."""
        return self.cleanable

    def cleaners(self, sample: Any, names: Sequence[str]) -> list[Cleaner]:
        """What takes the marked features out of a batch, then what only blanks them, if any."""
        return []

    def absent(self, names: Sequence[str]) -> list[str]:
        """The marks that are known to take nothing out of these instances."""
        return []
