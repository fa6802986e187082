"""LightGBM's native booster. Its estimators are scikit-learn's, but for a custom objective."""

import sys
from typing import Any

from . import scikit_learn
from .arrays import flat
from .columns import real_names
from .decisions import DecisionRule
from .kinds import KindName
from .predictor import Predictor, unbound

_KINDS: dict[str, KindName] = {
    "binary": "probability",
    "cross_entropy": "probability",
    "multiclass": "probability",
    "multiclassova": "probability",
    "custom": "score",
}
_MARGINS = "The objective is a custom one, so the outputs are raw scores, not probabilities."


def adapt(model: Any) -> Predictor | None:
    lightgbm = sys.modules.get("lightgbm")
    if lightgbm is None:
        return None
    if isinstance(booster := unbound(model, "predict"), lightgbm.Booster):
        # The dump has the objective's one true name, where `params` has any of its aliases.
        objective = booster.dump_model(num_iteration=1).get("objective", "custom").split()[0]
        return Predictor(
            lambda batch, layout: booster.predict(flat(batch, layout)),
            kind=_KINDS.get(objective, "value"),
            columns=real_names(booster.feature_name()),
            notes=[_MARGINS] if objective == "custom" else [],
            rowwise=True,
            rule=DecisionRule(),
        )
    estimator = unbound(model, "predict_proba")
    last = scikit_learn.last_step(estimator)
    if isinstance(last, lightgbm.LGBMClassifier) and callable(last.objective):
        return scikit_learn.margins(estimator, _MARGINS, DecisionRule(), raw_score=True)
    return None
