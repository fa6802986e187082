"""A table row as columns, each compared with reference rows."""

from typing import Any

from ..base import Options
from .compressed import is_sparse
from .sparse import SparseTable
from .table import Table

__all__ = ["SparseTable", "Table", "tabulate"]


def tabulate(x: Any, options: Options) -> Table:
    return (SparseTable if is_sparse(x) or is_sparse(options.data) else Table)(x, options)
