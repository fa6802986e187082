"""Real pretrained models, loaded by name as in docs/models.md."""

import pytest

hf = pytest.importorskip("transformers")
hub = pytest.importorskip("huggingface_hub")
pytestmark = pytest.mark.hub


def test_distilbert_and_resnet(manual):
    try:
        hub.hf_hub_download("microsoft/resnet-18", "config.json")
    except hub.errors.LocalEntryNotFoundError:
        pytest.skip("The Hugging Face hub cannot be reached.")
    pipeline, pair, photo = manual("Hugging Face")
    for result in (pipeline, pair):
        weights = dict(zip(result.features, result.weights, strict=True))
        assert (result.target, result.exact) == ("POSITIVE", True)
        assert [weights["not"], weights["bad"]] == pytest.approx([0.489, 0.489], abs=1e-3)
        assert result.num_calls <= 17
    assert "cat" in photo.target
    assert photo.weights.max() > 0.1


def test_a_reranker(manual):
    name = "cross-encoder/ms-marco-MiniLM-L6-v2"
    try:
        hub.hf_hub_download(name, "config.json")
    except hub.errors.LocalEntryNotFoundError:
        pytest.skip("The Hugging Face hub cannot be reached.")
    pair = {"text": "Who wrote Emma?", "text_pair": "Emma is by Austen."}
    own = hf.pipeline("text-classification", name)(pair)
    both, passage = manual("Text pairs")
    for result in (both, passage):
        assert (result.target, result.prediction) == (own["label"], pytest.approx(own["score"]))
    assert {name for name, _ in both.as_list()[:2]} == {"first: Emma", "second: Emma"}
    assert [name for name, _ in passage.as_list()[:2]] == ["passage: Emma", "passage: Austen"]
