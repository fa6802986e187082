"""Real pretrained models, against plain forward passes."""

import re

import numpy as np
import pytest
from writing.tiny_writers import generated, hf, log_probabilities, torch

from ipylime import Explainer, explain

hub = pytest.importorskip("huggingface_hub")
pytestmark = pytest.mark.hub

FACTS = "Ada built the tower.", "Bob painted the gate of the old town.", "Cy rang the bell."
QUESTION = "Who built the tower?"


def loaded(kind, name, preparer="AutoTokenizer"):
    try:
        hub.hf_hub_download(name, "config.json")
    except hub.errors.LocalEntryNotFoundError:
        pytest.skip("The Hugging Face hub cannot be reached.")
    model = getattr(hf, kind).from_pretrained(name, dtype=torch.float32)
    return model, getattr(hf, preparer).from_pretrained(name)


def plain(text):
    return f"{text} {QUESTION} The tower was built by"


def asked(text):
    return f"{text} {QUESTION}"


def chat(text):
    return [{"role": "user", "content": asked(text)}]


@pytest.mark.parametrize(
    ("kind", "name", "prompt", "padding"),
    [
        ("AutoModelForCausalLM", "distilbert/distilgpt2", plain, "right"),
        ("AutoModelForSeq2SeqLM", "google/flan-t5-small", asked, "left"),
        ("AutoModelForCausalLM", "HuggingFaceTB/SmolLM2-135M-Instruct", chat, "left"),
    ],
)
def test_text(kind, name, prompt, padding):
    model, words = loaded(kind, name)
    words.padding_side, model.generation_config.max_new_tokens = padding, 3
    x, found = prompt(" ".join(FACTS)), []
    for size in (1, 32):
        explainer = Explainer((model, words), x, features="sentences", batch_size=size)
        result = explainer.explain()
        names = result.features[:3]
        found.append([explainer.what_if(hidden) for hidden in ([], *names, names)])
    ids = generated(model, words, x)
    ids = ids[: ids.index(words.eos_token_id)] if words.eos_token_id in ids else ids
    assert result.answer == words.decode(ids)
    kept = [(1, 1, 1), (0, 1, 1), (1, 0, 1), (1, 1, 0), (0, 0, 0)]
    texts = (" ".join(fact * keep for fact, keep in zip(FACTS, one, strict=True)) for one in kept)
    expected = [log_probabilities(model, words, prompt(text), ids).sum() for text in texts]
    np.testing.assert_allclose(found, [expected] * 2, atol=1e-3)


def test_speech():
    model, processor = loaded("AutoModelForSpeechSeq2Seq", "openai/whisper-tiny", "AutoProcessor")
    sound, rate = np.random.default_rng(0).normal(size=16_000).astype(np.float32) / 10, 16_000
    given = {"sample_rate": rate, "features": 2, "fill": 0, "answer": " Seven cats."}
    explainer = Explainer((model, processor), sound, **given)
    result = explainer.explain()

    @torch.no_grad()
    def figure(wave, before=None):
        heard = processor(wave, sampling_rate=rate, return_tensors="pt").input_features
        before = before or [
            model.generation_config.decoder_start_token_id,
            int(model.detect_language(heard)),
            *processor.tokenizer.convert_tokens_to_ids(["<|transcribe|>", "<|notimestamps|>"]),
        ]
        ids = processor.tokenizer(result.answer, add_special_tokens=False)["input_ids"]
        logits = model(heard, decoder_input_ids=torch.tensor([before + ids[:-1]])).logits[0]
        return logits[-len(ids) :].log_softmax(-1)[range(len(ids)), ids].sum().item(), before

    own, before = figure(sound)
    assert result.prediction == pytest.approx(own, abs=1e-3)
    silent = figure(0 * sound, before)[0]
    assert explainer.what_if(result.features) == pytest.approx(silent, abs=1e-3)


def test_text_that_the_model_cannot_read_is_pointed_out():
    pair = loaded("AutoModelForSeq2SeqLM", "google/flan-t5-small")
    for text, unread in [("塔是谁建的? Who?", True), (QUESTION, False)]:
        notes = explain(pair, text, answer="Ada", features="sentences").notes
        assert any("cannot read that text" in note for note in notes) == unread


def test_the_manual(request):
    loaded("AutoModelForCausalLM", "HuggingFaceTB/SmolLM2-135M-Instruct")
    page, scope = (request.config.rootpath / "docs/language-models.md").read_text("utf-8"), {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), scope)
    assert scope["year"].weights.argmax() == 1
    assert "1889" in scope["mended"]
    assert "1999" not in scope["mended"]
