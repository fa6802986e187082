"""What holds for every model of several inputs. A new kind is tested by being listed in `ZOO`."""

import copy
import io
import pickle
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import PIL.Image
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.ensemble import VotingClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from ipylime import Explainer

torch = pytest.importorskip("torch")
keras = pytest.importorskip("keras")
hf = pytest.importorskip("transformers")
nn, layers = torch.nn, keras.layers

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning")

RNG = np.random.default_rng(0)
PHOTO = RNG.integers(0, 256, (12, 12, 3), dtype=np.uint8)
WAVE = RNG.normal(size=16)
CODES = pd.DataFrame(RNG.integers(0, 9, (30, 2)), columns=["shop", "brand"])
QUERY, PASSAGE = "good film", "not a bad film"
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "good", *PASSAGE.split()]


@dataclass
class Case:
    model: Any
    x: Any
    own: Callable[[Any], Any]
    """The framework's own outputs for one instance."""
    kind: str
    options: dict = field(default_factory=dict)
    parts: tuple = ()
    """Whatever must not change."""


# PyTorch

MIXED = {"wave": WAVE, "Photo": PHOTO, "codes": CODES[:1]}
MIXED_OPTIONS = {"data": {"codes": CODES}, "features": {"Photo": 4, "wave": 2}}


def tensors(one):
    return {
        "photo": torch.tensor(one["Photo"]).permute(2, 0, 1)[None] / 255,
        "wave": torch.tensor(one["wave"]).float()[None, None],
        "codes": torch.tensor(one["codes"].to_numpy()),
    }


class Towers(nn.Module):
    """Each input needs another layout or dtype, and the first layer speaks for none but its own."""

    def __init__(self):
        super().__init__()
        self.look = nn.Embedding(9, 2)
        self.see = nn.Sequential(nn.Conv2d(3, 2, 12), nn.BatchNorm2d(2), nn.Flatten())
        self.hear = nn.Sequential(nn.Conv1d(1, 2, 16), nn.Dropout(), nn.Flatten())
        self.head = nn.Linear(8, 3)

    def join(self, photo, wave, codes):
        found = self.see(photo * 2 - 1), self.hear(wave), self.look(codes).flatten(1)
        return self.head(torch.cat(found, 1))

    def forward(self, photo, wave, codes):
        return self.join(photo, wave, codes)


class ByKeyword(Towers):
    def forward(self, scale=1.0, *, codes, labels=None, wave=None, photo):
        assert labels is None
        return self.join(photo, wave, codes) * scale


class ByAnyKeyword(Towers):
    def forward(self, **given):
        return self.join(given["Photo"], given["wave"], given["codes"])


class InOneDict(Towers):
    def forward(self, batch: dict[str, torch.Tensor]):
        return self.join(batch["Photo"], batch["wave"], batch["codes"])


class InOneDictWithLabels(Towers):
    def forward(self, batch, labels=None, weights=None):
        return {"logits": self.join(batch["Photo"], batch["wave"], batch["codes"])}


class InOrder(Towers):
    def forward(self, a, b, c):
        return self.join(b, a, c)


def examples(form=Towers):
    one = {name: torch.cat([value] * 3) for name, value in tensors(MIXED).items()}
    return tuple(one.values()) if form is Towers else ({"Photo": one.pop("photo"), **one},)


def reloaded(module):
    file = io.BytesIO()
    torch.jit.save(module, file)
    return torch.jit.load(io.BytesIO(file.getvalue()))


FORMS = {
    "in training": lambda net: net,
    "scripted": torch.jit.script,
    "traced and loaded": lambda net: reloaded(torch.jit.trace(net.eval(), examples(type(net)))),
    "frozen": lambda net: torch.jit.freeze(torch.jit.script(net.eval())),
    "exported for three": lambda net: torch.export.export(net.eval(), examples(type(net))),
    "compiled": partial(torch.compile, backend="eager"),
    "parallel": nn.DataParallel,
    "in doubles": lambda net: net.double(),
}


