"""scikit-learn estimators, and anything with the same methods."""

import copy
import sys
import warnings
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np

from ..layout import Layout
from .arrays import as_array, flat
from .columns import real_names
from .decisions import DecisionRule, Each
from .estimator_inputs import as_fitted, without_gaps
from .estimator_rules import rule_of
from .kinds import KindName
from .predictor import Predictor, unbound, unfitted

# The first three are tried in this order, from the most telling to the least.
_KINDS: dict[str, KindName] = {
    "predict_proba": "probability",
    "decision_function": "score",
    "predict": "label",
    "predict_log_proba": "score",
    "score_samples": "value",
}
_LIBRARIES = ("sklearn.", "xgboost.", "lightgbm.")
# Trees multiply no matrices, whose rounding would depend on a row's place in its batch.
_TREES = (
    *("sklearn.tree.", "sklearn.ensemble._forest", "sklearn.ensemble._gb"),
    *("sklearn.ensemble._hist_gradient_boosting", "xgboost.", "lightgbm.", "catboost."),
)


def adapt(model: Any) -> Predictor | None:
    estimator = unbound(model, *_KINDS)
    last = last_step(estimator)
    role = _role(estimator, last)
    _require_fitted(last)
    method = _best_method(estimator, last, role) if estimator is model else model.__name__
    if method is None:
        return None
    if method == "decision_function" and _scores_pairs(last):
        estimator = _by_class(estimator, last)
    predict = getattr(estimator, method)
    notes: list[str] = []
    predictor = Predictor(
        _caller(estimator, predict, notes),
        notes=notes,
        kind=_KINDS[method],
        columns=real_names(getattr(estimator, "feature_names_in_", None)),
        opaque=not type(estimator).__module__.startswith(_LIBRARIES),
        rowwise=_is_trees(last),
    )
    classes = getattr(estimator, "classes_", None)
    if role == "regressor" or method == "score_samples":
        predictor.kind = "value"
    elif role == "outlier detector":
        predictor.labels, predictor.names = [-1, 1], ["outlier", "inlier"]
        if method == "decision_function":
            predictor.note(
                "This is an outlier detector. The score for 'inlier' is its decision_function, and "
                "that for 'outlier' is the negative. The one above zero is its verdict."
            )
    elif role == "clusterer":
        clusters = range(len(getattr(last, "cluster_centers_", getattr(last, "means_", ()))))
        if clusters:
            predictor.labels, predictor.names = clusters, [f"cluster {one}" for one in clusters]
    elif classes is None or not len(classes):
        predictor.kind = None if method == "predict" else predictor.kind
    elif isinstance(classes, list) and np.ndim(classes[0]):
        predictor.labels, merge = _several_targets(classes, method)
        predictor.call = _caller(estimator, lambda batch: merge(predict(batch)), notes)
        predictor.rule = Each()
    else:
        predictor.labels = list(classes)
    if predictor.kind != "value" and not predictor.rule:
        _follow(predictor, estimator, rule_of(estimator, method), method)
    if predictor.kind == "score" and not predictor.notes:
        predictor.note(f"The outputs are scores from {method}, not probabilities.")
    return predictor


def margins(classifier: Any, note: str, rule: DecisionRule, **raw: bool) -> Predictor:
    """For a booster that has no probabilities to give. `raw` makes `predict` return scores."""
    _require_fitted(last_step(classifier))
    columns = real_names(getattr(classifier, "feature_names_in_", None))
    predict, notes = getattr(classifier, "best_estimator_", classifier).predict, [note]
    call = _caller(classifier, partial(predict, **raw), notes)
    labels = list(classifier.classes_)
    return Predictor(call, labels, "score", columns, notes, rowwise=True, rule=rule)


def _is_trees(last: Any) -> bool:
    if type(last).__module__ == "sklearn.model_selection._classification_threshold":
        return _is_trees(last_step(getattr(last, "estimator_", last.estimator)))
    return type(last).__module__.startswith(_TREES)


def _follow(predictor: Predictor, estimator: Any, rule: DecisionRule, method: str) -> None:
    predictor.rule = rule
    if method != "predict" and hasattr(estimator, "predict"):
        predictor.judge = _caller(estimator, estimator.predict, predictor.notes)


def _scores_pairs(last: Any) -> bool:
    """One-against-one scores belong to pairs of classes."""
    return getattr(last, "decision_function_shape", None) == "ovo" and len(last.classes_) > 2


def _by_class(estimator: Any, last: Any) -> Any:
    """A copy whose machine turns the votes of its pairs into a score for each class."""
    twin = copy.copy(last)
    twin.decision_function_shape = "ovr"
    return copy.deepcopy(estimator, {id(last): twin})


