"""A writer whose log-probabilities are a known function of its prompt."""

import re

import numpy as np

from ipylime.models.writing.log_probabilities import LogProbabilities
from ipylime.models.writing.prompts import prompts
from ipylime.models.writing.writer import Answer, Writes


def document(count):
    return " ".join(f"Fact number {index} is written here." for index in range(count))


def sentence(index):
    return f"Fact number {index} is written here."


class Known(Writes):
    """`figure` takes the set of facts in a prompt. It says "yes" while that is above `level`."""

    notes = ()

    def __init__(self, figure, level=-3):
        self.figure, self.level, self.prompts, self.generations = figure, level, [], []

    def reading(self):
        return LogProbabilities(self)

    def _figures(self, batch):
        facts = ({int(word) for word in re.findall(r"\d+", text)} for text in batch)
        return np.array([self.figure(one) for one in facts], dtype=float)

    def answer(self, batch, layout, given):
        return Answer(given or "yes", (len(given or "yes"),))

    def score(self, batch, layout, answer):
        batch = list(map(str, prompts(batch, layout)))
        self.prompts += batch
        return self._figures(batch)[:, None]

    def write(self, batch, layout):
        batch = list(map(str, prompts(batch, layout)))
        self.generations += batch
        return ["yes" if one > self.level else "no" for one in self._figures(batch)]
