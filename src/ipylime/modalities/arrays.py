"""Numbers taken out of the user's array or tensor, and put back into the same kind."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray


def unwrap(x: Any) -> tuple[NDArray[Any], Callable[[NDArray[Any]], Any]]:
    """A NumPy view of `x`, and a function that gives another array the form of `x`."""
    torch = sys.modules.get("torch")
    if torch is None or not isinstance(x, torch.Tensor):
        return np.asarray(x), lambda array: array
    dtype, device, plain = x.dtype, x.device, x.detach().cpu()
    array = (plain.float() if dtype == torch.bfloat16 else plain).numpy()
    return array, lambda array: torch.as_tensor(array, dtype=dtype, device=device)


def require_numbers(array: NDArray[Any], what: str) -> None:
    if array.dtype.kind not in "biuf" or not array.size:
        raise ValueError(
            f"The {what} is an array of {array.dtype} with shape {array.shape}.\n"
            "Pass an array that holds numbers. A table row needs data=X_train as well."
        )


def cast(values: Any, dtype: np.dtype[Any]) -> NDArray[Any]:
    """The nearest values that this dtype can hold."""
    values = np.asarray(values)
    if dtype.kind == "f" or values.dtype == dtype:
        return np.asarray(values.astype(dtype))
    low, high = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    if values.dtype.kind != "f" or values.itemsize < 2 * dtype.itemsize:
        values = values.astype(float)
    # The largest 64-bit integer would round up, as a float, to one that does not fit.
    return np.asarray(np.rint(values.clip(low, min(high, 2**63 - 1024)))).astype(dtype)
