"""Explaining every instance of a data set."""

import sys
import warnings
from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import closing
from numbers import Integral
from typing import Any, NoReturn

import numpy as np

from ..core.session import Session
from ..core.settings import ClassNames, NumFeatures, NumSamples
from ..readable import listing
from .company import company_for
from .duplicates import Deduplicator
from .explanations import Explanations
from .instances import Instances
from .workers import Failure, outcomes

# These instances go first, from all over X. If every one fails, the fault is not in the instances.
_TRIALS = 25
_MOST_REASONS = 5


def explain_many(
    model: Any,
    X: Any,
    data: Any = None,
    *,
    n_jobs: int | None = None,
    target: Hashable | None = None,
    class_names: ClassNames = None,
    threshold: float | None = None,
    num_features: NumFeatures = 10,
    num_samples: NumSamples = "auto",
    kernel_width: float = 0.25,
    family: str = "linear",
    method: str = "lime",
    features: Any = None,
    fill: Any = None,
    modality: Any = None,
    feature_names: Sequence[str] | None = None,
    sample_rate: float | None = None,
    axes: Any = None,
    batch_size: int | None = None,
    seed: int = 0,
) -> Explanations:
    """Explain many predictions, each exactly as `explain` would.

    Parameters
    ----------
    model
        A fitted model, or a function from a batch of inputs to one answer for each.
    X
        The instances: a table of rows, or a list, Series or stack of texts, images or signals.
    data
        Reference rows, for a table. By default X itself.
    n_jobs
        The number of worker processes, as in scikit-learn: -1 is one for each core, and None is
        one unless `joblib.parallel_config` says otherwise.
    modality
        As for `Explainer`, except that a `Representation` must be a class, which is called with
        each instance. The other keywords are those of `Explainer`, and apply to every instance.

    Returns
    -------
    Explanations
        A list with one for each instance, in the order of X. None holds the place of an instance
        that failed, or that an interrupt left unfinished.

    Warns
    -----
    UserWarning
        Whenever the list holds None. It gives the positions and the causes. If there is no
        explanation to keep, the error or the interrupt is raised instead.

    Examples
    --------
    >>> def model(texts):
    ...     return [0.2 + 0.7 * ("good" in text) - 0.1 * ("dull" in text) for text in texts]
    >>> results = explain_many(model, ["a good film", "a dull book"])
    >>> [(word, round(weight, 3)) for result in results for word, weight in result.as_list()]
    [('good', 0.7), ('dull', -0.1)]
    """
    arguments = dict(locals())
    _check_jobs(arguments.pop("n_jobs"))
    instances = Instances(**arguments)
    trials = np.unique(np.linspace(0, len(instances) - 1, _TRIALS).astype(int)).tolist()
    company = company_for(instances, _first_session(instances, trials))
    results = Explanations([None] * len(instances))
    failures: dict[int, Failure] = {}
    stop: BaseException | None = None
    try:
        _fill(results, failures, instances, trials, company, n_jobs)
    except (KeyboardInterrupt, SystemExit, Exception) as error:
        if not any(results):
            raise
        stop = error
    if not any(results):
        _raise_first(instances, failures)
    if stop or failures:
        _warn(_shortfall(results, failures, stop))
    return results


def _check_jobs(n_jobs: Any) -> None:
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or not n_jobs):
        raise ValueError(
            f"n_jobs={n_jobs!r} is not allowed.\nUse a number of workers, or -1 for every core."
        )


def _first_session(instances: Instances, trials: list[int]) -> Session:
    """Refuse arguments that suit no instance, before any worker starts or the model is called."""
    errors = []
    for index in trials:
        try:
            return instances.session(index)
        except Exception as error:
            errors.append(error)
    raise errors[0]


def _fill(
    results: list[Any],
    failures: dict[int, Failure],
    instances: Instances,
    trials: list[int],
    company: int,
    n_jobs: int | None,
) -> None:
    """Record each outcome in place as it arrives, so that an interrupt loses none of them."""
    from tqdm.auto import tqdm

    order = list(dict.fromkeys([*trials, *range(len(instances))]))
    deduplicated, hopeful = Deduplicator(), False
    with (
        tqdm(desc="Explaining", total=len(instances), unit=" instances") as bar,
        closing(outcomes(instances, order, company, n_jobs)) as arriving,
    ):
        for index, outcome in arriving:
            if isinstance(outcome, SystemExit):
                raise outcome
            if isinstance(outcome, Failure):
                failures[index] = outcome
                bar.set_postfix(failed=len(failures), refresh=False)
            else:
                results[index], hopeful = deduplicated(outcome), True
            bar.update()
            if not hopeful and all(trial in failures for trial in trials):
                break
        # A bar that is left on screen shows that the run fell short, even with warnings off.
        bar.leave = not all(results)


def _raise_first(instances: Instances, failures: dict[int, Failure]) -> NoReturn:
    """Meet the first failure again in this process, for the sake of its type and traceback."""
    index = min(failures)
    try:
        instances.session(index).explain()
    except Exception as error:
        error.add_note(f"This is instance {index} of X. All {len(failures):,} tried have failed.")
        raise
    raise RuntimeError(
        f"Every instance failed, the first with {failures[index].reason}\n"
        "It then worked in this process. Check that the workers have what the model needs."
    )


def _shortfall(results: list[Any], failures: dict[int, Failure], stop: BaseException | None) -> str:
    missing = sum(result is None for result in results)
    lines = [f"{missing:,} of {len(results):,} instances have None in place of an explanation."]
    if isinstance(stop, KeyboardInterrupt):
        lines.append("The run was interrupted. Call explain_many on the rest to finish it.")
    elif stop:
        lines.append(f"The run was stopped by {Failure.of(stop).reason}")
    by_reason = defaultdict(list)
    for index in sorted(failures):
        by_reason[failures[index].reason].append(index)
    groups = list(by_reason.items())
    for reason, indices in groups[:_MOST_REASONS]:
        lines.append(f"Instance{'s' * (len(indices) > 1)} {listing(indices)}: {reason}")
    if others := sorted(index for _, indices in groups[_MOST_REASONS:] for index in indices):
        lines.append(f"For other reasons: {listing(others)}.")
    if failures:
        lines.append("Call explain on an instance to see its whole error.")
    return "\n".join(lines)


def _warn(message: str) -> None:
    """Unlike `warnings.warn`, this speaks again when the same line fails in the same way."""
    caller = sys._getframe(2)
    module = caller.f_globals.get("__name__", "__main__")
    warnings.warn_explicit(message, UserWarning, caller.f_code.co_filename, caller.f_lineno, module)
