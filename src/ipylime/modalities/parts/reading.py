"""Whether an instance or a data set has parts. Any other is left to the registry."""

from collections.abc import Mapping
from numbers import Number
from typing import Any, Union

from ...limits import Limit
from ...readable import find, loose
from .. import registry
from ..base import Modality, Options
from .choices import is_gap
from .containers import Hosted, Parts
from .places import is_chat
from .view import PartsView

NAME = "parts"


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


entry_type, split = registry.entry_type, registry.split
