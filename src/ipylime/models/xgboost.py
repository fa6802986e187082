"""XGBoost's native booster. Its estimators are scikit-learn's, but for one objective."""

import json
import sys
from typing import Any

from ..layout import Layout
from . import scikit_learn
from .arrays import as_array, flat
from .columns import real_names
from .logits import softmax
from .predictor import Kind, Predictor, unbound

_KINDS: dict[str, Kind] = {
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
    if not isinstance(estimator, xgboost.XGBClassifier) or estimator.objective != "binary:logitraw":
        return None
    # With this objective, predict_proba returns the margin and one minus the margin.
    return scikit_learn.margins(estimator, _MARGINS, output_margin=True)


def _native(booster: Any, xgboost: Any) -> Predictor:
    learner = json.loads(booster.save_config())["learner"]
    objective = learner["objective"]["name"]
    classes = int(learner["learner_model_param"]["num_class"])
    kind = _KINDS.get(objective, "score" if classes > 1 else "value")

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
            return softmax(booster.predict(matrix, output_margin=True))
        return booster.predict(matrix)

    labels = [0, 1] if objective.startswith("binary") else None
    notes = [_MARGINS] if kind == "score" else []
    return Predictor(call, labels, kind, real_names(booster.feature_names), notes)
