"""Any predictor as a function from a batch to finite numbers."""

from .model import Model
from .predictor import UnsuitableInputError

__all__ = ["Model", "UnsuitableInputError"]
