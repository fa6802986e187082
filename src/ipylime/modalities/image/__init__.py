"""An image as regions."""

from .image import Image

__all__ = ["Image"]
