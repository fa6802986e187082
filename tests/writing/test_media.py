"""Speech to text and image to text, against plain calls of the same models."""

import numpy as np
import PIL.Image
import pytest
from writing.tiny_writers import SIZES, TWO_STACKS, WIDE, hf, pair, tokenizer, tokenizers, torch

from ipylime import Explainer, explain

RATE = 16_000
SOUND = np.random.default_rng(0).normal(size=RATE).astype(np.float32) / 10
PHOTO = np.random.default_rng(0).integers(256, size=(16, 16, 3), dtype=np.uint8)
HALVES = np.arange(16)[None].repeat(16, axis=0) // 8
EYES = SIZES | {"intermediate_size": 16, "image_size": 16, "patch_size": 8}
EYES |= {"initializer_range": 0.5}
MARKS = {"bos_token_id": 0, "eos_token_id": 1, "pad_token_id": 1}
CHAT = (
    "{% for m in messages %}{{ m.role }} {% for one in m.content %}"
    "{{ one.text if one.type == 'text' else '<image>' }}{% endfor %}{% endfor %}:"
)


def built(kind, config):
    torch.manual_seed(0)
    model = kind(config).eval()
    lone = pair()[0].generation_config.suppress_tokens
    for part in model.modules():
        if own := vars(part).get("generation_config"):
            own.update(
                max_new_tokens=4,
                suppress_tokens=[*lone, len(tokenizer())],
                begin_suppress_tokens=None,
            )
    return model


def eyes():
    return hf.BlipImageProcessor(size={"height": 16, "width": 16})


def whisper():
    words = tokenizer()
    sizes = {"num_mel_bins": 8, "max_source_positions": 50, "decoder_start_token_id": 0}
    config = hf.WhisperConfig(vocab_size=len(words), **MARKS, **TWO_STACKS, **sizes)
    ears = hf.WhisperFeatureExtractor(feature_size=8, chunk_length=1)
    return built(hf.WhisperForConditionalGeneration, config), hf.WhisperProcessor(ears, words)


def two_stacks():
    words = tokenizer()
    writer = hf.GPT2Config(vocab_size=len(words), initializer_range=0.5, **MARKS, **SIZES)
    config = hf.VisionEncoderDecoderConfig.from_encoder_decoder_configs(
        hf.ViTConfig(**EYES), writer, decoder_start_token_id=0, **MARKS
    )
    return built(hf.VisionEncoderDecoderModel, config), hf.TrOCRProcessor(eyes(), words)


def blip():
    words = tokenizer()
    ends = tokenizers.processors.BertProcessing(("</s>", 1), ("</s>", 1))
    words.backend_tokenizer.post_processor = ends
    own = {"vocab_size": len(words), "sep_token_id": 1, "initializer_range": 0.5}
    config = hf.BlipConfig(
        text_config=WIDE | MARKS | own, vision_config=EYES, initializer_range=0.5
    )
    return built(hf.BlipForConditionalGeneration, config), hf.BlipProcessor(eyes(), words)


def git():
    words = tokenizer()
    config = hf.GitConfig(
        vision_config=EYES, vocab_size=len(words), initializer_range=0.5, **WIDE, **MARKS
    )
    return built(hf.GitForCausalLM, config), hf.GitProcessor(eyes(), words)


def llava():
    words = tokenizer()
    words.add_special_tokens({"additional_special_tokens": ["<image>"]})
    writer = hf.LlamaConfig(vocab_size=len(words), initializer_range=0.5, **WIDE, **MARKS)
    config = hf.LlavaConfig(
        vision_config=hf.CLIPVisionConfig(**EYES),
        text_config=writer,
        image_token_index=len(words) - 1,
    )
    reading = {"vision_feature_select_strategy": "default", "num_additional_image_tokens": 1}
    processor = hf.LlavaProcessor(eyes(), words, patch_size=8, chat_template=CHAT, **reading)
    return built(hf.LlavaForConditionalGeneration, config), processor


def written(model, inputs):
    """The ids of the answer, and of what comes before it."""
    # BLIP writes into the ids that it is given.
    inputs = {name: one.clone() for name, one in inputs.items()}
    ids = model.generate(**inputs, do_sample=False, return_dict_in_generate=True)["sequences"][0]
    return ids[:-4].tolist(), ids[-4:].tolist()


