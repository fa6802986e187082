"""Real timm models against timm's own transform. `.ci/timm` installs it and runs these."""

import numpy as np
import PIL.Image
import pytest
import skimage.data

from ipylime import Explain, Explainer, explain
from ipylime.models.timm import Preparation

torch = pytest.importorskip("torch")
timm = pytest.importorskip("timm")
nn = torch.nn

CAT = PIL.Image.fromarray(skimage.data.chelsea())


def create(name="test_resnet", settings=None, **options):
    torch.manual_seed(0)
    return timm.create_model(name, pretrained_cfg_overlay=settings, **options).eval()


def prepared(model, picture=CAT, **settings):
    config = timm.data.resolve_model_data_config(model) | settings
    return timm.data.create_transform(**config)(picture)


def received(model, x, given=None):
    inputs = []
    model.register_forward_pre_hook(lambda _, args: inputs.append(args[0][0]))
    Explainer(given or model, x, features="grid").what_if()
    return inputs[0]


def assert_same_picture(found, own):
    """Resizing only the part that is kept rounds a few pixels the other way."""
    assert found.shape == own.shape
    assert (found - own).abs().max() < 0.04
    assert (found - own).abs().mean() < 1e-4


@pytest.mark.parametrize("picture", [CAT, CAT.rotate(90, expand=True), CAT.resize((37, 31))])
@pytest.mark.parametrize("size", [(3, 64, 64), (3, 48, 80)])
@pytest.mark.parametrize("mode", ["center", "squash", "border"])
def test_a_picture_is_prepared_as_timm_prepares_it(mode, size, picture):
    settings = {"crop_mode": mode, "input_size": size, "interpolation": "bilinear"}
    model = create(settings={**settings, "crop_pct": 0.875})
    assert_same_picture(received(model, picture), prepared(model, picture))


@pytest.mark.parametrize(
    "wrap",
    [
        lambda model: nn.Sequential(model, nn.Softmax(1)),
        lambda model: nn.Sequential(nn.Sequential(model), nn.LogSoftmax(1)),
        lambda model: nn.Sequential(nn.DataParallel(model), nn.Softmax(1)),
    ],
)
def test_a_softmax_after_it_keeps_the_preprocessing_and_the_names(wrap, kind):
    model = create()
    own = model(prepared(model)[None]).softmax(1)[0]
    for target in ("tabby", 281, "class 281"):
        result = explain(wrap(model), CAT, target=target, features=4, num_samples=8)
        assert (result.target, kind(result)) == ("tabby, tabby cat", "probability")
        assert result.prediction == pytest.approx(own[281].item(), 1e-4)
    assert "taken to be ImageNet's" in " ".join(result.notes)


@pytest.mark.parametrize("order", [1, -1])
def test_it_is_compared_by_index_with_a_model_that_has_no_names(order):
    models = [("timm", create()), ("plain", lambda batch: [np.arange(1000.0)] * len(batch))]
    found = explain(dict(models[::order]), CAT, target=281, features=4, num_samples=8)
    assert (found["timm"].target, found["plain"].prediction) == ("tabby, tabby cat", 281)


def test_a_head_of_the_users_own_has_no_imagenet_names():
    replaced = create()
    replaced.fc = nn.Linear(replaced.fc.in_features, 2)
    for model in (create(num_classes=2), replaced, nn.Sequential(create(), nn.Linear(1000, 1000))):
        assert explain(model, CAT, target=1, features=4, num_samples=8).target == 1


def test_preprocessing_of_the_users_own_is_not_added_to():
    model = create()
    own = torch.tensor(np.array(CAT)).permute(2, 0, 1) / 255
    assert torch.equal(received(model, CAT, nn.Sequential(nn.Identity(), model)), own)