def module_case(build, form=FORMS["in training"]):
    net = build()
    reference = copy.deepcopy(net).eval()
    model = form(net)
    own = lambda one: reference.join(**tensors(one))  # noqa: E731
    return Case(model, MIXED, own, "score", MIXED_OPTIONS, (net, model))


def exported_by_keyword(net):
    return torch.export.export(net.eval(), (), tensors(MIXED))


# Keras


def keras_case(names, structure):
    photo, wave = keras.Input((12, 12, 3), name=names[0]), keras.Input((16, 1), name=names[1])
    if len(names) == 3:
        codes = [keras.Input((2,), dtype="int32", name=names[2])]
    else:
        codes = [keras.Input((1,), dtype="int32", name=name) for name in names[2:]]
    found = layers.Rescaling(1 / 2550)(photo), wave, *map(layers.Embedding(9, 2), codes)
    joined = layers.Concatenate()([layers.Flatten()(one) for one in found])
    answer = layers.Dense(3, "softmax")(layers.Dropout(0.5)(joined))
    model = keras.Model(structure(wave, photo, *codes), answer)

    def own(one):
        cells = np.split(one["codes"].to_numpy(), len(codes), axis=1)
        return model.predict_on_batch(
            structure(one["wave"][None, :, None], one["Photo"][None], *cells)
        )

    return Case(model, MIXED, own, "probability", MIXED_OPTIONS, (model,))


KERAS = {
    "a list": (["photo", "wave", "codes"], lambda *ones: list(ones[::-1])),
    "a dict": (["photo", "wave", "codes"], lambda w, p, c: {"wave": w, "photo": p, "codes": c}),
    "in order": (["a", "b", "c"], lambda *ones: list(ones)),
    "one name amiss": (["picture", "wave", "codes"], lambda *ones: list(ones[::-1])),
    "an input for each column": (["photo", "wave", "shop", "brand"], lambda *ones: list(ones)),
}


def subclassed_case():
    class Sum(keras.Model):
        def __init__(self):
            super().__init__()
            self.head = layers.Dense(3)

        def call(self, inputs):
            return self.head(inputs["left"] + 2 * inputs["right"])

    model, x = Sum(), {"left": WAVE, "right": WAVE[::-1]}
    own = lambda one: model({name: value[None] for name, value in one.items()})  # noqa: E731
    own(x)
    return Case(model, x, own, "score", {"features": 3}, (model,))


# ONNX


def onnx_case(count):
    runtime, parser = pytest.importorskip("onnxruntime"), pytest.importorskip("onnx.parser")
    graph = parser.parse_model(f"""<ir_version: 8, opset_import: ["": 15]>
        towers (float[{count},3,12,12] photo, int64[{count},2] codes, double[{count},1,16] wave)
            => (float[{count},3] scores) {{
            colours = ReduceMean <axes = [2, 3], keepdims = 0> (photo)
            amounts = Cast <to = 1> (codes)
            amount = ReduceMean <axes = [1]> (amounts)
            peak = ReduceMax <axes = [2], keepdims = 0> (wave)
            loud = Cast <to = 1> (peak)
            scaled = Mul(colours, amount)
            scores = Add(scaled, loud)
        }}""")
    session = runtime.InferenceSession(graph.SerializeToString())

    def own(one):
        feed = {name: value.numpy() for name, value in tensors(one).items()}
        feed["wave"] = one["wave"][None, None]
        return session.run(None, {name: one.repeat(3, axis=0) for name, one in feed.items()})[0][0]

    return Case(session, MIXED, own, "score", MIXED_OPTIONS)


# Hugging Face

TINY = {
    "hidden_size": 8,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 8,
    "initializer_range": 0.5,
}
PAIRS = {
    "tuple": (QUERY, PASSAGE),
    "its own names": {"text_pair": PASSAGE, "text": QUERY},
    "usual names": {"Passage": PASSAGE, "Query": QUERY},
    "any names": {"title": QUERY, "body": PASSAGE},
}


def in_order(one):
    values = list(one.values()) if isinstance(one, dict) else one
    return values[::-1] if {"text", "Query"} & set(one) else values


