"""The Explore widget: a whole data set's explanations, and feedback on them."""

from .explore import Explore

__all__ = ["Explore"]
