"""A text as words, tokens or sentences."""

from .text import Text

__all__ = ["Text"]
