"""Running tasks on a Dask cluster, where workers come and go.

joblib's own Dask backend would wait for ever for a task that Dask has given up on.
"""

import time
from collections.abc import Callable, Generator, Iterator
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from distributed import WorkerPlugin, as_completed

from .parcels import DELIVERED, UNPACKED

_WAITING_PER_THREAD = 2
# Quick tasks travel in batches that take about this many seconds, since each trip has its cost.
_BATCH = 0.3
_T = TypeVar("_T")


class _Delivery(WorkerPlugin):  # type: ignore[misc]
    def __init__(self, token: str, packed: bytes) -> None:
        self._token, self._packed = token, packed

    def setup(self, worker: Any) -> None:
        DELIVERED[self._token] = self._packed

    def teardown(self, worker: Any) -> None:
        DELIVERED.pop(self._token, None)
        UNPACKED.pop(self._token, None)


def _timed(work: Callable[..., _T], batch: list[Any]) -> tuple[list[_T], float]:
    started = time.perf_counter()
    return [work(*task) for task in batch], time.perf_counter() - started


def completed(
    backend: Any, token: str, packed: bytes, work: Callable[..., _T], tasks: Iterator[Any]
) -> Generator[_T, None, None]:
    """The result of `work` for each task's arguments, as it arrives."""
    client, name, waiting = backend.client, f"ipylime-{token}", set[Any]()
    arriving = as_completed(loop=client.loop, with_results=True, raise_errors=False)
    options, size = {"pure": False, **backend.submit_kwargs}, 1
    # The scheduler keeps a plugin, whereas scattered data is lost with the worker that has it.
    client.register_plugin(_Delivery(token, packed), name=name)
    try:
        while True:
            room = _WAITING_PER_THREAD * max(1, sum(client.nthreads().values())) - len(waiting)
            while room > 0 and (batch := list(islice(tasks, size))):
                waiting.add(future := client.submit(partial(_timed, work, batch), **options))
                arriving.add(future)
                room -= 1
            if not waiting:
                return
            for future, result in arriving.next_batch():
                waiting.remove(future)
                results, seconds = result if future.status == "finished" else future.result()
                size = max(1, int(len(results) * min(2, _BATCH / (seconds or _BATCH))))
                yield from results
    finally:
        client.cancel(list(waiting))
        client.unregister_worker_plugin(name)
