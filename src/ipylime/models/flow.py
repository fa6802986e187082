"""Where a PyTorch module's outputs came from, seen by watching one forward pass."""

import sys
import weakref
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

SQUASHES = {
    "sigmoid": "sigmoid",
    "special_expit": "sigmoid",
    "softmax": "softmax",
    "log_sigmoid": "log_sigmoid",
    "log_softmax": "log_softmax",
}


@dataclass(frozen=True)
class _Origin:
    tensor: Callable[[], Any]
    """A weak reference, since an id is used again once its tensor is gone."""
    raw: bool
    """Whether an input or a weight reaches it without passing through a squash."""
    weights: frozenset[int]
    """The weight matrices behind it."""


class Flow:
    """Values alone cannot tell a sigmoid from logits between 0 and 1, or logits from features."""

    def __init__(self, module: Any, inputs: Any) -> None:
        self._torch = sys.modules["torch"]
        self._origins: dict[int, _Origin] = {}
        self._squashed: dict[str, Any] = {}
        for tensor in self._floats(inputs):
            self._mark(tensor, True, frozenset())
        for weight in module.parameters():
            if not self._torch.nn.parameter.is_lazy(weight):
                self._mark(weight, True, frozenset([id(weight)] if weight.ndim > 1 else []))

    def watching(self) -> Any:
        """A context in which this thread's calls to PyTorch are recorded."""
        record = self._record

        class Watch(self._torch.overrides.TorchFunctionMode):  # type: ignore[misc,name-defined]
            def __torch_function__(
                self, function: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
            ) -> Any:
                result = function(*args, **(kwargs or {}))
                # An exported program calls the likes of `softmax.int`.
                name = getattr(function, "__name__", "").partition(".")[0].strip("_")
                record(name, (args, kwargs), args[0] if name == "setitem" else result)
                return result

        return Watch()

    def _record(self, name: str, given: Any, result: Any) -> None:
        if name.startswith("new_") or name.endswith("_like"):
            return
        # These take only a shape or a dtype from their second argument.
        sources = list(self._floats(given))[: 1 if name == "to" or name.endswith("_as") else None]
        origins = [origin for origin in map(self._origin, sources) if origin]
        if name in SQUASHES:
            self._squashed[SQUASHES[name]] = result
        if origins:
            raw = name not in SQUASHES and any(origin.raw for origin in origins)
            weights = frozenset().union(*(origin.weights for origin in origins))
            for tensor in self._floats(result):
                self._mark(tensor, raw, weights)

    def _floats(self, value: Any) -> Iterator[Any]:
        if isinstance(value, self._torch.Tensor):
            if value.is_floating_point():
                yield value
        elif isinstance(value, tuple | list | Mapping):
            for one in value.values() if isinstance(value, Mapping) else value:
                yield from self._floats(one)

    def _mark(self, tensor: Any, raw: bool, weights: frozenset[int]) -> None:
        self._origins[id(tensor)] = _Origin(weakref.ref(tensor), raw, weights)

    def _origin(self, tensor: Any) -> _Origin | None:
        origin = self._origins.get(id(tensor))
        return origin if origin and origin.tensor() is tensor else None

    def ending(self, output: Any) -> str | None:
        """The squash that gave these values, or "linear" if none did.

        None where squashed values were worked on further, as by an ensemble, or were not seen.
        """
        if (origin := self._origin(output)) and origin.raw:
            return "linear"
        for name, made in self._squashed.items():
            if made.device == output.device and self._torch.isin(output, made.to(output)).all():
                return name
        return None

    def saw(self, output: Any) -> bool:
        """False for what TorchScript made, which hides its calls."""
        return self._origin(output) is not None

    def feeds(self, earlier: Any, later: Any) -> bool:
        """Whether the later tensor went through every layer that the earlier did, and more."""
        first, second = self._origin(earlier), self._origin(later)
        return bool(first and second and first.weights < second.weights)
