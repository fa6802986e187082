"""A table row as columns, each compared with reference rows."""

from .table import Table

__all__ = ["Table"]
