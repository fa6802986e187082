"""XGBoost's native booster. Its estimators are scikit-learn's, but for raw or several outputs."""

import json
import math
import sys
from functools import partial
from typing import Any

from ..layout import Layout
from . import scikit_learn
from .arrays import as_array, flat
from .columns import real_names
from .decisions import Each, Threshold
from .kinds import KindName
from .logits import softmax
from .predictor import Predictor, unbound

_KINDS: dict[str, KindName] = {
    "binary:logistic": "probability",
    "binary:logitraw": "score",
    "binary:hinge": "label",
    "multi:softprob": "probability",
    "multi:softmax": "probability",
}
_MARGINS = "The outputs are XGBoost's raw margins, not probabilities."


def adapt(model: Any) -> Predictor | None:
    xgboost = sys.modules.get("xgboost")
    if xgboost is None:
        return None
    if isinstance(booster := unbound(model, "predict"), xgboost.Booster):
        return _native(booster, xgboost)
    estimator = unbound(model, "predict_proba")
    last = scikit_learn.last_step(estimator)
    if not isinstance(last, xgboost.XGBClassifier):
        return None
    if last.objective == "binary:logitraw":
        # predict_proba then returns the margin, and predict treats that as a probability.
        rule = Threshold(1, math.nextafter(0.5, 1))
        return scikit_learn.margins(estimator, _MARGINS, rule, output_margin=True)
    predictor = scikit_learn.adapt(model)
    if predictor and _learner(last.get_booster())["learner_model_param"]["num_target"] != "1":
        predictor.rule, predictor.labels = Each(), None
    return predictor


def _learner(booster: Any) -> Any:
    return json.loads(booster.save_config())["learner"]


def _native(booster: Any, xgboost: Any) -> Predictor:
    learner = _learner(booster)
    objective = learner["objective"]["name"]
    classes = int(learner["learner_model_param"]["num_class"])
    kind = _KINDS.get(objective, "score" if classes > 1 else "value")
    best, total = booster.attr("best_iteration"), booster.num_boosted_rounds()
    rounds = total if best is None else min(int(best) + 1, total)
    predict = partial(booster.predict, iteration_range=(0, rounds if rounds < total else 0))

    def call(batch: Any, layout: Layout) -> Any:
        if hasattr(batch, "columns"):
            matrix = xgboost.DMatrix(batch, enable_categorical=True)
        else:
            matrix = xgboost.DMatrix(
                batch if hasattr(batch, "toarray") else as_array(flat(batch, layout)),
                feature_names=booster.feature_names,
                feature_types=booster.feature_types,
                enable_categorical=True,
            )
        if objective == "multi:softmax":
            return softmax(predict(matrix, output_margin=True))
        return predict(matrix)

    binary = objective.startswith("binary")
    several = binary and learner["learner_model_param"]["num_target"] != "1"
    notes = [_MARGINS] if kind == "score" else []
    if rounds < total:
        notes.append(
            f"Training stopped early, so the best {rounds} of the booster's {total} rounds are "
            "explained. Its own predict uses them all unless it is given iteration_range."
        )
    labels, columns = [0, 1] if binary and not several else None, real_names(booster.feature_names)
    rule = Each() if several else None
    return Predictor(call, labels, kind, columns, notes, rowwise=True, rule=rule)
