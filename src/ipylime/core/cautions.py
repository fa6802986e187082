"""Plain sentences on why an explanation may mislead, each with what to try."""

from dataclasses import dataclass

import numpy as np

from ..models import Kind
from ..readable import number
from ..samples import Floats, Glimpses, Samples
from ..surrogates import FAMILIES, Fit, Form, Sum
from ..surrogates.linear import allowance, crowded

_POOR_FIT = 0.5
_STAND_INS = (
    " Part of the rest comes from the many values that stand in for a hidden column; "
    "fill='median' uses just one."
)


@dataclass(frozen=True)
class Evidence:
    fit: Fit
    samples: Samples
    y: Floats
    kernel_width: float
    noun: str
    bounded: bool
    noisy: bool
    inert: bool
    """Whether hiding changes nothing in the model's input."""
    stand_in_share: float
    local: bool
    """Whether the weights describe a neighbourhood. Shapley values hold however they fit."""


def doubts(evidence: Evidence) -> list[str]:
    """Reasons not to trust the chart. With any of them it is drawn pale."""
    fit, y, noun = evidence.fit, evidence.y, evidence.noun
    sizes, margins = _effects(fit.form)
    if evidence.inert:
        return [
            "No row of data differs from this one, so the output is constant and there is nothing "
            "to explain. Pass the training data as data."
        ]
    if not sizes.any() and fit.fidelity == 1:
        return [_constant(evidence)]
    found = []
    if evidence.noisy:
        found.append(
            "The model is noisy: it gave two different answers for the same input, so the weights "
            "describe its average. Turn off dropout or sampling, or raise num_samples."
        )
    d = evidence.samples.masks.shape[1]
    hidden_share = evidence.samples.sizes @ np.linspace(1, 0, d + 1)
    if evidence.kernel_width < 0.1 and hidden_share < 0.04:
        found.append(
            f"The kernel is too narrow: only the instance and its very nearest neighbours count, "
            f"so {noun}s that act together are missed. Raise kernel_width (Locality) towards 0.25."
        )
    if crowded(evidence.samples) and not isinstance(evidence.samples, Glimpses):
        found.append(
            f"{len(y):,} samples are too few to tell {d:,} {noun}s apart. "
            "Raise num_samples, or choose coarser features."
        )
    elif fit.shaky:
        found.append(
            "The intervals may be too narrow: a few extreme samples decide them, and others like "
            "those may not have been drawn. Raise num_samples, and compare two seeds."
        )
    weighted = isinstance(fit.form, Sum)
    if not (sizes > allowance(d) * margins).any():
        found.append(
            "No weight can be told from zero, so the bars may be chance. "
            "Raise num_samples, or try another class."
            if weighted
            else f"No {noun} has a clear effect. Raise num_samples, or try another class."
        )
    elif sizes.max() < 0.002 * _scale(evidence):
        found.append(
            f"The output barely changes: the largest {'weight' if weighted else 'difference'} is "
            f"only {number(sizes.max(), 2)}. "
            "Try another class, or explain the model's scores instead of its probabilities."
        )
    if evidence.local and fit.fidelity < _POOR_FIT and not _excused(evidence):
        more = "more features (num_features), " if len(fit.form.used) < d else ""
        found.append(
            f"Poor fit: {FAMILIES[fit.family].subject} account for {max(fit.fidelity, 0):.0%} of "
            f"how the output varies nearby. Try {more}another family or a lower kernel_width "
            f"(Locality), and check the model's real answers by hiding {noun}s."
            f"{_STAND_INS if evidence.samples.covariate_count else ''}"
        )
    return found


def _constant(evidence: Evidence) -> str:
    y, samples = evidence.y, evidence.samples
    check = "another class or instance, or check that the model reads its input."
    if samples.complete:
        return (
            f"The model's output is constant here: it is {number(y[0])} whichever "
            f"{evidence.noun}s are hidden, so there is nothing to explain. Try {check}"
        )
    rare = "value" if samples.covariate_count else f"set of hidden {evidence.noun}s"
    return (
        f"The model's output was constant, at {number(y[0])}, in all {len(y):,} samples. "
        f"A rare {rare} could still move it. Raise num_samples, try {check}"
    )


def _scale(evidence: Evidence) -> float:
    """The size that a weight is compared with. A function's chances count as probabilities."""
    low, high = evidence.y.min(), evidence.y.max()
    chances = evidence.bounded or (low >= 0 and 0.01 < high <= 1)
    return 1.0 if chances else float(max(-low, high))


def _excused(evidence: Evidence) -> bool:
    """Whether the fit is poor only in what no surrogate of the masks could follow."""
    share = evidence.stand_in_share
    return share > 0 and evidence.fit.fidelity >= _POOR_FIT * (1 - share) - 0.02 * share


def _effects(form: Form) -> tuple[Floats, Floats]:
    """The sizes of what a form shows, and their margins. Splits are tested as they are made."""
    if isinstance(form, Sum):
        terms = form.terms
        return np.abs([one.weight for one in terms]), np.array([one.margin for one in terms])
    used = form.used
    if not used:
        return np.zeros(0), np.zeros(0)
    masks = np.ones((2 ** len(used), max(used) + 1), dtype=bool)
    masks[:, used] = np.arange(len(masks))[:, None] >> np.arange(len(used)) & 1
    return np.ptp(form.predict(masks), keepdims=True), np.zeros(1)


def remarks(evidence: Evidence) -> list[str]:
    """What is worth knowing about a result that is not in doubt."""
    fit, found = evidence.fit, []
    if evidence.local and fit.fidelity < _POOR_FIT:
        found.append(
            f"Poor fit, because {evidence.stand_in_share:.0%} of how the output varies comes from "
            "which values stand in for the hidden columns. The explanation still gives average "
            "effects. Try fill='median', which uses one value."
        )
    drawn = evidence.local and not isinstance(evidence.samples, Glimpses)
    terms = fit.form.terms if isinstance(fit.form, Sum) and drawn else ()
    if count := sum(abs(term.weight) <= term.margin for term in terms):
        found.append(
            f"{count} of the weights cannot be told from zero. More samples would show their sign."
        )
    return found


def unfounded(kind: Kind, noun: str, own: float, bare: float, *, whole: bool) -> str:
    return (
        f"{'The answer' if whole else 'This piece of the answer'} does not rest on the input: with "
        f"every {noun} hidden, its {kind.prefix or 'output '}is {kind.show(bare)}, against "
        f"{kind.show(own)} with none hidden."
    )


def coarse(samples: Samples, noun: str) -> str:
    sizes = np.unique(samples.masks, axis=1, return_counts=True)[1]
    untold = int(sizes[sizes > 1].sum())
    shared = f" {untold:,} {noun}s were tried only in groups, and share their group's weight."
    return (
        f"This is a coarse look: the weights and the fit are estimated from {len(samples.masks):,} "
        f"chosen inputs.{shared if untold else ''} For surer ones, raise num_samples."
    )


def starved(budget: float, calls: int) -> str:
    return (
        f"The budget of {budget:,} requests ran out, so this explanation is not final. It rests on "
        f"{calls:,} model calls. Raise the model's budget, and ask again to go on."
    )


def unsettled(calls: int, *, capped: bool) -> str:
    if capped:
        return (
            f"Sampling reached its cap of {calls:,} model calls before the weights and their order "
            "settled. Read them with their intervals, or raise num_samples."
        )
    return (
        "The samples were drawn for another class or setting, and these weights have not settled. "
        "Read them with their intervals, or raise num_samples (Samples)."
    )
