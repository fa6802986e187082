"""The saved JSON format. docs/saving.md lists its fields.

A file has the lowest format that can hold it, so that older releases open what they can. A new view
sets `first_format`, and a new field of a view, of `Display` or of `_Verbatim` is marked `FORMAT_2`.
"""

import json
import os
import zlib
from collections.abc import Hashable, Iterable
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar, Union

import msgspec
import numpy as np

from ..limits import Limit
from ..modalities import FORMAT_2, View, view_types
from ..modalities.label_map import LabelMap
from ..surrogates import FAMILIES, Form
from .report import Display, Report, display, fitted, situation
from .situation import Situation, for_file, from_file

FORMAT = 2
"""The newest that is read."""
_KINDS_IN_FORMAT_1 = ("probability", "score", "value", "label")

_V = TypeVar("_V", bound=View)


class _Header(msgspec.Struct):
    ipylime_format: float
    explanations: msgspec.Raw = msgspec.Raw()
    """Only a data set's file has them."""


class _Verbatim(msgspec.Struct, kw_only=True):
    """The fields that a file and an `Explanation` hold in the same form."""

    target: str | bool | int | float | tuple[int, int]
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
    method: Annotated[Literal["lime", "shapley"], FORMAT_2] = "lime"
    answer: Annotated[str | None, FORMAT_2] = None


class _Saved(_Verbatim, Generic[_V], kw_only=True):
    weights: list[float]
    intervals: list[tuple[float, float]]
    segments: LabelMap | None
    display: Display[_V]
    form: dict[str, Any] | None = None


class _Item(_Saved[_V], Generic[_V], kw_only=True):
    situation: Situation | None = None


class _Feedback(msgspec.Struct):
    """The fields of `Marks`."""

    ignored: tuple[str, ...]
    expected: dict[str, str | bool | int | float]
    regions: dict[str, dict[int, tuple[str, ...]]]


class _Many(msgspec.Struct, Generic[_V]):
    explanations: list[_Item[_V] | None]
    marks: _Feedback | None = None


def plain_target(target: Hashable) -> Any:
    return target if isinstance(target, str | int | float) else str(target)


def encode(explanation: Report) -> bytes:
    return json.dumps(_record(explanation), allow_nan=False).encode()


def encode_many(explanations: Iterable[Report | None], marks: dict[str, Any] | None) -> bytes:
    def item(explanation: Report) -> dict[str, Any]:
        noted = situation(explanation)
        return _record(explanation) | {"situation": noted and for_file(noted)}

    if marks:
        marks = marks | {"expected": {k: plain_target(v) for k, v in marks["expected"].items()}}
    items = [one and item(one) for one in explanations]
    whole = {"ipylime_format": 2, "marks": marks, "explanations": items}
    content = json.dumps(whole, allow_nan=False, separators=(",", ":")).encode()
    if len(content) > (most := Limit.FILE.value[0]):
        raise ValueError(
            f"These results take {len(content):,} bytes, and load reads at most {most:,}.\n"
            "Save them in parts, as in results[:1000].save(path)."
        )
    return content


def _record(explanation: Report) -> dict[str, Any]:
    segments, target = explanation.segments, explanation.target
    form: Any = None if explanation.family == "linear" else fitted(explanation)
    plain: Any = plain_target(target) if explanation.answer is None else target
    verbatim, shown = _Verbatim(**_verbatim(explanation) | {"target": plain}), display(explanation)
    fits = shown.kind in _KINDS_IN_FORMAT_1 and (segments is None or segments.ndim == 2)
    unset = {name for name, default in _later(_Verbatim) if getattr(verbatim, name) == default}
    return {
        "ipylime_format": _format([verbatim, shown]) if fits else 2,
        **{name: value for name, value in _verbatim(verbatim).items() if name not in unset},
        "weights": explanation.weights.tolist(),
        "intervals": explanation.intervals.tolist(),
        "segments": None if segments is None else msgspec.to_builtins(LabelMap.of(segments)),
        "display": msgspec.to_builtins(shown),
        "form": form and asdict(form),
    }


@cache
def _later(kind: type[msgspec.Struct]) -> list[tuple[str, Any]]:
    """The name and the default of each field that format 1 lacks."""
    return [
        (one.name, one.default_factory() if callable(one.default_factory) else one.default)
        for one in msgspec.structs.fields(kind)
        if FORMAT_2 in getattr(one.type, "__metadata__", ())
    ]


def _format(value: Any) -> int:
    """The lowest format that has every view and field in a value."""
    if isinstance(value, msgspec.Struct):
        if any(getattr(value, name) != default for name, default in _later(type(value))):
            return 2
        return max(getattr(value, "first_format", 1), _format(msgspec.structs.astuple(value)))
    if isinstance(value, dict):
        value = list(value.values())
    return max(map(_format, value), default=1) if isinstance(value, list | tuple) else 1


def _verbatim(source: Report | _Verbatim) -> dict[str, Any]:
    return {name: getattr(source, name) for name in _Verbatim.__struct_fields__}


def read(path: str | os.PathLike[str]) -> dict[str, Any] | tuple[list[Any], Any]:
    """The arguments of `Explanation`. Of a data set, those of each and those of its `Marks`."""
    file = Path(path).expanduser()
    Limit.FILE.check(file.stat().st_size)
    content = file.read_bytes()
    try:
        text = content.decode(json.detect_encoding(content))
        # msgspec refuses other JSON without building it. It also refuses half of a surrogate pair,
        # which a name may hold. So it checks a copy that has none, and json reads the real text.
        masked = text.replace(r"\ud", r"\u0").replace(r"\uD", r"\u0")
        header = msgspec.json.decode(masked, type=_Header)
        if (version := header.ipylime_format) <= FORMAT:
            kind: Any = _Many if len(header.explanations) else _Saved
            schema = kind[Union[*view_types()]]
            msgspec.json.decode(masked, type=schema)
            found = msgspec.convert(json.loads(text), schema, str_keys=True)
            if kind is _Saved:
                return _arguments(found)
            marks = found.marks and msgspec.structs.asdict(found.marks)
            return [one and _situated(one) for one in found.explanations], marks
    except (msgspec.DecodeError, ValueError, RecursionError, zlib.error) as error:
        raise ValueError(
            f"{os.fspath(path)} is damaged, or is not a saved explanation: {error}.\n"
            "load reads the .json files that Explanation.save writes."
        ) from error
    raise ValueError(
        f"{os.fspath(path)} has format {version:g}, which is newer than this ipylime reads "
        f"({FORMAT}).\nUpgrade ipylime to open it."
    )


def _situated(item: _Item[View]) -> dict[str, Any]:
    noted = item.situation and from_file(item.situation, len(item.features))
    return _arguments(item) | {"_situation": noted}


def _arguments(record: _Saved[View]) -> dict[str, Any]:
    d = len(record.features)
    if not 0 < d == len(record.labels) == len(record.weights) == len(record.intervals):
        raise ValueError("its features, labels, weights and intervals differ in number")
    segments = None if record.segments is None else record.segments.unpacked()
    if not record.display.instance.depicts(d, segments):
        raise ValueError("its instance does not go with its features")
    piece, answer = record.display.piece, record.answer
    if (piece is None) != (answer is None) or (
        piece and not 0 <= piece[0] <= piece[1] <= len(answer or "")
    ):
        raise ValueError("its target is not a piece of its answer")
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
