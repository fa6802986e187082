"""What a model that writes can do, and how its replies become numbers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from ...layout import Layout
from ...samples import Floats
from ..kinds import Kind
from ..meter import Meter

Prompt: TypeAlias = str | list[dict[str, Any]]
"""A text, or the messages of a chat."""
Span: TypeAlias = tuple[int, int]
"""Characters of an answer, from the first to just past the last."""


@dataclass(frozen=True)
class Answer:
    """The text that is explained."""

    text: str
    ends: tuple[int, ...] = ()
    """Where each token ends in the text, if the model has tokens to show."""
    ids: tuple[int, ...] = ()


class Writer(Protocol):
    def write(self, batch: Any, layout: Layout) -> list[str]:
        """What the model writes for each input."""


class Scorer(Writer, Protocol):
    """A writer whose logits can be read. It serves one instance."""

    @property
    def notes(self) -> list[str]: ...

    def answer(self, batch: Any, layout: Layout, given: str | None) -> Answer:
        """The given text as tokens, or else what it writes. The batch starts with the instance."""

    def score(self, batch: Any, layout: Layout, answer: Answer) -> Floats:
        """For each input, each token's log-probability, given the answer before it."""


class AnswerReading(ABC):
    """Turns a writer's replies into a stored row for each input, and rows into figures."""

    kind: Kind
    writer: Writer
    meter: Meter
    steady = True
    """Whether one input is sure to give one row, so that there is no noise to check for."""
    keeps_replies = False
    """Whether a row is made from what the model writes, which then costs no second call."""
    slight = 0.1
    """A fall in the figure that is too small to say that the answer has lost its support."""
    most_calls = 300
    """Where num_samples="auto" ends."""

    @property
    def notes(self) -> list[str]:
        return []

    @abstractmethod
    def settle(self, batch: Any, layout: Layout, given: str | None) -> Answer:
        """Fix the answer, once and before any rows. The batch starts with the instance."""

    @abstractmethod
    def rows(self, batch: Any, layout: Layout) -> Floats:
        """What to store for each input. Every row has the same length."""

    @abstractmethod
    def output(self, rows: Floats, span: Span) -> Floats:
        """A span's figure in each row. It costs no call."""

    @abstractmethod
    def says(self, text: str, span: Span) -> bool:
        """Whether a reply still says this piece of the answer."""

    def written(self, rows: Floats) -> list[str]:
        """The replies behind these rows, if it `keeps_replies`."""
        raise NotImplementedError

    def repeat(self, rows: Floats) -> None:
        """Get one more reply for each of these rows, if it `keeps_replies`."""
        raise NotImplementedError

    @property
    def varies(self) -> bool:
        """Whether an input has had two different replies."""
        return False

    def noise(self, rows: Floats, span: Span) -> Floats:
        """The standard error of a span's figure in each row."""
        raise NotImplementedError

    def remarks(self, span: Span) -> list[str]:
        """What a reader would not guess about this span's figure."""
        return []


class Writes(ABC):
    """A model that says for itself how its replies are read."""

    @property
    def paid(self) -> bool:
        """Whether it has a budget, which a copy in another process would not share."""
        return False

    @abstractmethod
    def reading(self) -> AnswerReading:
        """A new one, for one instance. Making it calls no model."""