@torch.no_grad()
def log_probability(model, inputs, before, ids):
    name = "decoder_input_ids" if model.config.is_encoder_decoder else "input_ids"
    given = {key: one for key, one in inputs.items() if key != "attention_mask"}
    logits = model(**given | {name: torch.tensor([before + ids[:-1]])}).logits[0, -len(ids) :]
    return logits.log_softmax(-1)[range(len(ids)), ids].sum().item()


@pytest.mark.parametrize("piped", [False, True])
def test_speech(piped):
    model, processor = given = whisper()
    if piped:
        parts = {"tokenizer": processor.tokenizer, "feature_extractor": processor.feature_extractor}
        given = hf.pipeline("automatic-speech-recognition", model, **parts, num_beams=1)
    split = {"sample_rate": RATE, "features": 2, "fill": 0}
    explainer = Explainer(given, SOUND, **split)
    result, heard = explainer.explain(), []
    spy = Explainer(lambda waves: heard.extend(waves) or [0] * len(waves), SOUND, **split)
    spy.what_if(result.features[:1])
    halved = heard[-1]
    assert not halved[RATE // 8 : RATE // 3].any()
    own, changed = (
        processor(one, sampling_rate=RATE, return_tensors="pt") for one in (SOUND, halved)
    )
    before, ids = written(model, own)
    assert (result.answer, result.exact) == (processor.decode(ids), True)
    assert result.prediction == pytest.approx(log_probability(model, own, before, ids), abs=1e-4)
    expected = log_probability(model, changed, before, ids)
    assert explainer.what_if(result.features[:1]) == pytest.approx(expected, abs=1e-4)
    assert explainer.generate(result.features[:1]) == processor.decode(written(model, changed)[1])


def test_a_sound_is_never_cut():
    with pytest.raises(ValueError, match=r"lasts 2 seconds.* at most 1"):
        explain(whisper(), np.tile(SOUND, 2), sample_rate=RATE)


@pytest.mark.parametrize("make", [two_stacks, blip, git])
def test_captions(make):
    model, processor = make()
    explainer = Explainer((model, processor), PHOTO, features=HALVES, fill=(0, 0, 0))
    result, halved = explainer.explain(), PHOTO * HALVES[..., None].astype(np.uint8)
    own, changed = (processor(images=one, return_tensors="pt") for one in (PHOTO, halved))
    before, ids = written(model, own)
    assert result.answer == processor.decode(ids)
    assert result.prediction == pytest.approx(log_probability(model, own, before, ids), abs=1e-4)
    expected = log_probability(model, changed, before, ids)
    assert expected != pytest.approx(result.prediction, abs=1e-3)
    assert explainer.what_if(result.features[:1]) == pytest.approx(expected, abs=1e-4)
    assert explainer.generate(result.features[:1]) == processor.decode(written(model, changed)[1])


@pytest.mark.parametrize(
    ("make", "chat", "template"),
    [
        (blip, False, "{}"),
        (git, False, "{}"),
        (llava, False, "user <image>{}:"),
        (llava, True, "system warmuser <image>{}:"),
    ],
)
def test_a_picture_with_a_text(make, chat, template):
    (model, processor), photo = make(), PIL.Image.fromarray(PHOTO)
    blocks = [{"type": "image", "image": photo}, {"type": "text", "text": "the cat"}]
    messages = [{"role": "system", "content": "warm"}, {"role": "user", "content": blocks}]
    x = messages if chat else {"user image": photo, "user": "the cat"}
    explainer = Explainer((model, processor), x, features={"user image": HALVES})
    own, changed = (
        processor(images=photo, text=template.format(text), return_tensors="pt")
        for text in ("the cat", " cat")
    )
    before, ids = written(model, own)
    result = explainer.explain()
    assert result.answer == processor.decode(ids)
    assert result.prediction == pytest.approx(log_probability(model, own, before, ids), abs=1e-4)
    expected = log_probability(model, changed, written(model, changed)[0], ids)
    assert explainer.what_if("user: the") == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("make", "x", "wanted"),
    [(whisper, "a text", "signals"), (two_stacks, "a text", "images"), (pair, PHOTO, "texts")],
)
def test_the_wrong_kind_of_input_is_named(make, x, wanted):
    with pytest.raises(ValueError, match=f"reads {wanted}"):
        explain(make(), x)
