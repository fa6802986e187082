"""The least to hide so that a model writes something else. Every verdict is a real generation."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..core.results import result_of
from ..modalities.moves import HIDING
from ..models import Model, WritingModel
from ..readable import shorten
from ..samples import Codes
from .goals import Judged, RangeGoal
from .moves import Change, features
from .search import Search
from .shrinking import shrink
from .trials import Request, Steps, Trials

# Generating is slow, so each size of change is tried on the leaders alone, about this many times.
_TRIES = {1: 24}
_LATER_TRIES = 10
_MOST_PARTS = 16
_MINOR = 0.1


def search_type(model: Model) -> type[Search]:
    return Rewriting if isinstance(model, WritingModel) else Search


class Rewriting(Search):
    """The reply must no longer say the target, or else it must say `to`."""

    @property
    def _target(self) -> int:
        return self._engine.target(self._question)

    @property
    def goal(self) -> str:
        if self._to is not None:
            return f"an answer with {shorten(self._to)!r}"
        name = self._engine.model.names[self._target]
        return f"an answer without {name}" if self._target else "another answer"

    def _open(self) -> bool:
        return False

    def _aim(self) -> Trials:
        if not (self._to is None or (isinstance(self._to, str) and self._to.strip())):
            raise ValueError(
                f"to={self._to!r} is not allowed for a model that writes.\n"
                "Give a text that the new answer should hold, or leave `to` out."
            )
        own = self._judge(self._blank[None], afresh=False, whole=False)
        lower = RangeGoal(self._engine.model, self._target, -math.inf, own.output[0], rising=False)
        return Trials(lower, own, self._scope)

    def _judge(self, codes: Codes, *, afresh: bool, whole: bool) -> Judged:
        engine, target, model = self._engine, self._target, self._engine.model
        assert isinstance(model, WritingModel)
        outputs, texts = (
            engine.what_ifs.ask(codes)[:, target],
            [engine.what_ifs.write(row) for row in codes],
        )
        if self._to is None:
            met = np.array([not model.says(text, target) for text in texts])
        else:
            met = np.array([self._to.casefold() in text.casefold() for text in texts])
        return Judged(met, -outputs, np.full(len(codes), target), outputs, np.zeros_like(met))

    def _strategy(self, free: Sequence[int]) -> Steps[None]:
        """The leaders alone, then a few together, and failing that ever more of them."""
        if not free:
            return
        trials, n = self._trials, self._n
        yield Request(samples=True)
        asked = replace(self._question, family="linear", num_features=None)
        weights = result_of(self._engine, asked).explanation.weights
        ranked = sorted(free, key=lambda feature: -weights[feature])
        # Once there is a result, a long prompt's minor features are not worth a generation each.
        least = _MINOR * weights[ranked[0]] if len(ranked) > _LATER_TRIES else -math.inf
        trials.choices = dict.fromkeys(ranked, HIDING)
        for size in range(1, min(len(ranked), 5) + 1):
            most = _TRIES.get(size, _LATER_TRIES)
            count = max(k for k in range(size, size + most) if math.comb(k, size) <= most)
            for change in map(_hiding, itertools.combinations(ranked[:count], size)):
                idle = trials.results and max(weights[i] for i in features(change)) < least
                if len(trials.results) < n and trials.is_new(features(change)) and not idle:
                    yield Request([change])
                    trials.accept([change] * trials.met(change))
            # With many features, a second-best change is not worth more generations.
            if len(ranked) > count + 1 and (trials.results or size > 2):
                break
        for length in np.unique(np.geomspace(1, len(ranked), 8).round()).astype(int).tolist():
            if not trials.results:
                yield Request([pile := _hiding(ranked[:length])])
                if trials.met(pile):
                    trials.accept([(yield from shrink(trials, pile, _MOST_PARTS, False)) or pile])


def _hiding(hidden: Sequence[int]) -> Change:
    return tuple((feature, 1) for feature in sorted(hidden))