def last_step(estimator: Any) -> Any:
    """The estimator that gives the answer, inside any searches and pipelines."""
    if hasattr(estimator, "best_estimator_"):
        return last_step(estimator.best_estimator_)
    return last_step(estimator.steps[-1][1]) if hasattr(estimator, "named_steps") else estimator


def _role(estimator: Any, last: Any) -> str | None:
    base = sys.modules.get("sklearn.base")
    if base is None or not isinstance(last, base.BaseEstimator):
        return "regressor" if getattr(last, "_estimator_type", None) == "regressor" else None
    if isinstance(last, base.OutlierMixin):
        return "outlier detector"
    if isinstance(last, base.ClusterMixin | base.DensityMixin):
        return "clusterer"
    return "regressor" if base.is_regressor(estimator) else None


def _require_fitted(estimator: Any) -> None:
    # A user's own estimator may need no fitting, or keep no sign of it.
    if not (type(estimator).__module__.startswith(_LIBRARIES) and hasattr(estimator, "fit")):
        return
    from sklearn.exceptions import NotFittedError
    from sklearn.utils.validation import check_is_fitted

    try:
        check_is_fitted(estimator)
    except NotFittedError:
        raise unfitted(estimator) from None


def _best_method(estimator: Any, last: Any, role: str | None) -> str | None:
    methods = [name for name in _KINDS if hasattr(estimator, name)]
    if role == "regressor" and "predict" in methods:
        return "predict"
    if not methods and hasattr(estimator, "fit") and not callable(estimator):
        advice = "Fit it with novelty=True" if hasattr(last, "novelty") else "Pass a model that can"
        raise TypeError(f"This {type(last).__name__} cannot predict for new inputs.\n{advice}.")
    return methods[0] if methods else None


def _several_targets(
    classes: list[Any], method: str
) -> tuple[list[Hashable] | None, Callable[[Any], Any]]:
    """One output for each yes-or-no target, or else one for each class of each target."""
    binary = all(set(own.tolist()) <= {0, 1} for own in classes)
    wanted = [np.array([1]) if binary else own for own in classes]

    def merge(reply: Any) -> Any:
        if method == "predict":
            columns = zip(as_array(reply).T, wanted, strict=True)
            return np.hstack([column[:, None] == kept for column, kept in columns])
        if not isinstance(reply, list):
            return reply
        parts = zip(reply, classes, wanted, strict=True)
        return np.hstack([part @ (own[:, None] == kept) for part, own, kept in parts])

    names = [f"output {index} = {label}" for index, own in enumerate(wanted) for label in own]
    return (None if binary else list(names)), merge


def _caller(
    estimator: Any, predict: Callable[[Any], Any], notes: list[str]
) -> Callable[[Any, Layout], Any]:
    names = getattr(estimator, "feature_names_in_", None)
    named, width = real_names(names) is not None, getattr(estimator, "n_features_in_", None)

    def note(text: str) -> None:
        notes.extend({text} - set(notes))

    def call(batch: Any, layout: Layout) -> Any:
        given, batch = batch, as_fitted(batch, layout, estimator, note)
        media = width and layout.has_channels
        if media and (np.size(batch[0]) == width or not _takes_any_shape(estimator)):
            batch = flat(batch, layout)
        if named and isinstance(batch, np.ndarray) and batch.shape[1:] == (width,):
            batch = _framed(batch, names)
        with warnings.catch_warnings():
            # The columns are already in the model's order, with or without their names.
            warnings.filterwarnings("ignore", "X (has|does not have valid) feature names")
            try:
                return predict(batch)
            except ValueError:
                # A model of dicts that refuses NaN was fitted on dicts that lack such keys.
                if (trimmed := without_gaps(batch, given)) is None:
                    raise
            note("The model takes no NaN, so an empty cell is left out of the dict that it gets.")
            return predict(trimmed)

    return call


def _takes_any_shape(estimator: Any) -> bool:
    """Whether the user's own code sees the input first. Its count of features then means little."""
    if hasattr(estimator, "best_estimator_"):
        return _takes_any_shape(estimator.best_estimator_)
    if hasattr(estimator, "named_steps"):
        return _takes_any_shape(estimator.steps[0][1])
    kind = type(estimator)
    return kind.__name__ == "FunctionTransformer" or not kind.__module__.startswith(_LIBRARIES)


def _framed(rows: Any, names: Any) -> Any:
    """Rows under their names, by which a ColumnTransformer picks its columns."""
    pandas = sys.modules.get("pandas")
    return pandas.DataFrame(rows, columns=names).infer_objects() if pandas else rows
