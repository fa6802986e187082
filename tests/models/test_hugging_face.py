"""Tiny models with random weights, built offline."""

from functools import partial

import numpy as np
import PIL.Image
import pytest

from ipylime import Explainer, explain

torch = pytest.importorskip("torch")
hf = pytest.importorskip("transformers")

TEXT = "not a bad film"
WORDS = "[PAD] [UNK] [CLS] [SEP] [MASK] not a bad film sport art this example is .".split()  # noqa: SIM905
TINY = {
    "hidden_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 16,
    "initializer_range": 0.5,
}


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


@pytest.fixture
def tokenizer():
    return hf.BertTokenizer(vocab={word: index for index, word in enumerate(WORDS)})


def bert(labels=("sad", "calm", "glad"), family="Bert", **options):
    config = getattr(hf, f"{family}Config")(
        vocab_size=len(WORDS),
        max_position_embeddings=16,
        pad_token_id=0,
        id2label=dict(enumerate(labels)),
        label2id={label: index for index, label in enumerate(labels)},
        **TINY,
        **options,
    )
    return getattr(hf, f"{family}ForSequenceClassification")(config).eval()


def scores(records):
    return {record["label"]: record["score"] for record in records}


TEXT_FORMS = {
    "pipeline": lambda m, t: hf.pipeline("text-classification", model=m, tokenizer=t),
    "pair": lambda m, t: (m, t),
    "reversed pair": lambda m, t: (t, m),
}


@pytest.mark.parametrize("form", TEXT_FORMS)
@pytest.mark.parametrize("problem", [None, "multi_label_classification", "regression"])
def test_every_label_is_scored_as_the_pipeline_scores_it(form, problem, tokenizer, kind):
    model = bert(problem_type=problem)
    pipe = TEXT_FORMS["pipeline"](model, tokenizer)
    explainer = Explainer(TEXT_FORMS[form](model, tokenizer), TEXT)
    assert kind(explainer.explain()) == ("value" if problem == "regression" else "probability")
    for text, hidden in ((TEXT, []), ("bad film", ["not", "a"]), ("", TEXT.split())):
        for label, score in scores(pipe([text], top_k=None)[0]).items():
            assert explainer.what_if(hidden, target=label) == pytest.approx(score, abs=1e-5)


@pytest.mark.parametrize("form", TEXT_FORMS)
def test_texts_are_batched_and_the_model_keeps_its_mode(form, tokenizer):
    model, batches = bert(), []
    given = TEXT_FORMS[form](model, tokenizer)
    model.train().classifier.register_forward_hook(lambda _, __, out: batches.append(len(out)))
    assert "noisy" not in " ".join(explain(given, TEXT, batch_size=64).notes)
    assert (sum(batches), model.training) == (17, True)
    assert len(batches) <= 4


def test_the_pipeline_keeps_its_settings_and_they_are_followed(tokenizer, kind):
    pipe = hf.pipeline(
        "text-classification", model=bert(), tokenizer=tokenizer, top_k=1, function_to_apply="none"
    )
    before, (best,) = repr(vars(pipe)), pipe([TEXT])[0]
    pipe.call_count = 0
    result = explain(pipe, TEXT)
    assert (result.target, kind(result)) == (best["label"], "score")
    assert result.prediction == pytest.approx(best["score"], abs=1e-5)
    assert repr(vars(pipe)) == before


@pytest.mark.parametrize(("family", "limit"), [("Bert", 16), ("Roberta", 15)])
@pytest.mark.parametrize("form", ["pipeline", "pair"])
def test_a_long_text_is_cut_with_a_note(form, family, limit, tokenizer):
    model = TEXT_FORMS[form](bert(family=family), tokenizer)
    assert f"22 tokens against {limit}" in " ".join(explain(model, "bad film " * 10).notes)
    assert "tokens" not in " ".join(explain(model, "bad film").notes)


@pytest.mark.parametrize("form", ["pipeline", "pair"])
def test_a_model_without_padding_or_special_tokens(form):
    vocabulary = {"<|endoftext|>": 0, "a": 1, "b": 2, "Ġ": 3}
    tokenizer = hf.GPT2Tokenizer(vocab=vocabulary, merges=[])
    config = hf.GPT2Config(vocab_size=4, n_embd=8, n_layer=1, n_head=1)
    model = hf.GPT2ForSequenceClassification(config).eval()
    own = model(torch.tensor([[1, 3, 2]])).logits.softmax(1).max().item()
    result = explain(TEXT_FORMS[form](model, tokenizer), "a b")
    assert (result.exact, result.prediction) == (True, pytest.approx(own))


