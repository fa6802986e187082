"""The public engine: a model, one instance, and the samples drawn around it."""

import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from .core.engine import Engine
from .core.progress import sample_to_the_end
from .core.session import Session, locks
from .core.settings import ClassNames, NumFeatures, NumSamples, Question, Thresholds
from .counterfactuals import Counterfactual, Limits, run, search_type
from .explanation import Explanation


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
        The instance: a text, an image, a table row, a signal or a volume. A dict, a tuple or a
        chat of these is one instance with parts.
    data
        Reference rows, for a table row. The training data is the usual choice.
    target
        The class to explain, by name or label, or else the output's index. By default the
        predicted class. For a model that writes, a piece of the answer or its ``(start, stop)``
        in characters, and by default the whole.
    class_names
        One name for each output. By default the model's own. For several models, it can be a dict.
    threshold
        Of two classes, the second is predicted when its output is at least this. By default the
        model's own rule decides. For several models, it can be a dict.
    answer
        For a model that writes, the text to explain. By default, what it writes for `x`.
    num_features
        The most features to use. None keeps all; "auto" takes the fewest that keep the fidelity.
    num_samples
        The most rows to send to the model. "auto" stops once the weights are settled.
    kernel_width
        The locality. A lower width counts only the samples nearest to the instance.
    family
        The kind of surrogate: "linear", "pairs", "tree", "rules", or "auto" for the most faithful.
    method
        "lime" weighs the features on the inputs near the instance. "shapley" gives Shapley values,
        which add up from the average output to this one. They have no `kernel_width` or `family`.
    features
        How to split the instance. Text: "words", "tokens", "sentences" or a tokenizer. Image: a
        count, a label map, "slic", "quickshift", "felzenszwalb", "grid" or a pair such as
        ``("grid", 30)``. Table: ``{group: [columns]}``. Signal: a number of windows,
        "channels" or "cells". Parts, or a row's text columns: ``{part: choice}``, where None
        holds one fixed.
    fill
        What stands in for a hidden feature. Text: a string. Image: "mean", "region", "blur", a
        colour or an image. Table: "median" or ``{column: value}``. Signal: "mean", "line", a
        number or a signal.
    modality
        "text", "image", "table", "signal", "volume", "parts" or a `Representation`. By default
        it is inferred.
    feature_names
        Names for a table's columns.
    sample_rate
        Samples per second. It marks an array as a signal.
    axes
        One name for each axis of an array: "time", "channel", "depth", "height" or "width".
        They say what the array is, and how it is laid out. By default both are inferred.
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
        answer: str | None = None,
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
    ) -> None:
        self._session = Session(**{k: v for k, v in locals().items() if k != "self"})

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
        return self._session.explain(**changes)

    def what_if(
        self,
        hide: Iterable[Hashable] = (),
        values: Mapping[Any, Any] | None = None,
        target: Hashable | None = None,
    ) -> float | Any:
        """The real model's output with some features hidden, or some of a row's values changed.

        For a hidden column, this is the mean over the values that stand in for it.
        """
        hidden = _listed(hide)

        def ask(engine: Engine, question: Question) -> float:
            engine.outputs()
            unmet = question.target is not None and not engine.model.knows(question.target)
            if unmet and engine.model.kind.open_ended:
                # Only the samples can show which labels the model has.
                sample_to_the_end(engine, engine.planned)
            return float(
                engine.what_ifs.attempt(hidden, values or {}).outputs[engine.target(question)]
            )

        question = self._session.question
        asked = question if target is None else replace(question, target=target)
        return self._session.each(ask, asked)

    def generate(self, hide: Iterable[Hashable] = ()) -> str | Any:
        """What a model that writes gives with some features hidden."""
        hidden = _listed(hide)
        return self._session.each(
            lambda engine, _: engine.what_ifs.write(engine.modality.likeliest(hidden)),
            self._session.question,
        )

    def counterfactuals(
        self,
        n: int = 3,
        keep: Iterable[Hashable] = (),
        to: Any = None,
        *,
        ranges: Mapping[Any, Any] | None = None,
        valid: Callable[[Any], Any] | None = None,
        max_calls: int | None = None,
    ) -> list[Counterfactual] | Any:
        """Find the smallest changes to the instance that change the prediction.

        Words, regions and windows are hidden. Columns take values from the reference rows, no
        further from their own than needed. Every result is checked on the real model, and those
        that look like real rows are preferred.

        Parameters
        ----------
        n
            The most results to return. Each changes a different set of features.
        keep
            The names of features that must stay as they are.
        to
            The class to reach. By default, any but the predicted one. For regression, a range
            ``(low, high)`` for the output, of which either end may be None. For a model that
            writes, a text that the new answer must hold; by default it must lose the target.
        ranges
            Limits on columns' new values: bounds as a tuple ``(low, high)``, of which either may
            be None; a list of values; or "up" or "down". The present value is always allowed.
        valid
            A rule across columns. It is given a batch, as the model is, and returns True for each
            input that may be suggested.
        max_calls
            The most inputs that the search may cause to be sent to the model.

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
        kept, limits = locks(keep), Limits(ranges, valid, max_calls)

        def ask(engine: Engine, question: Question) -> list[Counterfactual]:
            kind = partial(search_type(engine.model), patient=True)
            begin = partial(kind, engine, n, kept, to, question=question, limits=limits)
            found, warning = run(begin, engine.model.meter, max_calls)
            if warning:
                warnings.warn(warning, stacklevel=4)
            return found

        return self._session.each(ask, self._session.question)


def _listed(names: Iterable[Hashable] | None) -> list[Hashable]:
    return [] if names is None else [names] if isinstance(names, str) else list(names)


def explainer_of(session: Session) -> Explainer:
    """A face for a session that something else holds too."""
    explainer = object.__new__(Explainer)
    explainer._session = session
    return explainer


def explain(
    model: Any,
    x: Any,
    data: Any = None,
    *,
    target: Hashable | None = None,
    class_names: ClassNames = None,
    threshold: Thresholds = None,
    answer: str | None = None,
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
) -> Explanation | Any:
    """Explain one prediction, without a widget. The parameters are those of `Explainer`.

    Examples
    --------
    >>> result = explain(lambda texts: [len(text.split()) / 10 for text in texts], "one two")
    >>> result.weights.round(3).tolist(), result.exact
    ([0.1, 0.1], True)
    """
    return Explainer(**locals()).explain()
