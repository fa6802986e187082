"""A large picture is sampled at the size to which the model shrinks it, with the same result."""

import numpy as np
import PIL.Image
import pytest
import skimage.data

from ipylime import Explainer
from ipylime.modalities.image import Image

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

CAT = PIL.Image.fromarray(skimage.data.chelsea())
PIXELS = np.asarray(CAT)
PROCESSORS = {
    "cropped": lambda: transformers.ConvNextImageProcessor(size={"shortest_edge": 32}),
    "squashed": lambda: transformers.ViTImageProcessor(size={"height": 32, "width": 32}),
}


@pytest.fixture(scope="module")
def network():
    torch.manual_seed(0)
    config = transformers.ResNetConfig(embedding_size=8, hidden_sizes=[8], depths=[1], num_labels=3)
    made = transformers.ResNetForImageClassification(config).eval()
    made.classifier[1].weight.data *= 10
    return made


@pytest.fixture
def sizes(monkeypatch):
    """The size of each picture that a processor is given."""
    seen, base = [], transformers.BaseImageProcessor
    own = base.__call__

    def watched(self, images, *args, **options):
        seen.extend(one.size for one in (images if isinstance(images, list) else [images]))
        return own(self, images, *args, **options)

    monkeypatch.setattr(base, "__call__", watched)
    return seen


def by_hand(network, processor):
    def model(pictures):
        with torch.no_grad():
            return network(**processor(images=pictures, return_tensors="pt")).logits.softmax(1)

    return model


def assert_alike(found, own):
    assert found.prediction == pytest.approx(own.prediction, abs=1e-6)
    assert np.abs(found.weights - own.weights).max() < 0.02 * np.abs(own.weights).max()


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize(("name", "fill"), [("cropped", None), ("squashed", "blur")])
def test_the_weights_agree_and_what_ifs_are_the_models_own(network, sizes, name, fill, piped):
    processor, options = PROCESSORS[name](), {"features": 6, "fill": fill, "num_features": None}
    model = network, processor
    if piped:
        model = transformers.pipeline("image-classification", network, image_processor=processor)
    quick = Explainer(model, CAT, **options)
    found = quick.explain()
    assert sizes.count(CAT.size) <= 3
    assert len(sizes) > 8
    plain = Explainer(by_hand(network, processor), CAT, **options)
    assert_alike(found, plain.explain())
    hide = ["region 0", "region 2"]
    assert quick.what_if(hide=hide) == pytest.approx(plain.what_if(hide=hide), abs=1e-6)


@pytest.mark.parametrize(
    ("x", "axes"),
    [
        (PIXELS / 255, None),
        (PIXELS.transpose(2, 0, 1), None),
        (PIXELS.transpose(1, 0, 2), ("width", "height", "channel")),
        (CAT.convert("RGBA"), None),
    ],
)
def test_any_form_of_the_picture_is_shrunk_alike(network, sizes, x, axes):
    model, options = (network, PROCESSORS["cropped"]()), {"features": ("grid", 6), "fill": "black"}
    found = Explainer(model, x, axes=axes, **options).explain(num_features=None)
    assert sizes.count(CAT.size) <= 3
    assert_alike(found, Explainer(by_hand(*model), CAT, **options).explain(num_features=None))


def test_a_processor_that_does_not_resize_as_it_says_gets_the_whole_picture(network, sizes):
    processor = PROCESSORS["squashed"]()
    processor.do_resize = False
    found = Explainer((network, processor), CAT, features=("grid", 2)).explain()
    assert sizes.count(CAT.size) >= found.num_calls


@pytest.mark.filterwarnings("ignore:No change was found")
def test_what_ifs_on_the_whole_picture_go_in_batches_that_fit_it(network, monkeypatch):
    sent, own = [], Image.batch

    def watched(self, codes):
        batch = own(self, codes)
        sent.append(sum(3 * one.width * one.height for one in batch))
        return batch

    large = CAT.resize((1800, 1200))
    explainer = Explainer((network, PROCESSORS["squashed"]()), large, features=("grid", 4))
    explainer.explain()
    monkeypatch.setattr(Image, "batch", watched)
    explainer.counterfactuals()
    assert 3 * 1800 * 1200 <= max(sent) <= 2**24
