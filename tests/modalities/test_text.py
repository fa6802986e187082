"""Texts as words, tokens and sentences."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from ipylime import Explainer, explain
from ipylime.modalities import Options, represent


def looks_for(word):
    return lambda texts: [0.9 if word in text else 0.2 for text in texts]


def features(text, choice=None):
    return list(represent(text, None, Options(features=choice)).features)


def test_one_word_gets_its_whole_effect():
    assert explain(looks_for("good"), "good").weights.tolist() == pytest.approx([0.7])


@pytest.mark.parametrize("text", ["", "  \t\r\n", "\u00a0\u3000"])
def test_an_empty_text_is_refused(text):
    with pytest.raises(ValueError, match=r"empty.*\nType"):
        explain(looks_for("a"), text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I don't, you won’t: 3.5 or 1,000!", ["I", "don't", "you", "won’t", "3.5", "or", "1,000"]),
        ("यह फ़िल्म अच्छी है", ["यह", "फ़िल्म", "अच्छी", "है"]),
        ("هَذَا كِتَابٌ جَيِّدٌ", ["هَذَا", "كِتَابٌ", "جَيِّدٌ"]),
        ("我喜欢电影", ["我", "喜欢", "电影"]),
        ("ฉันชอบหนัง", ["ฉัน", "ชอบ", "หนัง"]),
        ("Good good GOOD", ["Good"]),
        ("cafe\u0301 CAFÉ cafe", ["cafe\u0301", "cafe"]),
        ("one\x00two \ud83d three", ["one", "two", "three"]),
        ("\ufeffone\u00a0two\u200bthree", ["one", "two", "three"]),
        ("?!", ["?", "!"]),
    ],
)
def test_words_are_whole(text, words):
    assert features(text) == words


@pytest.mark.parametrize(
    "emoji", ["😍", "👩‍👩‍👧‍👦", "👍🏽", "🇫🇷", "1️⃣", "#️⃣", "*\u20e3", "❤️", "‼", "🏳️‍🌈", "🫠"]
)
def test_an_emoji_can_lead_and_shifts_nothing(emoji):
    text = f"🇩🇪 so {emoji} very good"
    assert explain(looks_for(emoji), text).as_list()[0] == (emoji, pytest.approx(0.7))
    assert represent(text, None, Options()).view.pieces[1::2] == text.split()


@pytest.mark.parametrize("choice", ["words", "tokens", "sentences", str.split])
def test_markup_and_line_ends_are_kept_as_typed(choice, recorder):
    text, model = " <b>$x$</b> &amp;\r\n\r\n\t</script> ", recorder()
    explain(model, text, features=choice)
    assert model.inputs[0] == text
    assert "".join(represent(text, None, Options(features=choice)).view.pieces) == text


def test_half_a_surrogate_pair_reaches_the_model_but_not_the_screen(recorder):
    model, text = recorder(), "bad\udc80 byte"
    result = explain(model, text, features=str.split)
    view = represent(text, None, Options()).view
    assert model.inputs[0] == text
    assert (
        json.dumps([result.features, view.pieces], ensure_ascii=False).encode().count(b"\xef\xbf")
        == 2
    )


@pytest.mark.parametrize(
    ("options", "hidden", "sent"),
    [
        ({}, "GOOD", ", not bad.  !"),
        ({"fill": "[UNK]"}, "good", "[UNK], not bad.  [UNK]!"),
        ({"features": "tokens"}, "Good", ", not bad.  good!"),
        ({"features": re.compile(r"not \w+|\w+")}, "not bad", "Good, .  good!"),
        ({"features": str.split}, "bad.", "Good, not   good!"),
    ],
)
def test_hiding_leaves_the_other_characters(options, hidden, sent, recorder):
    model = recorder()
    Explainer(model, "Good, not bad.  good!", **options).what_if(hide=[hidden])
    assert model.inputs[-1] == sent


@pytest.mark.parametrize(
    ("choice", "names"),
    [
        ("tokens", ["This", "is", "it", "It", "is (2)"]),
        ("sentences", ["This is\nit.", "It is."]),
        (str.split, ["This", "is", "it.", "It", "is."]),
        (re.compile(r"\w+").findall, ["This", "is", "it"]),
        (re.compile(r"\bi\w").finditer, ["is", "it"]),
        (CountVectorizer(stop_words=["this"]).build_analyzer(), ["is", "it"]),
        (lambda text: [(0, 2), (2, 4)], ["Th", "is"]),
        (lambda text: ["▁Th", "##is", "Ġit"], ["Th", "is", "it"]),
    ],
)
def test_each_way_to_split(choice, names):
    assert features("This is\nit. It is.", choice) == names


@pytest.mark.parametrize("bound", [True, False])
@pytest.mark.parametrize("bytewise", [False, True])
def test_a_hugging_face_tokenizer_is_followed_through_accents_and_unknowns(bound, bytewise):
    tokenizers, transformers = map(pytest.importorskip, ["tokenizers", "transformers"])
    if bytewise:
        core = tokenizers.ByteLevelBPETokenizer()
        core.train_from_iterator(["Café play", " play", "ing"] * 3, 300, show_progress=False)
    else:
        pieces = ["[UNK]", "[SEP]", "[CLS]", "cafe", "play", "##ing"]
        core = tokenizers.BertWordPieceTokenizer({piece: n for n, piece in enumerate(pieces)})
    whole = tokenizers.Tokenizer.from_str(core.to_str())
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=whole)
    choice = tokenizer.tokenize if bound else tokenizer
    assert features("Café playing 😍\n", choice) == ["Café", "play", "ing", "😍"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"features": lambda text: ["runn"]}, "'runn', which is not in"),
        ({"features": lambda text: [(0, 3), (2, 4)]}, "overlaps"),
        ({"features": lambda text: [101, 7]}, "returned 101"),
        ({"features": lambda text: []}, "no tokens"),
        ({"features": 5}, "features=5"),
        ({"fill": 0}, "fill=0"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises((TypeError, ValueError), match=f"{message}.*\n.+"):
        explain(looks_for("a"), "she ran home", **options)


@pytest.mark.parametrize("stop", [". ", " "], ids=["sentences", "no full stops"])
def test_twenty_thousand_words_are_explained_by_passages(stop):
    words = [f"Word{index}" for index in np.random.default_rng(0).integers(0, 3000, 20_000)]
    words[12_345] = "needle"
    text = stop.join(" ".join(words[start : start + 10]) for start in range(0, 20_000, 10))
    result = explain(looks_for("needle"), text)
    assert result.as_list()[0][0].startswith("passage 25")
    assert any("by passages" in note for note in result.notes)


def test_a_path_is_not_silently_explained_as_a_text(tmp_path):
    (path := tmp_path / "review.txt").write_text("good")
    assert "was not read" in explain(looks_for("txt"), str(path), num_samples=20).notes[-1]
    assert "There is no file" in explain(looks_for("cat"), "cat.jpg").notes[-1]
    with pytest.raises(ValueError, match=r"neither an image nor a WAV file.*\nLoad it"):
        explain(looks_for("good"), path)


@pytest.mark.parametrize("box", [list, tuple, np.array, lambda texts: pd.Series(texts, [7])])
@pytest.mark.parametrize("options", [{}, {"modality": "text"}, {"data": ["she sat", "he ran"]}])
def test_a_batch_of_one_text_is_that_text(box, options):
    model, text = looks_for("ran"), "she ran home"
    assert explain(model, box([text]), **options) == explain(model, text, **options)


def test_one_string_beside_reference_rows_is_a_row_and_two_texts_are_refused():
    data = pd.DataFrame({"job": ["clerk", "cook"]})
    for rows in (data, data.to_numpy().tolist(), data.to_records(index=False)):
        [label] = explain(lambda batch: [0.5] * len(batch), ["clerk"], rows).labels
        assert label.endswith(" = clerk")
    with pytest.raises(TypeError, match="Pass one text"):
        explain(looks_for("ran"), ["she ran", "he ran"])
