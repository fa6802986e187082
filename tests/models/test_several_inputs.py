"""How parts are matched to a model's inputs, and what is said when they cannot be."""

import copy
from collections import namedtuple

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import make_pipeline

from ipylime import explain

from .test_several_inputs_contract import (
    CODES,
    KERAS,
    MAIL,
    MAILS,
    MIXED,
    MIXED_OPTIONS,
    PASSAGE,
    PHOTO,
    QUERY,
    ROW,
    ROWS,
    SPAM,
    TEXTS,
    WAVE,
    InOneDict,
    InOrder,
    Towers,
    beside_columns,
    catboost,
    classifier,
    hf,
    keras,
    keras_case,
    mail_frame,
    nn,
    on_dicts,
    tensors,
    tokenizer_for,
    torch,
    two_texts,
)

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.fixture(autouse=True)
def _seeded():
    keras.utils.set_random_seed(0)


def quick(model, x, **options):
    return explain(model, x, num_samples=16, **options)


def said(model, x, **options):
    return " ".join(quick(model, x, **options).notes)


def pair(labels=3):
    return classifier("Bert", labels), tokenizer_for()


def piped(task="text-classification", **settings):
    model, tokenizer = pair()
    return hf.pipeline(task, model, tokenizer=tokenizer, **settings)


def test_a_note_says_which_parts_went_by_their_order():
    assert "by their order" not in said(Towers(), MIXED, **MIXED_OPTIONS)
    ways = "'wave' to 'a', 'Photo' to 'b', 'codes' to 'c'"
    assert ways in said(InOrder(), MIXED, **MIXED_OPTIONS)
    assert "order: 'Photo' to 'picture'." in said(
        keras_case(*KERAS["one name amiss"]).model, MIXED, **MIXED_OPTIONS
    )


def test_a_note_names_a_part_that_the_model_does_not_read():
    model = two_texts().fit(TEXTS, SPAM)
    result = quick(model, {"to": "me", **MAIL})
    assert "no column for 'to'" in " ".join(result.notes)
    assert result.prediction == pytest.approx(model.predict_proba(mail_frame(MAIL)).max())


def of_one_text():
    return make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(MAILS["body"], SPAM)


TWO = {"photo": PHOTO, "wave": WAVE}
REFUSED = {
    "inputs are 'photo', 'wave', 'codes', and the instance's parts are 'photo', 'wave'": (
        Towers,
        TWO,
    ),
    "only input is 'batch'.* in one dict, it failed: KeyError: 'Photo'": (InOneDict, TWO),
    "only input is 'input', and the instance's parts are": (lambda: nn.Conv2d(3, 2, 12), TWO),
    "The part 'wave' does not suit the model's input 'wave'. This model reads only numbers": (
        lambda: keras_case(*KERAS["a list"]).model,
        {"photo": PHOTO, "wave": "a text", "codes": WAVE[:2]},
    ),
    "columns are 'body', 'subject', and the instance's only part is 'body'": (
        lambda: two_texts().fit(MAILS, SPAM),
        {"body": PASSAGE},
    ),
    "parts are 'body', 'title', 'to'": (
        lambda: two_texts().fit(MAILS, SPAM),
        {"body": PASSAGE, "title": QUERY, "to": "me"},
    ),
    "reads one text, and the instance has the parts 'Subject', 'body'": (of_one_text, MAIL),
    "reads one row, and the instance has the parts": (
        lambda: LogisticRegression().fit(CODES.to_numpy(), SPAM[:30]),
        MAIL,
    ),
    "neither: its parts are 'first', 'second', 'third'": (pair, ("a", "good", "film")),
    "its part 'passages' is a list of texts": (piped, {"query": QUERY, "passages": [PASSAGE]}),
    "its part 'photo' is not a text": (pair, {"query": QUERY, "photo": PHOTO}),
    "Pass its tokenizer": (lambda: pair()[0], (QUERY, PASSAGE)),
    "reads one text, and the instance has the parts 'first'": (
        lambda: piped("zero-shot-classification", candidate_labels=["good", "bad"]),
        (QUERY, PASSAGE),
    ),
}


@pytest.mark.parametrize("message", REFUSED)
def test_parts_that_do_not_fit_are_refused_by_name(message):
    build, x = REFUSED[message]
    with pytest.raises(ValueError, match=message):
        quick(build(), x)


def test_a_model_of_one_text_reads_a_lone_part_or_column():
    model = of_one_text()
    alone = explain(model, PASSAGE).weights
    assert explain(model, {"body": PASSAGE}).weights == pytest.approx(alone)
    by_words = {"data": ROWS[["body"]], "features": {"body": "words"}}
    assert explain(model, ROW[["body"]], **by_words).weights == pytest.approx(alone)
    with pytest.raises(ValueError, match="reads one text, and the row has the columns 'body'"):
        explain(model, ROW, data=ROWS)


