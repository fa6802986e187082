"""Saving results by the file's suffix."""

import os
import stat
import sys
import uuid
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from . import record
from .report import Report

_T = TypeVar("_T")


def _html(explanation: Report) -> bytes:
    from .offline import document

    return document(explanation).encode()


def _figure(kind: str, explanation: Report) -> bytes:
    from .figure import encode

    return encode(explanation, kind)


FORMATS: dict[str, Callable[[Report], bytes]] = {
    ".json": record.encode,
    ".html": _html,
    ".png": partial(_figure, "png"),
    ".svg": partial(_figure, "svg"),
}


def save(
    thing: _T, path: str | os.PathLike[str], formats: Mapping[str, Callable[[_T], bytes]]
) -> None:
    path = Path(path).expanduser()
    if path.suffix.lower() not in formats:
        raise ValueError(
            f"The format of {path.name!r} is not known.\nEnd its name with {', '.join(formats)}."
        )
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {str(target.parent)!r}.\nCreate it first.")
    content = formats[path.suffix.lower()](thing)
    if target.exists() and not target.is_file():
        # A pipe or a device must not be replaced.
        target.write_bytes(content)
    else:
        _replace(target, content)


def _replace(target: Path, content: bytes) -> None:
    """Write beside the target and then move, so that a failure leaves an older file whole."""
    older = target.stat() if target.exists() else None
    draft = target.with_name(f"{target.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        # The older file may be private, so nobody else may open the draft meanwhile.
        draft.touch(0o600 if older else 0o666)
        draft.write_bytes(content)
        if older and sys.platform != "win32":
            with suppress(OSError):
                os.chown(draft, -1, older.st_gid)
                os.chown(draft, older.st_uid, -1)
            draft.chmod(stat.S_IMODE(older.st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
