"""A data set taken apart into the instances that `explain` accepts."""

import copy
import os
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from typing import Any, Self

from ..explainer import Explainer
from ..modalities import MODALITIES, Options
from ..modalities.registry import infer
from ..modalities.table.alignment import count_rows, pick_row
from ..modalities.table.compressed import as_csr, is_sparse, sampled
from ..modalities.table.frames import is_frame
from ..modalities.table.reference import SharedReference
from ..readable import find


class Instances:
    """A model and its instances, by position. The options are `Explainer`'s keywords."""

    def __init__(self, model: Any, X: Any, data: Any = None, **options: Any) -> None:
        self.model, self.options = model, options
        named = _named(options.get("modality"))
        if named is None and options.get("sample_rate") is not None:
            named = "signal"
        self._items = _split(X, named)
        self._framed = is_frame(self._items) or hasattr(self._items, "tocsr")
        if not len(self):
            raise ValueError("X is empty.\nPass at least one instance.")
        self.modality: str = named or self._inferred(data)
        """One of "text", "image", "table", "signal" and "custom"."""
        self.data = (
            _own_reference(self._items) if self.modality == "table" and data is None else data
        )
        """What to pass as ``data=``."""
        self._shared, self.sparse = self.data, None
        """The instances as one CSR matrix, if the model is given sparse rows."""
        if self.modality == "table" and (is_sparse(self._items) or is_sparse(self.data)):
            self._shared, self.sparse = sampled(self.data), as_csr(self._items)
        elif self.modality == "table":
            self._shared = SharedReference(self.data)

    def __len__(self) -> int:
        return count_rows(self._items) if self._framed else len(self._items)

    def instance(self, index: int) -> Any:
        """What to pass as ``x``."""
        index = range(len(self))[index]
        return pick_row(self._items, index) if self._framed else self._items[index]

    def explainer(self, index: int) -> Explainer:
        return self.explainer_of(self.instance(index))

    def explainer_of(self, x: Any) -> Explainer:
        return Explainer(self.model, x, self._shared, **self.options)

    def emptied(self) -> Self:
        """The same without the instances, for a worker that is sent those one by one."""
        other = copy.copy(self)
        other._items, other._framed = [], False
        return other

    def _inferred(self, data: Any) -> str:
        """The modality of the first instance that has one, so that a gap in X is no obstacle."""
        for x in map(self.instance, range(len(self))):
            if isinstance(x, list | tuple) and x and all(isinstance(cell, str) for cell in x):
                return "table"
            with suppress(TypeError):
                return infer(x, Options(data))
        raise TypeError(
            f"X holds single values, such as {self.instance(0)!r:.40}, and not instances.\n"
            "Pass several texts, images, rows or signals. For one row or signal, use explain."
        )


def _named(modality: Any) -> str | None:
    if modality is None:
        return None
    if isinstance(modality, str):
        names = list(MODALITIES)
        return names[find("modality", modality, names)]
    if not isinstance(modality, type):
        raise TypeError(
            f"This {type(modality).__name__} represents one instance, and X has many.\n"
            "Pass a class as modality=. It is called with each instance."
        )
    return "custom"


def _split(X: Any, modality: str | None) -> Any:
    """A frame, or else something that gives one instance for each index."""
    kind = type(X).__name__
    if is_frame(X) or hasattr(X, "tocsr"):
        if modality not in (None, "table", "custom"):
            raise ValueError(
                f"X is a {kind}, so it is not clear where each {modality} lies.\n"
                f"Pass one column of it, or a list with one item for each {modality}."
            )
        return X if is_frame(X) else as_csr(X)
    if isinstance(X, str | bytes | os.PathLike | Mapping | Set) or not isinstance(X, Iterable):
        raise TypeError(
            f"X is a {kind}, and not instances in order.\n"
            "Pass a list, an array or a table of them. For one instance, use explain."
        )
    if getattr(X, "ndim", 1) > 1:
        return _stack(X, modality)
    # These give Python's own strings, and go by position whatever a Series has for an index.
    for method in ("to_pylist", "to_list", "tolist"):
        if hasattr(X, method):
            return getattr(X, method)()
    return list(X)


def _stack(X: Any, modality: str | None) -> Any:
    """An array or tensor whose first axis counts the instances."""
    shape = tuple(X.shape)
    if modality == "text" and shape[1:] == (1,):
        return X[:, 0].tolist()
    if modality == "text" or (modality == "image" and len(shape) == 2):
        raise ValueError(
            f"An array of shape {shape} is not several {modality}s.\n"
            f"Pass a list with one item for each {modality}."
        )
    if modality is None and len(shape) == 3:
        channels_first = hasattr(X, "detach") and shape[0] == 3
        if channels_first or shape[2] in (3, 4):
            raise ValueError(
                f"An array of shape {shape} may be one colour image, or {shape[0]:,} instances.\n"
                "Pass [X] for one image, or say what they are with modality='image' or 'signal'."
            )
    return X


def _own_reference(rows: Any) -> Any:
    """The rows as their own reference, which takes them to be a whole table."""
    if not isinstance(rows, list) or is_sparse(rows):
        return rows
    if any(hasattr(row, "keys") or hasattr(row, "_fields") or is_frame(row) for row in rows):
        raise ValueError(
            "X is a list of named rows, which cannot serve as their own reference.\n"
            "Pass them as one table, such as pandas.DataFrame(X), or add data=X_train."
        )
    if len({len(row) if hasattr(row, "__len__") else 0 for row in rows}) > 1:
        raise ValueError(
            "The items of X differ in length, so they are not the rows of a table.\n"
            "For signals, pass sample_rate= or modality='signal'."
        )
    return rows
