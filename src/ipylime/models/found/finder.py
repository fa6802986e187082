"""What an adapter makes of a model that finds things."""

from dataclasses import dataclass

from ..kinds import KindName
from ..predictor import Predictor


@dataclass
class Finder(Predictor):
    """Its `call` gives a list of records for each input."""

    kind: KindName | None = "found"
    least: float = 0.0
    """A thing counts as found while its score is above this."""
    most: int | None = None
    """How many of the instance's records count, from the first."""
    takes_names: bool = False
    """Whether `class_names` tells it what to look for."""
