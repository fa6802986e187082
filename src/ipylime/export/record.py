"""The saved JSON format. docs/saving.md lists its fields."""

import base64
import json
import os
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Generic, Self, TypeAlias, TypeVar, Union

import msgspec
import numpy as np

from ..limits import Limit
from ..modalities import View, view_types
from ..samples import Indices
from ..surrogates import FAMILIES, Form
from .report import Display, Report, display, fitted

FORMAT = 1

_Length: TypeAlias = Annotated[int, msgspec.Meta(ge=1)]
_V = TypeVar("_V", bound=View)


class _Segments(msgspec.Struct):
    shape: tuple[_Length, _Length]
    data: str

    @classmethod
    def of(cls, segments: Indices) -> Self:
        height, width = segments.shape
        packed = zlib.compress(segments.astype("<i2").tobytes())
        return cls((height, width), base64.b64encode(packed).decode())

    def unpacked(self) -> Indices:
        height, width = self.shape
        Limit.PIXELS.check(height * width)
        raw = zlib.decompressobj().decompress(base64.b64decode(self.data), 2 * height * width)
        return np.frombuffer(raw, "<i2").reshape(height, width)


class _Header(msgspec.Struct):
    ipylime_format: float


class _Verbatim(msgspec.Struct):
    """The fields that a file and an `Explanation` hold in the same form."""

    target: str | bool | int | float
    intercept: float
    prediction: float
    local_prediction: float
    fidelity: float
    exact: bool
    num_calls: int
    family: str
    features: tuple[str, ...]
    labels: tuple[str, ...]
    notes: tuple[str, ...]


class _Saved(_Verbatim, Generic[_V]):
    weights: list[float]
    intervals: list[tuple[float, float]]
    segments: _Segments | None
    display: Display[_V]
    form: dict[str, Any] | None = None


def encode(explanation: Report) -> bytes:
    segments, target = explanation.segments, explanation.target
    form: Any = None if explanation.family == "linear" else fitted(explanation)
    record = {
        "ipylime_format": FORMAT,
        **_verbatim(explanation),
        "target": target if isinstance(target, str | int | float) else str(target),
        "weights": explanation.weights.tolist(),
        "intervals": explanation.intervals.tolist(),
        "segments": None if segments is None else msgspec.to_builtins(_Segments.of(segments)),
        "display": msgspec.to_builtins(display(explanation)),
        "form": form and asdict(form),
    }
    return json.dumps(record, allow_nan=False).encode()


def _verbatim(source: Report | _Saved[View]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in _Verbatim.__struct_fields__}


def read(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The arguments of `Explanation`."""
    file = Path(path).expanduser()
    Limit.FILE.check(file.stat().st_size)
    content = file.read_bytes()
    try:
        text = content.decode(json.detect_encoding(content))
        # msgspec refuses other JSON without building it. It also refuses half of a surrogate pair,
        # which a name may hold. So it checks a copy that has none, and json reads the real text.
        masked = text.replace(r"\ud", r"\u0").replace(r"\uD", r"\u0")
        if (version := msgspec.json.decode(masked, type=_Header).ipylime_format) <= FORMAT:
            schema = _Saved[Union[*view_types()]]  # type: ignore[misc,valid-type]
            msgspec.json.decode(masked, type=schema)
            return _arguments(msgspec.convert(json.loads(text), schema))
    except (msgspec.DecodeError, ValueError, RecursionError, zlib.error) as error:
        raise ValueError(
            f"{os.fspath(path)} is damaged, or is not a saved explanation: {error}.\n"
            "load reads the .json files that Explanation.save writes."
        ) from error
    raise ValueError(
        f"{os.fspath(path)} has format {version:g}, which is newer than this ipylime reads "
        f"({FORMAT}).\nUpgrade ipylime to open it."
    )


def _arguments(record: _Saved[View]) -> dict[str, Any]:
    d = len(record.features)
    if not 0 < d == len(record.labels) == len(record.weights) == len(record.intervals):
        raise ValueError("its features, labels, weights and intervals differ in number")
    segments = None if record.segments is None else record.segments.unpacked()
    if not record.display.instance.depicts(d, segments):
        raise ValueError("its instance does not go with its features")
    return {
        **_verbatim(record),
        "weights": np.array(record.weights),
        "intervals": np.array(record.intervals),
        "segments": segments,
        "_display": record.display,
        "_form": _form(record),
    }


def _form(record: _Saved[View]) -> Form | None:
    if record.family not in FAMILIES:
        raise ValueError(f"its family {record.family!r} is not known")
    if record.family == "linear":
        return None
    form: Form = msgspec.convert(record.form, FAMILIES[record.family].form)
    if not all(0 <= feature < len(record.features) for feature in form.used):
        raise ValueError("its form names a feature that it does not have")
    return form
