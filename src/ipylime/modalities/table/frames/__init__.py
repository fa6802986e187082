"""The containers that rows come in, behind one interface."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .columnar import ColumnarFrame
from .frame import Frame
from .matrix import MatrixFrame, RecordFrame
from .pandas import PandasFrame

__all__ = ["Frame", "as_frame", "is_frame"]


def is_frame(data: Any) -> bool:
    """Whether this is a table with named columns."""
    if isinstance(data, np.ndarray):
        return data.ndim == 1 and data.dtype.names is not None
    # Asking a lazy frame for its columns would start its query.
    return hasattr(type(data), "columns") and not isinstance(data, Mapping)


def as_frame(data: Any) -> Frame:
    if not is_frame(data):
        return MatrixFrame(data)
    if isinstance(data, np.ndarray):
        return RecordFrame(data)
    return PandasFrame(data) if hasattr(data, "iloc") else ColumnarFrame(data)
