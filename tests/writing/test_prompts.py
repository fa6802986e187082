"""Chats, parts and long prompts, and what becomes of their results."""

import pytest
from writing.stand_in import Known, document, sentence
from writing.tiny_writers import PROMPT, generated, hf, log_probabilities, pair

from ipylime import Explainer, explain, explain_many


def chat(*contents):
    roles = "system", "user", "assistant", "user"
    return [{"role": role, "content": one} for role, one in zip(roles, contents, strict=False)]


@pytest.mark.parametrize("piped", [False, True])
def test_a_chat_goes_through_its_template(piped):
    model, words = given = pair()
    if piped:
        given = hf.pipeline("text-generation", model, tokenizer=words)
    messages = chat("warm", "the cat", "sat", "on")
    explainer, ids = Explainer(given, messages), generated(model, words, messages)
    result = explainer.explain()
    assert result.features == (
        "system: warm",
        "user: the",
        "user: cat",
        "assistant: sat",
        "user 2: on",
    )
    assert result.answer == words.decode(ids)
    changed = chat("", "the ", "sat", "on")
    expected = log_probabilities(model, words, changed, ids).sum()
    assert explainer.what_if(["system", "user: cat"]) == pytest.approx(expected, abs=1e-4)
    rewritten = words.decode(generated(model, words, changed))
    assert explainer.generate(["system", "user: cat"]) == rewritten
    assert messages == chat("warm", "the cat", "sat", "on")


def test_a_last_message_from_the_assistant_is_continued():
    model, words = pair()
    ids = generated(model, words, "<system>warm\n<user>the cat\n<assistant>sat")
    assert Explainer((model, words), chat("warm", "the cat", "sat")).generate() == words.decode(ids)


def test_a_chat_needs_a_template():
    model, words = pair()
    words.chat_template = None
    with pytest.raises(ValueError, match="no chat template"):
        explain((model, words), chat("warm", "the cat"))


@pytest.mark.parametrize("family", ["gpt2", "t5"])
def test_parts_are_joined_by_blank_lines(family):
    model, words = pair(family)
    x = {"passages": ["the cat", "a mat"], "question": "sat"}
    explainer = Explainer((model, words), x, features={"question": None})
    ids = generated(model, words, "the cat\n\na mat\n\nsat")
    assert explainer.explain().features == ("passages: 0", "passages: 1")
    expected = log_probabilities(model, words, "a mat\n\nsat", ids).sum()
    assert explainer.what_if("passages: 0") == pytest.approx(expected, abs=1e-4)


def test_short_prompts_are_split_into_words_and_long_ones_into_sentences():
    def features(x, **options):
        return explain(Known(len), x, num_samples=4, **options).features

    assert features("One here. Two.") == ("One", "here", "Two")
    assert features(document(9)) == tuple(map(sentence, range(9)))
    assert features(document(9), features="words")[:3] == ("Fact", "number", "0")
    assert features("word " * 99 + "end") == ("word", "end")
    assert features("".join(f"第{i}只猫坐在温暖的垫子上。" for i in range(9)))[8].startswith(
        "第8只猫"
    )
    parted = features({"context": document(9), "question": "Which one?"})
    assert parted[-3:] == (f"context: {sentence(8)}", "question: Which", "question: one")
    assert len(explain(lambda texts: list(map(len, texts)), document(9)).features) == 14


def test_many_prompts_each_get_their_own_answer():
    given, prompts = pair(), ["a warm cat", "the mat"]
    results = explain_many(given, prompts)
    assert results[0].answer != results[1].answer
    for result, prompt in zip(results, prompts, strict=True):
        alone = explain(given, prompt)
        assert (result.answer, result.weights) == (alone.answer, pytest.approx(alone.weights, 1e-3))


def test_many_chats_and_one_that_is_too_long():
    chats = [chat("warm", "cat"), chat("warm", " cat" * 200), chat("mat", PROMPT)]
    with pytest.warns(UserWarning, match="Instance 1: .*room for 160"):
        results = explain_many(pair(), chats, num_samples=8)
    assert [one and one.answer for one in results] == [
        Explainer(pair(), chats[0]).generate(),
        None,
        Explainer(pair(), chats[2]).generate(),
    ]
