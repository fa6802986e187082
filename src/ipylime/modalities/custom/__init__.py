"""A representation written by the user."""

from .custom import Custom, Representation

__all__ = ["Custom", "Representation"]
