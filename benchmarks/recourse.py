"""Counterfactuals beside DiCE, under the constraints of a person who has to act on them."""

from . import counterfactuals
from .cases import TUNING
from .counterfactuals import Constraints

ROWS = 20
CONSTRAINED = {
    "Adult": Constraints(
        ("race", "sex", "native_country", "fnlwgt", "marital_status", "relationship"),
        {
            "age": "up",
            "education_num": "up",
            "hours_per_week": (20, 60),
            "capital_gain": (0, 10_000),
            "capital_loss": "down",
            "workclass": ["Private", "Self-emp-not-inc", "Self-emp-inc", "Local-gov"],
        },
    ),
    "German credit": Constraints(
        ("personal_status_sex", "foreign_worker", "credit_history", "people_liable", "purpose"),
        {"age": "up", "amount": (500, 8000), "duration": (6, 48), "housing": ["rent", "own"]},
    ),
}


def run(folder, rows=slice(TUNING, TUNING + ROWS), methods=("random",)):
    """Random search is the quickest of DiCE's methods, and makes the fewest changes."""
    return counterfactuals.run(folder, rows, methods, CONSTRAINED)
