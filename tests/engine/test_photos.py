"""Few calls on a photo: the prior on near regions, the early stop, and the first picture."""

import time

import numpy as np
import pytest
from driving import step

from ipylime import Explain, Explainer, explain
from ipylime.core.pace import Pace

SIDE = 7


def squares(size):
    labels = np.arange(SIDE**2).reshape(SIDE, SIDE).repeat(size, 0).repeat(size, 1)
    return {"x": np.ones(labels.shape, np.uint8), "features": labels, "fill": 0}


PHOTO, ICON = squares(14), squares(1)
ROWS, COLUMNS = np.divmod(np.arange(SIDE**2), SIDE)
OBJECT = np.exp(-((ROWS - 2) ** 2 + (COLUMNS - 4) ** 2) / 3)
PARTS = np.random.default_rng(0).normal(size=(SIDE**2, 40)) * (0.3 + OBJECT[:, None])


def network(images):
    """A blob of regions counts for the class, and all of them interact."""
    size = images.shape[1] // SIDE
    kept = images[:, ::size, ::size].reshape(len(images), -1)
    odds = kept @ OBJECT - 6 + np.sin(kept @ PARTS).sum(axis=1) / 5
    return 1 / (1 + np.exp(-odds))


@pytest.fixture(scope="module")
def truth():
    return explain(network, **ICON, num_features=None, num_samples=40_000, seed=99).weights


def runs(calls, seeds=range(8), model=network, x=PHOTO):
    return [explain(model, **x, num_features=None, num_samples=calls, seed=s) for s in seeds]


def error(found, truth):
    return np.mean([np.linalg.norm(one.weights - truth) for one in found]) / np.linalg.norm(truth)


def test_places_cut_the_error_of_a_short_run(truth):
    assert error(runs(100), truth) < 0.6 * error(runs(100, x=ICON), truth)


@pytest.mark.parametrize("calls", [100, 300])
def test_the_intervals_of_a_short_run_hold_the_weights(truth, calls):
    low, high = np.array([one.intervals for one in runs(calls)]).transpose(2, 0, 1)
    assert 0.9 <= np.mean((low <= truth) & (truth <= high)) <= 0.99


def test_far_apart_regions_that_act_together_are_not_smeared_over_their_neighbours():
    def all_three(images):
        size = images.shape[1] // SIDE
        return images[:, ::size, ::size].reshape(len(images), -1)[:, [3, 24, 40]].prod(axis=1) / 1

    truth = runs(20_000, [99], all_three, ICON)[0].weights[[3, 24, 40]]
    low, high = np.array([one.intervals[[3, 24, 40]] for one in runs(150, model=all_three)]).T
    assert np.mean((truth >= low.T) & (truth <= high.T)) >= 0.85


def test_the_prior_fades_as_samples_grow(truth):
    errors = [error(runs(calls, [0]), truth) for calls in (100, 1000, 15_000)]
    assert errors[2] < errors[1] / 2 < errors[0] / 3


def test_a_photo_stops_early_says_so_and_can_be_refined(truth):
    sent = []

    def counted(images):
        sent.extend(image.tobytes() for image in images)
        return network(images)

    widget = Explain(counted, **PHOTO)
    first = widget.explanation
    assert first.num_calls == len(sent) <= 340
    assert OBJECT[first.weights.argmax()] > 0.5
    assert any(f"stopped after {len(sent)} model calls" in note for note in first.notes)
    assert widget._result["refinable"]
    widget.num_samples = 1000
    refined = widget.explanation
    assert not any("stopped after" in note for note in refined.notes)
    assert np.ptp(refined.intervals, axis=1).max() < np.ptp(first.intervals, axis=1).max()
    # The instance is sent twice, to check for noise.
    assert len(sent) == len(set(sent)) + 1 == 1000


def test_a_small_image_goes_on_until_its_weights_settle():
    assert explain(network, **ICON).num_calls > 1000


def test_a_photo_whose_output_is_noise_stops_at_a_low_cap():
    def erratic(images):
        return np.sin(1e4 * network(images))

    found = explain(erratic, **PHOTO, num_features=None)
    assert found.num_calls == 500
    assert any("its cap of 500" in note for note in found.notes)


def test_the_stop_and_the_numbers_do_not_depend_on_the_batches():
    one, other = (Explainer(network, **PHOTO, batch_size=size).explain() for size in (7, None))
    assert one.num_calls == other.num_calls
    np.testing.assert_allclose(one.weights, other.weights, atol=1e-6)


def test_a_slow_model_has_a_picture_and_the_time_left_within_thirty_calls(truth):
    def slow(images):
        time.sleep(0.05 * len(images))
        return network(images)

    widget = Explain(slow, **PHOTO)
    while not (widget._result and widget._result["weights"]):
        step(widget)
    status, result = widget._status, widget._result
    assert status["sampling"]
    assert status["seconds"] >= 0.05 * (500 - status["calls"]) - 0.1
    assert result["calls"] <= 30
    assert result["weights"]
    assert np.corrcoef(runs(30, [0])[0].weights, truth)[0, 1] > 0.5


@pytest.mark.parametrize(("best", "expected"), [(4, range(4, 8)), (64, range(33, 65))])
def test_batches_shrink_only_while_each_row_gets_quicker(best, expected):
    pace = Pace(2**18, None)
    for _ in range(40):
        rows = pace.size(4.0)
        pace.record(rows, 0.02 + rows * 0.03 * max(1, rows / best) ** 0.5)
    assert pace.size(4.0) in expected
