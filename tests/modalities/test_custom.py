"""A representation that the user writes."""

import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from ipylime import explain
from ipylime.modalities import Options, represent


class Basket:
    def __init__(self, prices):
        self.features, self._prices = list(prices), np.array(list(prices.values()))

    def apply(self, masks):
        return masks * self._prices


def total(baskets):
    return baskets.sum(axis=1)


def test_the_example_in_the_manual_runs():
    page = (Path(__file__).parents[2] / "docs" / "inputs.md").read_text(encoding="utf-8")
    (code,) = re.findall(r"```python\n([^`]*class [^`]*)```", page)
    exec(code, names := {})
    assert len(code.splitlines()) < 30
    assert names["result"].as_list()[0] == ("subject", pytest.approx(0.6))


@pytest.mark.parametrize("built", [False, True], ids=["class", "object"])
def test_a_representation_is_explained_exactly(built):
    prices = {"tea": 2.5, "jam": 4.0}
    result = explain(total, prices, modality=Basket(prices) if built else Basket)
    assert dict(result.as_list()) == pytest.approx(prices)
    assert result.exact


def test_a_batch_may_be_a_dict_of_arrays():
    own = SimpleNamespace(features=[1, 1], apply=lambda masks: {"ids": masks * 7})
    custom = represent(None, own, Options())
    assert custom.features == ("1", "1 (2)")
    assert custom.instance(np.array([False, True]))["ids"].tolist() == [7, 0]


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"features": ["a"]}, "not a modality"),
        ({"features": [], "apply": list}, "no features"),
        ({"features": list, "apply": list}, "not a list of names"),
        ({"features": ["a"], "apply": lambda masks: masks[:0]}, "did not return that many"),
        ({"features": ["a"], "apply": lambda masks: None}, "did not return that many"),
    ],
)
def test_errors_name_the_cause_and_then_the_next_step(members, message):
    with pytest.raises((TypeError, ValueError), match=f"{message}.*\n.+"):
        explain(total, None, modality=SimpleNamespace(**members))
