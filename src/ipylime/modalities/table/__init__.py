"""A table row as columns, each compared with reference rows."""

from .sparse import SparseTable
from .table import Table

__all__ = ["SparseTable", "Table"]
