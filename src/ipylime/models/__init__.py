"""Any predictor as a function from a batch to finite numbers."""

from .decisions import TIE
from .kinds import KINDS, Kind
from .meter import Budget, OverAllowanceError
from .model import Model
from .predictor import UnsuitableInputError
from .writing.model import WritingModel

__all__ = [
    "KINDS",
    "TIE",
    "Budget",
    "Kind",
    "Model",
    "OverAllowanceError",
    "UnsuitableInputError",
    "WritingModel",
]
