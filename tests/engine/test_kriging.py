"""The Gaussian process beyond photos: near windows of a signal, and the words of a short text."""

import numpy as np
import pytest

from ipylime import Explainer, explain
from ipylime.modalities import Options, represent
from ipylime.surrogates import kriged

D = 16
BUMP = np.exp(-((np.arange(D) - 10) ** 2) / 6)
PARTS = np.random.default_rng(0).normal(size=(D, 30)) * (0.2 + BUMP[:, None] / 2)
SERIES = {"x": np.ones(4 * D), "axes": ("time",), "features": D, "fill": 0}
SOUND = {"x": np.ones(1000 * D), "sample_rate": 16_000, "features": D}
WORDS = [f"w{index}" for index in range(D)]


def network(kept):
    odds = 2 * kept @ BUMP - 6 + np.sin(kept @ PARTS).sum(axis=1)
    return 1 / (1 + np.exp(-odds))


def on_windows(batch):
    size = batch.shape[1] // D
    return network(batch[:, size // 2 :: size])


def on_words(texts):
    return network(np.array([np.isin(WORDS, text.split()) for text in texts], dtype=float))


@pytest.fixture(scope="module")
def truth():
    found = explain(on_windows, **SERIES, num_features=None, num_samples=2**D)
    assert found.exact
    return found.weights


def judged(truth, model, calls, **given):
    """The mean error over seeds, and how often an interval holds its weight."""
    runs = [explain(model, **given, num_features=None, num_samples=calls, seed=s) for s in range(8)]
    low, high = np.array([one.intervals for one in runs]).transpose(2, 0, 1)
    error = np.mean([np.linalg.norm(one.weights - truth) for one in runs]) / np.linalg.norm(truth)
    return error, np.mean((low <= truth) & (truth <= high))


def test_a_signals_windows_need_fewer_calls_than_the_same_features_as_words(truth):
    error, covered = judged(truth, on_windows, 60, **SERIES)
    assert error < 0.9 * judged(truth, on_words, 60, x=" ".join(WORDS))[0]
    assert covered >= 0.9


def test_a_short_text_gets_a_closer_proxy_than_the_regression(truth, monkeypatch):
    error, covered = judged(truth, on_words, 400, x=" ".join(WORDS))
    monkeypatch.setattr(kriged, "_PLACELESS", (0, 0))
    assert error < 0.9 * judged(truth, on_words, 400, x=" ".join(WORDS))[0]
    assert covered >= 0.9


def test_a_recording_stops_early_and_says_so_but_a_series_goes_on(truth):
    sketch = Explainer(on_windows, **SOUND).explain(num_features=None)
    assert sketch.num_calls < 500 < explain(on_windows, **SERIES).num_calls
    assert any(f"stopped after {sketch.num_calls} model calls" in note for note in sketch.notes)
    assert np.corrcoef(sketch.weights, truth)[0, 1] > 0.9


def test_a_cell_is_nearest_its_own_channels_windows_and_no_channel_is_nearer_than_another():
    options = Options(axes=("time", "channel"), features=("cells", 4))
    places = represent(np.ones((40, 3)), None, options).places
    apart = np.linalg.norm(places - places[1], axis=1).reshape(3, 4)
    assert apart[0, 0] == apart[0, 2] < apart[1, 1]
    assert apart[1] == pytest.approx(apart[2])


def test_a_confident_model_is_not_cut_short_before_its_tail_has_been_met():
    slopes = np.random.default_rng(3).normal(size=D)

    def confident(batch):
        size = batch.shape[1] // D
        return 1 / (1 + np.exp(1.5 * batch[:, size // 2 :: size] @ slopes - 12))

    exact = explain(confident, **SERIES, num_features=None, num_samples=2**D).weights
    assert judged(exact, confident, "auto", **SOUND)[1] >= 0.9


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_the_unit_of_the_output_does_not_matter(scale):
    plain, scaled = (
        explain(lambda batch, unit=unit: unit * on_windows(batch), **SERIES, num_samples=100)
        for unit in (1e-100, scale)
    )
    assert scaled.intervals / scale == pytest.approx(plain.intervals * 1e100, abs=0.05)
    assert scaled.fidelity == pytest.approx(plain.fidelity, abs=0.05)