SHOP, BRAND = 7, 2
ROW_FORMS = {
    "frame": pd.DataFrame({"shop": [SHOP], "brand": [BRAND]}),
    "series": pd.Series({"shop": SHOP, "brand": BRAND}),
    "dict, out of order": {"Brand": BRAND, "shop": SHOP},
    "named tuple": namedtuple("Row", "Index shop brand")(0, SHOP, BRAND),
    "array": np.array([SHOP, BRAND]),
    "list": [SHOP, BRAND],
}


@pytest.mark.parametrize("fixed", [{}, {"codes": None}])
@pytest.mark.parametrize("form", ROW_FORMS)
def test_a_row_in_any_form_reaches_its_input_in_the_order_of_data(form, fixed):
    net, features = Towers().eval(), MIXED_OPTIONS["features"] | fixed
    result = quick(
        net, {**MIXED, "codes": ROW_FORMS[form]}, data={"codes": CODES}, features=features
    )
    own = net(**tensors({**MIXED, "codes": ROW_FORMS["frame"]}))
    assert result.prediction == pytest.approx(own.max().item(), abs=1e-5)


@pytest.mark.parametrize("form", ["polars", "pyarrow", "dict"])
def test_a_row_beside_a_text_fills_a_pipeline_s_other_columns(form):
    model, rest = beside_columns().fit(ROWS, SPAM), ROWS.drop(columns="body")
    if form == "dict":
        data, row = rest, rest.to_dict("records")[0]
    else:
        library = pytest.importorskip(form)
        data = getattr(library, "table", None) or library.DataFrame
        data = data(rest.to_dict("list"))
        row = data[:1]
    result = quick(model, {"body": PASSAGE, "rest": row}, data={"rest": data})
    assert result.prediction == pytest.approx(model.predict_proba(ROW).max())


def test_inputs_that_meet_no_layer_alone_and_fixed_values():
    class Joined(nn.Module):
        def __init__(self):
            super().__init__()
            self.see, self.count = nn.Conv2d(4, 3, 12), nn.Linear(1, 3)

        def forward(self, rgb, depth, age, shift, allowed, extra=None):
            assert (extra, shift.dtype) == (None, torch.long)
            seen = self.see(torch.cat([rgb, depth], 1)).flatten(1)
            return (seen + self.count(age) + shift[:, None]).masked_fill(~allowed, -9)

    net, allowed = Joined(), np.array([False, True, False])
    fixed = {"age": 3, "shift": 2, "allowed": allowed, "extra": None}
    features = {"rgb": 4, "depth": 4, **dict.fromkeys(fixed)}
    result = quick(net, {"rgb": PHOTO, "depth": PHOTO[..., 0], **fixed}, features=features)
    rgb = tensors(MIXED)["photo"]
    own = net(rgb, rgb[:, :1], torch.tensor([[3.0]]), torch.tensor([2]), torch.tensor(allowed))
    assert (result.target, result.prediction) == (1, pytest.approx(own[0, 1].item(), abs=1e-5))


def test_each_input_takes_the_dtype_of_its_own_layer():
    class Halves(nn.Module):
        def __init__(self):
            super().__init__()
            self.a, self.b = nn.Linear(16, 2).bfloat16(), nn.Linear(16, 2).double()

        def forward(self, left, right):
            return self.a(left).double() + self.b(right)

    net, wave = Halves(), torch.tensor(WAVE)[None]
    result = quick(net, {"left": WAVE, "right": WAVE}, features=2)
    assert result.prediction == pytest.approx(net(wave.bfloat16(), wave).max().item(), abs=1e-2)


def test_an_optional_keras_input_may_be_left_out():
    class Shift(keras.Layer):
        def call(self, values, by=None):
            return values if by is None else values + by

    wave, by = keras.Input((16,), name="wave"), keras.Input((16,), name="by", optional=True)
    model = keras.Model([wave, by], keras.layers.Dense(2)(Shift()(wave, by)))
    for x, given in (({"wave": WAVE}, None), ({"wave": WAVE, "by": WAVE}, WAVE[None])):
        own = model([WAVE[None], given]).max().item()
        assert quick(model, x, features=2).prediction == pytest.approx(own, abs=1e-5)


