"""Any predictor as a function from a batch to finite numbers."""

from .model import Model

__all__ = ["Model"]
