"""What holds for every neural network. A new kind is tested by being listed in `ZOO`."""

import copy
import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import PIL.Image
import pytest

from ipylime import Explainer

torch = pytest.importorskip("torch")
keras = pytest.importorskip("keras")
hf = pytest.importorskip("transformers")
nn, layers = torch.nn, keras.layers

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning")

RNG = np.random.default_rng(0)
ROWS = RNG.normal(size=(40, 3)).astype(np.float32)
CODES = RNG.integers(0, 9, (40, 3))
PHOTO = RNG.integers(0, 256, (16, 16, 3), dtype=np.uint8)
GREY = PHOTO[..., 0]
WAVE = RNG.normal(size=64).astype(np.float32)
TEXT = "not a bad film"
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *TEXT.split()]


@dataclass
class Case:
    model: Any
    x: Any
    own: Callable[[Any], Any]
    """The framework's own outputs for one instance."""
    kind: str
    options: dict
    parts: tuple
    """Whatever must not change."""


def table(x):
    return x[0], {"data": x}, torch.tensor


def image(x):
    return x, {"features": 4}, lambda one: torch.tensor(np.atleast_3d(one)).permute(2, 0, 1) / 255


SIGNAL = WAVE, {"sample_rate": 8, "features": 4}, lambda one: torch.tensor(one)[None]


class Recurrent(nn.Module):
    def __init__(self):
        super().__init__()
        self.cell, self.head = nn.LSTM(1, 4, 2, dropout=0.5, batch_first=True), nn.Linear(4, 3)

    def forward(self, rows):
        states, memory = self.cell(rows[..., None])
        return self.head(states[:, -1]), memory


class Attending(nn.Module):
    def __init__(self):
        super().__init__()
        self.words, self.queries = nn.Embedding(9, 4), nn.Linear(4, 3, bias=False)
        self.block = nn.TransformerEncoderLayer(4, 2, 8, batch_first=True)

    def forward(self, codes):
        states = self.queries(self.block(self.words(codes))) / 10
        return 0.5 + (states.softmax(1) * states).sum(1)


class Lifting(nn.Sequential):
    """Adds the channel axis itself."""

    def forward(self, images):
        return super().forward(images.unsqueeze(1))


def dense(*ending, outputs=3):
    body = nn.Linear(3, 8), nn.BatchNorm1d(8), nn.ReLU(), nn.Dropout()
    return nn.Sequential(*body, nn.Linear(8, outputs), *ending)


def convolving(channels, form=nn.Sequential):
    body = nn.Conv2d(channels, 4, 3), nn.BatchNorm2d(4), nn.Dropout(), nn.AvgPool2d(7)
    return form(*body, nn.Flatten(), nn.Linear(16, 3))


def normed():
    return nn.Sequential(nn.utils.parametrizations.spectral_norm(nn.Linear(3, 3)), nn.Dropout())


def embedding():
    return nn.Sequential(nn.Embedding(9, 2), nn.Flatten(), nn.Linear(6, 3))


def flat():
    return nn.Sequential(nn.Flatten(), nn.Linear(256, 3))


MODULES = {
    "logits": (dense, table(ROWS), "score"),
    "softmax": (lambda: dense(nn.Softmax(1)), table(ROWS), "probability"),
    "embedding": (embedding, table(CODES), "score"),
    "colour": (partial(convolving, 3), image(PHOTO), "score"),
    "grey": (partial(convolving, 1), image(GREY), "score"),
    "flat": (flat, image(GREY), "score"),
    "signal": (lambda: nn.Sequential(nn.Conv1d(1, 3, 64), nn.Flatten()), SIGNAL, "score"),
}
PLAIN_MODULES = {
    "regressor": (partial(dense, outputs=1), table(ROWS), "value"),
    "sigmoids": (lambda: dense(nn.Sigmoid()), table(ROWS), "probability"),
    "recurrent": (Recurrent, table(ROWS), "score"),
    "attention": (Attending, table(CODES), "score"),
    "spectral norm": (normed, table(ROWS), "score"),
}


def reloaded(module):
    file = io.BytesIO()
    torch.jit.save(module, file)
    return torch.jit.load(io.BytesIO(file.getvalue()))


def exported(net, batch, length=None):
    shapes = length and ({0: length},)
    return torch.export.export(net.eval(), (batch,), dynamic_shapes=shapes)


FORMS = {
    "in training": lambda net, _: net,
    "scripted": lambda net, _: torch.jit.script(net),
    "traced": lambda net, batch: torch.jit.trace(net.eval(), batch),
    "frozen": lambda net, _: torch.jit.freeze(torch.jit.script(net.eval())),
    "traced, frozen and loaded": lambda net, batch: reloaded(
        torch.jit.freeze(torch.jit.trace(net.eval(), batch))
    ),
    "exported": exported,
    "exported for one": lambda net, batch: exported(net, batch[:1]).module(),
    "exported for a few": partial(exported, length=torch.export.Dim("batch", min=3, max=5)),
    "exported, in a Sequential": lambda net, batch: nn.Sequential(exported(net, batch).module()),
    "traced, in a Sequential": lambda net, batch: nn.Sequential(torch.jit.trace(net.eval(), batch)),
    "exported for any": partial(exported, length=torch.export.Dim.AUTO),
}
WRAPPERS = {
    "compiled": lambda net, _: torch.compile(net, backend="eager"),
    "parallel": lambda net, _: nn.DataParallel(net),
    "symbolic": lambda net, _: torch.fx.symbolic_trace(net),
}


