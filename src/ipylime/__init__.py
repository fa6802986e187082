"""Interactive LIME explanations of any model, in a notebook."""

from .explainer import Explainer, explain
from .explanation import Explanation, load
from .modalities import Representation
from .widgets import Explain

__all__ = ["Explain", "Explainer", "Explanation", "Representation", "explain", "load"]
