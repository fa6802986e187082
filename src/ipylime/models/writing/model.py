"""A model that writes, as the engine sees it: each piece of its answer is one output."""

from collections.abc import Hashable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from ...layout import Grounds, Layout
from ...readable import shorten
from ...samples import Floats
from ..kinds import Kind
from ..model import Model
from ..predictor import Predictor
from .local import local_writer
from .log_probabilities import LogProbabilities
from .writer import Answer, AnswerReading, Span, Writes


def writing_model(
    model: Any, class_names: Any, threshold: float | None, answer: Any
) -> "WritingModel | None":
    """None for a model that is not known to write."""
    if isinstance(model, Writes):
        reading = model.reading()
    elif scorer := local_writer(model):
        reading = LogProbabilities(scorer)
    elif answer is None:
        return None
    else:
        raise ValueError(
            "answer is for a model that writes, and this is not known to be one.\nLeave answer "
            "out, or wrap a function from a prompt to a text as LanguageModel(function)."
        )
    for name, value in {"class_names": class_names, "threshold": threshold}.items():
        if value is not None:
            raise ValueError(
                f"{name} has no effect on a model that writes.\n"
                f"Leave {name} out, and choose a piece of the answer with target."
            )
    if not (answer is None or (isinstance(answer, str) and answer)):
        raise ValueError(
            f"answer={shorten(repr(answer))} is not allowed.\n"
            "Give the text to explain, or leave answer out to explain what the model writes."
        )
    return WritingModel(reading, answer)


@dataclass(frozen=True)
class _FormerPiece:
    """As a target, what was being explained before the instance or its features changed."""

    answer: str
    span: Span

    def within(self, text: str) -> Span:
        """The same piece if the new answer has it, and otherwise the whole."""
        piece = self.answer[slice(*self.span)]
        start = self.span[0] if text == self.answer else text.find(piece)
        return (0, len(text)) if start < 0 or piece == self.answer else (start, start + len(piece))


class WritingModel(Model):
    """Its first output is the whole answer. Any span that is asked for becomes one more."""

    def __init__(self, reading: AnswerReading, given: str | None) -> None:
        super().__init__(Predictor(self._rows, kind=reading.kind.name), None)
        self.reading, self.given = reading, given
        self.steady, self.most_calls = reading.steady, reading.most_calls
        self.meter = reading.meter
        self.answer: Answer | None = None
        """Known once the model has answered."""
        self._spans: list[Span] = []

    def _rows(self, batch: Any, layout: Layout) -> Floats:
        if self.answer is None:
            answer = self.reading.settle(batch, layout, self.given)
            self._spans, self.answer = [(0, len(answer.text))], answer
        return self.reading.rows(batch, layout)

    def record(self, reply: Any, count: int, grounds: Grounds = lambda _: ()) -> Floats:
        return np.asarray(reply)

    @property
    def answered(self) -> bool:
        return self.answer is not None

    @property
    def kind(self) -> Kind:
        return self.reading.kind

    @property
    def notes(self) -> list[str]:
        return list(self.reading.notes)

    @property
    def _text(self) -> str:
        return self.answer.text if self.answer else ""

    @property
    def targets(self) -> list[Hashable]:
        """Each piece, or its span where the piece itself would lead to an earlier one."""
        text = self._text
        pieces = [(text[start:stop], start, stop) for start, stop in self._spans]
        return [one if text.find(one) == start else (start, stop) for one, start, stop in pieces]

    @property
    def labels(self) -> list[Hashable]:
        return self.targets

    @property
    def names(self) -> tuple[str, ...]:
        pieces = (" ".join(self._text[slice(*span)].split()) for span in self._spans[1:])
        return ("Answer", *(f"“{shorten(piece, 40)}”" for piece in pieces))

    def quote(self, target: int) -> tuple[str, Span]:
        return self._text, self._spans[target]

    def knows(self, target: Hashable) -> bool:
        return self._locate(target) is not None

    def find(self, target: Hashable) -> int:
        if (span := self._locate(target)) is None:
            what = "in" if isinstance(target, str) else "a stretch of"
            raise ValueError(
                f"target={shorten(repr(target))} is not {what} the answer, which is "
                f"{shorten(self._text, 600)!r}.\nGive a piece of it, or (start, stop) within its "
                f"{len(self._text):,} characters. To explain another text, pass that as answer."
            )
        if span not in self._spans:
            self._spans.append(span)
        return self._spans.index(span)

    def carried(self, target: Hashable) -> Hashable:
        span = self._locate(target) if self.answered else None
        return _FormerPiece(self._text, span) if span else target

    def same_in(self, other: Model, index: int) -> int:
        """Models that write are compared on one answer."""
        return other.find(self.targets[index])

    def _locate(self, target: Hashable) -> Span | None:
        text = self._text
        if isinstance(target, _FormerPiece):
            return target.within(text)
        if isinstance(target, str):
            start = text.find(target)
            return (start, start + len(target)) if start >= 0 and (target or not text) else None
        match target:
            case (Integral() as first, Integral() as stop) if 0 <= int(first) < int(stop):
                return (int(first), int(stop)) if int(stop) <= len(text) else None
        return None

    def outputs(self, rows: Floats) -> Floats:
        return np.column_stack([self.reading.output(rows, span) for span in self._spans])

    def output(self, rows: Floats, target: int) -> Floats:
        return self.reading.output(rows, self._spans[target])

    def noise(self, rows: Floats, target: int) -> Floats:
        return self.reading.noise(rows, self._spans[target])

    def cautions(self, target: int) -> list[str]:
        return self.reading.remarks(self._spans[target])

    def says(self, text: str, target: int) -> bool:
        """Whether a reply still says this piece of the answer."""
        return self.reading.says(text, self._spans[target])

    def write(self, batch: Any, layout: Layout) -> list[str]:
        return self.reading.writer.write(self._picked(batch), layout)
