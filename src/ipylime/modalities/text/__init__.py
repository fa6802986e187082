"""A text as words, tokens or sentences."""

from .listed import TextList
from .text import Text

__all__ = ["Text", "TextList"]
