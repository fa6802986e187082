"""Audio or a time series as windows of time."""

from .signal import Signal
from .splits import is_named

__all__ = ["Signal", "is_named"]
