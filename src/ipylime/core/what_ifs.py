"""Asking the model about inputs of someone's own choice: edits, curves and counterfactuals."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..modalities import Modality
from ..models import Model
from ..samples import Codes, Floats, Indices, Masks
from .answers import Answers
from .pace import Pace
from .recent import recent
from .trial import Inquiry, Trial

_KEPT_EDITS = 32

Edits: TypeAlias = dict[Hashable, tuple[Masks, Answers]]


@dataclass(frozen=True)
class WhatIfs:
    _model: Model
    modality: Modality
    """The instance, as the engine's method hides it."""
    _answers: Answers
    _pace: Pace
    _edited: Edits
    _begin: Callable[[], object]
    """Has the model answer for the instance, which comes before any other input."""

    def batch_size(self, seconds: float | None) -> int:
        """How many rows the model answers in about this long, or else the most at once."""
        return self._pace.most if seconds is None else self._pace.size(seconds)

    def ask(self, codes: Codes, modality: Modality | None = None) -> Floats:
        """Every class's output for each row of codes, on this instance or on an edited one."""
        return self._model.outputs(self._answers_on(modality).ask_all(codes))

    def decide(self, codes: Codes, *, afresh: bool, whole: bool) -> tuple[Floats, Indices]:
        """Every class's output for each row of codes, and the class that the model predicts.

        `afresh` sends even the rows that are known. `whole` does too, in as few calls as fit.
        """
        pace = Pace(self.modality.input_bytes, self._pace.most) if whole else None
        return self._answers_on(self.modality if afresh or whole else None, pace).decide(codes)

    def write(self, codes: Codes) -> str:
        """What the model writes for one row of codes. It is asked only once."""
        return self._answers_on(None).write(codes)

    def inquiry(self, codes: Codes, modality: Modality) -> Inquiry:
        """These inputs of an edited instance, to be asked about in steps."""
        return Inquiry(self._model, self._answers_on(modality), codes)

    def trial(self, hidden: Iterable[Hashable], values: Mapping[Any, Any]) -> Trial:
        """The instance with features hidden and values changed. The model is not asked yet."""
        mask, answers = self.modality.mask(hidden), self._answers
        codes, shares = self.modality.stand_ins(mask)
        if values:
            unchanged, answers = self._with_values(values)
            mask = mask & unchanged
        return Trial(self._model, answers, mask, codes, shares)

    def attempt(self, hidden: Iterable[Hashable], values: Mapping[Any, Any]) -> Trial:
        """A trial that has run to its end."""
        trial = self.trial(hidden, values)
        self._begin()
        trial.advance(math.inf)
        return trial

    def _answers_on(self, modality: Modality | None, pace: Pace | None = None) -> Answers:
        self._begin()
        return Answers(self._model, modality, pace or self._pace) if modality else self._answers

    def _with_values(self, values: Mapping[Any, Any]) -> tuple[Masks, Answers]:
        """The features that these edits leave as they were, and the answers for the edited row."""

        def edit() -> tuple[Masks, Answers]:
            edited, unchanged = self.modality.edited(values)
            return unchanged, Answers(self._model, edited, self._pace)

        return recent(self._edited, repr(list(values.items())), edit, _KEPT_EDITS)
