"""A local model whose inputs are counted against a budget, as a service's requests are."""

from typing import Any

from ...layout import Layout
from ...samples import Floats
from ..meter import Budget
from .writer import Answer, Scorer


class Metered:
    """A `Scorer`. Each input that is scored or answered is one request."""

    def __init__(self, scorer: Scorer, budget: Budget) -> None:
        self._scorer, self._budget = scorer, budget

    @property
    def notes(self) -> list[str]:
        return self._scorer.notes

    def answer(self, batch: Any, layout: Layout, given: str | None) -> Answer:
        self._spend(1)
        return self._scorer.answer(batch, layout, given)

    def score(self, batch: Any, layout: Layout, answer: Answer) -> Floats:
        self._spend(len(batch))
        return self._scorer.score(batch, layout, answer)

    def write(self, batch: Any, layout: Layout) -> list[str]:
        self._spend(len(batch))
        return self._scorer.write(batch, layout)

    def _spend(self, requests: int) -> None:
        self._budget.spend(requests)
        self._budget.announce()
