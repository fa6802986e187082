"""A writer of several words, each of which rests on one word of its prompt."""

import re

import numpy as np

from ipylime.models.writing.log_probabilities import LogProbabilities
from ipylime.models.writing.writer import Answer, Writes

NOTES = "The fair opened in May. Ada built the tower. Nobody knows why."
ANSWER = "😀 <b>Ada</b> in May"


class Reporter(Writes):
    """Without "Ada" or "May", the word that repeats it loses 4 or 2. Each word starts at -0.1."""

    notes = ()

    def __init__(self):
        self.scored, self.written, self.broken = [], [], False

    @property
    def calls(self):
        return len(self.scored) + len(self.written)

    def reading(self):
        return LogProbabilities(self)

    def answer(self, batch, layout, given):
        text = given or self.write(batch[:1], layout)[0]
        return Answer(text, tuple(word.end() for word in re.finditer(r"\S+", text)))

    def score(self, batch, layout, answer):
        self.scored += batch
        needs = {"Ada": 4, "May": 2}
        return -0.1 - np.array(
            [
                [
                    sum(cost for key, cost in needs.items() if key in word and key not in str(one))
                    for word in answer.text.split()
                ]
                for one in batch
            ]
        )

    def write(self, batch, layout):
        if self.broken:
            raise OSError("out of ink")
        self.written += batch
        return [_report(str(one)) for one in batch]


def _report(text):
    who, when = "<b>Ada</b>" if "Ada" in text else "someone", "May" if "May" in text else "June"
    return f"😀 {who} in {when}"