def padded_models():
    gpt = {"vocab_size": len(WORDS), "n_embd": 8, "n_layer": 1, "n_head": 1}
    gpt["initializer_range"] = 0.5
    xlnet = hf.XLNetConfig(d_model=8, n_layer=1, n_head=1, initializer_range=1.0, pad_token_id=0)
    return {
        "BERT": bert,
        "GPT-2": lambda: hf.GPT2ForSequenceClassification(hf.GPT2Config(**gpt, pad_token_id=0)),
        "another pad": lambda: hf.GPT2ForSequenceClassification(
            hf.GPT2Config(**gpt, pad_token_id=4)
        ),
        "XLNet": lambda: hf.XLNetForSequenceClassification(xlnet),
    }


@pytest.mark.parametrize("name", padded_models())
@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("form", ["pipeline", "pair"])
def test_padding_changes_no_weight(form, side, name, tokenizer):
    model, tokenizer.padding_side = padded_models()[name]().eval(), side

    def singly(texts):
        tokens = [tokenizer(text, return_tensors="pt") for text in texts]
        return torch.cat([model(**one).logits.softmax(1) for one in tokens])

    own, given = explain(singly, TEXT), TEXT_FORMS[form](model, tokenizer)
    before = tokenizer.backend_tokenizer.to_str()
    assert explain(given, TEXT, batch_size=16).weights == pytest.approx(own.weights, abs=1e-5)
    assert (tokenizer.padding_side, tokenizer.backend_tokenizer.to_str()) == (side, before)


def test_zero_shot_with_padding_on_the_left(tokenizer):
    model, labels = bert(("contradiction", "neutral", "entailment")), ["sport", "bad art"]
    tokenizer.padding_side = "left"
    pipe = hf.pipeline("zero-shot-classification", model=model, tokenizer=tokenizer)
    own = explain(lambda texts: [pipe(text or " ", labels) for text in texts], TEXT)
    found = explain(pipe, TEXT, class_names=labels)
    assert found.weights == pytest.approx(own.weights, abs=1e-5)


@pytest.mark.parametrize("form", TEXT_FORMS)
def test_a_model_in_training_never_leaves_that_mode(form, tokenizer):
    model, modes = bert(), set()
    given, parts = TEXT_FORMS[form](model, tokenizer), set(model.train().modules())
    model.classifier.register_forward_hook(
        lambda part, *_: modes.add((part.training, all(one.training for one in parts)))
    )
    explain(given, TEXT)
    assert modes == {(False, True)}


@pytest.mark.parametrize("source", ["class_names", "pipeline", "partial"])
def test_zero_shot(source, tokenizer):
    model, labels = bert(("contradiction", "neutral", "entailment")), ["sport", "art"]
    own = {"candidate_labels": labels} if source == "pipeline" else {}
    pipe = hf.pipeline("zero-shot-classification", model=model, tokenizer=tokenizer, **own)
    given = partial(pipe, candidate_labels=labels) if source == "partial" else pipe
    names = labels if source == "class_names" else None
    explainer = Explainer(given, "bad", class_names=names)
    answer = pipe("bad", candidate_labels=labels)
    assert explainer.explain().target == answer["labels"][0]
    assert explainer.what_if() == pytest.approx(answer["scores"][0], abs=1e-5)
    long = explain(given, "bad film " * 10, class_names=names)
    assert "28 tokens against 16" in " ".join(long.notes)
    assert tokenizer.model_max_length > 16


def test_what_is_missing_is_named(tokenizer, photo):
    model = bert(("contradiction", "entailment"))
    masked = hf.BertForMaskedLM(model.config)
    own = type("Encoder", (hf.BertModel,), {})(model.config)
    for given, x, message in [
        (hf.pipeline("zero-shot-classification", model, tokenizer=tokenizer), TEXT, "class_names"),
        (hf.pipeline("fill-mask", masked, tokenizer=tokenizer), TEXT, "no score for each class"),
        (model, TEXT, r"\(model, tokenizer\)"),
        ((own, tokenizer), TEXT, "embeddings, not predictions"),
        ((model, tokenizer), photo, "reads texts, not images"),
    ]:
        with pytest.raises((TypeError, ValueError, RuntimeError), match=message):
            explain(given, x)


