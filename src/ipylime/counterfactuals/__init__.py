"""The smallest changes to an instance that change the model's prediction."""

from .counterfactual import Counterfactual, Edit, Suggestion
from .goals import NoGoalError
from .rewriting import search_type
from .running import run
from .scope import Limits
from .search import Search

__all__ = [
    "Counterfactual",
    "Edit",
    "Limits",
    "NoGoalError",
    "Search",
    "Suggestion",
    "run",
    "search_type",
]