def tokenizer_for(family="Bert", side="right"):
    names = ["input_ids", "attention_mask"] + ["token_type_ids"] * (family == "Bert")
    vocab = {word: index for index, word in enumerate(WORDS)}
    return hf.BertTokenizer(vocab=vocab, padding_side=side, model_input_names=names)


def classifier(family, labels):
    config = getattr(hf, f"{family}Config")
    return getattr(hf, f"{family}ForSequenceClassification")(
        config(vocab_size=len(WORDS), pad_token_id=0, num_labels=labels, **TINY)
    ).eval()


def pair_case(piped, family="Bert", side="right", labels=3, x=PAIRS["tuple"]):
    model, tokenizer = classifier(family, labels), tokenizer_for(family, side)
    pipe = hf.pipeline("text-classification", model, tokenizer=tokenizer)
    reference = copy.deepcopy(pipe)
    model.train()

    def own(one):
        first, second = in_order(one)
        if piped:
            records = reference({"text": first, "text_pair": second}, top_k=None)
            return [record["score"] for record in sorted(records, key=lambda one: one["label"])]
        inputs = reference.tokenizer([first], [second], return_tensors="pt")
        logits = reference.model(**inputs).logits
        return logits.sigmoid() if labels == 1 else logits.softmax(1)

    given = pipe if piped else (model, tokenizer)
    return Case(given, x, own, "probability", parts=(model, tokenizer))


def chat_case(piped):
    case = pair_case(piped)
    reference = copy.deepcopy(case.parts[0]).eval()
    case.parts[1].chat_template = "[CLS]{% for m in messages %}{{ m.content }} [MASK] {% endfor %}"
    case.x = [{"role": "user", "content": QUERY}, {"role": "assistant", "content": PASSAGE}]
    tokenizer = copy.deepcopy(case.parts[1])
    encode = partial(tokenizer.apply_chat_template, return_tensors="pt", return_dict=True)
    case.own = lambda one: reference(**encode(one)).logits.softmax(1)
    return case


def cross_encoder_case(labels, activation, kind):
    library = pytest.importorskip("sentence_transformers")
    with tempfile.TemporaryDirectory() as folder:
        classifier("Bert", labels).save_pretrained(folder)
        tokenizer_for().save_pretrained(folder)
        model, reference = (library.CrossEncoder(folder, activation_fn=activation) for _ in "ab")
    own = lambda one: reference.predict([in_order(one)], apply_softmax=labels > 1)  # noqa: E731
    return Case(model.train(), PAIRS["usual names"], own, kind, parts=(model, model.tokenizer))


def captioned_case(model, processor, read, kind):
    x = {"caption": PASSAGE, "photo": PIL.Image.fromarray(PHOTO)}
    reference, prepare = copy.deepcopy(model).eval(), copy.deepcopy(processor)

    def own(one):
        return read(
            reference(**prepare(text=one["caption"], images=one["photo"], return_tensors="pt"))
        )

    parts = model.train(), processor.tokenizer
    return Case((model, processor), x, own, kind, {"features": {"photo": 4}}, parts)


def clip_case():
    ends = {"vocab_size": len(WORDS), "pad_token_id": 0, "bos_token_id": 2, "eos_token_id": 3}
    pictures = {"image_size": 12, "patch_size": 6}
    model = hf.CLIPModel(hf.CLIPConfig(text_config=TINY | ends, vision_config=TINY | pictures))
    processor = hf.CLIPProcessor(hf.CLIPImageProcessorPil(size=12, crop_size=12), tokenizer_for(""))
    scale = model.logit_scale.exp()
    return captioned_case(model, processor, lambda out: out.logits_per_image / scale, "value")


def vilt_case():
    sizes = {"vocab_size": len(WORDS), "image_size": 12, "patch_size": 6, "num_labels": 3}
    model = hf.ViltForQuestionAnswering(hf.ViltConfig(**TINY, **sizes))
    images = hf.ViltImageProcessorPil(size={"shortest_edge": 12}, size_divisor=6)
    processor = hf.ViltProcessor(images, tokenizer_for())
    return captioned_case(model, processor, lambda out: out.logits.sigmoid(), "probability")


# scikit-learn and boosters

