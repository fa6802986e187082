"""Instances made of several modalities. This lies over the registry, and knows none of them."""

from .entry import entry_type
from .reading import represent, split, view_types

__all__ = ["entry_type", "represent", "split", "view_types"]
