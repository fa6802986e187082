"""Errors that say which model they came from, and what a script can do about them."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

_EXHAUSTED = ("MemoryError", "OutOfMemoryError", "ResourceExhaustedError")
# ONNX Runtime, JAX, and PyTorch on a CPU or on MPS have no type of error for this.
_ALLOCATORS = ("out of memory", "allocate memory", "not enough memory")


class _AdvisedError(Exception):
    """`problem` is for anyone. The advice after it is of no use to someone at a widget."""

    def __init__(self, problem: str, advice: str = "") -> None:
        super().__init__(f"{problem}\n{advice}" if advice else problem)
        self._advice = advice

    @property
    def problem(self) -> str:
        return str(self).removesuffix(self._advice).rstrip()


class ModelError(_AdvisedError, RuntimeError):
    """The user's model raised the exception that caused this one."""


class NotFiniteError(_AdvisedError, ValueError):
    """The user's model returned NaN or infinity."""


class RequestError(ModelError):
    """A paid request failed. The message names it, so no more are spent on finding the cause."""

    requests = 1
    """How many failed together."""


class BudgetError(RequestError):
    """A request was not made, since the budget has run out."""

    requests = 0


class UnmatchedError(ValueError):
    """Two models do not call their classes by the same names."""

    named_model = True


@contextmanager
def naming(name: Hashable) -> Iterator[None]:
    """Say which of several models an error came from, unless it says so already."""
    try:
        yield
    except (RuntimeError, TypeError, ValueError) as error:
        if name is not None and error.args and not hasattr(error, "named_model"):
            error.args = (f"In {name!r}: {error.args[0]}", *error.args[1:])
            vars(error)["named_model"] = True
        raise


def is_out_of_memory(error: BaseException | None) -> bool:
    """Whether a smaller batch may work. An error about an input can quote any of its words."""
    if any(kind.__name__ in _EXHAUSTED for kind in type(error).__mro__):
        return True
    quoting = isinstance(error, LookupError | TypeError | ValueError)
    return not quoting and any(words in str(error).lower() for words in _ALLOCATORS)


def complaint(error: BaseException) -> str:
    """An error as a widget shows it."""
    if isinstance(error, _AdvisedError):
        return error.problem
    worded = isinstance(error, ValueError | TypeError | ImportError)
    return str(error).strip() if worded else f"{type(error).__name__}: {error}".strip()
