"""The numbers, against enumeration and closed forms."""

import itertools

import numpy as np
import pytest
from known import WORDS, Switches, least_squares, neighbourhood, on_words, tangled
from lime.lime_text import LimeTextExplainer
from skimage import data as photos
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ipylime import Explainer, explain
from ipylime.sampling.proximity import size_shares
from ipylime.surrogates.bends import Bends


@pytest.mark.parametrize("width", [0.05, 0.25, 1.0, 50.0])
def test_six_words_equal_the_brute_force_fit(width):
    model, (masks, weights) = tangled(6), neighbourhood(6, width)
    slopes, intercept, r2 = least_squares(masks, weights, model(masks))
    found = explain(on_words(model, WORDS[:6]), " ".join(WORDS[:6]), kernel_width=width)
    assert found.exact
    assert found.weights == pytest.approx(slopes, abs=1e-9)
    assert (found.intercept, found.fidelity) == pytest.approx((intercept, r2), abs=1e-9)
    assert found.local_prediction == pytest.approx(intercept + slopes.sum())
    assert (found.intervals == found.weights[:, None]).all()


@pytest.mark.parametrize("seed", range(6))
def test_a_budget_gives_the_best_subset_refitted(seed):
    model, (masks, weights) = tangled(8, seed), neighbourhood(8)
    explainer = Explainer(model, None, modality=Switches(8))
    for count in (1, 2, 3, 5):
        subsets = itertools.combinations(range(8), count)
        fits = {s: least_squares(masks, weights, model(masks), s) for s in subsets}
        best = max(fits, key=lambda subset: fits[subset][2])
        found = explainer.explain(num_features=count)
        assert tuple(np.flatnonzero(found.weights)) == best
        assert found.weights[list(best)] == pytest.approx(fits[best][0], abs=1e-9)
        assert found.fidelity == pytest.approx(fits[best][2])


@pytest.mark.parametrize("width", [0.02, 0.1, 0.25, 2.0])
def test_sampling_converges_to_enumeration_at_any_width(width):
    model, (masks, weights) = tangled(16), neighbourhood(16, width)
    slopes, _, r2 = least_squares(masks, weights, model(masks))
    explainer = Explainer(model, None, modality=Switches(16), num_samples=20_000)
    found = explainer.explain(kernel_width=width, num_features=None)
    assert not found.exact
    assert np.linalg.norm(found.weights - slopes) < 0.02 * np.linalg.norm(slopes)
    assert found.fidelity == pytest.approx(r2, abs=0.02)


@pytest.mark.parametrize("scale", [1e-9, 1.0, 1e12])
def test_an_additive_model_is_recovered_at_any_scale(scale):
    slopes = scale * np.random.default_rng(0).normal(size=60)
    found = explain(
        lambda m: m @ slopes + 7 * scale, None, modality=Switches(60), num_features=None
    )
    assert found.weights == pytest.approx(slopes, abs=1e-4 * scale)
    assert found.intercept == pytest.approx(7 * scale, rel=1e-4)
    assert found.num_calls <= 400


def test_fidelity_is_measured_on_samples_that_the_fit_did_not_see():
    def scrambled(masks):
        return np.sin(1e4 * masks @ np.sqrt(np.arange(2, 42)))

    found = explain(scrambled, None, modality=Switches(40), num_samples=80, num_features=None)
    assert found.fidelity < 0.1


def test_the_weights_agree_with_lime_on_a_tfidf_pipeline():
    rng = np.random.default_rng(0)
    vocabulary, leaning = np.array([f"w{index}" for index in range(80)]), rng.normal(size=80)
    drawn = rng.integers(80, size=(400, 40))
    texts = [" ".join(vocabulary[row]) for row in drawn]
    model = make_pipeline(TfidfVectorizer(), LogisticRegression(C=10))
    model.fit(texts, leaning[drawn].sum(axis=1) > 0)
    found = explain(model, texts[0], target=True, num_features=None)
    peer = LimeTextExplainer(random_state=0, feature_selection="none")
    theirs = dict(
        peer.explain_instance(texts[0], model.predict_proba, num_samples=10_000).as_list()
    )
    assert np.corrcoef(found.weights, [theirs[word] for word in found.features])[0, 1] > 0.99


def test_an_image_model_that_reads_one_patch_gets_that_patch():
    photo = photos.cat()[::2, ::2]
    found = explain(lambda images: images[:, 50:80, 95:125].mean(axis=(1, 2, 3)), photo)
    touched = np.unique(found.segments[50:80, 95:125])
    assert set(np.flatnonzero(found.weights)) <= set(touched)
    assert np.count_nonzero(found.weights) >= min(len(touched), 3)
    assert found.fidelity > 0.999


@pytest.mark.parametrize(
    "model",
    [lambda x: 3 * x[:, 2] - x[:, 7], lambda x: (x[:, 2] > 0.5) * (x[:, 7] > 0.5) * 0.8 + 0.1],
)
def test_a_table_model_that_reads_two_columns_gets_those(model):
    data = np.random.default_rng(0).normal(size=(500, 12))
    assert np.flatnonzero(explain(model, np.ones(12), data).weights).tolist() == [2, 7]


def test_auto_takes_the_fewest_features_that_keep_the_fidelity():
    slopes = np.array([1, 0.01, -0.8, 0.01, 0.6, -0.01] + [0.005] * 20)
    found = explain(lambda masks: masks @ slopes, None, modality=Switches(26), num_features="auto")
    assert np.flatnonzero(found.weights).tolist() == [0, 2, 4]
    assert found.fidelity > 0.99


@pytest.mark.parametrize("samples", [2, 3, 4, 5, 9, 17, 30, 50])
@pytest.mark.parametrize("d", [1, 2, 3, 7, 40, 600])
def test_any_budget_gives_finite_numbers(d, samples):
    found = explain(tangled(d), None, modality=Switches(d), num_samples=samples)
    assert np.isfinite([*found.intervals.ravel(), found.intercept, found.fidelity]).all()
    assert found.num_calls <= samples
    assert found.exact == (2**d <= samples)


def test_rounding_invents_no_weight_on_real_columns():
    rows = load_diabetes().data
    for row in rows[:12]:
        found = explain(lambda x: 3 * x[:, 2] - 2 * x[:, 3], row, rows)
        assert np.flatnonzero(found.weights).tolist() == [2, 3]


@pytest.mark.parametrize("width", [0.05, 0.25, 2.0])
def test_the_moments_of_a_bend_equal_enumeration(width):
    (masks, weights), rng = neighbourhood(7, width), np.random.default_rng(0)
    slopes, coefficients, hidden = rng.normal(size=7), rng.normal(size=(4, 3)), 1 - masks
    values = np.polynomial.polynomial.polyval2d(hidden @ slopes, hidden.mean(axis=1), coefficients)
    means, covariances = Bends(slopes, coefficients[None]).moments(size_shares(7, width))
    assert means[0] == pytest.approx(weights @ values)
    assert covariances[0] == pytest.approx((weights * (values - weights @ values)) @ hidden)


def test_refining_a_default_run_that_met_its_cap_narrows_its_intervals():
    X, y = load_breast_cancer(return_X_y=True)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)
    capped, refined = (
        explain(model, X[0], X, num_features=None, num_samples=n) for n in ("auto", 10_000)
    )
    assert capped.num_calls == 5000
    assert np.ptp(refined.intervals, axis=1).mean() < 0.9 * np.ptp(capped.intervals, axis=1).mean()
