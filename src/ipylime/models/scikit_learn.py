"""scikit-learn estimators, and anything with the same methods."""

from typing import Any

from .predictor import Predictor


def adapt(model: Any) -> Predictor | None:
    labels = getattr(model, "classes_", None)
    columns = getattr(model, "feature_names_in_", None)
    if hasattr(model, "predict_proba"):
        return Predictor(
            lambda batch, _: model.predict_proba(batch), labels, "probability", columns
        )
    if hasattr(model, "predict"):
        return Predictor(lambda batch, _: model.predict(batch), labels, None, columns)
    return None
