"""Interactive LIME explanations of any model, in a notebook."""

from .counterfactuals import Counterfactual
from .explainer import Explainer, explain
from .explanation import Explanation, load
from .modalities import Representation
from .widgets import Explain

__all__ = [
    "Counterfactual",
    "Explain",
    "Explainer",
    "Explanation",
    "Representation",
    "explain",
    "load",
]
