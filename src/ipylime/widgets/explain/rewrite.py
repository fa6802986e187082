"""What a model that writes says for the instance as it is edited, beside what it said before."""

import re
from difflib import SequenceMatcher

from ...errors import complaint, naming
from ...export.payloads import sendable
from ...models import WritingModel
from ..base import Payload
from .idle import Task
from .job import Job

# Chinese and Japanese have no spaces, so there each character is compared.
_UNIT = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+|\s+|.")


def differences(old: str, new: str) -> list[tuple[str, str, str]]:
    """Stretches of the two that are the same, and those that differ, in reading order.

    >>> differences("It is in New York.", "It is in San Jose.")
    [('It is in ', 'New York', 'San Jose'), ('.', '', '')]
    """
    before, after = _UNIT.findall(old), _UNIT.findall(new)
    runs, i, j = [("", "", "")], 0, 0
    for first, second, size in SequenceMatcher(None, before, after, False).get_matching_blocks():
        same = "".join(before[first : first + size])
        # Two changes with only a space between them read better as one.
        if same.isspace() and (first, second) != (i, j):
            continue
        runs[-1] = runs[-1][0], "".join(before[i:first]), "".join(after[j:second])
        runs.append((same, "", ""))
        i, j = first + size, second + size
    return [run for run in runs if any(run)]


class Rewrite(Task):
    """Generating is slow, so it follows the figure for an edit and does not hold that up."""

    def __init__(self, job: Job) -> None:
        self._job, self._trial = job, job.trial
        self.error: BaseException | None = None
        self.done = self._trial.written() is not None

    @property
    def due(self) -> bool:
        return self._trial.finished

    def step(self) -> None:
        try:
            with naming(self._job.name):
                self._trial.write()
        except (Exception, SystemExit) as error:
            self.error = error
        self.done = True

    def forget_failure(self) -> None:
        if self.error:
            self.done, self.error = False, None

    def payload(self, *, paused: bool) -> Payload:
        model, text, result = self._job.engine.model, self._trial.written(), self._job.result
        assert isinstance(model, WritingModel)
        assert result
        found = {
            "runs": None if text is None else differences(model.quote(result.target)[0], text),
            "says": text is not None and model.says(text, result.target),
            "one_of_many": self._trial.total > 1,
            "paused": paused,
            "error": complaint(self.error) if self.error else None,
        }
        return dict(sendable(found))
