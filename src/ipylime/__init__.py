"""Interactive LIME explanations of any model, in a notebook."""

from .explainer import Explainer, explain
from .explanation import Explanation, load
from .modalities import Representation

__all__ = ["Explainer", "Explanation", "Representation", "explain", "load"]
