"""What a notebook keeps of the widget when there is no kernel."""

from dataclasses import replace

from ...explanation import Explanation
from ...export.report import titled
from .job import Job

_UNFINISHED = "This result is unfinished. Read .explanation before display to finish it."
_COVERED = "The weights are covered. Run this cell, and guess which features matter."


def so_far(job: Job, caveat: str) -> Explanation:
    """The job's result, led by the caveat if the sampling has not come to its end."""
    assert job.result
    found = job.result.explanation
    unfinished = "sampling" in job.failures or job.sampling
    return replace(found, notes=(caveat, *found.notes)) if unfinished else found


def forms(jobs: list[Job], *, covered: bool) -> dict[str, str]:
    """HTML and plain text. Of several models, each is headed by its name."""
    if covered:
        return {"text/html": f"<p>{_COVERED}</p>", "text/plain": _COVERED}
    shown = []
    for job in jobs:
        if job.result:
            found = so_far(job, _UNFINISHED)
            shown.append(found if job.name is None else titled(found, job.name))
    if not shown:
        return {"text/plain": "There is no explanation yet."}
    return {
        "text/html": "<br>".join(found._repr_html_() for found in shown),
        "text/plain": "\n\n".join(map(repr, shown)),
    }
