"""Real pretrained models, loaded by name as in docs/detectors.md."""

import json
import re
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from skimage import data

from ipylime import Explainer

pytest.importorskip("transformers")
hub = pytest.importorskip("huggingface_hub")
pytestmark = pytest.mark.hub

DETR_FILES = "model.safetensors", "config.json"
BACKBONE_NAMES = {
    r"model\.conv1": "model.embedder.embedder.convolution",
    r"model\.bn1": "model.embedder.embedder.normalization",
    r"model\.layer(\d)": lambda match: f"model.encoder.stages.{int(match[1]) - 1}.layers",
    r"\.conv(\d)": lambda match: f".layer.{int(match[1]) - 1}.convolution",
    r"\.bn(\d)": lambda match: f".layer.{int(match[1]) - 1}.normalization",
    r"downsample\.0": "shortcut.convolution",
    r"downsample\.1": "shortcut.normalization",
}


@pytest.fixture
def section(request):
    """Runs one section of the page. Gives its variables, and an explainer for each call."""
    page = (request.config.rootpath / "docs" / "detectors.md").read_text(encoding="utf-8")
    sections = dict(part.split("\n", 1) for part in page.split("\n## ")[1:])

    def run(heading, model=None):
        try:
            model and hub.hf_hub_download(model, "config.json")
        except hub.errors.LocalEntryNotFoundError:
            pytest.skip("The Hugging Face hub cannot be reached.")
        code, made = "\n".join(re.findall(r"```python\n(.*?)```", sections[heading], re.S)), []
        scope = {"explain": lambda *a, **k: made.append(Explainer(*a, num_samples=24, **k))}
        exec(code.replace("from ipylime import explain\n", ""), scope)
        return scope, made

    return run


def test_entities(section):
    scope, [explainer] = section("Entities", "dslim/bert-base-NER")
    ner = scope["ner"]
    result, [own, _] = explainer.explain(), ner("Washington met Jefferson.")
    assert result.prediction == pytest.approx(own["score"], abs=1e-4)
    assert result.as_list()[0][0] == "Washington"
    [alone] = ner("Washington  .")
    assert (own["entity_group"], alone["entity_group"]) == ("PER", "LOC")
    assert explainer.what_if(["met", "Jefferson"]) == 0
    [shifted] = ner(" met Jefferson.")
    score = explainer.what_if(["Washington"], target="Jefferson")
    assert score == pytest.approx(shifted["score"], abs=1e-4)


def test_answers(section):
    _, [explainer] = section("Answers", "distilbert/distilbert-base-cased-distilled-squad")
    result = explainer.explain()
    assert repr(result).startswith("answer “Bob”")
    assert result.prediction > 0.8
    assert result.as_list()[0][0] == "context: Bob"
    assert explainer.what_if(["context: Ann", "context: stayed", "context: and"]) > 0.8


def test_embeddings(section):
    _, (pair, alone) = section("Embeddings", "sentence-transformers/all-MiniLM-L6-v2")
    assert pair.what_if([]) > 0.8 > pair.what_if(["first: red"]) > 0.4
    assert {word for word, _ in alone.explain().as_list()[:2]} == {"cat", "asleep"}


def test_the_detector_on_the_page(section):
    _, [explainer] = section("Any other detector")
    assert [explainer.what_if([word]) for word in ("Please", "pay", "40")] == [0.9, 0.4, 0]


@pytest.fixture
def detr(tmp_path):
    """DETR's own weights in transformers' ResNet, since its usual backbone needs timm."""
    import transformers as hf
    from safetensors.torch import load_file, save_file

    try:
        files = [hub.hf_hub_download("facebook/detr-resnet-50", name) for name in DETR_FILES]
    except hub.errors.LocalEntryNotFoundError:
        pytest.skip("The Hugging Face hub cannot be reached.")
    weights = load_file(files[0])
    for old, new in BACKBONE_NAMES.items():
        weights = {re.sub(old, new, name): value for name, value in weights.items()}
    save_file(weights, tmp_path / DETR_FILES[0])
    labels = json.loads(Path(files[1]).read_text())["id2label"]
    config = hf.DetrConfig(
        backbone_config=hf.ResNetConfig(out_features=["stage4"]), id2label=labels
    )
    model = hf.DetrForObjectDetection.from_pretrained(tmp_path, config=config)
    processor = hf.DetrImageProcessor(size={"shortest_edge": 256, "longest_edge": 400})
    return hf.pipeline("object-detection", model=model, image_processor=processor)


def test_boxes(detr):
    photo = PIL.Image.fromarray(data.coffee())
    own = detr(photo)
    spoon = max((one for one in own if one["label"] == "spoon"), key=lambda one: one["score"])
    halves = np.broadcast_to(np.arange(photo.width) > 150, (photo.height, photo.width))
    explainer = Explainer(detr, photo, target="spoon", features=halves.astype(int))
    scores = [explainer.what_if([], target=place) for place in range(len(own))]
    assert scores == pytest.approx([one["score"] for one in own], abs=1e-4)
    assert explainer.explain().prediction == pytest.approx(spoon["score"], abs=1e-4)
    [lost] = explainer.counterfactuals()
    assert str(lost).startswith("hide 'region 1' → spoon is no longer found")
    assert "spoon" not in [one["label"] for one in detr(lost.instance)]
