"""Scans and videos."""

import json
import tracemalloc

import numpy as np
import pytest

from ipylime import Explain, Explainer, Explore, explain, explain_many, load
from ipylime.modalities import Options, represent
from ipylime.pictures import from_url

SCAN, VIDEO = ("depth", "height", "width"), ("time", "height", "width", "channel")


def ball(shape=(24, 40, 40), centre=(17, 10, 28), radius=5):
    return (
        np.sum([(at - mid) ** 2 for at, mid in zip(np.indices(shape), centre, strict=True)], 0)
        < radius**2
    )


LESION = ball()
HEAD = (900 * LESION + np.random.default_rng(0).normal(100, 9, LESION.shape)).astype(np.int16)


def finder(scans):
    found = (scans[:, LESION] > 600).mean(axis=1)
    return np.column_stack([1 - found, found])


@pytest.fixture(scope="module")
def found():
    return explain(finder, HEAD, axes=SCAN, features=27)


def test_supervoxels_follow_the_lesion_and_its_weight_is_its_share(found):
    shares = np.bincount(found.segments[LESION], minlength=len(found.features)) / LESION.sum()
    assert found.weights == pytest.approx(shares, abs=0.01)
    leader = found.segments == shares.argmax()
    assert (leader & LESION).sum() / (leader | LESION).sum() > 0.7
    first, *_, last = np.flatnonzero(leader.any(axis=(1, 2)))
    assert found.as_list()[0][0] == f"region {shares.argmax()}, slices {first}–{last}"


@pytest.mark.parametrize("shape", [(1, 1, 1), (1, 9, 9), (40, 1, 1), (2, 3, 300), (3, 90, 70)])
@pytest.mark.parametrize("features", [None, 1, 200, "grid", "slices"])
def test_any_shape_has_regions_without_gaps(shape, features):
    x = np.random.default_rng(0).random(shape)
    volume = represent(x, None, Options(axes=SCAN, features=features))
    assert volume.segments.shape == shape
    assert np.unique(volume.segments).tolist() == list(range(len(volume.labels)))
    assert volume.view.depicts(len(volume.features), volume.segments)
    assert len(volume.payload()["peaks"]) == len(volume.features)


def test_frames_tell_when_and_a_rate_gives_seconds():
    clip = np.full((12, 8, 8, 3), 200, np.uint8)
    options = {"axes": VIDEO, "features": ("frames", 4), "fill": "black"}
    found = explain(lambda clips: clips[:, 4].mean(axis=(1, 2, 3)), clip, sample_rate=6, **options)
    assert found.as_list() == [("region 1, 0.5–1 s", pytest.approx(200))]
    assert represent(clip, None, Options(**options)).labels[1] == "region 1, frames 3–5"
    assert represent(clip, None, Options(**options)).recounted(6) == ("frames", 6)


def test_each_region_can_be_filled_with_its_own_mean():
    volume = represent(
        x := HEAD.astype(float), None, Options(axes=SCAN, features=LESION, fill="region")
    )
    expected = np.where(LESION, x[LESION].mean(), x[~LESION].mean())
    np.testing.assert_allclose(volume.instance(np.ones(2, bool)), expected)


def test_a_tensor_stays_a_tensor(recorder):
    torch = pytest.importorskip("torch")
    x = torch.from_numpy(HEAD).half()
    explain(model := recorder(), x, axes=SCAN, num_samples=4, fill="blur")
    assert model.inputs[0].dtype == torch.float16
    assert torch.equal(model.inputs[0], x)


def test_the_payload_holds_each_slices_picture_and_regions(found):
    view = Explain(finder, HEAD, axes=SCAN, features=27)._instance["view"]
    maps = [np.repeat(runs[::2], runs[1::2]).reshape(40, 40) for runs in view["maps"]]
    assert np.array_equal([maps[at] for at in view["mapped"]], found.segments)
    assert np.array_equal(
        [np.asarray(from_url(url))[..., 0] > 128 for url in view["pictures"]], LESION
    )
    assert view["peaks"][found.weights.argmax()] == 17


def test_a_thin_region_between_the_drawn_slices_gets_one():
    labels = np.zeros((400, 4, 4), int)
    labels[1] = 1
    view = represent(labels, None, Options(axes=SCAN, features=labels)).payload()
    assert (len(view["shown"]), view["count"], view["shown"][view["peaks"][1]]) == (161, 400, 1)


