"""Sampling several instances side by side, so that one call to the model serves them all.

A booster spends longer on checking a batch of a few hundred rows than on answering it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ..core.session import Session
from ..modalities.dataset import Mixer
from ..samples import Codes
from .instances import Instances

_MOST_ROWS = 8192


def company_for(instances: Instances, session: Session) -> int:
    """How many instances like this one go together. It is one unless no number would change."""
    if session.panel.compared or not session.engine.model.rowwise:
        return 1
    budget = session.choices.num_samples
    most = session.modality.most_samples if budget == "auto" else budget
    return instances.dataset.company(session.modality, most)


def sample_together(instances: Instances, indices: Sequence[int]) -> dict[int, Session]:
    """Sessions that have sampled as far as they could together.

    Each goes on alone from there, so an error is met again by the instance that it belongs to.
    """
    sessions = {}
    for index in indices:
        with suppress(Exception):
            sessions[index] = instances.session(index)
    ones = list(sessions.values())
    with suppress(Exception):
        if mix := instances.dataset.mixer([one.modality for one in ones]):
            _in_rounds(ones, mix, instances.options.get("batch_size") or _MOST_ROWS)
    return sessions


def _in_rounds(sessions: list[Session], mix: Mixer, most: int) -> None:
    model, layout = sessions[0].engine.model, sessions[0].modality.layout
    runs = [one.engine.requests(one.question) for one in sessions]
    replies: dict[int, Any] = dict.fromkeys(range(len(runs)))
    while True:
        wanted = {}
        for place, reply in replies.items():
            with suppress(StopIteration):
                wanted[place] = runs[place].send(reply)
        parts = [model.call_for_several(mix(batch), layout) for batch in _batches(wanted, most)]
        if not parts or any(part is None for part in parts):
            return
        whole, ends = np.concatenate(parts), np.cumsum([len(codes) for codes in wanted.values()])
        if len(whole) != ends[-1]:
            return
        replies = dict(zip(wanted, np.split(whole, ends[:-1]), strict=True))


def _batches(wanted: dict[int, Codes], most: int) -> Iterator[dict[int, Codes]]:
    """The same inputs in the same order, at most this many at a time."""
    batch: dict[int, Codes] = {}
    room = most
    for place, codes in wanted.items():
        start = 0
        while start < len(codes):
            batch[place] = part = codes[start : start + room]
            start, room = start + len(part), room - len(part)
            if not room:
                yield batch
                batch, room = {}, most
    if batch:
        yield batch
