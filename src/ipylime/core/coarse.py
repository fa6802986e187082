"""A default run on a long prompt: a few inputs, each chosen from the outputs before it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from ..modalities import Modality
from ..models import Model, WritingModel
from ..samples import Codes, Glimpses, Indices, Masks, Samples
from ..sampling.hunches import Hunches
from ..sampling.narrowing import narrow
from ..sampling.neighbourhood import Neighbourhood
from ..sampling.sampler import Run, Sampler
from ..surrogates import Outline
from . import cautions
from .answers import Answers
from .methods import METHODS, Method
from .settings import Question

# A prompt is long from this many bytes, or if it has few features to try all masks of, from more.
_LONG, _FEW, _VERY_LONG = 400, 5, 1500
_MOST_INPUTS = 200
_DRAWS = 512


def usual_calls(model: Model, modality: Modality) -> int:
    """Where num_samples="auto" ends."""
    most = min(modality.most_samples, model.most_calls or modality.most_samples)
    layouts = [slot.layout for slot in modality.layout.slots] or [modality.layout]
    if isinstance(model, WritingModel) and any(one.has_channels for one in layouts):
        # A model that writes takes as long over a picture or a sound as over a long prompt.
        return min(most, max(64, 4 * len(modality.features)))
    return most


def method(model: WritingModel, answers: Answers, planned: Callable[[], Question]) -> Method:
    """What stands in for the usual method where a coarse look `suits`."""
    return replace(
        METHODS["lime"],
        plan=lambda modality, *_: (modality, CoarseLook(model, modality, answers, planned)),
        fit=lambda samples, y, inert, *_: Outline(samples, y, inert),
        caveats=lambda samples, noun: [cautions.coarse(samples, noun)],
    )


def suits(model: WritingModel, modality: Modality, question: Question) -> bool:
    """Whether linear weights are wanted for a long prompt, from a model that shows its logits."""
    if model.reading.keeps_replies or (question.method, question.family) != ("lime", "linear"):
        return False
    texts = modality.excerpts or ()
    size = len("".join(texts).encode(errors="replace"))
    return len(texts) > 3 and size >= (_LONG if len(texts) > _FEW else _VERY_LONG)


class CoarseLook(Sampler):
    def __init__(
        self,
        model: WritingModel,
        modality: Modality,
        answers: Answers,
        planned: Callable[[], Question],
    ) -> None:
        self._model, self._modality, self._answers = model, modality, answers
        self._planned = planned
        self._masks: Masks = np.ones((1, len(modality.features)), dtype=bool)
        """Those that have been answered, and then those that wait."""
        self._ended = False
        self.main = Run(self, goal=1)

    @property
    def inputs(self) -> int:
        """How many there will be. It is a guess until they have all been chosen."""
        return len(self._masks) if self._ended else max(len(self._masks) + 2, 12)

    @cached_property
    def _hunches(self) -> Hunches:
        return Hunches.of(self._modality.excerpts or (), self._model.quote(0)[0])

    def reach(self, inputs: int) -> int:
        model, rows, masks = self._model, self.main.rows, self._masks
        if len(rows) == len(masks) and not self._ended:
            target = self._planned().target
            own = self._answers.output(rows, model.find(target) if model.knows(target) else 0)
            outputs = np.column_stack([own, self._answers.stored(rows)])
            new = narrow(self._hunches, masks, outputs, model.reading.slight, _MOST_INPUTS)
            self._masks, self._ended = np.concatenate([masks, new]), not len(new)
        return min(inputs, len(self._masks))

    def codes(self, start: int, stop: int) -> Codes:
        return self._modality.draw(self._masks[start:stop], np.random.default_rng(0))

    def masks(self, stop: int) -> Masks:
        return self._masks[:stop]

    def samples(self, width: float, *, noisy: bool) -> tuple[Samples, Indices]:
        masks = self.masks(len(self.main.rows))
        return Glimpses.of(masks, _unanswered(masks.shape[1], width)), self.main.rows


@lru_cache(maxsize=4)
def _unanswered(d: int, width: float) -> Samples:
    """Draws that stand for a neighbourhood, and that no model is sent."""
    drawn = Neighbourhood(
        d,
        width,
        fill=lambda masks, _: ~masks,
        describe=lambda codes: np.empty((len(codes), 0)),
        effects=lambda codes, slopes: np.zeros((len(codes), slopes.shape[1])),
        odds=lambda codes: np.ones(len(codes)),
        deterministic=False,
        budget=_DRAWS,
        seed=0,
    )
    drawn.main.rows = np.arange(drawn.main.stream.reach(_DRAWS))
    return drawn.samples(width, noisy=True)[0]
