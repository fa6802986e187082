"""The table of modalities, and which one an instance belongs to."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..limits import Limit
from ..readable import find
from .base import Modality, Options
from .custom import Custom
from .image import Image
from .signal import Signal
from .table import Table
from .text import Text

MODALITIES: dict[str, Callable[[Any, Options], Modality]] = {
    "text": Text,
    "image": Image,
    "table": Table,
    "signal": Signal,
}

_SUFFIXES = {".wav": "signal"} | dict.fromkeys(
    (".bmp", ".gif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"), "image"
)


def represent(x: Any, modality: Any, options: Options) -> Modality:
    """Split an instance into features, by the named modality or the user's own representation."""
    if modality is None or isinstance(modality, str):
        names = list(MODALITIES)
        name = names[find("modality", modality or _infer(x, options), names)]
        if name != "table":
            options = replace(options, data=None)
        built = MODALITIES[name](x, options)
        if modality is None and name == "text" and " " not in x and _by_suffix(x):
            built.notes += (f"There is no file {x!r}, so that name is explained as a text.",)
    else:
        built = Custom(modality(x) if isinstance(modality, type) else modality)
    Limit.FEATURES.check(len(built.features))
    return built


def _by_suffix(path: Any) -> str | None:
    return _SUFFIXES.get(Path(path).suffix.lower())


def _infer(x: Any, options: Options) -> str:
    if isinstance(x, str):
        return (os.path.isfile(x) and _by_suffix(x)) or "text"
    if isinstance(x, os.PathLike):
        return _by_suffix(x) or "image"
    if hasattr(x, "getbands"):
        return "image"
    if options.sample_rate is not None:
        return "signal"
    if isinstance(x, Mapping) or hasattr(x, "columns"):
        return "table"
    texts = isinstance(x, list | tuple) and all(isinstance(item, str) for item in x)
    dimensions = x.ndim if hasattr(x, "ndim") else np.array(x, dtype=object).ndim
    if dimensions == 0 or (texts and options.data is None):
        raise TypeError(
            f"A {type(x).__name__} is not an instance that can be explained.\n"
            "Pass one text, image, table row or signal, or your own Representation as modality=."
        )
    if dimensions >= 3 or (dimensions == 2 and options.data is None):
        return "image"
    # Reference images beside an image do not make it a table.
    return "image" if dimensions == 2 and getattr(options.data, "ndim", 2) > 2 else "table"
