"""Explaining instances on joblib's workers, each of which unpacks the model once."""

import pickle
import uuid
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from ..core.session import Session
from ..explanation import Explanation
from ..readable import shorten
from .company import sample_together
from .instances import Instances
from .parcels import pack, unpack
from .situating import explained


@dataclass(frozen=True)
class Failure:
    """An exception in words, since not every exception survives the way back from a worker."""

    reason: str

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        cause = str(error).strip().partition("\n")[0]
        return cls(f"{type(error).__name__}: {shorten(cause, 400)}")


Outcome: TypeAlias = tuple[int, Explanation | Failure | SystemExit]


def outcomes(
    instances: Instances, order: Sequence[int], company: int, n_jobs: int | None
) -> Generator[Outcome, None, None]:
    """Each instance's index and explanation, when it is done. A task has `company` of them."""
    import joblib

    backend, configured = joblib.parallel.get_active_backend()
    n_jobs = n_jobs or configured or backend.default_n_jobs
    workers = backend.effective_n_jobs(n_jobs)
    size = min(company, -(-len(order) // workers))
    tasks = (order[start : start + size] for start in range(0, len(order), size))
    if workers == 1:
        yield from chain.from_iterable(_attempts(instances, task) for task in tasks)
    elif getattr(backend, "supports_sharedmem", False):
        yield from _run(n_jobs, (joblib.delayed(_local)(instances, task) for task in tasks))
    else:
        # Rows go once, as a table. Anything else may be large, and goes only where it is needed.
        whole, token = instances.kind.reads_data, uuid.uuid4().hex
        packed = pack(instances if whole else instances.recipe)
        items = (
            ((task, None) for task in tasks)
            if whole
            else (([i], pack(_alone(instances.dataset[i]))) for i in order)
        )
        if type(backend).__name__ == "DaskDistributedBackend":
            from .cluster import completed

            work = partial(_remote, token, None)
            with closing(completed(backend, token, packed, work, items)) as arriving:
                yield from chain.from_iterable(arriving)
        else:
            parcel = np.frombuffer(packed, np.uint8)
            yield from _run(n_jobs, (joblib.delayed(_remote)(token, parcel, *i) for i in items))


def _run(n_jobs: int, tasks: Iterator[Any]) -> Iterator[Outcome]:
    from joblib import Parallel

    # joblib writes a larger array to a file once, and then sends each task only the file's name.
    results = Parallel(n_jobs, return_as="generator_unordered", max_nbytes="16K")(tasks)
    try:
        for result in results:
            yield from result
    finally:
        # joblib warns of the tasks that it cancels, which the caller has chosen to give up.
        with warnings.catch_warnings(action="ignore"):
            results.close()


def _alone(x: Any) -> Any:
    # Pickled as it is, a slice of a tensor would take the whole stack with it.
    return x.clone() if hasattr(x, "clone") else x


def _local(instances: Instances, task: Sequence[int]) -> list[Outcome]:
    return list(_attempts(instances, task))


def _remote(token: str, parcel: Any, task: Sequence[int], item: bytes | None) -> list[Outcome]:
    """The job is the `Instances`, or else the `Recipe` for one instance that comes as `item`."""
    job = unpack(token, parcel)
    if item is None:
        return _local(job, task)
    return [_attempt(task[0], lambda _: job.session(pickle.loads(item)))]


def _attempts(instances: Instances, task: Sequence[int]) -> Iterator[Outcome]:
    try:
        ready = sample_together(instances, task) if len(task) > 1 else {}
    except SystemExit as error:
        yield task[0], error
    else:
        for index in task:
            yield _attempt(index, ready.pop if index in ready else instances.session)


def _attempt(index: int, session: Callable[[int], Session]) -> Outcome:
    try:
        return index, explained(session(index))
    except Exception as error:
        return index, Failure.of(error)
    except SystemExit as error:
        # Raised here, it would end a worker, or lose the results that travel with this one.
        return index, error
