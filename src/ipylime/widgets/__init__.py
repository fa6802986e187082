"""The notebook widgets. Nothing else imports anywidget or traitlets."""

from .explain import Explain

__all__ = ["Explain"]