@pytest.mark.parametrize("picture", [CAT, CAT.point(lambda level: 160 + level // 3)])
@pytest.mark.parametrize(
    "form", [torch.clone, torch.Tensor.numpy, lambda image: image.permute(1, 2, 0).numpy()]
)
def test_a_prepared_image_is_left_as_it_is(form, picture):
    model = create("resnet10t")
    own = prepared(model, picture)
    assert torch.equal(received(model, form(own)), own)


@pytest.mark.parametrize("scale", [1, 255])
def test_plain_floats_are_prepared(scale):
    model = create("resnet10t")
    assert_same_picture(received(model, np.asarray(CAT) / scale), prepared(model))


@pytest.mark.parametrize("family", ["linear", "tree"])
def test_regions_that_the_crop_removes_are_unseen(family):
    model = create(settings={"input_size": (3, 32, 32), "crop_pct": 1.0})
    # The crop keeps columns 75 to 376, so the first and the last strip lie outside.
    strips = np.tile(np.digitize(np.arange(CAT.width), [60, *range(100, 360, 25), 390]), (300, 1))
    widget = Explain(model, CAT, features=strips, num_features=None, num_samples=80, family=family)
    result, outside = widget.explanation, [0, strips.max()]
    assert np.flatnonzero(result.weights == 0).tolist() == outside
    assert not result.intervals[outside].any()
    assert widget._result["unseen"] == outside
    assert "unseen regions have no weight" in " ".join(result.notes)


def test_one_channel():
    model = create("resnet10t", in_chans=1)
    grey = {name: [np.mean(model.pretrained_cfg[name])] for name in ("mean", "std")}
    own = prepared(model, CAT.convert("L"), **grey)
    for x in (CAT, CAT.convert("L"), np.asarray(CAT.convert("L")), own[0].numpy()):
        assert_same_picture(received(model, x), own)


@pytest.mark.parametrize("size", [(32, 32), (32, 64)])
def test_another_img_size(size):
    model = create("test_vit", img_size=size)
    assert_same_picture(received(model, CAT), prepared(model, input_size=(3, *size)))


def test_a_pretrained_resnet():
    hub = pytest.importorskip("huggingface_hub")
    try:
        model = timm.create_model("resnet18.a1_in1k", pretrained=True)
    except hub.errors.LocalEntryNotFoundError:
        pytest.skip("The Hugging Face hub cannot be reached.")
    result = explain(nn.Sequential(model, nn.Softmax(1)), CAT, features=4, num_samples=8)
    own = model.eval()(prepared(model)[None]).softmax(1).max().item()
    assert ("cat" in result.target, result.prediction) == (True, pytest.approx(own, abs=1e-3))


@pytest.mark.parametrize("mode", ["center", "squash", "border"])
def test_a_large_picture_is_sampled_at_a_working_size(mode, monkeypatch):
    model = create(settings={"crop_mode": mode, "input_size": (3, 48, 48), "crop_pct": 0.875})
    options, sizes, own = {"features": 6, "num_features": None}, [], Preparation.__call__

    def by_hand(pictures):
        with torch.no_grad():
            return model(torch.stack([prepared(model, one) for one in pictures]))

    def watched(self, batch, layout):
        sizes.extend(one.size for one in batch)
        return own(self, batch, layout)

    monkeypatch.setattr(Preparation, "__call__", watched)
    found, plain = explain(model, CAT, **options), explain(by_hand, CAT, **options)
    assert sizes.count(CAT.size) <= 4 < found.num_calls
    assert found.prediction == pytest.approx(plain.prediction, rel=1e-3)
    assert np.abs(found.weights - plain.weights).max() < 0.03 * np.abs(plain.weights).max()


def test_the_crop_is_found_on_an_image_that_lies_on_its_side():
    model = create(settings={"input_size": (3, 32, 32), "crop_pct": 1.0})
    strips = np.tile(np.digitize(np.arange(CAT.width), [60, 200, 390]), (300, 1))
    x, axes = np.asarray(CAT).transpose(1, 0, 2), ("width", "height", "channel")
    result = explain(model, x, axes=axes, features=strips.T, num_features=None)
    assert np.flatnonzero(result.weights == 0).tolist() == [0, 3]
