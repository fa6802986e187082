"""The smallest changes to an instance that change the model's prediction."""

from .counterfactual import Counterfactual, Edit, Suggestion
from .goals import NoGoalError
from .rewriting import search_type
from .search import Search

__all__ = ["Counterfactual", "Edit", "NoGoalError", "Search", "Suggestion", "search_type"]
