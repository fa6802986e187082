"""Whether an instance or a data set has parts. Any other is left to the registry."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from numbers import Number
from typing import Any, Union

from ...limits import Limit
from ...readable import find, loose
from .. import registry
from ..base import Modality, Options
from ..dataset import Dataset
from .choices import is_gap
from .containers import Hosted, Parts
from .dataset import HostedDataset, PartsDataset
from .places import is_chat
from .view import PartsView

NAME = "parts"
_TRIED = 25


def view_types() -> list[Any]:
    """Every view that a saved file may hold."""
    leaves = registry.view_types()
    return [*leaves, PartsView[Union[*leaves]]]  # type: ignore[valid-type]


def represent(x: Any, modality: Any, options: Options) -> Modality:
    """Split an instance into features, by the named modality or the user's own representation."""
    built: Modality
    if _named(modality) or (modality is None and has_parts(x, options)):
        built = Parts(x, options)
        if not isinstance(options.data, Mapping | None):
            built.notes += ("data is not used. For a part that is a row, pass data={part: X}.",)
    elif (built := registry.represent(x, modality, options)).guests:
        built = Hosted(built)
    elif not built.features:
        raise ValueError(
            "Everything is held fixed, so there is nothing to explain.\n"
            "Leave something out of `features`."
        )
    Limit.FEATURES.check(len(built.features))
    return built


def _named(modality: Any) -> bool:
    names = [*registry.MODALITIES, NAME]
    return isinstance(modality, str) and names[find("modality", modality, names)] == NAME


def has_parts(x: Any, options: Options) -> bool:
    """With `data`, or with a bare number in it, a dict or a tuple is a row."""
    if (data := options.data) is not None:
        tables = isinstance(data, Mapping) and all(map(registry.is_table, data.values()))
        return tables and bool(data) and isinstance(x, Mapping)
    if isinstance(x, tuple):
        worded = len(x) > 1 and any(isinstance(one, str) for one in x)
        return worded and not any(map(_is_bare, x))
    if not isinstance(x, Mapping):
        return is_chat(x)
    chosen = options.features if isinstance(options.features, Mapping) else {}
    fixed = {loose(name) for name, choice in chosen.items() if choice is None}
    return bool(x) and not any(_is_bare(one) for key, one in x.items() if loose(key) not in fixed)


def _is_bare(value: Any) -> bool:
    return not is_gap(value) and (isinstance(value, Number) or getattr(value, "ndim", 1) == 0)


def split(X: Any, modality: Any, options: Options) -> tuple[type[Modality], Dataset]:
    """Take a data set apart, by the named modality or else by the one that it seems to have."""
    # An iterator can be read only once.
    X = list(X) if isinstance(X, Iterator) else X
    if _named(modality) or (modality is None and _holds_parts(X, options)):
        return Parts, PartsDataset(X, options)
    kind, dataset = registry.split(X, modality, options)
    if kind.reads_data and isinstance(options.features, Mapping):
        for index in range(min(len(dataset), _TRIED)):
            # An instance that is at fault is reported when its own turn comes.
            with suppress(TypeError, ValueError):
                sample = kind(dataset[index], replace(options, data=dataset.reference))
                return kind, HostedDataset(dataset, sample, options) if sample.guests else dataset
    return kind, dataset


def _holds_parts(X: Any, options: Options) -> bool:
    """Tuples are rows here, unless `modality` says otherwise."""
    listed = isinstance(X, list | tuple) or (getattr(X, "ndim", 0) == 1 and X.dtype == object)
    first = next((x for x in X if not is_gap(x)), None) if listed else None
    return not isinstance(first, tuple) and has_parts(first, options)
