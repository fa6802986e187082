"""Which sort of `Model` reads a user's model."""

from typing import Any

from .found.model import finding_model
from .model import Model


def model_for(model: Any, class_names: Any, threshold: float | None) -> Model:
    return finding_model(model, class_names, threshold) or Model(model, class_names, threshold)