MAILS = pd.DataFrame(
    {
        "id": range(60),
        "body": [" ".join(RNG.choice(WORDS[5:], 3)) for _ in range(60)],
        "subject": [" ".join(RNG.choice(WORDS[5:], 2)) for _ in range(60)],
        "size": RNG.normal(size=60),
        "sender": RNG.choice(["shop", "friend"], 60),
    }
)
SPAM = (MAILS["body"].str.contains("bad") | MAILS["subject"].str.contains("good")).astype(int)
MAIL = {"Subject": QUERY, "body": PASSAGE}
ROWS = MAILS.drop(columns=["id", "subject"])
BY_WORD = {"data": ROWS, "features": {"body": "words"}}


def mail_frame(one):
    return pd.DataFrame({"body": [one["body"]], "subject": [one["Subject"]]})


def two_texts(subject="subject", body="body"):
    words = make_column_transformer((CountVectorizer(), subject), (TfidfVectorizer(), body))
    return make_pipeline(words, LogisticRegression())


def beside_columns(last=None):
    steps = (CountVectorizer(), "body"), (StandardScaler(), ["size"]), (OneHotEncoder(), ["sender"])
    return make_pipeline(make_column_transformer(*steps), last or LogisticRegression())


def estimator_case(build, X, x, form, options=None):
    model = build().fit(X, SPAM)
    own = lambda one: model.predict_proba(form(one))  # noqa: E731
    return Case(model, x, own, "probability", options or {}, (model,))


def catboost(*texts, **options):
    library = pytest.importorskip("catboost")
    plain = {
        "dictionaries": [{"dictionary_id": "Word", "occurrence_lower_bound": "1"}],
        "feature_calcers": ["BoW"],
    }
    settings = {"verbose": 0, "allow_writing_files": False, "thread_count": 1, **plain}
    return library.CatBoostClassifier(10, text_features=list(texts), **settings, **options)


def xgboost():
    return beside_columns(pytest.importorskip("xgboost").XGBClassifier(n_estimators=5))


def one_row(one):
    return one if isinstance(one, pd.DataFrame) else pd.DataFrame([one])


def on_dicts(first=DictVectorizer):
    return make_pipeline(first(), LogisticRegression())


def voting():
    return VotingClassifier([("a", two_texts()), ("b", two_texts())], voting="soft")


TEXTS, ROW = MAILS[["body", "subject"]], ROWS[:1].assign(body=PASSAGE)
# How to build it, what it is fitted on, the instance, the instance as it reads it, and options.
ESTIMATORS = {
    "two texts": (two_texts, TEXTS, MAIL, mail_frame),
    "two texts, and columns that it drops": (two_texts, MAILS, MAIL, mail_frame),
    "two texts in a tuple": (
        two_texts,
        TEXTS,
        (PASSAGE, QUERY),
        lambda one: pd.DataFrame([one], columns=TEXTS.columns),
    ),
    "two texts, fitted on an array": (
        partial(two_texts, 0, 1),
        TEXTS.to_numpy(),
        MAIL,
        lambda one: np.array([list(one.values())], object),
    ),
    "a search": (lambda: GridSearchCV(two_texts(), {}, cv=2), MAILS, MAIL, mail_frame),
    "calibrated": (lambda: CalibratedClassifierCV(two_texts(), cv=2), MAILS, MAIL, mail_frame),
    # Its own decision takes one of the calls, so only the whole set of samples is the same.
    "a vote": (voting, TEXTS, MAIL, mail_frame, {"num_samples": 99}),
    "one text in a column": (
        partial(two_texts, "body"),
        MAILS,
        PASSAGE,
        lambda one: pd.DataFrame({"body": [one]}),
    ),
    "a text column by words": (beside_columns, ROWS, ROW, one_row, BY_WORD),
    "a text beside a row": (
        beside_columns,
        ROWS,
        {"body": PASSAGE, "rest": ROW.drop(columns="body")},
        lambda one: one["rest"].assign(body=one["body"]),
        {"data": {"rest": ROWS.drop(columns="body")}},
    ),
    "a text beside fixed values": (
        beside_columns,
        ROWS,
        {"body": PASSAGE, "size": 0.5, "sender": "shop"},
        one_row,
        {"features": {"size": None, "sender": None}},
    ),
    "XGBoost after a vectoriser": (xgboost, ROWS, ROW, one_row, BY_WORD),
    "dicts of a row": (
        on_dicts,
        ROWS.to_dict("records"),
        ROWS.to_dict("records")[0],
        lambda one: one_row(one).to_dict("records"),
        {"data": ROWS},
    ),
    "dicts of parts": (
        on_dicts,
        TEXTS.to_dict("records"),
        TEXTS.to_dict("records")[0],
        lambda one: [one],
    ),
    "a vectoriser that picks its own text": (
        partial(on_dicts, partial(CountVectorizer, preprocessor=str)),
        TEXTS.to_dict("records"),
        MAIL,
        lambda one: [one],
    ),
    "CatBoost, two texts": (partial(catboost, "body", "subject"), TEXTS, MAIL, mail_frame),
    "CatBoost, a text column by words": (
        partial(catboost, "body", cat_features=["sender"]),
        ROWS,
        ROW,
        one_row,
        BY_WORD,
    ),
}