def test_an_onnx_pipeline_takes_texts_by_name():
    runtime, skl2onnx = pytest.importorskip("onnxruntime"), pytest.importorskip("skl2onnx")
    model, strings = two_texts().fit(TEXTS, SPAM), skl2onnx.common.data_types.StringTensorType
    inputs = [(name, strings([None, 1])) for name in TEXTS]
    options = {type(step): {"locale": "C"} for _, step, _ in model[0].transformers_}
    graph = skl2onnx.convert_sklearn(model, initial_types=inputs, options=options)
    session = runtime.InferenceSession(graph.SerializeToString())
    for x, more in ((MAIL, {}), (TEXTS[:1], {"data": TEXTS, "features": {"body": "words"}})):
        found = explain({"graph": session, "pipeline": model}, x, **more)
        assert found["graph"].weights == pytest.approx(found["pipeline"].weights, abs=1e-5)


def test_a_model_of_dicts_gets_no_key_for_an_empty_cell():
    records = ROWS.to_dict("records")
    del records[0]["size"]
    model, data = on_dicts().fit(records, SPAM), pd.DataFrame(records)
    result = quick(model, data[:1], data=data)
    assert result.prediction == pytest.approx(model.predict_proba(records[:1]).max())
    assert "left out of the dict" in " ".join(result.notes)


def test_a_vectoriser_of_the_user_s_own_still_gets_the_table():
    class OfBody(TfidfVectorizer):
        def transform(self, rows):
            return super().transform(rows["body"])

    model = make_pipeline(OfBody(), LogisticRegression()).fit(ROWS["body"], SPAM)
    assert quick(model, ROW, data=ROWS).prediction == pytest.approx(model.predict_proba(ROW).max())


def test_the_model_s_own_decision_holds():
    plain = two_texts().fit(TEXTS, SPAM)
    strict = FixedThresholdClassifier(two_texts(), threshold=0.999).fit(TEXTS, SPAM)
    own = [model.predict(mail_frame(MAIL))[0] for model in (plain, strict)]
    assert [quick(model, MAIL).target for model in (plain, strict)] == own == [1, 0]
    assert quick(plain, MAIL, threshold=0.999).target == 0


def test_models_that_read_the_parts_in_different_ways_are_compared():
    models = {
        "pipeline": two_texts().fit(MAILS, SPAM),
        "booster": catboost("body", "subject").fit(TEXTS, SPAM),
        "function": lambda batch: [[0.3, 0.7] if "bad" in one["body"] else [1, 0] for one in batch],
    }
    together = explain(models, MAIL, target=1)
    for name, model in models.items():
        assert together[name].weights == pytest.approx(explain(model, MAIL, target=1).weights)


@pytest.mark.parametrize(
    ("x", "order"),
    [
        ((QUERY, PASSAGE), None),
        ({"text_pair": PASSAGE, "text": QUERY}, None),
        ({"hypothesis": PASSAGE, "premise": QUERY}, "'premise' and 'hypothesis'"),
        ({"text": PASSAGE, "query": QUERY}, "'query' and 'text'"),
        ({"b": QUERY, "a": PASSAGE}, "'b' and 'a'"),
        ([{"role": "user", "content": QUERY}, {"role": "bot", "content": PASSAGE}], "'user' and"),
    ],
)
def test_the_order_of_a_pair_is_told_where_it_was_assumed(x, order):
    model = pair()
    result = quick(model, x)
    assert result.prediction == pytest.approx(quick(model, (QUERY, PASSAGE)).prediction)
    told = [note for note in result.notes if "as a pair" in note]
    assert [f"The model reads {order}" in note for note in told] == [True] * bool(order)


@pytest.mark.parametrize(
    ("truncation", "words", "cut"),
    [
        (True, (2, 12), "the end of 'second' is"),
        (True, (12, 12), "the end of 'first' and of 'second' is"),
        ("only_first", (5, 6), "the end of 'first' is"),
    ],
)
def test_a_long_pair_is_cut_as_the_pipeline_cuts_it(truncation, words, cut):
    pipe, x = piped(truncation=truncation, max_length=12), ("good " * words[0], "bad " * words[1])
    result, own = quick(pipe, x), copy.deepcopy(pipe)({"text": x[0], "text_pair": x[1]})
    assert (result.target, result.prediction) == (own["label"], pytest.approx(own["score"]))
    assert f"{sum(words) + 3} tokens against 12, so {cut}" in " ".join(result.notes)


def test_a_reranker_takes_a_threshold_once_its_classes_are_named():
    model, x, names = pair(1), (QUERY, PASSAGE), ["irrelevant", "relevant"]
    score = quick(model, x).prediction
    with pytest.raises(ValueError, match="give two class_names"):
        quick(model, x, threshold=0.5)
    below, above = (quick(model, x, class_names=names, threshold=score + d) for d in (-0.01, 0.01))
    assert (below.target, below.prediction) == ("relevant", pytest.approx(score))
    assert (above.target, above.prediction) == ("irrelevant", pytest.approx(1 - score))
