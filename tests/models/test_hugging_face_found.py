"""Tiny taggers, readers and detectors with random weights, checked against their pipelines."""

from functools import partial

import numpy as np
import PIL.Image
import pytest

from ipylime import Explainer, explain

torch = pytest.importorskip("torch")
hf = pytest.importorskip("transformers")

TEXT = "ann flew to paris today"
WORDS = f"[PAD] [UNK] [CLS] [SEP] [MASK] {TEXT} who where ##s".split()
TINY = {
    "hidden_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 16,
    "initializer_range": 0.5,
}
QUARTERS = np.kron(np.arange(4).reshape(2, 2), np.ones((16, 24), int))


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def bert(head, positions=16):
    labels = dict(enumerate(["O", "B-PER", "I-PER", "B-LOC", "I-LOC"]))
    named = {"id2label": labels} if head == "TokenClassification" else {}
    config = hf.BertConfig(
        vocab_size=len(WORDS), max_position_embeddings=positions, **TINY, **named
    )
    tokenizer = hf.BertTokenizer(vocab={word: index for index, word in enumerate(WORDS)})
    return getattr(hf, f"BertFor{head}")(config).eval(), tokenizer


@pytest.mark.parametrize("strategy", ["none", "simple", "max", "pair"])
def test_entities_have_the_scores_that_the_pipeline_gives(strategy):
    model, tokenizer = bert("TokenClassification")
    way = {"aggregation_strategy": strategy.replace("pair", "simple")}
    pipe = hf.pipeline("token-classification", model=model, tokenizer=tokenizer, **way)
    key = "entity" if strategy == "none" else "entity_group"
    own, changed = pipe(TEXT), pipe(TEXT.removeprefix("ann "))
    model.train()
    explainer = Explainer((tokenizer, model) if strategy == "pair" else pipe, TEXT)
    after = {(one[key], one["start"] + 4, one["end"] + 4): one["score"] for one in changed}
    expected = [after.get((one[key], one["start"], one["end"]), 0) for one in own]
    assert any(expected)
    for place, one in enumerate(own):
        assert explainer.what_if([], target=place) == pytest.approx(one["score"], abs=1e-5)
        assert explainer.what_if(["ann"], target=place) == pytest.approx(expected[place], abs=1e-5)
    assert explainer.what_if(TEXT.split()) == 0
    assert ("on its own" in str(explainer.explain().notes)) == (strategy == "none")
    assert model.training
    assert tokenizer.model_max_length > 16


def likeliest(model, tokenizer, question, context):
    """By trying every span of a context whose words are single tokens."""
    inputs = tokenizer(question, context, return_tensors="pt")
    inside = [i for i, owner in enumerate(inputs.sequence_ids()) if owner == 1]
    with torch.no_grad():
        starts, ends = (one[0, [0, *inside]].softmax(0)[1:] for one in model(**inputs).values())
    words = context.split()
    spans = [(i, j) for i in range(len(words)) for j in range(i, len(words))]
    return max((float(starts[i] * ends[j]), " ".join(words[i : j + 1])) for i, j in spans)


@pytest.mark.parametrize(
    ("x", "question", "context"),
    [
        ({"question": "who flew", "context": TEXT}, "question", "context"),
        ({"Context": TEXT, "q": "who flew"}, "q", "Context"),
        (("who flew", TEXT), "first", "second"),
    ],
)
def test_an_answer_is_the_likeliest_span(x, question, context):
    pair = bert("QuestionAnswering")
    score, answer = likeliest(*pair, "who flew", TEXT)
    explainer = Explainer(pair, x)
    result = explainer.explain()
    assert (result.target, result.prediction) == ("answer", pytest.approx(score, abs=1e-5))
    assert repr(result).startswith(f"answer “{answer}”")
    for word in TEXT.split():
        new, said = likeliest(*pair, " flew", TEXT.replace(word, ""))
        hidden = [f"{question}: who", f"{context}: {word}"]
        assert explainer.what_if(hidden) == pytest.approx(new * (said == answer), abs=1e-5)


def test_a_long_context_is_read_in_windows():
    pair = bert("QuestionAnswering", positions=10)
    words = [*TEXT.split(), "who", "where", "ann", "to"]
    windows = [" ".join(words[start : start + 6]) for start in (0, 3)]
    result = explain(pair, ("who", " ".join(words)), num_samples=20)
    best = max(likeliest(*pair, "who", window) for window in windows)
    assert result.prediction == pytest.approx(best[0], abs=1e-5)
    assert "windows that overlap" in str(result.notes)
    with pytest.raises(ValueError, match="question has 9 tokens"):
        explain(pair, (" ".join(words), "who"))
    with pytest.raises(ValueError, match="reads two texts"):
        explain(pair, TEXT)


@pytest.fixture
def scene():
    return PIL.Image.fromarray(np.random.default_rng(0).integers(0, 256, (32, 48, 3), np.uint8))


def without(scene, region):
    return PIL.Image.fromarray(np.asarray(scene) * (region != QUARTERS)[..., None])


@pytest.fixture
def yolos():
    config = hf.YolosConfig(
        **TINY | {"initializer_range": 0.2},
        image_size=[32, 48],
        patch_size=16,
        num_detection_tokens=4,
        id2label={0: "cat", 1: "dog"},
    )
    processor = hf.YolosImageProcessor(size={"height": 32, "width": 48})
    return hf.YolosForObjectDetection(config).eval(), processor