PAIRINGS = {"pipeline": True, "pair": False}
ZOO = {
    **{
        f"torch {build.__name__}, {way}": partial(module_case, build, form)
        for build in (Towers, InOneDict)
        for way, form in FORMS.items()
    },
    **{
        f"torch {build.__name__}": partial(module_case, build)
        for build in (ByKeyword, ByAnyKeyword, InOneDictWithLabels, InOrder)
    },
    "torch exported by keyword": partial(module_case, ByKeyword, exported_by_keyword),
    **{f"Keras, {name}": partial(keras_case, *entry) for name, entry in KERAS.items()},
    "Keras, subclassed": subclassed_case,
    **{f"ONNX, batches of {count}": partial(onnx_case, count) for count in ("N", "3")},
    **{
        f"{family} {way}, padded on the {side}": partial(pair_case, piped, family, side)
        for family in ("Bert", "Llama")
        for side in ("left", "right")
        for way, piped in PAIRINGS.items()
    },
    **{
        f"reranker {way}, {name}": partial(pair_case, piped, labels=1, x=x)
        for name, x in PAIRS.items()
        for way, piped in PAIRINGS.items()
    },
    **{f"chat {way}": partial(chat_case, piped) for way, piped in PAIRINGS.items()},
    "CrossEncoder, sigmoid": partial(cross_encoder_case, 1, None, "probability"),
    "CrossEncoder, logit": partial(cross_encoder_case, 1, nn.Identity(), "value"),
    "CrossEncoder, classes": partial(cross_encoder_case, 3, None, "probability"),
    "CLIP": clip_case,
    "ViLT": vilt_case,
    **{name: partial(estimator_case, *entry) for name, entry in ESTIMATORS.items()},
}


@pytest.mark.parametrize("name", ZOO)
def test_the_contract(name, kind, state):
    keras.utils.set_random_seed(0)
    case = ZOO[name]()

    def states():
        return [(pickle.dumps if name in ESTIMATORS else state)(part) for part in case.parts]

    before, options = states(), {"num_samples": 24, **case.options}
    found = [Explainer(case.model, case.x, batch_size=size, **options).explain() for size in (1, 7)]
    assert states() == before

    def own(one):
        answer = case.own(one)
        return np.ravel(answer.tolist() if hasattr(answer, "tolist") else answer)

    def each(batch):
        rows = range(len(batch))
        ones = [batch[row : row + 1] for row in rows] if hasattr(batch, "iloc") else batch
        return [own(one)[best] for one in ones]

    best = own(case.x).argmax()
    # The same samples, each put to the framework alone.
    direct = Explainer(each, case.x, **options).explain()
    assert direct.weights.any()
    for result in found:
        assert (result.target in (best, f"LABEL_{best}"), kind(result)) == (True, case.kind)
        assert result.prediction == pytest.approx(own(case.x)[best], abs=1e-5)
        assert result.weights == pytest.approx(direct.weights, abs=1e-4)
