"""LanguageModel: its sources, its prompts, and how replies are scored."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from writing.services import CASE, FIXED, PASSAGES, Recording, reader
from writing.tiny_writers import PROMPT, pair

from ipylime import Explainer, LanguageModel, explain, load
from ipylime.models.writing.wording import share_said

ONLY_THE_THIRD = pytest.approx([0, 0, 1, 0, 0], abs=1e-9)


def test_five_passages_are_explained_exactly_and_every_request_is_counted():
    model = LanguageModel(source := Recording())
    assert (model.calls, model.budget) == (0, 200)
    result = explain(model, CASE, **FIXED)
    assert (result.answer, result.prediction, result.exact) == ("It is Paris.", 1, True)
    assert result.weights == ONLY_THE_THIRD
    assert result.num_calls == model.calls == len(source.prompts) == 40
    assert source.prompts.count("\n\n".join([CASE["question"], *PASSAGES])) == 4


def test_a_template_may_give_messages_and_options_reach_the_function():
    def source(messages, temperature):
        seen.append((len(messages), temperature))
        messages.append({"role": "assistant", "content": "Paris"})
        return reader(messages[0]["content"])

    def template(parts):
        return [{"role": "user", "content": " ".join(parts["passages"])}]

    seen = []
    model = LanguageModel(source, template=template, options={"temperature": 0})
    assert explain(model, CASE, **FIXED).weights == ONLY_THE_THIRD
    assert set(seen) == {(1, 0)}


def test_a_template_puts_a_table_row_into_words():
    rows = pd.DataFrame({"job": ["cook", "judge"] * 10, "town": ["Ely", "Ely", "Rye", "Rye"] * 5})
    source = Recording(lambda prompt: "yes" if "judge" in prompt else "no")
    model = LanguageModel(source, template=lambda row: f"A {row['job']} from {row['town']}")
    result = explain(model, rows.iloc[1], rows)
    assert result.weights == pytest.approx([1, 0], abs=0.05)
    assert model.calls == len(source.prompts) <= 64


def test_another_piece_and_known_replies_cost_nothing():
    def reply(prompt):
        return f"{'Paris' * ('Paris' in prompt)} on the {'Seine' * ('Seine' in prompt)}"

    explainer = Explainer(model := LanguageModel(reply), CASE, **FIXED)
    assert explainer.explain().weights == pytest.approx([0.25, 0, 0.25, 0, 0], abs=1e-9)
    calls = model.calls
    assert explainer.explain(target="Paris").weights == ONLY_THE_THIRD
    assert explainer.what_if(hide=["passages: 0"]) == 0.75
    assert explainer.generate(hide=["passages: 0"]) == "Paris on the "
    assert [list(one.changes) for one in explainer.counterfactuals()] == [
        ["passages: 0"],
        ["passages: 2"],
    ]
    assert model.calls == calls


def test_a_given_answer_is_looked_for_in_the_replies():
    result = explain(LanguageModel(reader), CASE, answer="no idea", **FIXED)
    assert (result.answer, result.prediction) == ("no idea", 0)
    assert -result.weights == ONLY_THE_THIRD


@pytest.mark.parametrize(
    ("reply", "answer", "piece", "share"),
    [
        ("PARIS, it is", "It is Paris.", "It is Paris.", 1),
        ("A Parisian", "It is Paris.", "Paris", 0),
        ("Paris", "It is Paris.", "Par", 1),
        ("very good", "very very good food", "very very good food", 0.5),
        ("1,500", "It costs 1,000.", "1,000", 0),
        ("首都是罗马", "首都是巴黎", "首都是巴黎", 0.6),
        ("दिल्ली है", "राजधानी दिल्ली", "राजधानी दिल्ली", 0.5),
        ("cafe\u0301 👍", "👍 Café", "👍 Café", 1),
        ("a - b", "a + b", "+", 0),
    ],
)
def test_the_share_of_a_piece_that_is_still_said(reply, answer, piece, share):
    start = answer.index(piece)
    assert share_said(reply, answer, (start, start + len(piece))) == share


def test_a_similarity_is_given_the_new_reply_and_then_the_target():
    def similarity(new, old):
        seen.append((new, old))
        return np.float32(0.75 if old in new else -0.25)

    seen = []
    result = explain(LanguageModel(reader, similarity=similarity), CASE, target="Paris", **FIXED)
    assert result.weights / 0.75 == ONLY_THE_THIRD
    assert ("No idea.", "Paris") in seen
    assert len(seen) == len(set(seen))


@pytest.mark.parametrize("score", [87, np.nan, None, "high"])
def test_a_similarity_that_cannot_be_used_is_met_early(score):
    model = LanguageModel(reader, similarity=lambda new, old: score)
    with pytest.raises(ValueError, match=r"similarity\('It is Paris.'(.|\n)*from 0 to 1"):
        explain(model, CASE, **FIXED)
    assert model.calls <= 2


class FilteredError(Exception):
    code = "content_filter"


def completion(**message):
    return SimpleNamespace(choices=[SimpleNamespace(message=SimpleNamespace(**message))])


@pytest.mark.parametrize(
    ("refusal", "text"),
    [
        (None, ""),
        ("", ""),
        (completion(content=None, refusal="I cannot help."), "I cannot help."),
        (completion(content=None, tool_calls=[1]), ""),
        ({"choices": []}, ""),
        (completion(content=[{"type": "text", "text": "No."}]), "No."),
        (FilteredError(), ""),
    ],
)
def test_a_refusal_or_an_empty_reply_is_an_answer(refusal, text, tmp_path):
    def source(prompt):
        if "Paris" not in prompt:
            return "Fine, then"
        if isinstance(refusal, Exception):
            raise refusal
        return refusal

    result = explain(LanguageModel(source), CASE, **FIXED)
    assert (result.answer, result.weights) == (text, ONLY_THE_THIRD)
    assert any("reply is empty" in note for note in result.notes) == (not text)
    result.save(tmp_path / "result.json")
    assert load(tmp_path / "result.json") == result


def test_an_answer_that_needs_no_input_says_so_and_one_lost_word_is_a_loss():
    def notes(source):
        return " ".join(explain(LanguageModel(source), CASE, **FIXED).notes)

    long = " ".join(f"word{index}" for index in range(30))
    assert "does not rest on the input" in notes(lambda prompt: long)
    assert "does not rest" not in notes(lambda prompt: long + " Paris" * ("Paris" in prompt))


@pytest.mark.parametrize("workers", [1, 2, 8])
@pytest.mark.parametrize("kind", ["plain", "async", "async in a running loop"])
def test_as_many_requests_as_workers_are_under_way_at_once(kind, workers):
    lock, full, now, peak = threading.Lock(), threading.Event(), set(), []

    def enter(token):
        with lock:
            now.add(token)
            peak.append(len(now))
            if len(now) == workers:
                full.set()
        # Some batches are smaller, the first ones above all, so a request waits only so long.
        return len(peak) > 2

    def plain(prompt):
        if enter(token := object()):
            full.wait(0.5)
        now.remove(token)
        return reader(prompt)

    async def waiting(prompt):
        if enter(token := object()):
            await asyncio.get_running_loop().run_in_executor(pool, full.wait, 0.5)
        now.remove(token)
        return reader(prompt)

    async def cell():
        return explain(model, CASE, **FIXED)

    model = LanguageModel(plain if kind == "plain" else waiting, workers=workers)
    with ThreadPoolExecutor(workers) as pool:
        result = asyncio.run(cell()) if "loop" in kind else explain(model, CASE, **FIXED)
    assert (max(peak), result.weights) == (workers, ONLY_THE_THIRD)


def test_a_local_model_keeps_its_log_probabilities_behind_a_template():
    local = pair()
    first, rest = PROMPT.split(" ", 1)
    model = LanguageModel(local, template=lambda parts: f"{parts['first']} {parts['rest']}")
    wrapped, bare = Explainer(model, {"first": first, "rest": rest}), Explainer(local, PROMPT)
    assert wrapped.generate() == bare.generate()
    assert wrapped.what_if() == pytest.approx(bare.what_if(), abs=1e-5)
    assert (model.calls, model.budget) == (2, np.inf)


def test_a_local_model_takes_options_a_budget_and_a_similarity():
    local, short = pair(), {"max_new_tokens": 2}
    result = explain(model := LanguageModel(local, options=short, budget=9), PROMPT)
    assert (model.calls, result.prediction < 0) == (9, True)
    assert "budget of 9" in " ".join(result.notes)
    alike = LanguageModel(local, options=short, similarity=lambda new, old: new == old)
    explainer = Explainer(alike, PROMPT)
    assert (explainer.generate(), explainer.what_if()) == (result.answer, 1)
    assert Explainer(local, PROMPT).generate().startswith(result.answer)


CLIENT = SimpleNamespace(chat=SimpleNamespace(completions=None))


@pytest.mark.parametrize(
    ("source", "given", "message"),
    [
        ("gpt2", {}, "cannot ask a str"),
        (CLIENT, {}, "needs the name"),
        (CLIENT, {"name": "a", "options": {"stream": True}}, "cannot hold stream"),
        (reader, {"budget": -1}, "budget=-1"),
        (reader, {"budget": 2.5}, "budget=2.5"),
        (reader, {"workers": 0}, "workers=0"),
        (reader, {"template": "{question}"}, "template='{question}'"),
        (reader, {"similarity": "cosine"}, "similarity='cosine'"),
        (reader, {"cache": True}, "cache=True"),
        (reader, {"cache": __file__}, "is a file"),
        (reader, {"options": [1]}, "Give a dict"),
    ],
)
def test_bad_arguments_are_refused_at_once(source, given, message):
    with pytest.raises((TypeError, ValueError), match=message):
        LanguageModel(source, **given)


def test_a_reply_that_is_no_text_is_quoted():
    with pytest.raises(RuntimeError, match=r"returned \['a'\], and not one text"):
        explain(LanguageModel(lambda prompt: ["a"]), "one two")
