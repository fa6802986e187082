"""What a job needs on a Dask cluster, where workers come and go."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from distributed import WorkerPlugin

from .workers import DELIVERED, UNPACKED


class _Delivery(WorkerPlugin):  # type: ignore[misc]
    def __init__(self, token: str, packed: bytes) -> None:
        self._token, self._packed = token, packed

    def setup(self, worker: Any) -> None:
        DELIVERED[self._token] = self._packed

    def teardown(self, worker: Any) -> None:
        DELIVERED.pop(self._token, None)
        UNPACKED.pop(self._token, None)


@contextmanager
def delivered(client: Any, token: str, packed: bytes) -> Iterator[None]:
    """The scheduler keeps a plugin, whereas scattered data is lost with the worker that has it."""
    name, plugin = f"ipylime-{token}", _Delivery(token, packed)
    client.register_plugin(plugin, name=name)
    # If the cluster has just shrunk to one thread, joblib runs the tasks here instead.
    plugin.setup(None)
    try:
        yield
    finally:
        plugin.teardown(None)
        client.unregister_worker_plugin(name)


@contextmanager
def reporting_losses(backend: Any) -> Iterator[None]:
    """Dask gives up on a task that kills several workers, and joblib would wait for it for ever."""
    submit = backend.submit

    def watched(task: Any, callback: Any) -> Any:
        future = submit(task, callback)
        future.add_done_callback(lambda done: done.exception() and callback(done.exception()))
        return future

    backend.submit = watched
    try:
        yield
    finally:
        del backend.submit
