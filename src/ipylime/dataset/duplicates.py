"""Keeping one copy of what many explanations have in common."""

import hashlib
from collections.abc import Hashable
from dataclasses import fields, replace
from typing import Any

from ..explanation import Explanation


class Deduplicator:
    """Swaps strings, tuples of strings and label maps for equal ones that it has met before."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}

    def __call__(self, value: Any) -> Any:
        kind = type(value)
        if kind is str:
            return self._known.setdefault(value, value)
        if kind is tuple and all(type(item) is str for item in value):
            if value not in self._known:
                value = tuple(map(self, value))
            return self._known.setdefault(value, value)
        if kind is list:
            return [self(item) for item in value]
        if kind is dict:
            return {self(key): self(item) for key, item in value.items()}
        if kind is Explanation:
            parts = {field.name: self(getattr(value, field.name)) for field in fields(value)}
            return replace(value, **parts | {"segments": self._segments(value.segments)})
        return value

    def _segments(self, segments: Any) -> Any:
        if segments is None:
            return None
        digest = hashlib.blake2b(segments.tobytes()).digest()
        return self._known.setdefault((segments.shape, segments.dtype, digest), segments)
