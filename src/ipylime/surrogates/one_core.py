"""Keeping a fit's small matrix products off the cores that the model and the browser need."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

# Two overlapping limits would each restore the other's.
_LOCK = threading.RLock()


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_core() -> Iterator[None]:
    """BLAS threads gain nothing at the usual sizes, and spin for a while after every product."""
    with _LOCK, _blas().limit(limits=1):
        yield
