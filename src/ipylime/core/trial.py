"""Asking the real model about changed inputs, in steps that can be stopped."""

import time
from functools import lru_cache

import numpy as np

from ..models import TIE, Model
from ..samples import Codes, Floats, Masks
from .answers import Answers

_PAID_STAND_INS = 8


@lru_cache(16)
def _waits(count: int) -> Floats:
    return np.random.default_rng(0).exponential(size=count)


class Inquiry:
    """Some inputs, which are put to the model in order."""

    def __init__(self, model: Model, answers: Answers, codes: Codes) -> None:
        self._model, self._answers, self._codes = model, answers, codes
        self.done, self.total = 0, len(codes)

    @property
    def finished(self) -> bool:
        return self.done == self.total

    def advance(self, seconds: float) -> None:
        """Work for about this long, and at least one batch."""
        deadline = time.perf_counter() + seconds
        while not self.finished:
            self.done = self._ask(min(seconds, 0.5))
            if time.perf_counter() >= deadline:
                return

    def _ask(self, seconds: float) -> int:
        return self.done + len(self._answers.ask(self._codes[self.done :], seconds))

    @property
    def rows(self) -> Floats:
        """Every class's output for the inputs so far."""
        return self._model.outputs(self._answers.ask_all(self._codes[: self.done]))


class Trial(Inquiry):
    """The model's answer for an edited instance: a mean over what stands in for hidden features.

    Until it is finished, that is an estimate from the stand-ins so far.
    """

    def __init__(
        self, model: Model, answers: Answers, mask: Masks, codes: Codes, shares: Floats
    ) -> None:
        self._likeliest = codes[shares.argmax()]
        self._thinned = bool(model.meter.budget) and len(shares) > _PAID_STAND_INS
        if self._thinned:
            # One click on a column must not use up a budget.
            marks = (np.arange(_PAID_STAND_INS) + 0.5) / _PAID_STAND_INS * shares.sum()
            places, counts = np.unique(shares.cumsum().searchsorted(marks), return_counts=True)
            codes, shares = codes[places], counts / _PAID_STAND_INS
        # The heaviest tend to come first, and otherwise any first few are a fair sample.
        order = np.argsort(_waits(len(shares)) / shares)
        super().__init__(model, answers, codes[order])
        self._shares = shares[order]
        self.mask = mask
        """The features that are neither hidden nor edited out of their bin."""

    @property
    def rough(self) -> bool:
        """Whether the mean is over only some of the stand-ins."""
        return self._thinned or not self.finished

    @property
    def _voted(self) -> bool:
        """Whether each input is decided alone, for want of a rule to apply to their mean."""
        return self.total == 1 or not self._model.rule.sure

    def _ask(self, seconds: float) -> int:
        done = super()._ask(seconds)
        if self._voted:
            self._answers.decide(self._codes[:done])
        return done

    @property
    def outputs(self) -> Floats:
        shares = self._shares[: self.done]
        return np.asarray(shares @ self.rows / shares.sum())

    def write(self) -> str:
        """What a model that writes says for the likeliest of these inputs."""
        return self._answers.write(self._likeliest)

    def written(self) -> str | None:
        """The same, if that takes no call."""
        return self._answers.written(self._likeliest)

    @property
    def winner(self) -> int:
        """The class that the model predicts, or `TIE`."""
        if not self._voted:
            return int(self._model.rule.decide(self.outputs[None])[0])
        winners = self._answers.decide(self._codes[: self.done])[1]
        return int(np.bincount(winners - TIE, self._shares[: self.done]).argmax()) + TIE
