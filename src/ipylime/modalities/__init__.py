"""One instance as features, and masks as model inputs."""

from .base import Modality, Options, Probes
from .custom import Representation
from .registry import MODALITIES, count_rows, pick_row, represent, rows_in, view_types
from .view import View

__all__ = [
    "MODALITIES",
    "Modality",
    "Options",
    "Probes",
    "Representation",
    "View",
    "count_rows",
    "pick_row",
    "represent",
    "rows_in",
    "view_types",
]
