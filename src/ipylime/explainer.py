"""The public engine: a model, one instance, and the samples drawn around it."""

import multiprocessing
import threading
import time
import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from .core.engine import Engine
from .core.panel import Panel, columns_read, named_models
from .core.settings import (
    ClassNames,
    NumFeatures,
    NumSamples,
    Question,
    Thresholds,
    count,
    positive,
    sample_budget,
)
from .counterfactuals import Counterfactual, Search
from .errors import naming
from .explanation import Explanation
from .modalities import Options, represent

_STEP = 0.4


class _AsBuilt:
    def __repr__(self) -> str:
        return "<as constructed>"


_AS_BUILT: Any = _AsBuilt()


class Explainer:
    """Holds a model and its samples, so that further questions cost few or no model calls.

    Parameters
    ----------
    model
        A fitted model, or a function from a batch of inputs to one answer for each. With a
        dict of models, every method gives a dict of answers.
    x
        The instance: a text, an image, a table row or a signal.
    data
        Reference rows, for a table row. The training data is the usual choice.
    target
        The class to explain, by name or label, or else the output's index. By default the
        predicted class.
    class_names
        One name for each output. By default the model's own. For several models, it can be a dict.
    threshold
        Of two classes, the second is predicted when its output is at least this. By default the
        model's own rule decides. For several models, it can be a dict.
    num_features
        The most features to use. None keeps all; "auto" takes the fewest that keep the fidelity.
    num_samples
        The most rows to send to the model. "auto" stops once the weights are settled.
    kernel_width
        The locality. A lower width counts only the samples nearest to the instance.
    family
        The kind of surrogate: "linear", "pairs", "tree", "rules", or "auto" for the most faithful.
    features
        How to split the instance. Text: "words", "tokens", "sentences" or a tokenizer. Image: a
        count, a label map, "slic", "quickshift", "felzenszwalb" or "grid". Table:
        ``{group: [columns]}``. Signal: a number of windows.
    fill
        What stands in for a hidden feature. Text: a string. Image: "mean", "region", "blur", a
        colour or an image. Table: "median" or ``{column: value}``. Signal: "mean", "line", a
        number or a signal.
    modality
        "text", "image", "table", "signal" or a `Representation`. By default it is inferred.
    feature_names
        Names for a table's columns.
    sample_rate
        Samples per second. It marks an array as a signal.
    batch_size
        The most rows in one model call. By default it follows the model's speed.
    seed
        The same arguments give the same numbers.

    Examples
    --------
    >>> def model(texts):
    ...     return [0.9 if "good" in text else 0.2 for text in texts]
    >>> explainer = Explainer(model, "a good film")
    >>> [(word, round(weight, 3)) for word, weight in explainer.explain().as_list()]
    [('good', 0.7)]
    >>> explainer.what_if(hide=["good"])
    0.2
    """

    def __init__(
        self,
        model: Any,
        x: Any,
        data: Any = None,
        *,
        target: Hashable | None = None,
        class_names: ClassNames = None,
        threshold: Thresholds = None,
        num_features: NumFeatures = 10,
        num_samples: NumSamples = "auto",
        kernel_width: float = 0.25,
        family: str = "linear",
        features: Any = None,
        fill: Any = None,
        modality: Any = None,
        feature_names: Sequence[str] | None = None,
        sample_rate: float | None = None,
        batch_size: int | None = None,
        seed: int = 0,
    ) -> None:
        question = Question(target, num_features, kernel_width, family)
        num_samples, seed = sample_budget(num_samples), count("seed", seed, 0)
        if batch_size is not None:
            batch_size = count("batch_size", batch_size, 1)
        if sample_rate is not None:
            sample_rate = positive("sample_rate", sample_rate)
        models = named_models(model, class_names, threshold)
        options = Options(data, features, fill, feature_names, sample_rate, columns_read(models))
        shared = represent(x, modality, options), question, num_samples, batch_size, seed
        self._panel = Panel({name: Engine(one, *shared) for name, one in models.items()})
        self._question = question
        # A widget's handlers can run on another thread, beside the cell that calls these methods.
        self._lock = threading.RLock()

    def explain(
        self,
        target: Hashable | None = _AS_BUILT,
        num_features: NumFeatures = _AS_BUILT,
        kernel_width: float = _AS_BUILT,
        family: str = _AS_BUILT,
    ) -> Explanation | Any:
        """Finish sampling and fit the surrogate. The arguments last for this call only.

        After an interrupt or an error, calling this again goes on from the samples so far.
        """
        given = {
            "target": target,
            "num_features": num_features,
            "kernel_width": kernel_width,
            "family": family,
        }
        changes: dict[str, Any] = {key: new for key, new in given.items() if new is not _AS_BUILT}
        return self._each(_explained, replace(self._question, **changes))

    @property
    def _engine(self) -> Engine:
        """The only model's engine."""
        return self._panel.engines[None]

    def _each(self, ask: Callable[[Engine, Question], Any], question: Question) -> Any:
        """Ask every model. One that fails does not keep the others from finishing."""
        panel, answers, errors = self._panel, {}, []
        with self._lock:
            for name, engine in panel.engines.items():
                try:
                    with naming(name):
                        answers[name] = ask(engine, panel.asking(name, question))
                except (RuntimeError, ValueError) as error:
                    errors.append(error)
        if errors:
            raise errors[0]
        return panel.shaped(answers)

    def what_if(
        self,
        hide: Iterable[Hashable] = (),
        values: Mapping[Any, Any] | None = None,
        target: Hashable | None = None,
    ) -> float | Any:
        """The real model's output with some features hidden, or some of a row's values changed.

        For a hidden column, this is the mean over the values that stand in for it.
        """
        hidden = [] if hide is None else [hide] if isinstance(hide, str) else list(hide)

        def ask(engine: Engine, question: Question) -> float:
            engine.outputs()
            unmet = question.target is not None and not engine.model.knows(question.target)
            if unmet and engine.model.kind.open_ended:
                # Only the samples can show which labels the model has.
                _finish(engine, engine.question)
            return float(engine.attempt(hidden, values or {}).outputs[engine.target(question)])

        question = self._question
        return self._each(ask, question if target is None else replace(question, target=target))

    def counterfactuals(
        self, n: int = 3, keep: Iterable[Hashable] = (), to: Any = None
    ) -> list[Counterfactual] | Any:
        """Find the smallest changes to the instance that change the prediction.

        Words, regions and windows are hidden. Columns take values from the reference rows, no
        further from their own than needed. Every result is checked on the real model.

        Parameters
        ----------
        n
            The most results to return. Each changes a different set of features.
        keep
            The names of features that must stay as they are.
        to
            The class to reach. By default, any but the predicted one. For regression, a range
            ``(low, high)`` for the output, of which either end may be None.

        Returns
        -------
        list of Counterfactual
            The fewest changes first. If it is empty, a warning describes the nearest miss.

        Examples
        --------
        >>> def model(texts):
        ...     return [[0.1, 0.9] if "good" in text else [0.8, 0.2] for text in texts]
        >>> explainer = Explainer(model, "a good film", class_names=["negative", "positive"])
        >>> [best] = explainer.counterfactuals()
        >>> best
        <Counterfactual: hide 'good' → negative 80%>
        >>> best.instance, best.changes, best.label, best.prediction
        ('a  film', {'good': None}, 'negative', 0.8)
        """
        kept = [] if keep is None else [keep] if isinstance(keep, str) else list(keep)

        def ask(engine: Engine, _: Question) -> list[Counterfactual]:
            search = Search(engine, n, kept, to)
            _complete(search)
            if not search.found:
                warnings.warn(search.shortfall, stacklevel=4)
            return [one.counterfactual for one in search.found]

        return self._each(ask, self._question)