def test_a_real_scans_size_takes_bounded_memory_and_payload():
    x = np.random.default_rng(0).random((256, 256, 150), np.float32)
    represent(HEAD, None, Options(axes=SCAN)).payload()
    tracemalloc.start()
    try:
        volume = represent(x, None, Options(axes=("height", "width", "depth")))
        volume.batch(np.zeros((1, len(volume.features)), bool))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 5 * x.nbytes
    assert len(json.dumps(volume.payload())) < 7_000_000


def test_a_label_map_of_noise_has_a_bounded_payload():
    labels = np.random.default_rng(0).integers(0, 50, (40, 128, 128))
    view = represent(labels, None, Options(axes=SCAN, features=labels)).payload()
    assert sum(map(len, view["maps"])) <= 240_000


def test_every_form_shows_the_lesions_slice(found, tmp_path):
    assert "slice 17<" in found._repr_html_()
    assert "slice 17" in [panel.get_title() for panel in found.plot().axes[0].child_axes]
    for suffix in ("json", "html"):
        found.save(tmp_path / f"saved.{suffix}")
    assert load(tmp_path / "saved.json") == found
    assert json.loads((tmp_path / "saved.json").read_text())["ipylime_format"] == 2
    assert '"kind":"volume"' in (tmp_path / "saved.html").read_text()


@pytest.mark.parametrize(
    "damage",
    [{"axes": ["depth", "height"]}, {"shown": [0]}, {"shown": list(range(1, 25))}, {"rate": 0}],
)
def test_damage_is_refused_on_loading(found, tmp_path, damage):
    found.save(path := tmp_path / "saved.json")
    saved = json.loads(path.read_text())
    saved["display"]["instance"] |= damage
    path.write_text(json.dumps(saved))
    with pytest.raises(ValueError, match="is damaged"):
        load(path)


@pytest.mark.parametrize("family", ["pairs", "tree", "rules"])
def test_every_family_and_a_comparison(family):
    models = {"finder": finder, "blind": lambda scans: finder(scans)[:, ::-1]}
    both = explain(models, HEAD, axes=SCAN, features=LESION, family=family, target=1)
    assert [one.local_prediction for one in both.values()] == pytest.approx([1, 0], abs=1e-6)
    assert "region 1, slices 13–21" in both["finder"]._repr_html_()
    assert both["finder"].plot().axes[0].child_axes


def test_a_counterfactual_hides_the_lesion_unless_it_is_locked(found):
    explainer, leader = Explainer(finder, HEAD, axes=SCAN, features=27), found.weights.argmax()
    best, *_ = explainer.counterfactuals()
    assert best.changes == {found.features[leader]: None}
    assert np.array_equal(
        best.instance != HEAD, (found.segments == leader) & (int(HEAD.mean().round()) != HEAD)
    )
    with pytest.warns(UserWarning, match="."):
        assert not explainer.counterfactuals(keep=[found.features[leader]])


def test_many_volumes_share_a_concept_for_the_lesion():
    stack, options = np.stack([HEAD, HEAD + 30, HEAD - 30]), {"axes": SCAN, "features": 27}
    assert explain_many(finder, stack, **options)[1] == explain(finder, HEAD + 30, **options)
    explore = Explore(finder, list(stack), **options)
    leader = explore.summary()[0]
    assert leader.label.endswith("bright, top right, last slices")
    explore.ignored = [leader.name]
    assert list(explore.marks.regions[leader.name]) == [0, 1, 2]
    with pytest.raises(ValueError, match="not several volumes"):
        explain_many(finder, HEAD, **options)


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        (
            HEAD,
            {"features": LESION.T},
            "the volume is 24 × 40 × 40.\nGive one label for each voxel",
        ),
        (HEAD, {"features": "quickshift"}, "'slic', 'grid', 'slices'"),
        (np.where(LESION, np.nan, HEAD), {}, "holds NaN"),
        (np.broadcast_to(0, (306, 512, 512)), {}, "limit is 80,000,000 values"),
    ],
)
def test_errors_name_the_cause(x, options, message):
    with pytest.raises(ValueError, match=message):
        explain(pytest.fail, x, axes=SCAN, **options)


def test_an_empty_background_is_one_region_and_leaves_the_rest_to_the_head():
    head = ball((40, 40, 40), (20, 20, 20), 15)
    x = head * np.random.default_rng(0).normal(100, 3, head.shape)
    segments = represent(x, None, Options(axes=SCAN, features=27)).segments
    assert (segments[~head] == segments[0, 0, 0]).mean() > 0.95
    assert (segments[head] == segments[0, 0, 0]).mean() < 0.05
    assert 18 <= len(np.unique(segments[head])) <= 54
