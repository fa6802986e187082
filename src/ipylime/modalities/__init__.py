"""One instance as features, and masks as model inputs."""

from .base import Modality, Options, Probes
from .parts import entry_type, represent, split, view_types
from .registry import MODALITIES, Representation, count_rows, pick_row, rows_in
from .view import FORMAT_2, View

__all__ = [
    "FORMAT_2",
    "MODALITIES",
    "Modality",
    "Options",
    "Probes",
    "Representation",
    "View",
    "count_rows",
    "entry_type",
    "pick_row",
    "represent",
    "rows_in",
    "split",
    "view_types",
]
