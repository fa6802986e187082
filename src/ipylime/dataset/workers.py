"""Explaining instances on joblib's workers, each of which unpacks the model once."""

import pickle
import uuid
import warnings
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from ..explanation import Explanation
from ..readable import shorten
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
    instances: Instances, order: Iterable[int], n_jobs: int | None
) -> Generator[Outcome, None, None]:
    """Each instance's index and explanation, as soon as it is done."""
    import joblib

    backend, configured = joblib.parallel.get_active_backend()
    n_jobs = n_jobs or configured or backend.default_n_jobs
    if backend.effective_n_jobs(n_jobs) == 1:
        yield from (_attempt(instances, index) for index in order)
    elif getattr(backend, "supports_sharedmem", False):
        yield from _run(n_jobs, (joblib.delayed(_attempt)(instances, index) for index in order))
    else:
        # Rows go once, as a table. Anything else may be large, and goes only where it is needed.
        whole, token = instances.kind.reads_data, uuid.uuid4().hex
        packed = pack(instances if whole else instances.recipe)
        items = ((i, None if whole else pack(_alone(instances.dataset[i]))) for i in order)
        if type(backend).__name__ == "DaskDistributedBackend":
            from .cluster import completed

            yield from completed(backend, token, packed, partial(_remote, token, None), items)
        else:
            parcel = np.frombuffer(packed, np.uint8)
            yield from _run(n_jobs, (joblib.delayed(_remote)(token, parcel, *i) for i in items))


def _run(n_jobs: int, tasks: Iterator[Any]) -> Iterator[Outcome]:
    from joblib import Parallel

    # joblib writes a larger array to a file once, and then sends each task only the file's name.
    results = Parallel(n_jobs, return_as="generator_unordered", max_nbytes="16K")(tasks)
    try:
        for result in results:  # noqa: UP028, as yield from would close it outside the filter
            yield result
    finally:
        # joblib warns of the tasks that it cancels, which the caller has chosen to give up.
        with warnings.catch_warnings(action="ignore"):
            results.close()


def _alone(x: Any) -> Any:
    # Pickled as it is, a slice of a tensor would take the whole stack with it.
    return x.clone() if hasattr(x, "clone") else x


def _remote(token: str, parcel: Any, index: int, item: bytes | None) -> Outcome:
    return _attempt(unpack(token, parcel), index, item)


def _attempt(job: Any, index: int, item: bytes | None = None) -> Outcome:
    """The job is the `Instances`, or else the `Recipe` for an instance that comes as `item`."""
    try:
        return index, explained(job.session(index if item is None else pickle.loads(item)))
    except Exception as error:
        return index, Failure.of(error)
    except SystemExit as error:
        # Raised here, it would end a worker, or lose the results that travel with this one.
        return index, error
