"""The smallest changes to an instance that change the model's prediction."""

from .counterfactual import Counterfactual, Edit, Suggestion
from .search import Search

__all__ = ["Counterfactual", "Edit", "Search", "Suggestion"]
