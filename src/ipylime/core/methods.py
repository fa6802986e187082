"""The two proximities that the equation can have, and the samples that each one needs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..modalities import Modality
from ..samples import Floats, Masks, Samples
from ..sampling.neighbourhood import Neighbourhood
from ..sampling.pairs import PairedNeighbourhood
from ..sampling.sampler import Sampler
from ..surrogates import FAMILIES, Proxy, Surrogates

_MOST_REFERENCES = 100


@dataclass(frozen=True)
class Method:
    plan: Callable[[Modality, float, int, int], tuple[Modality, Sampler]]
    """From a width, a budget and a seed: the instance as this method hides it, and its samples."""
    families: tuple[str, ...]
    fit: Callable[[Any, Floats, Masks, float | None, Callable[[], Proxy]], Surrogates] = Surrogates
    """It is given the kind of samples that this method makes."""
    caveats: Callable[[Samples, str], list[str]] = lambda samples, noun: []
    """What a finished result says of its samples, in place of whether the weights settled."""


def _lime(modality: Modality, width: float, budget: int, seed: int) -> tuple[Modality, Sampler]:
    return modality, Neighbourhood(
        len(modality.features),
        width,
        fill=modality.draw,
        describe=modality.describe,
        effects=modality.effects,
        odds=modality.odds,
        deterministic=modality.deterministic,
        budget=budget,
        seed=seed,
    )


def _shapley(modality: Modality, _: float, budget: int, seed: int) -> tuple[Modality, Sampler]:
    modality = modality.referenced(min(_MOST_REFERENCES, max(1, (budget - 1) // 2)))
    return modality, PairedNeighbourhood(modality.references, budget=budget, seed=seed)


METHODS = {"lime": Method(_lime, tuple(FAMILIES)), "shapley": Method(_shapley, ("linear",))}