@pytest.fixture
def vision():
    labels = dict(enumerate(["crane", "cat", "dog", "owl", "fox", "bee", "crane"]))
    model = hf.ViTForImageClassification(
        hf.ViTConfig(image_size=16, patch_size=8, id2label=labels, **TINY)
    )
    processor = hf.ViTImageProcessorPil(size={"height": 16, "width": 16})
    return model.eval(), processor


IMAGES = {
    "uint8": np.asarray,
    "PIL": PIL.Image.fromarray,
    "0 to 1": lambda photo: photo / 255,
    "0 to 255": lambda photo: photo.astype(float),
    "-2 to 2": lambda photo: photo / 255 * 4 - 2,
    "16-bit": lambda photo: photo.astype(np.uint16) * 257,
    "tensor": lambda photo: torch.tensor(photo).permute(2, 0, 1) / 255,
}


@pytest.mark.parametrize("form", IMAGES)
@pytest.mark.parametrize("paired", [False, True])
def test_images_and_classes_that_share_a_name(paired, form, vision, photo):
    model, processor = vision
    own = model(**processor(PIL.Image.fromarray(photo), return_tensors="pt")).logits.softmax(1)
    pipe = hf.pipeline("image-classification", model=model, image_processor=processor)
    explainer = Explainer(vision if paired else pipe, IMAGES[form](photo), features="grid")
    found = [explainer.what_if(target=target) for target in ["crane", *range(1, 6), "crane (2)"]]
    assert found == pytest.approx(own[0].tolist(), abs=1e-5)
    assert model.config.id2label[6] == "crane"


def test_a_bare_classifier_gives_probabilities_and_says_so(vision):
    model, pixels = vision[0], torch.randn(3, 16, 16)
    result = explain(model, pixels, target="cat", num_samples=30)
    assert result.prediction == pytest.approx(
        model(pixels[None]).logits.softmax(1)[0, 1].item(), 1e-4
    )
    assert "through a softmax" in " ".join(result.notes)


def test_zero_shot_images(vision, tokenizer, photo):
    config = hf.CLIPConfig(
        text_config={"vocab_size": len(WORDS), "eos_token_id": 3, **TINY},
        vision_config={"image_size": 16, "patch_size": 8, **TINY},
    )
    model, labels = hf.CLIPModel(config).eval(), ["sport", "bad art"]
    pipe = hf.pipeline(
        "zero-shot-image-classification", model, tokenizer=tokenizer, image_processor=vision[1]
    )
    own = scores(pipe(PIL.Image.fromarray(photo), candidate_labels=labels))
    result = explain(pipe, photo, class_names=labels, target="sport", num_samples=30)
    assert result.prediction == pytest.approx(own["sport"], abs=1e-5)


@pytest.mark.parametrize("paired", [False, True])
@pytest.mark.parametrize(("rate", "stereo_pcm"), [(16_000, False), (8000, False), (44_100, True)])
def test_audio_reaches_the_model_at_its_own_rate(rate, stereo_pcm, paired):
    def tone(rate):
        time = np.arange(rate // 10) / rate
        return (np.sin(2 * np.pi * 200 * time) * np.sin(10 * np.pi * time) / 2).astype(np.float32)

    convolutions = {"conv_dim": (4,), "conv_kernel": (40,), "conv_stride": (40,)}
    config = hf.Wav2Vec2Config(num_labels=7, **convolutions, **TINY)
    model = hf.Wav2Vec2ForSequenceClassification(config).eval()
    extractor = hf.Wav2Vec2FeatureExtractor(do_normalize=False)
    pipe = hf.pipeline("audio-classification", model=model, feature_extractor=extractor)
    best, heard = pipe(tone(16_000))[0], []
    model.wav2vec2.register_forward_pre_hook(lambda _, inputs: heard.append(inputs[0][0]))
    sound = (np.c_[tone(rate), tone(rate)] * 32768).astype(np.int16) if stereo_pcm else tone(rate)
    result = explain((model, extractor) if paired else pipe, sound, sample_rate=rate, features=3)
    assert heard[0].numpy() == pytest.approx(tone(16_000), abs=2e-3)
    assert (result.target, result.prediction) == (best["label"], pytest.approx(best["score"], 0.02))
    assert ("resampled" in " ".join(result.notes)) == (rate != 16_000)
