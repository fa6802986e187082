"""The Playground widget: Figure 1 of the LIME paper, alive."""

from .playground import Playground

__all__ = ["Playground"]
