"""What is on screen as one report, for the Export menu and for the notebook's stored output."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...errors import complaint
from ...explanation import Explanation
from ...export import payloads as portable
from ...export.report import Report
from ...export.staging import Staging, staged
from ...export.summary import one_line
from . import payloads
from .job import Job
from .subject import Subject

_MOST_NAMED = 12
_REFINABLE = "More samples could still change these weights."


def so_far(job: Job, caveat: str) -> Explanation:
    """The job's result, led by the caveat if the sampling has not come to its end."""
    assert job.result
    found = job.result.explanation
    unfinished = "sampling" in job.failures or job.sampling
    return replace(found, notes=(caveat, *found.notes)) if unfinished else found


def on_screen(
    subject: Subject, shown: Mapping[str, Any], caveat: str, ties: Sequence[Any] = ()
) -> Report | None:
    """It never calls the model. `shown` holds the settings that only a widget has."""
    work, session = subject.work, subject.session
    if not (focus := work.focus):
        return None
    modality, choices = session.modality, session.choices
    edits = payloads.edits(modality, choices)
    changes = modality.changes(choices.values)
    common = Staging(
        least=shown["min_weight"],
        marked=shown["marked"],
        hidden=tuple(edits["hidden"]),
        changes=changes,
        edits=_in_words(subject, edits, changes),
    )
    failed = [
        f"{job.name} has no explanation. {complaint(error)}"
        for job in work.jobs
        for error in list(job.failures.values())[: not job.result]
    ]

    def stage(job: Job, **more: Any) -> Report:
        assert job.result
        found, name = so_far(job, caveat), None if job.name is None else str(job.name)
        refinable = job.result.refinable and choices.num_samples != "auto" and not job.sampling
        found = replace(found, notes=(*found.notes, *[_REFINABLE] * refinable, *failed))
        how = replace(common, model=name, answer=payloads.answer(job), **more)
        return staged(found, modality.filled_view, how)

    compared = session.panel.compared
    rivals = [stage(job) if job.result else None for job in work.jobs if compared]
    reply = work.reply()
    # A range is for suggestions, which a page does not have.
    cells = [cell | {"limit": None} for cell in edits["cells"]]
    page = {
        "results": [one and portable.result(one) for one in rivals],
        "states": payloads.progress(work, stopped=True)["states"],
        "settings": {name: shown[name] for name in ("min_weight", "marked", "large")},
        "screen": {
            "_edits": edits | {"cells": cells, "changes": portable.sendable(changes)},
            "_answer": payloads.answer(focus),
            "_rivals": payloads.rivals(work.jobs, focus) if compared else None,
            "_ties": ties,
            "_reply": reply.payload(paused=True) if reply and reply.done else None,
        },
    }
    writes = focus.trial.written() if reply else None
    return stage(focus, rivals=tuple(filter(None, rivals)), writes=writes, page=page)


def _in_words(subject: Subject, edits: Mapping[str, Any], changes: dict[int, str]) -> str:
    """As the header has it, but with names, since not every view can show them."""
    modality = subject.session.modality
    names = modality.features

    def listed(count: int, noun: str, done: str, items: list[str]) -> str:
        named = ", ".join(one_line(item, 60) for item in items[:_MOST_NAMED])
        more = ", …" * (len(items) > _MOST_NAMED)
        return f"{count:,} {noun}{'s' * (count > 1)} {done}" + f" ({named}{more})" * bool(items)

    hidden = [names[i] for i in edits["hidden"]]
    changed = sum(cell["own"] != cell["now"] for cell in edits["cells"])
    values = [f"{names[i]}: {change}" for i, change in changes.items()]
    parts = [listed(len(hidden), modality.noun, "hidden", hidden)] * bool(hidden)
    parts += [listed(changed or len(values), "value", "changed", values)] * bool(changed or values)
    return f"With {' and '.join(parts)}." if parts else ""
