"""Packing a job for other processes, each of which unpacks it once."""

import pickle
import threading
from typing import Any

# A worker's own state: the packed jobs that Dask has delivered, and the last job unpacked.
DELIVERED: dict[str, bytes] = {}
UNPACKED: dict[str, Any] = {}
_UNPACKING = threading.Lock()


def pack(thing: Any) -> bytes:
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(thing))
    except Exception as error:
        raise TypeError(
            f"The model or its inputs cannot be sent to other processes: {error}\nLeave n_jobs "
            "out, or use threads: with joblib.parallel_config(backend='threading')."
        ) from error


def unpack(token: str, parcel: Any) -> Any:
    """The job in this parcel, or else the one that was delivered under this token."""
    with _UNPACKING:
        if token not in UNPACKED:
            # loky keeps its workers between runs, and tells them nothing when one ends.
            for stale in UNPACKED.keys() - DELIVERED.keys():
                del UNPACKED[stale]
            UNPACKED[token] = pickle.loads(DELIVERED[token] if parcel is None else parcel)
        return UNPACKED[token]