def module_case(build, instance, kind, form=FORMS["in training"]):
    (x, options, tensor), net = instance, build()
    reference = copy.deepcopy(net).eval()
    model = form(net, torch.stack([tensor(x)] * 3))

    def own(one):
        output = reference(tensor(one)[None])
        return output[0] if isinstance(output, tuple) else output

    return Case(model, x, own, kind, options, (net, model))


def keras_case(steps, loss, kind, x=ROWS[0], options=None):
    model = keras.Sequential([keras.Input(x.shape), layers.BatchNormalization(), *steps()])
    model.compile(loss=loss)
    options = options or {"data": ROWS}
    return Case(model, x, lambda one: model.predict_on_batch(one[None]), kind, options, (model,))


def head(*options):
    return lambda: [layers.Flatten(), layers.Dropout(0.5), layers.Dense(*options)]


KERAS = {
    "softmax": (head(3, "softmax"), "categorical_crossentropy", "probability"),
    "softmax with MSE": (head(3, "softmax"), "mse", "probability"),
    "sigmoids": (head(3, "sigmoid"), "binary_crossentropy", "probability"),
    "logits": (head(3), keras.losses.CategoricalCrossentropy(from_logits=True), "score"),
    "regressor": (head(2), "mae", "value"),
    "Poisson": (head(2, "softplus"), "poisson", "value"),
    "image": (head(3), None, "score", PHOTO / np.float32(255), {"features": 4}),
    "PyTorch inside": (lambda: [layers.TorchModuleWrapper(nn.Linear(3, 3))], None, "score"),
}

TINY = {
    "hidden_size": 8,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 8,
    "initializer_range": 0.5,
    "num_labels": 3,
}


def transformer_case(model, processor, paired, task, x, options, part):
    reference = hf.pipeline(task, copy.deepcopy(model), **{part: copy.deepcopy(processor)})
    given = (model, processor) if paired else hf.pipeline(task, model, **{part: processor})
    model.train()

    def own(one):
        records = sorted(reference(one, top_k=3), key=lambda record: record["label"])
        return torch.tensor([record["score"] for record in records])

    return Case(given, x, own, "probability", options, (model, processor))


def text_case(family, side, paired):
    config = getattr(hf, f"{family}Config")(vocab_size=len(WORDS), pad_token_id=0, **TINY)
    model = getattr(hf, f"{family}ForSequenceClassification")(config).eval()
    tokenizer = hf.BertTokenizer(
        vocab={word: index for index, word in enumerate(WORDS)},
        padding_side=side,
        model_input_names=["input_ids", "attention_mask"],
    )
    return transformer_case(model, tokenizer, paired, "text-classification", TEXT, {}, "tokenizer")


def vision_case(paired):
    model = hf.ViTForImageClassification(hf.ViTConfig(image_size=16, patch_size=8, **TINY)).eval()
    processor, x = hf.ViTImageProcessorPil(size=16), PIL.Image.fromarray(PHOTO)
    task, options = "image-classification", {"features": 4}
    return transformer_case(model, processor, paired, task, x, options, "image_processor")


PAIRINGS = {"pipeline": False, "pair": True}
ZOO = {
    **{
        f"torch {name}, {way}": partial(module_case, *entry, form)
        for name, entry in MODULES.items()
        for way, form in FORMS.items()
    },
    **{f"torch {name}": partial(module_case, *entry) for name, entry in PLAIN_MODULES.items()},
    **{
        f"torch {way}": partial(module_case, *MODULES["logits"], form)
        for way, form in WRAPPERS.items()
    },
    "torch traced, adding its own channel": partial(
        module_case,
        partial(convolving, 1, Lifting),
        (GREY, {"features": 4}, lambda one: torch.tensor(one) / 255),
        "score",
        FORMS["traced"],
    ),
    **{f"Keras {name}": partial(keras_case, *entry) for name, entry in KERAS.items()},
    **{
        f"{family} {way}, padded on the {side}": partial(text_case, family, side, paired)
        for family in ("Bert", "Roberta", "GPT2", "Llama")
        for side in ("left", "right")
        for way, paired in PAIRINGS.items()
    },
    **{f"ViT {way}": partial(vision_case, paired) for way, paired in PAIRINGS.items()},
}


@pytest.mark.parametrize("name", ZOO)
def test_the_contract(name, kind, state):
    keras.utils.set_random_seed(0)
    case = ZOO[name]()
    before = [state(part) for part in case.parts]
    options = {**case.options, "num_samples": 24}
    found = [Explainer(case.model, case.x, batch_size=size, **options).explain() for size in (1, 7)]
    assert [state(part) for part in case.parts] == before

    def own(one):
        return np.array(case.own(one).tolist()).ravel()

    best = 0 if case.kind == "value" else own(case.x).argmax()
    # The same samples, each put to the framework alone.
    direct = Explainer(lambda batch: [own(one)[best] for one in batch], case.x, **options).explain()
    assert direct.weights.any()
    for result in found:
        assert (result.target in (best, f"LABEL_{best}"), kind(result)) == (True, case.kind)
        assert result.prediction == pytest.approx(own(case.x)[best], abs=1e-5)
        assert result.weights == pytest.approx(direct.weights, abs=1e-4)
