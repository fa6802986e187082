"""The table of modalities, and which one an instance belongs to."""

import math
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from numbers import Number
from pathlib import Path
from typing import Any

import numpy as np

from ..readable import find, loose, shorten
from .axes import axis_names, check_count, meaningless, spanned
from .base import Modality, Options
from .custom import Custom
from .custom import Representation as Representation
from .dataset import Dataset, Entry
from .image import Image
from .signal import Signal, is_named
from .table import SparseTable, Table
from .table.alignment import count_rows as count_rows
from .table.alignment import pick_row as pick_row
from .table.compressed import is_sparse
from .table.dataset import Rows
from .table.frames import is_frame
from .table.reference import Reference
from .text import Text, TextList
from .view import View
from .volume import Volume

MODALITIES: dict[str, type[Modality]] = {
    "text": Text,
    "image": Image,
    "table": Table,
    "signal": Signal,
    "volume": Volume,
}

_SUFFIXES = {".wav": "signal"} | dict.fromkeys(
    (".bmp", ".gif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"), "image"
)


def _every_kind() -> list[type[Modality]]:
    return [Custom, TextList, *MODALITIES.values()]


def view_types() -> list[type[View]]:
    """Every view that a saved file may hold."""
    return [kind.view_type for kind in _every_kind()]


def represent(x: Any, modality: Any, options: Options) -> Modality:
    """An instance of one modality, which is named, inferred or the user's own representation."""
    if modality is None or isinstance(modality, str):
        names, x = list(MODALITIES), _lone_text(x, modality, options.data)
        kind = MODALITIES[names[find("modality", modality or infer(x, options), names)]]
        refuse_idle(kind, options)
        sparse = kind is Table and (is_sparse(x) or is_sparse(options.data))
        built = (SparseTable if sparse else kind)(x, replace(options, declared=bool(modality)))
    else:
        refuse_idle(Custom, options)
        built = Custom(modality(x) if isinstance(modality, type) else modality)
    # Passing the training data is a habit from other tools, and does no harm.
    if not built.reads_data and options.data is not None:
        built.notes += ("data is not used, since only a table row takes values from other rows.",)
    if modality is None and isinstance(built, Text):
        built.notes += _file_notes(x)
    return built


def part_kind(value: Any, options: Options) -> type[Modality]:
    """The modality of one part of an instance. Only a part that is given data is a row."""
    if options.data is not None:
        return SparseTable if is_sparse(value) else Table
    listed = isinstance(value, list | tuple)
    dimensions = len(np.shape(value) if hasattr(value, "shape") else np.array(value, object).shape)
    named = hasattr(value, "keys") and any(isinstance(key, str) for key in value.keys())  # noqa: SIM118
    flat = dimensions == 1 and (listed or hasattr(value, "shape")) and not named
    if flat and all(isinstance(item, str) for item in value):
        return TextList
    if flat and listed and not all(isinstance(item, Number | np.bool_ | None) for item in value):
        held = " and ".join(dict.fromkeys(type(item).__name__ for item in value))
        raise _no_kind(f"{type(value).__name__} of {held}")
    arrayed = dimensions and (listed or hasattr(value, "shape"))
    if not (arrayed or isinstance(value, str | os.PathLike) or hasattr(value, "getbands")):
        raise _no_kind(type(value).__name__)
    # These options mark a lone instance as an array of some kind, and here may be for another part.
    if dimensions > 2 or (isinstance(value, str) and not _by_suffix(value)):
        options = replace(options, sample_rate=None)
    kind = MODALITIES[infer(value, options)]
    if kind is Table and (named or dimensions > 1) and count_rows(value) == 1:
        raise TypeError(
            "A table row needs reference rows to compare it with.\n"
            "Pass them as data={part: X_train}."
        )
    return Signal if kind is Table else kind


def _no_kind(what: str) -> TypeError:
    return TypeError(
        f"This {what} is of no known kind.\nUse a text, a list of texts, an image, an array, or a "
        "row with data={part: X}. Or hold it fixed with features={part: None}."
    )


def is_table(data: Any) -> bool:
    return is_frame(data) or isinstance(data, Reference) or getattr(data, "ndim", None) == 2


def rows_in(x: Any, modality: Any, options: Options) -> int:
    """How many instances `x` holds for `pick_row`, or 0 unless it is a table of several."""
    if not (is_frame(x) or getattr(x, "ndim", None) == 2) or (count := count_rows(x)) < 2:
        return 0
    if modality is not None:
        return count * (loose(modality) == "table")
    referenced = options.data is not None and getattr(options.data, "ndim", 2) == 2
    unmarked = not (_is_timed(options) or _has_axes(options))
    return count * (unmarked and (is_frame(x) or is_sparse(x) or referenced))


def entry_type(view: View) -> type[Entry[Any]]:
    """How an explanation with this view is matched with others."""
    kinds = (kind for kind in _every_kind() if type(view) is kind.view_type)
    return next(kinds, Custom).dataset_type.entry_type


