"""Any predictor as a function from a batch to finite numbers."""

from .decisions import TIE
from .kinds import KINDS, Kind
from .meter import Budget, OverAllowanceError
from .model import Model
from .predictor import UnsuitableInputError

__all__ = ["KINDS", "TIE", "Budget", "Kind", "Model", "OverAllowanceError", "UnsuitableInputError"]
