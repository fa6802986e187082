"""Texts, images, signals and custom representations, whose features can only be hidden."""

import itertools

import numpy as np
import pytest
from known import WORDS, Recorded, Switches, on_words, tangled
from PIL import Image

from ipylime import Counterfactual, Explainer


def two_classes(model):
    return lambda batch: np.column_stack([1 - (chance := np.asarray(model(batch))), chance])


def hiding(d, sets):
    masks = np.ones((len(sets), d))
    for mask, hidden in zip(masks, sets, strict=True):
        mask[list(hidden)] = 0
    return masks


def flips(model, d, sets):
    return (model(hiding(d, sets)) > 0.5) != (model(np.ones((1, d))) > 0.5)


def fewest(model, d):
    for size in range(1, d + 1):
        if flips(model, d, list(itertools.combinations(range(d), size))).any():
            return size
    return None


def stubborn(d, seed):
    """A tangled model that only a few of all the masks flip."""
    model, rng = tangled(d, seed), np.random.default_rng(seed)
    drawn, own = model(rng.random((400, d)) < 0.6), model(np.ones((1, d)))[0]
    edge = np.quantile(drawn, 0.03 if own > np.median(drawn) else 0.97)
    return lambda masks: 0.5 + (model(masks) - edge - 1e-9) / 2


@pytest.mark.filterwarnings("ignore:No change")
@pytest.mark.parametrize("labels", [False, True])
@pytest.mark.parametrize(("d", "seeds"), [(4, 20), (9, 20), (12, 12), (14, 6), (17, 4)])
def test_a_short_text_gets_the_brute_force_minimum(d, seeds, labels):
    words = [*WORDS, "red", "green", "blue"][:d]
    for seed in range(seeds):
        model = stubborn(d, seed)
        wrapped = (lambda masks, model=model: model(masks) > 0.5) if labels else two_classes(model)
        found = Explainer(on_words(wrapped, words), " ".join(words)).counterfactuals()
        sets = [[words.index(word) for word in one.changes] for one in found]
        assert (len(sets[0]) if sets else None) == fewest(model, d)
        assert flips(model, d, sets).all()
        assert len(set(map(frozenset, sets))) == len(sets)
        assert sorted(sets, key=len) == sets
        parts = [p for s in sets for k in range(len(s)) for p in itertools.combinations(s, k)]
        assert not flips(model, d, parts).any()


def test_a_result_holds_the_text_and_the_models_answer():
    model = two_classes(lambda texts: [0.9 if "Good" in text else 0.2 for text in texts])
    [found] = Explainer(model, "A Good film", class_names=["no", "yes"]).counterfactuals()
    assert isinstance(found, Counterfactual)
    assert (found.instance, found.changes, found.label) == ("A  film", {"Good": None}, "no")
    assert found.prediction == pytest.approx(0.8)
    assert repr(found) == "<Counterfactual: hide 'Good' → no 80%>"
    with pytest.raises(AttributeError):
        found.label = "yes"


def test_many_words_go_when_no_few_would_do():
    weights = np.random.default_rng(0).laplace(size=150)
    best = np.sort(weights)[::-1]
    edge = weights.sum() - best[:20].sum() + 1e-6
    model = Recorded(two_classes(lambda masks: 1 / (1 + np.exp((edge - masks @ weights) / 9))))
    found = Explainer(model, None, modality=Switches(150)).counterfactuals()
    assert len(found) == 3
    assert len(found[0].changes) == 20
    assert model.rows < 10_000


def test_features_that_only_act_together_are_found_among_many():
    def model(masks):
        return masks[:, [3, 17, 40, 41, 55]].any(axis=1)

    [found] = Explainer(model, None, modality=Switches(60)).counterfactuals()
    assert list(found.changes) == ["f3", "f17", "f40", "f41", "f55"]
    assert found.label is False


def test_kept_features_stay():
    explainer = Explainer(lambda masks: masks[:, :3].sum(axis=1) > 1, None, modality=Switches(30))
    assert [list(one.changes) for one in explainer.counterfactuals(keep="f0")] == [["f1", "f2"]]
    with pytest.warns(UserWarning, match="Keeping fewer features"):
        assert explainer.counterfactuals(keep=["f0", "f1"]) == []
    with pytest.warns(UserWarning, match="Every feature is kept"):
        assert explainer.counterfactuals(keep=Switches(30).features) == []


def test_the_nearest_miss_is_described():
    model = two_classes(lambda texts: [0.9 if "good" in text else 0.6 for text in texts])
    with pytest.warns(UserWarning, match=r"other than 'class 1'.\nThe nearest miss: hide 'good' →"):
        assert Explainer(model, "a good film").counterfactuals() == []


def test_an_image_loses_its_bright_regions():
    pixels = np.zeros((32, 32, 3), dtype=np.uint8)
    pixels[:8, :16] = 255
    model = Recorded(two_classes(lambda xs: [(np.asarray(x) > 200).mean() * 4 + 0.4 for x in xs]))
    regions = np.arange(32)[:, None] // 8 * 4 + np.arange(32) // 8
    [found] = Explainer(model, Image.fromarray(pixels), features=regions).counterfactuals()
    assert isinstance(found.instance, Image.Image)
    assert len(found.changes) == 2
    assert np.asarray(found.instance).max() < 200
    assert model.rows < 1500 + 2000


def test_a_signal_loses_its_loud_window():
    x = np.full(800, 0.01)
    x[445:455] = 1
    model = two_classes(lambda xs: np.abs(xs).max(axis=1))
    [found] = Explainer(model, x, sample_rate=800, features=8).counterfactuals()
    assert found.instance.shape == x.shape
    assert len(found.changes) == 1
    assert found.instance.max() < 0.5


def test_an_easy_search_does_not_pay_for_an_explanation():
    model = Recorded(two_classes(lambda masks: 0.1 + 0.8 * masks[:, :5].all(axis=1)))
    assert len(Explainer(model, None, modality=Switches(80)).counterfactuals()) == 3
    assert model.rows == 82
