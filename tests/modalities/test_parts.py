"""Dicts, tuples and chats."""

import copy
import json
import pickle
import re
from collections import namedtuple

import numpy as np
import pandas as pd
import PIL.Image
import pytest

from ipylime import Explainer, explain, load

MAIL = {"subject": "Free offer", "body": "Send money, free of charge"}
PHOTO = np.random.default_rng(0).random((12, 12, 3))
CHAT = [
    {"role": "system", "content": "Be brief"},
    {"role": "user", "content": "Hello"},
    {"role": "assistant", "content": "Hi"},
    {"role": "user", "content": "Any news", "name": "ann"},
]


def spam(mails):
    return [0.1 + 0.5 * ("Free" in m["subject"]) + 0.2 * ("money" in m["body"]) for m in mails]


def weights(result):
    return {
        name: w for name, w in zip(result.features, result.weights, strict=True) if abs(w) > 1e-6
    }


def test_the_same_word_in_two_parts_is_two_features():
    result = explain(spam, MAIL)
    assert result.exact
    assert weights(result) == pytest.approx({"subject: Free": 0.5, "body: money": 0.2})
    assert "body: free" in result.features


def test_the_weights_are_those_of_the_same_features_in_one_text():
    def score(words):
        return np.tanh(("a" in words) * ("d" in words) - 0.5 * ("b" in words) + 0.2 * len(words))

    alone = explain(lambda texts: [score(text.split()) for text in texts], "a b c d e")
    parted = explain(lambda xs: [score(" ".join(x).split()) for x in xs], ("a b", "c d e"))
    assert parted.features == ("first: a", "first: b", "second: c", "second: d", "second: e")
    assert parted.weights == pytest.approx(alone.weights)


Pair = namedtuple("Pair", "query passage")


@pytest.mark.parametrize(
    ("x", "names"),
    [
        (MAIL, ["subject", "body"]),
        (("why", "because", "so"), ["first", "second", "third"]),
        (Pair("why", "because"), ["query", "passage"]),
        (CHAT, ["system", "user", "assistant", "user 2"]),
        ({"q": "why", "passages": ("a", "b"), 7: "x"}, ["q", "passages", "7"]),
        (
            [{"role": "user", "content": [{"type": "text", "text": "a"}, {"type": "audio"}]}],
            ["user"],
        ),
    ],
)
def test_a_function_gets_new_instances_shaped_like_x(x, names, recorder):
    def spoiler(batch):
        for one in batch:
            if not isinstance(one, tuple):
                one.clear()
        return np.zeros(len(batch))

    model, before = recorder(spoiler), copy.deepcopy(x)
    result = explain(model, x, num_samples=20)
    assert list(dict.fromkeys(name.split(":")[0] for name in result.features)) == names
    assert x == before == model.inputs[0]
    assert {(type(one), len(one)) for one in model.inputs} == {(type(x), len(x))}


@pytest.mark.parametrize(
    "part",
    [
        PHOTO,
        PHOTO[None],
        PIL.Image.fromarray((255 * PHOTO).astype(np.uint8)),
        np.sin(np.arange(40, dtype=np.float32)),
        pd.Series(np.sin(np.arange(40))),
    ],
    ids=["array", "batch of one", "PIL", "1-D", "Series"],
)
def test_an_array_or_a_picture_keeps_its_form(part, recorder):
    model = recorder()
    explain(model, {"seen": part, "said": "a b"}, features={"seen": 4}, num_samples=12)
    assert np.array_equal(model.inputs[0]["seen"], part)
    forms = {
        (type(x["seen"]), np.shape(x["seen"]), np.asarray(x["seen"]).dtype) for x in model.inputs
    }
    assert forms == {(type(part), np.shape(part), np.asarray(part).dtype)}
    assert any(not np.array_equal(x["seen"], part) for x in model.inputs)


