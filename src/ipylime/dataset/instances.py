"""A model, and the data set whose instances it is asked about."""

from dataclasses import dataclass
from typing import Any

from ..core.session import Session
from ..modalities import Options, split


@dataclass(frozen=True)
class Recipe:
    """All that explaining takes besides the instance. The options are `Explainer`'s keywords."""

    model: Any
    data: Any
    options: dict[str, Any]

    def session(self, x: Any, **changes: Any) -> Session:
        return Session(self.model, x, self.data, **(self.options | changes))


class Instances:
    def __init__(self, model: Any, X: Any, data: Any = None, **options: Any) -> None:
        self.model, self.options = model, options
        self.kind, self.dataset = split(X, options.get("modality"), Options.telling(data, options))
        self.recipe = Recipe(model, self.dataset.reference, options)

    def __len__(self) -> int:
        return len(self.dataset)

    def session(self, index: int, **changes: Any) -> Session:
        return self.recipe.session(self.dataset[index], **changes)
