"""Scans and videos."""

from .volume import Volume

__all__ = ["Volume"]
