"""Plain sentences on why an explanation may mislead, each with what to try."""

from dataclasses import dataclass

import numpy as np

from .readable import number
from .samples import Floats, Samples
from .surrogates import LinearFit

_POOR_FIT = 0.5
_STAND_INS = (
    " Part of the rest comes from the many values that stand in for a hidden column; "
    "fill='median' uses just one."
)


@dataclass(frozen=True)
class Evidence:
    fit: LinearFit
    samples: Samples
    y: Floats
    kernel_width: float
    noun: str
    probability: bool
    noisy: bool


def doubts(evidence: Evidence) -> list[str]:
    """Reasons not to trust the chart. With any of them it is drawn pale."""
    fit, y, noun = evidence.fit, evidence.y, evidence.noun
    sizes = np.abs(fit.weights)
    if not sizes.any() and fit.fidelity == 1:
        return [
            f"The model's output is constant here: it is {number(y[0])} whichever {noun}s are "
            "hidden, so there is nothing to explain. Try another class or instance, or check that "
            "the model reads its input."
        ]
    found = []
    if evidence.noisy:
        found.append(
            "The model is noisy: it gave two different answers for the same input, so the weights "
            "describe its average. Turn off dropout or sampling, or raise num_samples."
        )
    d = len(sizes)
    hidden_share = evidence.samples.sizes @ np.linspace(1, 0, d + 1)
    if evidence.kernel_width < 0.1 and hidden_share < 0.04:
        found.append(
            f"The kernel is too narrow: only the instance and its very nearest neighbours count, "
            f"so {noun}s that act together are missed. Raise kernel_width (Locality) towards 0.25."
        )
    # The largest of d noisy weights stands further from zero than one picked in advance would.
    allowance = max(1.0, np.sqrt(2 * np.log(d) + 4) / 1.96)
    if not (sizes > allowance * fit.margins).any():
        found.append(
            "No weight can be told from zero, so the bars may be chance. "
            "Raise num_samples, or try another class."
        )
    elif sizes.max() < 0.002 * (1 if evidence.probability else np.abs(y).max()):
        found.append(
            f"The output barely changes: the largest weight is only {number(sizes.max(), 2)}. "
            "Try another class, or explain the model's scores instead of its probabilities."
        )
    if fit.fidelity < _POOR_FIT:
        more = "more features (num_features), or " if np.count_nonzero(sizes) < d else ""
        found.append(
            f"Poor fit: these weights account for {max(fit.fidelity, 0):.0%} of how the output "
            f"varies nearby. Try {more}a lower kernel_width (Locality), and check the model's real "
            f"answers by hiding {noun}s.{_STAND_INS if evidence.samples.covariates.size else ''}"
        )
    return found


def unclear(fit: LinearFit) -> list[str]:
    """A remark on the weights whose interval includes zero."""
    count = int(np.sum((fit.weights != 0) & (np.abs(fit.weights) <= fit.margins)))
    if not count:
        return []
    return [f"{count} of the weights cannot be told from zero. More samples would show their sign."]


def unsettled(calls: int, *, capped: bool) -> str:
    if capped:
        return (
            f"Sampling reached its cap of {calls:,} model calls before the weights and their order "
            "settled. Read them with their intervals, or raise num_samples."
        )
    return (
        "Sampling stopped when the first settings had settled, and these have not. "
        "Read the weights with their intervals, or raise num_samples."
    )
