"""Interactive LIME explanations of any model, in a notebook."""

import importlib as _importlib
import typing as _typing

from . import pickles as _pickles
from .counterfactuals import Counterfactual
from .explainer import Explainer, explain
from .explanation import Explanation
from .modalities import Representation
from .models.found.detector import Detector
from .models.writing.language_model import LanguageModel
from .widgets import Explain

if _typing.TYPE_CHECKING:
    from .dataset.explanations import Explanations, load
    from .dataset.many import explain_many
    from .dataset.picking import pick
    from .widgets.explore import Explore
    from .widgets.playground import Playground

__all__ = [
    "Counterfactual",
    "Detector",
    "Explain",
    "Explainer",
    "Explanation",
    "Explanations",
    "Explore",
    "LanguageModel",
    "Playground",
    "Representation",
    "explain",
    "explain_many",
    "load",
    "pick",
]

_pickles.install()

# These are a third of the import's time, and most notebooks use none of them.
_LAZY = {
    "Explanations": ".dataset.explanations",
    "Explore": ".widgets.explore",
    "Playground": ".widgets.playground",
    "explain_many": ".dataset.many",
    "load": ".dataset.explanations",
    "pick": ".dataset.picking",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'ipylime' has no attribute {name!r}")
    return getattr(_importlib.import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
