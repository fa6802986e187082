"""A retrained model that takes the same raw inputs as the old one."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from ..layout import Layout
from ..modalities.dataset import Cleaner
from ..models import Model
from ..models.adapters import Preceded


@dataclass(frozen=True)
class Cleaned(Preceded):
    """Any kind of model behind a cleaner, as a function of the raw inputs."""

    clean: Cleaner
    model: Any
    layout: Layout
    class_names: Sequence[Hashable] | None

    def __call__(self, batch: Any) -> Any:
        model, cleaned = Model(self.model, self.class_names), self.clean(batch)
        reply = model.call(cleaned, self.layout)
        rows = model.record(reply, cleaned.shape[0] if hasattr(cleaned, "shape") else len(cleaned))
        outputs = model.outputs(rows)
        # A bare array would lose the names that the inner model has for its classes.
        if not (model.kind.graded and model.kind.decides) or model.targets == list(
            range(outputs.shape[1])
        ):
            return reply
        return [dict(zip(model.targets, row, strict=True)) for row in outputs.tolist()]
