"""Saving an explanation by the file's suffix."""

import os
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from . import record

if TYPE_CHECKING:
    from ..explanation import Explanation


def _html(explanation: "Explanation") -> bytes:
    from .offline import document

    return document(explanation).encode()


def _figure(kind: str, explanation: "Explanation") -> bytes:
    from .figure import encode

    return encode(explanation, kind)


FORMATS: dict[str, Callable[["Explanation"], bytes]] = {
    ".json": record.encode,
    ".html": _html,
    ".png": partial(_figure, "png"),
    ".svg": partial(_figure, "svg"),
}


def save(explanation: "Explanation", path: str | os.PathLike[str]) -> None:
    path = Path(path).expanduser()
    if path.suffix.lower() not in FORMATS:
        raise ValueError(
            f"The format of {path.name!r} is not known.\nEnd its name with {', '.join(FORMATS)}."
        )
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {str(path.parent)!r}.\nCreate it first.")
    content = FORMATS[path.suffix.lower()](explanation)
    # Written beside the target and then moved, so that a failure leaves an older file whole.
    draft = path.with_name(f"{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
