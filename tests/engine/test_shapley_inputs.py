"""Shapley values of every kind of instance and output, against the model asked directly."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from driving import command, settle
from known import shapley_values

from ipylime import Detector, Explain, Explainer, load

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame({"n": RNG.integers(0, 5, 30), "job": RNG.choice(["cook", "vet"], 30)})
FRAME = pd.get_dummies(FRAME).assign(gap=np.where(RNG.random(30) < 0.3, np.nan, RNG.random(30)))
SPARSE = scipy.sparse.csr_matrix(RNG.integers(0, 3, (20, 5)) * 1.0)
PHOTO = RNG.random((12, 12, 3))


def spread(batch):
    return np.array([np.std(one) * np.mean(one) * 10 for one in batch])


def length(texts):
    return [len(repr(one).split()) ** 1.5 + 3.0 * ("cat" in repr(one)) for one in texts]


def entities(texts):
    def found(words):
        return [{"label": "PER", "word": "Ada", "score": len(words) ** 2 / 20}] * ("Ada" in words)

    return [found(text.split()) for text in texts]


class Car:
    features = ("wheels", "doors", "roof")

    def apply(self, masks):
        return masks * np.array([1.0, -2.0, 0.5])


CASES = {
    "photo": (spread, PHOTO, {"features": ("grid", 4)}),
    "sound": (spread, RNG.random(400), {"sample_rate": 100, "features": 5}),
    "channels": (
        spread,
        RNG.random((40, 3)),
        {"axes": ("time", "channel"), "features": "channels"},
    ),
    "scan": (
        spread,
        RNG.random((4, 6, 6)),
        {"axes": ("depth", "height", "width"), "features": np.indices((4, 6, 6))[0]},
    ),
    "own": (lambda parts: parts.sum(axis=1) ** 3, None, {"modality": Car()}),
    "frame": (
        lambda rows: rows.n * (1 + rows.job_cook) * rows.gap.fillna(2),
        FRAME.iloc[[0]],
        {"data": FRAME},
    ),
    "sparse": (lambda rows: (rows @ np.arange(5.0)) ** 2, SPARSE[0], {"data": SPARSE}),
    "pair": (length, ("the cat", "sat down here"), {}),
    "passages": (
        length,
        {"question": "who sat", "passages": ["a cat sat", "a dog", "no one did"]},
        {"features": {"question": None}},
    ),
    "photo and text": (
        lambda batch: spread([one["photo"] for one in batch]) * [len(x["text"]) for x in batch],
        {"photo": PHOTO, "text": "a cat"},
        {"features": {"photo": ("grid", 4)}},
    ),
    "thing found": (Detector(entities), "we met Ada today", {}),
}


def check(explainer, **question):
    found = explainer.explain(**question)
    names = np.array(found.features)

    def worth(masks):
        return [explainer.what_if(hide=names[~mask].tolist(), **question) for mask in masks]

    assert found.exact
    assert found.weights.any()
    np.testing.assert_allclose(found.weights, shapley_values(worth, len(names)), atol=1e-5)
    assert found.intercept + found.weights.sum() == pytest.approx(found.prediction, abs=1e-9)
    return found


@pytest.mark.parametrize("name", CASES)
def test_every_input_has_the_values_of_the_definition(name, tmp_path):
    model, x, options = CASES[name]
    found = check(Explainer(model, x, method="shapley", num_features=2, **options))
    found.save(tmp_path / "found.json")
    assert load(tmp_path / "found.json") == found
    labels = [text.get_text() for text in found.plot().axes[-1].get_yticklabels()]
    assert labels[-1] == "This prediction"
    widget = settle(Explain(model, x, num_features=2, **options))
    command(widget, "workings", True)
    command(widget, "method", "shapley")
    assert settle(widget).explanation == found
    assert widget._status["error"] is None
    assert widget._workings["points"]


def test_each_piece_of_a_written_answer_has_its_own():
    from writing.tiny_writers import pair

    explainer = Explainer(pair(), "the cat sat down", method="shapley")
    whole = check(explainer)
    assert whole.num_calls == 16
    assert check(explainer, target=(0, 1)).prediction > whole.prediction


@pytest.mark.parametrize("budget", [2, 3, 4, 7, 40])
def test_a_written_answer_adds_up_within_any_budget(budget):
    from writing.tiny_writers import PROMPT, pair

    explainer = Explainer(pair(), PROMPT, method="shapley", num_samples=budget)
    found = explainer.explain()
    assert found.num_calls <= budget
    assert found.intercept == pytest.approx(explainer.what_if(hide=found.features))
    assert found.intercept + found.weights.sum() == pytest.approx(found.prediction)


def test_the_manual_runs(request):
    page, scope = (request.config.rootpath / "docs/shapley.md").read_text("utf-8"), {}
    exec(page.split("```python")[1].split("```")[0], scope)
    found = scope["e"]
    assert found.intercept + found.weights.sum() == pytest.approx(found.prediction)
    assert found.prediction == pytest.approx(scope["model"].predict(scope["X"][:1])[0])
