"""Each pixel's feature, in the small form that a saved file holds."""

import base64
import math
import zlib
from typing import Annotated, Self, TypeAlias

import msgspec
import numpy as np

from ..limits import Limit
from ..samples import Indices

_Length: TypeAlias = Annotated[int, msgspec.Meta(ge=1)]


class LabelMap(msgspec.Struct, frozen=True):
    shape: Annotated[tuple[_Length, ...], msgspec.Meta(min_length=1, max_length=4)]
    data: str

    @classmethod
    def of(cls, segments: Indices) -> Self:
        packed = zlib.compress(segments.astype("<i2").tobytes())
        return cls(segments.shape, base64.b64encode(packed).decode())

    def unpacked(self) -> Indices:
        size = math.prod(self.shape)
        Limit.PIXELS.check(size)
        raw = zlib.decompressobj().decompress(base64.b64decode(self.data), 2 * size)
        return np.frombuffer(raw, "<i2").reshape(self.shape)
