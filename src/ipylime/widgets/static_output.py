"""What a notebook keeps of the widget when there is no kernel."""

from dataclasses import replace

from ..settings import Question
from .job import Job

_UNFINISHED = "This result is unfinished. Read .explanation before display to finish it."


def forms(jobs: list[Job], question: Question) -> dict[str, str]:
    """HTML and plain text. Of several models, each is headed by its name."""
    shown = []
    for job in jobs:
        if job.result:
            found = job.result.explanation
            notes = (_UNFINISHED,) if job.failure or job.pending(question) else ()
            named = {} if job.name is None else {"name": f"{job.name} · {found._display['name']}"}
            shown.append(replace(found, notes=notes + found.notes, _display=found._display | named))
    return {
        "text/html": "<br>".join(found._repr_html_() for found in shown),
        "text/plain": "\n\n".join(map(repr, shown)),
    }
