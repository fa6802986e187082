"""The changes that a search may suggest, and what it may spend."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ..core.engine import Engine
from ..core.settings import count
from ..modalities.moves import Alternatives
from ..readable import shorten
from ..samples import Codes, Masks
from .moves import Change, encode

_CHECKED_BYTES = 2**24


@dataclass(frozen=True)
class Limits:
    """The arguments of `Explainer.counterfactuals` that have these names."""

    ranges: Mapping[Any, Any] | None = None
    valid: Callable[[Any], Any] | None = None
    max_calls: int | None = None

    def __post_init__(self) -> None:
        if self.max_calls is not None:
            count("max_calls", self.max_calls, 1)
        if not (self.valid is None or callable(self.valid)):
            raise TypeError(
                f"valid={shorten(repr(self.valid))} is not allowed.\n"
                "Give a function of a batch, such as lambda rows: rows.amount <= rows.price."
            )


class Scope:
    """It calls no model. `blank` is the instance's own row of codes."""

    def __init__(self, engine: Engine, blank: Codes, limits: Limits) -> None:
        modality = engine.modality
        self._modality, self._blank, self.limits = modality, blank, limits
        self._allowed = modality.allowed(limits.ranges) if limits.ranges is not None else {}
        self._choices: dict[int, Alternatives] = {}
        self._valid: dict[Change, bool] = {}
        self.oddity: Callable[[Change], str] = cache(modality.oddity)
        self.effort = modality.effort()
        self.may_sample = True
        """Whether the explanation's own samples may be drawn, for the search to learn from."""
        if (rows := limits.max_calls) is not None:
            samples = modality.most_samples if engine.num_samples == "auto" else engine.num_samples
            self.may_sample = 2 * samples <= rows
            # The instance is sent twice to check for noise, and a decision may take another call.
            rows = (rows - 1 - samples * self.may_sample) // (1 + engine.model.judged) - 1
            self.effort = self.effort.within(max(rows, 0))

    def choices(self, feature: int) -> Alternatives:
        if feature not in self._choices:
            every, allowed = self._modality.choices(feature), self._allowed.get(feature)
            self._choices[feature] = every if allowed is None else every.only(allowed)
        return self._choices[feature]

    def valid(self, changes: Sequence[Change]) -> list[bool]:
        """Whether each passes the user's rule."""
        if self.limits.valid is None:
            return [True] * len(changes)
        new = [change for change in dict.fromkeys(changes) if change not in self._valid]
        size = max(1, _CHECKED_BYTES // self._modality.input_bytes)
        for start in range(0, len(new), size):
            some = new[start : start + size]
            passed = self._check(self.limits.valid, encode(some, self._blank))
            self._valid.update(zip(some, passed.tolist(), strict=True))
        return [self._valid[change] for change in changes]

    def _check(self, valid: Callable[[Any], Any], codes: Codes) -> Masks:
        try:
            reply = valid(self._modality.batch(codes))
        except Exception as error:
            raise ValueError(
                f"valid failed: {type(error).__name__}: {shorten(str(error), 300)}\n"
                f"It is given {self._modality.batch_form(codes)}, with what the model reads."
            ) from error
        passed = np.asarray(reply)
        if passed.dtype == object and passed.ndim == 1:
            # A comparison with a gap gives NA or None, and shows no rule to hold.
            gaps = (one is None or type(one).__name__ == "NAType" for one in passed)
            passed = np.array(
                [False if gap else one for one, gap in zip(passed, gaps, strict=True)]
            )
        if (
            passed.shape not in ((len(codes),), (len(codes), 1))
            or not np.isin(passed, (0, 1)).all()
        ):
            raise ValueError(
                f"valid returned {shorten(' '.join(repr(reply).split()))} for a batch of "
                f"{len(codes):,}.\nReturn True or False for each input, and join rules with &."
            )
        return passed.ravel().astype(bool)
