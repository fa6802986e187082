"""The smallest changes to an instance that change the model's prediction."""

from .counterfactual import Counterfactual, Edit
from .curves import Curve, curves
from .search import Search

__all__ = ["Counterfactual", "Curve", "Edit", "Search", "curves"]
