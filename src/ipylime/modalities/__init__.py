"""One instance as features, and masks as model inputs."""

from .base import Modality, Options
from .choice import MODALITIES, represent
from .custom import Representation

__all__ = ["MODALITIES", "Modality", "Options", "Representation", "represent"]
