"""Interactive LIME explanations of any model, in a notebook."""

from .counterfactuals import Counterfactual
from .dataset.many import explain_many
from .dataset.picking import pick
from .explainer import Explainer, explain
from .explanation import Explanation, load
from .modalities import Representation
from .widgets import Explain
from .widgets.explore import Explore
from .widgets.playground import Playground

__all__ = [
    "Counterfactual",
    "Explain",
    "Explainer",
    "Explanation",
    "Explore",
    "Playground",
    "Representation",
    "explain",
    "explain_many",
    "load",
    "pick",
]
