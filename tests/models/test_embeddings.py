"""Embedding models, checked against cosines that are worked out directly."""

import numpy as np
import pytest

from ipylime import Explainer, Explore, explain

torch = pytest.importorskip("torch")
hf = pytest.importorskip("transformers")

TEXT = "not a bad film"
WORDS = f"[PAD] [UNK] [CLS] [SEP] [MASK] {TEXT} good".split()
TINY = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 8}


def cosine(a, b):
    a, b = np.ravel(a), np.ravel(b)
    return pytest.approx(a @ b / np.linalg.norm(a) / np.linalg.norm(b), abs=1e-5)


@pytest.fixture
def encoder():
    torch.manual_seed(0)
    model = hf.BertModel(hf.BertConfig(vocab_size=len(WORDS), **TINY)).eval().requires_grad_(False)
    return model, hf.BertTokenizer(vocab={word: index for index, word in enumerate(WORDS)})


class Counting:
    def encode(self, texts):
        return np.array([[text.split().count(word) for word in WORDS] for text in texts])


class Sentences(torch.nn.Module):
    def get_sentence_embedding_dimension(self):
        return len(WORDS)

    def encode(self, texts):
        self.eval()
        return torch.tensor(Counting().encode(texts))


@pytest.mark.parametrize("piped", [False, True])
def test_texts_are_pooled_by_their_mean_whatever_the_padding(encoder, piped):
    model, tokenizer = encoder
    given = (
        hf.pipeline("feature-extraction", model=model, tokenizer=tokenizer) if piped else encoder
    )

    def embed(text):
        return model(**tokenizer(text, return_tensors="pt"))[0].mean(1)

    alone, pair = Explainer(given, TEXT), Explainer(given, ("good film", TEXT))
    results = alone.explain(), pair.explain()
    assert [one.target for one in results] == ["similarity"] * 2
    assert all("mean of the last layer's tokens" in str(one.notes) for one in results)
    assert results[0].prediction == pytest.approx(1)
    assert alone.what_if(["not", "a"]) == cosine(embed(TEXT), embed("bad film"))
    assert results[1].prediction == cosine(embed("good film"), embed(TEXT))
    hidden = ["first: film", "second: bad"]
    assert pair.what_if(hidden) == cosine(embed("good"), embed("not a film"))


@pytest.mark.parametrize("kind", [Counting, Sentences])
def test_whatever_encodes_keeps_its_own_pooling(kind):
    model = kind()
    explainer = Explainer(model, {"query": "good film", "text": TEXT}, features={"query": None})
    assert explainer.explain().prediction == pytest.approx(1 / np.sqrt(8))
    assert explainer.what_if(["text: not", "text: a", "text: bad"]) == pytest.approx(np.sqrt(0.5))
    assert explainer.what_if(["text"]) == 0
    assert getattr(model, "training", True)
    with pytest.raises(ValueError, match="compares two single things"):
        explain(model, {"a": "good", "b": "bad", "c": "film"})


def test_each_instance_is_compared_with_itself():
    explore = Explore(Counting(), [TEXT, "good film"])
    assert [one.prediction for one in explore.explanations] == pytest.approx([1, 1])


@pytest.mark.parametrize("form", ["ViT", "ResNet", "pipeline", "pooled pipeline"])
def test_pictures(form, photo):
    torch.manual_seed(0)
    processor = hf.ViTImageProcessor(size={"height": 16, "width": 16})
    if form == "ResNet":
        model = hf.ResNetModel(hf.ResNetConfig(embedding_size=8, hidden_sizes=[8], depths=[1]))
    else:
        model = hf.ViTModel(
            hf.ViTConfig(image_size=16, patch_size=8, initializer_range=1.0, **TINY)
        )
    given = model.eval().requires_grad_(False), processor
    if "pipeline" in form:
        parts = {"model": model, "image_processor": processor, "pool": "pooled" in form}
        given = hf.pipeline("image-feature-extraction", **parts)

    def embed(image):
        outputs = model(**processor(image, return_tensors="pt"))
        return outputs[0][0, 0] if form in ("ViT", "pipeline") else outputs.pooler_output

    halves = np.repeat([[0] * 16 + [1] * 16], 24, axis=0)
    explainer = Explainer(given, photo, features=halves, fill=0)
    assert explainer.what_if([0]) == cosine(embed(photo), embed(photo * (halves > 0)[..., None]))


def test_what_gave_outputs_before_still_does(encoder):
    class Headed(hf.BertModel):
        def forward(self, **inputs):
            return super().forward(**inputs)[0][:, 0, :3]

    class Autoencoder(torch.nn.Module):
        def encode(self, texts):
            raise AssertionError

        def forward(self, texts):
            return torch.tensor([[len(text), 2.0] for text in texts])

    assert explain((Headed(encoder[0].config), encoder[1]), TEXT, target=2).target == 2
    assert explain(Autoencoder(), TEXT).prediction == len(TEXT)
    assert explain(Counting().encode, TEXT, target=WORDS.index("bad")).as_list()[0][0] == "bad"


def test_a_classifier_that_was_loaded_without_its_head_is_pointed_out(encoder):
    assert "saved as" not in str(explain(encoder, "film").notes)
    encoder[0].config.architectures = ["BertForSequenceClassification"]
    assert "saved as a BertForSequenceClassification" in str(explain(encoder, "film").notes)
