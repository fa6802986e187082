"""Which sort of `Model` reads a user's model."""

from typing import Any

from .found.model import finding_model
from .model import Model
from .writing.model import writing_model


def model_for(model: Any, class_names: Any, threshold: float | None, answer: Any = None) -> Model:
    return (
        writing_model(model, class_names, threshold, answer)
        or finding_model(model, class_names, threshold)
        or Model(model, class_names, threshold)
    )