def test_each_part_takes_its_own_options():
    def model(xs):
        return [x["photo"][:, :6, :6].mean() + x["caption"].count("?") for x in xs]

    x = {"caption": "One cat. Two dogs.", "photo": PHOTO.transpose(2, 0, 1)}
    result = explain(
        model,
        x,
        features={"Caption": "sentences", "photo": ("grid", 4)},
        fill={"caption": "?", "photo": 0},
        axes={"photo": ("channel", "height", "width")},
    )
    assert result.features[:3] == ("caption: One cat.", "caption: Two dogs.", "photo: region 0")
    assert result.weights[2] == pytest.approx(PHOTO[:6, :6].mean())
    assert result.weights[0] == pytest.approx(-1)
    assert result.features[result.segments[0, 0]] == "photo: region 0"


def test_a_part_that_is_fixed_or_empty_is_sent_as_it_is(recorder):
    model = recorder(lambda xs: [len(x["passages"]) / 10 for x in xs])
    x = {"question": "Why?", "passages": ["a b", "c", ""], "k": 3, "cc": " ", "to": None}
    result = explain(model, x, features={"question": None, "k": None})
    assert weights(result) == pytest.approx({f"passages: {i}": 0.1 for i in range(3)})
    assert all(one | {"passages": 0} == x | {"passages": 0} for one in model.inputs)
    assert ["a b", ""] in [one["passages"] for one in model.inputs]


@pytest.mark.parametrize("form", [np.array, lambda texts: np.array(texts, object), pd.Series])
def test_an_array_of_texts_is_a_list_of_them(form):
    def model(batch):
        assert {type(x[part]) for x in batch for part in ("found", "fixed")} == {list}
        return [0.5 * ("b c" in x["found"]) + 0.1 * len(x["fixed"]) for x in batch]

    x = {"found": form(["a", "b c"]), "fixed": form(["d e"]), "none": form([])}
    result = explain(model, x, features={"fixed": None})
    assert weights(result) == pytest.approx({"found: 1": 0.5})
    assert result.prediction == pytest.approx(0.6)
    assert "d e" in result._repr_html_()


def test_one_item_of_a_list_can_be_split():
    def model(xs):
        return [0.1 * len(x["passages"]) + any("cat" in p for p in x["passages"]) for x in xs]

    explainer = Explainer(
        model, {"passages": ["a dog", "a cat"]}, features={"passages": {1: "words"}}
    )
    assert weights(explainer.explain()) == pytest.approx(
        {"passages: 0": 0.1, "passages: 1: cat": 1}
    )
    assert explainer.what_if(hide=["passages: 1"]) == pytest.approx(0.2)


def test_a_part_can_be_a_row(loans):
    def model(xs):
        return [x["loan"]["rooms"] / 10 + ("late" in x["note"]) for x in xs]

    row = loans.iloc[0]
    explainer = Explainer(
        model, {"loan": row, "note": "paid late"}, {"loan": loans}, num_samples=300
    )
    assert weights(explainer.explain())["note: late"] == pytest.approx(1, abs=0.03)
    assert explainer.what_if(["note"], {"loan: rooms": 9}) == pytest.approx(0.9)


def test_a_whole_part_is_hidden_or_kept_by_its_name():
    explainer = Explainer(spam, MAIL, class_names=["ham", "spam"])
    assert explainer.what_if(hide=["Subject"]) == pytest.approx(0.3)
    assert explainer.what_if(hide=["BODY: Money"]) == pytest.approx(0.6)
    [found] = explainer.counterfactuals(1)
    assert (found.changes, found.label) == ({"subject: Free": None}, "ham")
    assert found.instance == MAIL | {"subject": " offer"}
    with pytest.warns(UserWarning, match="No change was found"):
        assert not explainer.counterfactuals(keep=["subject"])


