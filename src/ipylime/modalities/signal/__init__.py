"""Audio or a time series as windows of time."""

from .signal import Signal

__all__ = ["Signal"]
