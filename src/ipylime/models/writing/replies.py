"""Reading a model that shows no logits, by how much of one answer its replies still say."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from ...layout import Layout
from ...readable import percent, shorten
from ...samples import Floats
from ..kinds import SIMILARITY
from ..meter import Meter
from ..predictor import UnsuitableInputError
from .prompts import Template, prompts
from .service import Ask, Service
from .wording import share_said
from .writer import Answer, AnswerReading, Prompt, Span

# Where replies vary, the next may score this far from the last, though none has yet.
_UNSEEN = 0.5


class Replies(AnswerReading):
    """A row holds a prompt's number. Its figure is the mean over the replies to that prompt."""

    kind = SIMILARITY
    steady = False
    keeps_replies = True
    most_calls = 64

    def __init__(
        self,
        service: Service,
        meter: Meter,
        template: Template | None,
        similarity: Callable[[str, str], float] | None,
    ) -> None:
        self.writer, self.meter = self, meter
        self._service, self._template, self._similarity = service, template, similarity
        self._numbers: dict[str, int] = {}
        self._asked: list[tuple[Prompt, list[str]]] = []
        """Each prompt and its replies. The first is the instance's."""
        self._scores: dict[tuple[str, Span], float] = {}
        self._answer, self._given = "", False

    def settle(self, batch: Any, layout: Layout, given: str | None) -> Answer:
        own = self.write(batch, layout)[0]
        self._answer, self._given = own if given is None else given, given is not None
        # A similarity that cannot be used is met now, before more is spent.
        self._score(own, (0, len(self._answer)))
        return Answer(self._answer)

    def rows(self, batch: Any, layout: Layout) -> Floats:
        asks = [Ask(prompt) for prompt in prompts(batch, layout, self._template)]
        keys = list(map(self._service.key, asks))
        for key, ask, reply in zip(keys, asks, self._service.replies(asks), strict=True):
            if key not in self._numbers:
                self._asked.append((ask.prompt, [reply]))
                self._numbers[key] = len(self._asked) - 1
        return np.array([[self._numbers[key]] for key in keys], dtype=float)

    def write(self, batch: Any, layout: Layout) -> list[str]:
        return self.written(self.rows(batch, layout))

    def written(self, rows: Floats) -> list[str]:
        return [self._asked[number][1][0] for number in _numbers(rows)]

    def repeat(self, rows: Floats) -> None:
        asks, more = [], Counter[int]()
        for number in _numbers(rows):
            prompt, replies = self._asked[number]
            asks.append(Ask(prompt, len(replies) + more[number]))
            more[number] += 1
        for number, reply in zip(_numbers(rows), self._service.replies(asks), strict=True):
            self._asked[number][1].append(reply)

    @property
    def varies(self) -> bool:
        return any(len(set(replies)) > 1 for _, replies in self._asked)

    @property
    def slight(self) -> float:  # type: ignore[override]
        return 0.1 if self._similarity or self.varies else 1e-9

    def _score(self, reply: str, span: Span) -> float:
        if (reply, span) not in self._scores:
            self._scores[reply, span] = (
                _checked(self._similarity, reply, self._answer[slice(*span)])
                if self._similarity
                else share_said(reply, self._answer, span)
            )
        return self._scores[reply, span]

    def _draws(self, number: int, span: Span) -> list[float]:
        """The reply that became the answer is bound to match it, so it gives way to any others."""
        replies = self._asked[number][1]
        chosen = number == 0 and not self._given and len(replies) > 1
        return [self._score(reply, span) for reply in replies[chosen:]]

    def output(self, rows: Floats, span: Span) -> Floats:
        means = {number: np.mean(self._draws(number, span)) for number in set(_numbers(rows))}
        return np.array([means[number] for number in _numbers(rows)])

    def _spread(self, span: Span) -> tuple[float, int]:
        """The squared differences among replies to the same prompt, and their freedom."""
        again = (number for number, (_, replies) in enumerate(self._asked) if len(replies) > 1)
        draws = [self._draws(number, span) for number in again]
        return sum(len(one) * float(np.var(one)) for one in draws), sum(map(len, draws)) - len(
            draws
        )

    def noise(self, rows: Floats, span: Span) -> Floats:
        from scipy.special import stdtrit

        if not self.varies:
            return np.zeros(len(rows))
        squares, freedom = self._spread(span)
        pooled = (squares + _UNSEEN**2 / 2) / (freedom + 1)
        draws = [self._draws(number, span) for number in _numbers(rows)]
        # One input may be far noisier than the rest.
        variances = [(len(one) * np.var(one) + 2 * pooled) / (len(one) + 1) for one in draws]
        stretch = float(stdtrit(freedom + 1, 0.975)) / 1.96
        return np.asarray(stretch * np.sqrt(np.divide(variances, list(map(len, draws)))))

    def says(self, text: str, span: Span) -> bool:
        """Whether it says as much as replies do when nothing is hidden."""
        usual = self._draws(0, span)
        least = max(np.mean(usual) - 2 * np.std(usual) - self.slight, np.mean(usual) / 2)
        own = text == self._answer
        return own or bool(self._score(text, span) > least)

    @property
    def notes(self) -> list[str]:
        empty = "The model's reply is empty, so the figures are for its staying silent."
        return [] if self._answer.strip() or not self._asked else [empty]

    def remarks(self, span: Span) -> list[str]:
        repeats = sum(len(replies) - 1 for _, replies in self._asked)
        if not repeats:
            return [
                "No prompt has been sent twice, so the intervals assume that the model always "
                "gives the same reply."
            ]
        if not self.varies:
            return []
        squares, freedom = self._spread(span)
        size = f"moves the similarity by about {percent((squares / max(freedom, 1)) ** 0.5)}"
        return [
            f"The model's replies to one prompt vary. Over {repeats:,} "
            f"repeat{'s' * (repeats > 1)}, this noise "
            f"{size if squares > 1e-12 else 'has not shown in the similarity'}. "
            "The figures are means, and the intervals allow for it."
        ]


def _numbers(rows: Floats) -> list[int]:
    return list(rows[:, 0].astype(int).tolist())


def _checked(similarity: Callable[[str, str], Any], new: str, old: str) -> float:
    call = f"similarity({shorten(new, 40)!r}, {shorten(old, 40)!r})"
    try:
        value = similarity(new, old)
        score = float(value.item() if hasattr(value, "item") else value)
    except Exception as error:
        raise UnsuitableInputError(
            f"{call} failed: {type(error).__name__}: {shorten(str(error), 300)}\n"
            "It must give a number from 0 to 1 for any two texts, even empty ones."
        ) from error
    # A cosine can be below zero, or a rounding error above one.
    if not -1.001 <= score <= 1.001:
        raise UnsuitableInputError(f"{call} returned {value!r}.\nReturn a number from 0 to 1.")
    return min(max(score, 0.0), 1.0)