def _complete(search: Search) -> None:
    """Search to the end, with a count of the calls if that takes more than a moment."""
    if search.advance(2 * _STEP, patient=True):
        return
    from tqdm.auto import tqdm

    with tqdm(desc="Searching", initial=search.calls, unit=" calls", leave=False) as bar:
        while not search.advance(_STEP, patient=True):
            bar.update(search.calls - bar.n)


def _explained(engine: Engine, question: Question) -> Explanation:
    _finish(engine, question)
    return engine.result(question).explanation


def _finish(engine: Engine, question: Question) -> None:
    """Sample to the end, with a progress bar if that takes more than a moment."""
    quiet_until = time.perf_counter() + 2 * _STEP
    while time.perf_counter() < quiet_until:
        if engine.advance(question, _STEP):
            return
    from tqdm.auto import tqdm

    calls, most, _ = engine.progress(question)
    # In a worker process, the parent's bar shows the progress.
    quiet = {"disable": True} if multiprocessing.parent_process() else {}
    with tqdm(
        desc="Explaining", total=most, initial=calls, unit=" calls", leave=False, **quiet
    ) as bar:
        while not engine.advance(question, _STEP):
            calls, bar.total, _ = engine.progress(question)
            bar.update(calls - bar.n)


def explain(
    model: Any,
    x: Any,
    data: Any = None,
    *,
    target: Hashable | None = None,
    class_names: ClassNames = None,
    threshold: Thresholds = None,
    num_features: NumFeatures = 10,
    num_samples: NumSamples = "auto",
    kernel_width: float = 0.25,
    family: str = "linear",
    features: Any = None,
    fill: Any = None,
    modality: Any = None,
    feature_names: Sequence[str] | None = None,
    sample_rate: float | None = None,
    batch_size: int | None = None,
    seed: int = 0,
) -> Explanation | Any:
    """Explain one prediction, without a widget. The parameters are those of `Explainer`.

    Examples
    --------
    >>> result = explain(lambda texts: [len(text.split()) / 10 for text in texts], "one two")
    >>> result.weights.round(3).tolist(), result.exact
    ([0.1, 0.1], True)
    """
    return Explainer(**locals()).explain()
