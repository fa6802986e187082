"""The Explain widget: one prediction, and what would change it."""

from .explain import Explain

__all__ = ["Explain"]