def split(X: Any, modality: Any, options: Options) -> tuple[type[Modality], Dataset]:
    """Take a data set apart, by the named modality or else by the one that it seems to have."""
    kind: type[Modality]
    framed = is_frame(X) or hasattr(X, "tocsr")
    if isinstance(modality, str):
        kind = list(MODALITIES.values())[find("modality", modality, list(MODALITIES))]
    elif isinstance(modality, type):
        return Custom, Rows(X, options.data)
    elif modality is not None:
        raise TypeError(
            f"This {type(modality).__name__} represents one instance, and X has many.\n"
            "Pass a class as modality=. It is called with each instance."
        )
    elif _has_axes(options):
        kind = MODALITIES[_by_axes(options.axes)]
    elif _is_timed(options):
        kind = Signal
    else:
        kind = Table if framed else _infer_many(X, options)
    if framed and not kind.reads_data:
        noun = kind.dataset_type.noun
        raise ValueError(
            f"X is a {type(X).__name__}, so it is not clear where each {noun} lies.\n"
            f"Pass one column of it, or a list with one item for each {noun}."
        )
    return kind, kind.dataset_type(X, options.data, options.features)


def _infer_many(X: Any, options: Options) -> type[Modality]:
    """The modality of the first instance that has one, so that a gap in X is no obstacle."""
    items, shape = Dataset(X), tuple(getattr(X, "shape", ()))
    if len(shape) == 3 and (shape[2] in (3, 4) or (hasattr(X, "detach") and shape[0] == 3)):
        raise ValueError(
            f"An array of shape {shape} may be one colour image, or {shape[0]:,} instances.\n"
            "Pass [X] for one image, or say what they are with modality='image' or 'signal'."
        )
    for x in map(items.__getitem__, range(len(items))):
        if isinstance(x, list | tuple) and x and all(isinstance(cell, str) for cell in x):
            return Table
        with suppress(TypeError):
            return MODALITIES[infer(x, options)]
    raise TypeError(
        f"X holds single values, such as {items[0]!r:.40}, and not instances.\n"
        "Pass several texts, images, rows or signals. For one row or signal, use explain."
    )


def _lone_text(x: Any, modality: str | None, data: Any) -> Any:
    """The text in a batch of one, unless that may be the row of a table with one column."""
    batch = isinstance(x, list | tuple) or getattr(x, "shape", None) == (1,)
    if not (batch and len(x) == 1 and isinstance(text := next(iter(x)), str)):
        return x
    worded = isinstance(data, list | tuple) and all(isinstance(item, str) for item in data)
    rowless = data is None or worded or len(getattr(data, "shape", ())) == 1
    meant = loose(modality) == "text" if modality else rowless and not is_frame(data)
    return text if meant else x


def refuse_idle(kind: type[Modality], options: Options) -> None:
    for option in ("features", "fill", "feature_names", "sample_rate", "axes"):
        if getattr(options, option) is not None and option not in kind.options:
            raise ValueError(
                f"{option} has no effect on this {kind.layout.noun} instance.\n"
                f"Leave {option} out, or say what the instance is with modality=."
            )


def _file_notes(text: str) -> tuple[str, ...]:
    """A caution for a text that was probably meant as a path."""
    if os.path.isfile(text) and Path(text).suffix:
        return (f"The name {shorten(text)!r} is explained as a text. The file was not read.",)
    if " " not in text and _by_suffix(text):
        return (f"There is no file {shorten(text)!r}, so that name is explained as a text.",)
    return ()


def _by_suffix(path: Any) -> str | None:
    return _SUFFIXES.get(Path(path).suffix.lower())


def _is_timed(options: Options) -> bool:
    return options.sample_rate is not None or is_named(options.features)


def _has_axes(options: Options) -> bool:
    """Whether the instance itself has named axes. A dict names those of its parts."""
    return options.axes is not None and not isinstance(options.axes, Mapping)


def _by_axes(axes: Any, x: Any = None) -> str:
    names = axis_names(axes)
    if hasattr(x, "shape"):
        check_count(names, tuple(x.shape))
    for name, kind in MODALITIES.items():
        if spanned(names, kind.spans):
            return name
    spans = [span for kind in MODALITIES.values() for span in kind.spans]
    raise meaningless(names, "anything that can be explained", spans)


def infer(x: Any, options: Options) -> str:
    """The name of the modality that an instance seems to belong to."""
    if isinstance(x, str):
        meant_as_file = os.path.isfile(x) or options.sample_rate is not None
        return (meant_as_file and _by_suffix(x)) or "text"
    if isinstance(x, os.PathLike):
        return _by_suffix(x) or "image"
    if hasattr(x, "getbands"):
        return "image"
    if _has_axes(options) and not isinstance(x, Mapping):
        return _by_axes(options.axes, x)
    if _is_timed(options):
        return "signal"
    if isinstance(x, Mapping | np.void) or is_frame(x) or is_sparse(x):
        return "table"
    texts = isinstance(x, list | tuple) and all(isinstance(item, str) for item in x)
    shape = tuple(x.shape if hasattr(x, "shape") else np.array(x, dtype=object).shape)
    dimensions = len(shape)
    if dimensions == 0 or (texts and options.data is None):
        raise TypeError(
            f"A {type(x).__name__} is not an instance that can be explained.\n"
            "Pass one text, image, table row or signal, a tuple or a dict of several parts, or "
            "your own Representation as modality=."
        )
    # A single row of pixels is far more likely to be a table row that lacks its data.
    if dimensions >= 3 or (dimensions == 2 and options.data is None and shape[0] != 1):
        return "image"
    # Reference images beside an image, whole or flattened, do not make it a table.
    each = tuple(getattr(options.data, "shape", ()))[1:]
    pictures = len(each) > 1 or (shape[0] > 1 and each == (math.prod(shape),))
    return "image" if dimensions == 2 and pictures else "table"
