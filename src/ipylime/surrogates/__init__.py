"""Simple models fitted from masks to outputs. They know no modality."""

from .families import FAMILIES, Fit, Surrogates, clearly_better, most_faithful
from .forms import Condition, Form, Line
from .linear import LinearFit
from .one_core import one_core
from .outline import Outline
from .proxy import Proxy
from .rules import RuleList
from .sums import Sum

__all__ = [
    "FAMILIES",
    "Condition",
    "Fit",
    "Form",
    "Line",
    "LinearFit",
    "Outline",
    "Proxy",
    "RuleList",
    "Sum",
    "Surrogates",
    "clearly_better",
    "most_faithful",
    "one_core",
]
