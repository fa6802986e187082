"""Reading a model by the log-probability that it gives to each token of one answer."""

from typing import Any

import numpy as np

from ...layout import Layout
from ...readable import shorten
from ...samples import Floats
from ..kinds import LOG_PROBABILITY
from ..meter import Meter
from .writer import Answer, AnswerReading, Scorer, Span


class LogProbabilities(AnswerReading):
    """A row holds every token's figure, so a span's is the sum over the tokens that it touches."""

    kind = LOG_PROBABILITY
    slight = float(np.log(2))
    writer: Scorer
    _answer: Answer

    def __init__(self, scorer: Scorer) -> None:
        self.writer, self.meter = scorer, Meter()

    @property
    def notes(self) -> list[str]:
        return self.writer.notes

    def settle(self, batch: Any, layout: Layout, given: str | None) -> Answer:
        self._answer = self.writer.answer(batch, layout, given)
        return self._answer

    def rows(self, batch: Any, layout: Layout) -> Floats:
        return self.writer.score(batch, layout, self._answer)

    def output(self, rows: Floats, span: Span) -> Floats:
        return np.asarray(rows[:, self._tokens(span)].sum(axis=1, dtype=float))

    def _tokens(self, span: Span) -> slice:
        ends = np.array(self._answer.ends)
        # A token with no characters of its own, such as the first byte of one, goes with the next.
        starts = np.minimum(np.append(0, ends[:-1]), ends[-1] - 1)
        [touched] = np.nonzero((starts < span[1]) & (np.maximum(ends, starts + 1) > span[0]))
        return slice(touched[0], touched[-1] + 1)

    def says(self, text: str, span: Span) -> bool:
        own = self._answer.text
        piece = own[slice(*span)].strip()
        return text.strip() == piece if piece == own.strip() else piece in text

    def remarks(self, span: Span) -> list[str]:
        text, bounds, tokens = self._answer.text, (0, *self._answer.ends), self._tokens(span)
        scored = text[bounds[tokens.start] : bounds[tokens.stop]].strip()
        if scored == text[slice(*span)].strip():
            return []
        return [f"The model writes whole tokens, so the figures are those of {shorten(scored)!r}."]