@pytest.mark.parametrize(
    ("x", "options", "words"),
    [
        ({"a": "x", "b": {"c": 1}}, {}, "part 'b'.*dict is of no known kind.*\n.*a list of texts"),
        (MAIL, {"features": {"subjet": None}}, "no part 'subjet'.*'subject'.*\n.*'body'"),
        (MAIL, {"fill": {"title": "x"}}, "no part 'title'"),
        (MAIL, {"features": {"body": "lines"}}, "part 'body'.*\n.*'sentences'"),
        (MAIL, {"features": dict.fromkeys(MAIL)}, "Every part is empty or held fixed"),
        (MAIL, {"sample_rate": 8000}, "sample_rate has no effect"),
        ({"a": "x", "b": PHOTO}, {"axes": {"b": ("height", "width")}}, "part 'b'.*2 names"),
        ({"a": "x", "b": [{"c": "d"}]}, {}, "part 'b'.*list of dict is of no known kind"),
        ({"a": "x", "b": ["c", None]}, {}, "part 'b'.*list of str and NoneType is of no known"),
        ({"a": "x", "b": pd.Series({"c": "d"})}, {}, "part 'b'.*needs reference rows"),
        ({"a": "x", "b": 3}, {}, "needs reference rows.*\n.*hold each number fixed"),
        (["x", "y"], {}, "a tuple or a dict of several parts"),
        (("x", 3), {}, "needs reference rows"),
        ("x", {"modality": "parts"}, "A str has no parts"),
        (MAIL, {"modality": "part"}, "Did you mean 'parts'"),
    ],
)
def test_an_error_names_the_part_and_the_choices(x, options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        explain(spam, x, **options)


def test_with_data_a_dict_of_texts_is_still_a_row():
    data = pd.DataFrame({"subject": ["Free offer", "Hello"], "body": ["a", "b"]})
    result = explain(lambda rows: (rows.subject == "Hello") * 1.0, MAIL, data)
    assert result.features == ("subject", "body")


@pytest.fixture(scope="module")
def mixed():
    def model(xs):
        return [
            x["<i>"][:6].mean() * ("$a$" in x["b"]) + len(x["list"]) + x["wave"].std() for x in xs
        ]

    x = {
        "<i>": PHOTO,
        "b": "</script> $a$",
        "list": ["<u>"],
        "wave": np.sin(np.arange(40)),
        "q": "<s>",
    }
    return explain(
        model, x, features={"<i>": 4, "wave": 2, "q": None}, family="tree", num_samples=60
    )


def test_it_is_saved_as_format_2_and_comes_back_whole(mixed, tmp_path):
    mixed.save(file := tmp_path / "saved.json")
    assert json.loads(file.read_text())["ipylime_format"] == 2
    assert load(file) == mixed == pickle.loads(pickle.dumps(mixed))
    record = json.loads(file.read_text())
    record["display"]["instance"]["parts"][1]["count"] += 1
    file.write_text(json.dumps(record))
    with pytest.raises(ValueError, match="damaged"):
        load(file)


def test_every_export_draws_each_part_and_keeps_text_as_text(mixed, tmp_path):
    page = mixed._repr_html_()
    assert all(f"&lt;{tag}&gt;" in page and f"<{tag}>" not in page for tag in "ius")
    assert page.count("<img") == 2
    mixed.save(tmp_path / "figure.svg")
    figure = (tmp_path / "figure.svg").read_text()
    assert all(f">{name}<" in figure for name in ("&lt;i&gt;", "b", "list", "wave"))


def test_families_comparison_and_shapley_values_see_across_parts():
    def both(mails):
        return [0.1 + 0.6 * ("Free" in m["subject"] and "money" in m["body"]) for m in mails]

    found = explain({"sum": spam, "both": both}, MAIL, family="pairs")
    assert dict(found["both"].as_list()) == pytest.approx({"subject: Free & body: money": 0.6})
    assert weights(found["sum"]) == pytest.approx({"subject: Free": 0.5, "body: money": 0.2})
    shared = weights(explain(both, MAIL, method="shapley"))
    assert shared == pytest.approx({"subject: Free": 0.3, "body: money": 0.3})


def test_the_manuals_examples_give_what_their_comments_say(request):
    page, scope = (request.config.rootpath / "docs/parts.md").read_text("utf-8"), {}
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(code, scope)
        claim, said = (eval(side, scope) for side in code.splitlines()[-1].split("  # "))
        if isinstance(said, list):
            claim, said = dict(claim), pytest.approx(dict(said))
        assert claim == said
