"""CatBoost's estimators and its native model."""

import sys
from typing import Any

from ..layout import Layout
from .arrays import flat
from .columns import real_names
from .estimator_inputs import as_columns
from .estimator_rules import catboost_rule
from .predictor import Predictor, unbound, unfitted
from .sharing import as_frame, shares


def adapt(model: Any) -> Predictor | None:
    catboost = sys.modules.get("catboost")
    booster = unbound(model, "predict", "predict_proba")
    if catboost is None or not isinstance(booster, catboost.CatBoost):
        return None
    if not booster.is_fitted():
        raise unfitted(booster)
    loss = str(booster.get_all_params().get("loss_function"))
    classifier = isinstance(booster, catboost.CatBoostClassifier)
    labels = list(booster.classes_) or None
    options: dict[str, str] = {}
    worded = [*booster.get_cat_feature_indices(), *booster.get_text_feature_indices()]

    def prepared(batch: Any, layout: Layout) -> Any:
        if layout.holds == "strings":
            return [[text] for text in batch]
        if layout.slots:
            columns = as_columns(shares(batch, layout), booster.feature_names_, predictor.note)
            batch = as_frame(columns)
        else:
            # CatBoost reads pandas and polars, but not Arrow.
            batch = batch.to_pandas() if hasattr(batch, "column_names") else flat(batch, layout)
        if hasattr(batch, "iloc"):
            _spell_gaps(batch, worded, predictor)
        return batch

    def call(batch: Any, layout: Layout) -> Any:
        return booster.predict(prepared(batch, layout), **options)

    predictor = Predictor(call, None, "value", real_names(booster.feature_names_), rowwise=True)
    if classifier and booster is not model and model.__name__ == "predict":
        predictor.labels, predictor.kind = labels, "label"
    elif classifier or labels or "CrossEntropy" in loss:
        predictor.labels, predictor.kind = labels, "probability"
        options["prediction_type"] = "Probability"
    if predictor.kind != "value":
        predictor.rule = catboost_rule(booster, graded=bool(options))
    return predictor


def _spell_gaps(frame: Any, columns: list[int], predictor: Predictor) -> None:
    """CatBoost refuses a missing category or text. Its own advice is to make that a string."""
    for index in columns:
        column = frame.iloc[:, index]
        if column.hasnans:
            frame.isetitem(index, column.astype(object).fillna("nan"))
            predictor.note(
                "CatBoost takes no missing category or text, so gaps were sent as 'nan'. "
                "If training filled them with something else, fill the row and data the same way."
            )
