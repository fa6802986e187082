"""What a notebook keeps of the widget when there is no kernel."""

from collections.abc import Mapping
from typing import Any

from ...export import remarks, summary
from ...export.page import fragment
from ...export.staging import models
from .on_screen import on_screen
from .subject import Subject

_UNFINISHED = "This result is unfinished. Read .explanation to finish it."
_NOTHING = "There is no explanation yet."
_COVERED = "The weights are covered. Run this cell, and guess which features matter."


def forms(subject: Subject, shown: Mapping[str, Any]) -> dict[str, str]:
    """What is on screen, as HTML and as plain text."""
    if shown["guess"] or not (found := on_screen(subject, shown, _UNFINISHED)):
        sentence = _COVERED if shown["guess"] else _NOTHING
        return {"text/html": f"<p>{sentence}</p>", "text/plain": sentence}
    texts = [*map(summary.plain_text, models(found)), *remarks.edits(found)]
    return {"text/html": fragment(found), "text/plain": "\n\n".join(texts)}