def overlap(a, b):
    masks = np.zeros((2, 200, 200), bool)
    for mask, box in zip(masks, (a, b), strict=True):
        mask[box["ymin"] + 50 : box["ymax"] + 50, box["xmin"] + 50 : box["xmax"] + 50] = True
    return masks.all(axis=0).sum() / masks.any(axis=0).sum()


def test_a_box_is_followed_below_the_threshold(yolos, scene):
    pipe = hf.pipeline("object-detection", model=yolos[0], image_processor=yolos[1])
    best = max(pipe(scene, threshold=0), key=lambda one: one["score"])
    threshold = best["score"] - 1e-4
    explainer = Explainer(partial(pipe, threshold=threshold), scene, features=QUARTERS, fill=0)
    result = explainer.explain()
    assert (result.target, result.prediction) == (best["label"], pytest.approx(best["score"]))
    scores = []
    for region in range(4):
        same = [
            one["score"]
            for one in pipe(without(scene, region), threshold=0)
            if one["label"] == best["label"] and overlap(one["box"], best["box"]) >= 0.5
        ]
        scores.append(max(same, default=0))
        assert explainer.what_if([region]) == pytest.approx(scores[-1], abs=1e-5)
    assert any(0 < score < threshold for score in scores)
    lost = {f"region {i}" for i, score in enumerate(scores) if score <= threshold}
    found = explainer.counterfactuals(4)
    assert {name for one in found if len(one.changes) == 1 for name in one.changes} == lost
    with pytest.raises(ValueError, match=r"found nothing.*\nIts best guess is"):
        explain(partial(pipe, threshold=0.999), scene)


def test_a_detector_and_its_processor_are_read_as_their_pipeline(yolos, scene):
    with torch.no_grad():
        yolos[0].class_labels_classifier.layers[-1].bias[0] += 3
    own = hf.pipeline("object-detection", model=yolos[0], image_processor=yolos[1])(scene)
    explainer = Explainer(yolos, np.asarray(scene), features=QUARTERS)
    scores = [explainer.what_if([], target=place) for place in range(len(own))]
    assert scores == pytest.approx([one["score"] for one in own])
    assert len(own) > 1


def test_a_zero_shot_detector_looks_for_the_class_names(scene):
    words = {"vocab_size": len(WORDS), "max_position_embeddings": 16}
    sight = {"image_size": 32, "patch_size": 16}
    config = hf.OwlViTConfig(
        text_config=TINY | words, vision_config=TINY | sight, projection_dim=16
    )
    pipe = hf.pipeline(
        "zero-shot-object-detection",
        model=hf.OwlViTForObjectDetection(config).eval(),
        tokenizer=bert("QuestionAnswering")[1],
        image_processor=hf.OwlViTImageProcessor(size={"height": 32, "width": 32}),
    )
    best = pipe(scene, ["ann", "paris"])[0]
    result = explain(pipe, scene, class_names=["ann", "paris"], features=QUARTERS)
    assert (result.target, result.prediction) == (best["label"], pytest.approx(best["score"]))


def test_segments_with_no_score_are_found_or_not(scene):
    sizes = {"depths": [1], "sr_ratios": [1], "hidden_sizes": [8], "patch_sizes": [3]}
    sizes |= {"strides": [4], "num_attention_heads": [1], "mlp_ratios": [1]}
    config = hf.SegformerConfig(
        num_encoder_blocks=1, decoder_hidden_size=8, id2label={0: "sky", 1: "sea"}, **sizes
    )
    model = hf.SegformerForSemanticSegmentation(config).eval()
    processor = hf.SegformerImageProcessor(size={"height": 32, "width": 48})
    pipe = hf.pipeline("image-segmentation", model=model, image_processor=processor)
    for own in pipe(scene):
        options = {"target": own["label"], "features": QUARTERS, "fill": 0}
        explainer, mask = Explainer((model, processor), scene, **options), np.array(own["mask"]) > 0
        for region in range(4):
            new = {one["label"]: np.array(one["mask"]) > 0 for one in pipe(without(scene, region))}
            other = new.get(own["label"], False)
            assert explainer.what_if([region]) == ((mask & other).sum() >= (mask | other).sum() / 2)
        assert "no score" in str(explainer.explain().notes)


def test_a_threshold_that_cannot_be_lifted_is_noted(scene):
    backbone = hf.ResNetConfig(
        embedding_size=8,
        hidden_sizes=[8] * 4,
        depths=[1] * 4,
        out_features=[f"stage{n}" for n in (1, 2, 3, 4)],
    )
    layers = {"encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 8, "decoder_ffn_dim": 8}
    config = hf.DetrConfig(backbone_config=backbone, num_queries=2, d_model=128, **layers)
    model = hf.DetrForSegmentation(config).eval()
    with torch.no_grad():
        model.detr.class_labels_classifier.bias[0] += 5
    processor = hf.DetrImageProcessor(size={"height": 32, "width": 48})
    pipe = hf.pipeline("image-segmentation", model=model, image_processor=processor)
    pipe = partial(pipe, threshold=0.3, mask_threshold=0, overlap_mask_area_threshold=0)
    result = explain(pipe, scene, features=QUARTERS)
    assert result.prediction == pytest.approx(max(one["score"] for one in pipe(scene)))
    assert "drops a segment that scores under 30%" in str(result.notes)
