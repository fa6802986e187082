import itertools
import math

import numpy as np
import pandas as pd
import pytest

from ipylime import explain, load, pick

WORDS = ["red", "green", "blue", "cyan", "pink", "grey", "gold", "teal"]


def adding(effects):
    return lambda texts: [sum(effects[w] for w in t.lower().split()) + 5.0 for t in texts]


@pytest.mark.parametrize("seed", range(12))
def test_it_is_greedy_and_near_the_brute_force_optimum(seed):
    rng = np.random.default_rng(seed)
    effects = dict(zip(WORDS, rng.uniform(0.1, 2, 8) * rng.choice([-1, 1], 8), strict=True))
    texts = [rng.choice(WORDS, rng.integers(1, 5), replace=False).tolist() for _ in range(7)]
    worth = {w: math.sqrt(sum(abs(effects[w]) for t in texts if w in t)) for w in WORDS}

    def covered(chosen):
        return sum(worth[word] for word in {word for i in chosen for word in texts[i]})

    picked = pick([explain(adding(effects), " ".join(text)) for text in texts], 3)
    for size in (1, 2, 3):
        best_next = max(covered([*picked[: size - 1], other]) for other in range(7))
        assert covered(picked[:size]) == pytest.approx(best_next)
        optimum = max(map(covered, itertools.combinations(range(7), size)))
        assert covered(picked[:size]) >= (1 - (1 - 1 / size) ** size) * optimum - 1e-9


@pytest.mark.parametrize("features", ["words", "tokens"])
def test_words_match_in_any_case_and_wherever_they_occur(features):
    model = adding({"red": 1.0, "blue": 0.1})
    found = [explain(model, text, features=features) for text in ("red", "RED Red", "blue")]
    assert pick(found, 2) == [0, 2]


def test_rows_match_by_column_condition_and_sign():
    data = pd.DataFrame({"age": np.arange(100.0)})
    rows = [(1, 90), (1, 95), (-1, 96), (1, 5)]
    found = [explain(lambda x, s=s: s * x.age, data[age : age + 1], data) for s, age in rows]
    assert sorted(pick(found, 3)) == [0, 2, 3]


def test_budgets_gaps_and_saved_files(tmp_path):
    one = explain(adding({"red": 1.0}), "red")
    one.save(tmp_path / "one.json")
    assert pick([None, one, load(tmp_path / "one.json")], 9) == [1, 2]
    assert pick([one], 0) == pick([], 3) == []
    assert pick([explain(lambda texts: [0.5] * len(texts), "red")], 1) == [0]
    with pytest.raises(ValueError, match="budget=-1"):
        pick([one], -1)
    with pytest.raises(TypeError, match="Item 1 is a str"):
        pick([one, "red"], 1)
    with pytest.raises(TypeError, match="not several"):
        pick(one, 1)
