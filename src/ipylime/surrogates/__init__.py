"""Simple models fitted from masks to outputs. They know no modality."""

from .linear import Linear, LinearFit

FAMILIES = {"linear": Linear}

__all__ = ["FAMILIES", "Linear", "LinearFit"]
