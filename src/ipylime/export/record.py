"""The saved JSON format. docs/saving.md lists its fields."""

import base64
import json
import math
import os
import zlib
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args, get_origin, get_type_hints

import numpy as np

from ..limits import Limit
from ..samples import Indices
from ..surrogates import FAMILIES, Form

if TYPE_CHECKING:
    from ..explanation import Explanation

FORMAT = 1

_SCALARS = {
    "intercept": float,
    "prediction": float,
    "local_prediction": float,
    "fidelity": float,
    "exact": bool,
    "num_calls": int,
    "family": str,
}
_TEXTS = ("features", "labels", "notes")
_DISPLAY = {"name": str, "kind": str, "doubtful": bool, "instance": dict}
_VIEWS: dict[str, dict[str, Any]] = {
    "text": {"pieces": list, "owners": list},
    "image": {"picture": str},
    "table": {"values": list},
    "signal": {"tracks": list, "edges": list, "extent": str},
    "custom": {},
}


def encode(explanation: "Explanation") -> bytes:
    segments, target = explanation.segments, explanation.target
    form: Any = explanation._form
    record = {
        "ipylime_format": FORMAT,
        "target": target if isinstance(target, str | int | float) else str(target),
        **{name: getattr(explanation, name) for name in (*_SCALARS, *_TEXTS)},
        "weights": explanation.weights.tolist(),
        "intervals": explanation.intervals.tolist(),
        "segments": None if segments is None else _pack(segments),
        "display": explanation._display,
        "form": form and asdict(form),
    }
    return json.dumps(record, allow_nan=False).encode()


def _pack(segments: Indices) -> dict[str, Any]:
    packed = zlib.compress(segments.astype("<i2").tobytes())
    return {"shape": segments.shape, "data": base64.b64encode(packed).decode()}


def _unpack(packed: dict[str, Any]) -> Indices:
    height, width = packed["shape"]
    Limit.PIXELS.check(height * width)
    raw = zlib.decompressobj().decompress(base64.b64decode(packed["data"]), 2 * height * width)
    return np.frombuffer(raw, "<i2").reshape(height, width)


def read(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The arguments of `Explanation`."""
    content = Path(path).expanduser().read_bytes()
    try:
        record = json.loads(content)
        if (version := record["ipylime_format"]) <= FORMAT:
            return _decode(record)
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError, zlib.error) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise ValueError(
            f"{os.fspath(path)} is damaged, or is not a saved explanation: {cause}.\n"
            "load reads the .json files that Explanation.save writes."
        ) from error
    raise ValueError(
        f"{os.fspath(path)} has format {version}, which is newer than this ipylime reads "
        f"({FORMAT}).\nUpgrade ipylime to open it."
    )


def _typed(record: dict[str, Any], kinds: dict[str, Any]) -> dict[str, Any]:
    for name, kind in kinds.items():
        if not isinstance(record[name], (int, float) if kind is float else kind):
            raise TypeError(f"its {name!r} is not of type {kind.__name__}")
    return {name: record[name] for name in kinds}


def _decode(record: dict[str, Any]) -> dict[str, Any]:
    texts = _typed(record, dict.fromkeys(_TEXTS, list))
    weights, intervals = (np.array(record[name], dtype=float) for name in ("weights", "intervals"))
    d = len(texts["features"])
    if (len(texts["labels"]), weights.shape, intervals.shape) != (d, (d,), (d, 2)):
        raise ValueError("its features, labels, weights and intervals differ in number")
    if not (np.isfinite(weights).all() and np.isfinite(intervals).all()):
        raise ValueError("a weight or an interval is not a number")
    display = _typed(record["display"], _DISPLAY)
    segments = None if record["segments"] is None else _unpack(record["segments"])
    if not _depicts(display["instance"], segments, d):
        raise ValueError("its instance does not go with its features")
    return {
        **_typed(record, _SCALARS),
        **{name: tuple(map(str, values)) for name, values in texts.items()},
        "target": record["target"],
        "weights": weights,
        "intervals": intervals,
        "segments": segments,
        "_display": display,
        "_form": _form(record, d),
    }


def _depicts(view: dict[str, Any], segments: Indices | None, d: int) -> bool:
    """Whether the instance can be drawn, so that damage shows on loading and not on display."""
    if (kind := view["kind"]) not in _VIEWS:
        return False
    _typed(view, _VIEWS[kind])
    if kind == "text":
        pieces, owners = view["pieces"], view["owners"]
        known = all(type(owner) is int and 0 <= owner < d for owner in owners)
        return known and len(pieces) // 2 == len(owners) and set(map(type, pieces)) == {str}
    if kind == "image":
        known = segments is not None and bool(segments.min() >= 0 and segments.max() < d)
        return known and view["picture"].startswith("data:image/")
    if kind == "signal":
        return bool(view["tracks"]) and len(view["edges"]) == d + 1
    return kind == "custom" or len(view["values"]) == d


def _form(record: dict[str, Any], d: int) -> Form | None:
    if record["family"] not in FAMILIES:
        raise ValueError(f"its family {record['family']!r} is not known")
    if record["family"] == "linear":
        return None
    form: Form = _rebuilt(FAMILIES[record["family"]].form, record["form"])
    if not all(0 <= feature < d for feature in form.used):
        raise ValueError("its form names a feature that it does not have")
    return form


def _rebuilt(kind: Any, value: Any) -> Any:
    """A form or a part of one, checked against the annotations of its dataclass."""
    parts = get_args(kind)
    if type(None) in parts:
        return None if value is None else _rebuilt(parts[0], value)
    if get_origin(kind) is tuple and isinstance(value, list):
        return tuple(_rebuilt(parts[0], item) for item in value)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        hints = get_type_hints(kind)
        return kind(**{name: _rebuilt(hint, value[name]) for name, hint in hints.items()})
    if type(value) in ((int, float) if kind is float else (kind,)) and math.isfinite(value):
        return value
    raise TypeError(f"a part of its form is not a valid {kind.__name__}")
