"""How an estimator in scikit-learn's style turns its outputs into what `predict` gives."""

from collections.abc import Callable
from typing import Any

from .decisions import Asked, DecisionRule, Each, FirstLargest, Threshold

# The classes that define a `predict` which takes the largest output. A subclass that writes its own
# is not among them, and neither is SVC, whose probabilities are fitted apart from its votes.
_LARGEST = {
    *("AdaBoostClassifier", "BaggingClassifier", "BaseDecisionTree", "BaseLabelPropagation"),
    *("BaseMixture", "CalibratedClassifierCV", "GradientBoostingClassifier"),
    *("HistGradientBoostingClassifier", "KNeighborsClassifier", "LinearClassifierMixin"),
    *("LGBMClassifier", "MLPClassifier", "XGBClassifier", "_BaseNB", "_RidgeClassifierMixin"),
}
_LIBRARIES = ("sklearn", "xgboost", "lightgbm", "catboost")


def rule_of(estimator: Any, method: str) -> DecisionRule:
    """The rule that leads from this method's outputs to the estimator's prediction."""
    if _several_targets(estimator):
        return Each()
    predict = getattr(estimator, "predict", None)
    if method == "predict" or predict is None:
        return DecisionRule()
    library = str(getattr(predict, "__module__", "")).partition(".")[0]
    owner = getattr(predict, "__qualname__", "").partition(".")[0] * (library in _LIBRARIES)
    if owner in _WRAPPERS:
        return _WRAPPERS[owner](estimator, method)
    if owner == "ForestClassifier":
        return FirstLargest()
    return DecisionRule() if owner in _LARGEST else Asked()


def _several_targets(estimator: Any) -> bool:
    encoder = getattr(estimator, "_label_binarizer", getattr(estimator, "label_binarizer_", None))
    return getattr(encoder, "y_type_", None) == "multilabel-indicator"


def _thresholded(estimator: Any, method: str, positive: Any, least: Any) -> DecisionRule:
    wanted = estimator.response_method
    if wanted == "auto":
        wanted = "predict_proba" if hasattr(estimator, "predict_proba") else "decision_function"
    if method != wanted:
        return Asked()
    if isinstance(least, str):
        least = 0.5 if method == "predict_proba" else 0
    return Threshold(
        1 if positive is None else list(estimator.classes_).index(positive), float(least)
    )


def catboost_rule(booster: Any, *, graded: bool) -> DecisionRule:
    if booster.get_all_params().get("loss_function") in ("MultiLogloss", "MultiCrossEntropy"):
        return Each()
    least = booster.get_probability_threshold() if hasattr(booster, "predict_proba") else 0.5
    return Threshold(1, least) if graded and least != 0.5 else DecisionRule()


_WRAPPERS: dict[str, Callable[[Any, str], DecisionRule]] = {
    "Pipeline": lambda pipeline, method: rule_of(pipeline.steps[-1][1], method),
    "BaseSearchCV": lambda search, method: rule_of(search.best_estimator_, method),
    "CatBoostClassifier": lambda booster, _: catboost_rule(booster, graded=True),
    "FixedThresholdClassifier": lambda fixed, method: _thresholded(
        fixed, method, fixed.pos_label, fixed.threshold
    ),
    "TunedThresholdClassifierCV": lambda tuned, method: _thresholded(
        tuned, method, tuned._curve_scorer._get_pos_label(), tuned.best_threshold_
    ),
}
