"""Hugging Face models that write, against plain calls of the same models."""

import copy
import itertools

import numpy as np
import pytest
from writing.tiny_writers import (
    CAUSAL,
    ENCODER_DECODER,
    PROMPT,
    counted,
    generated,
    hf,
    log_probabilities,
    pair,
    torch,
)

from ipylime import Explainer, explain

LONG = " ".join(f"The cat {word} on a warm mat." for word in ("sat", "lay", "slept", "fed"))


@pytest.mark.parametrize("family", CAUSAL | ENCODER_DECODER)
@pytest.mark.parametrize("batch_size", [1, 16])
def test_every_figure_is_that_of_a_plain_forward_pass(family, batch_size):
    model, words = pair(family)
    explainer = Explainer((model, words), LONG, features="sentences", batch_size=batch_size)
    result, ids = explainer.explain(), generated(model, words, LONG)
    assert (result.answer, result.target) == (words.decode(ids),) * 2
    assert (result.exact, result.num_calls) == (True, 16)
    for kept in itertools.product([True, False], repeat=4):
        hidden = [name for name, keep in zip(result.features, kept, strict=True) if not keep]
        prompt = " ".join(name * keep for name, keep in zip(result.features, kept, strict=True))
        expected = log_probabilities(model, words, prompt, ids).sum()
        assert explainer.what_if(hidden) == pytest.approx(expected, abs=2e-4)
        if sum(kept) == 3:
            assert explainer.generate(hidden) == words.decode(generated(model, words, prompt))


@pytest.mark.parametrize("family", ["gpt2", "t5"])
def test_an_empty_prompt_is_answered(family):
    model, words = pair(family)
    explainer = Explainer((model, words), "cat")
    expected = log_probabilities(model, words, "", generated(model, words, "cat")).sum()
    assert explainer.what_if("cat") == pytest.approx(expected, abs=1e-4)
    assert explainer.generate("cat") == words.decode(generated(model, words, ""))


@pytest.mark.parametrize("family", ["gpt2", "bart"])
def test_a_piece_is_the_sum_of_its_tokens_and_costs_no_call(family):
    model, words = pair(family)
    answer = " the cat 猫 the mat"
    each = log_probabilities(model, words, PROMPT, words(answer)["input_ids"])
    assert len(each) == 10
    counts = counted(model)
    explainer = Explainer((model, words), PROMPT, answer=answer)
    assert explainer.explain().prediction == pytest.approx(each.sum(), abs=1e-4)
    counts.clear()
    pieces = {"the": [1], "the cat": [1, 2], "猫": [4, 5, 6], (11, 14): [8], "ma": [9]}
    for target, tokens in pieces.items():
        result = explainer.explain(target=target)
        assert result.prediction == pytest.approx(each[tokens].sum(), abs=1e-4)
        assert (result.target, result.answer) == (target, answer)
        assert any("whole tokens" in note for note in result.notes) == (target == "ma")
    assert explainer.explain(target=(1, 4)) == explainer.explain(target="the")
    assert counts == []


def test_no_end_token_is_scored():
    model, words = pair()
    ids = generated(model, words, PROMPT)
    stop = next(place for place in range(1, 5) if ids[place] not in ids[:place])
    model.generation_config.eos_token_id = [1, ids[stop]]
    result = explain((model, words), PROMPT)
    assert result.answer == words.decode(ids[:stop])
    expected = log_probabilities(model, words, PROMPT, ids[:stop]).sum()
    assert result.prediction == pytest.approx(expected, abs=1e-4)
    assert not any("stopped" in note for note in result.notes)


def test_a_pipeline_keeps_its_length_and_does_not_sample():
    model, words = pair()
    pipe = hf.pipeline("text-generation", model, tokenizer=words, max_new_tokens=3, do_sample=True)
    assert explain(pipe, PROMPT).answer == words.decode(generated(model, words, PROMPT)[:3])


def test_nothing_of_the_users_is_changed():
    model, words = pair()
    model.generation_config.update(do_sample=True, temperature=0.5)
    words.backend_tokenizer.enable_truncation(3)

    def state():
        configs = model.config.to_dict(), model.generation_config.to_dict()
        modes = [part.training for part in model.modules()]
        return configs, modes, words.backend_tokenizer.to_str(), words.pad_token, words.padding_side

    # The network's last digits depend on its batch, whose size would otherwise follow the clock.
    expected = explain((copy.deepcopy(model), copy.deepcopy(words)), PROMPT, batch_size=16)
    model.train()
    before, random = state(), torch.get_rng_state()
    assert explain((words, model), PROMPT, batch_size=16) == expected
    assert state() == before
    assert torch.get_rng_state().equal(random)


def test_a_shared_start_is_read_once_and_only_the_answer_gets_logits():
    model, words = pair()
    counts, widths = counted(model), []
    model.lm_head.register_forward_hook(lambda _, __, logits: widths.append(logits.shape[1]))
    explainer = Explainer((model, words), LONG, features="sentences")
    explainer.what_if()
    length = len(words(LONG)["input_ids"])
    assert length <= sum(counts) <= length + 16
    counts.clear()
    explainer.what_if("The cat fed on a warm mat.")
    assert 0 < sum(counts) <= 14 < length / 2
    assert max(widths) == 5


@pytest.mark.parametrize("family", ["gpt2", "bart"])
def test_a_prompt_past_the_limit_is_refused_with_both_lengths(family):
    with pytest.raises(ValueError, match=r"has 200 tokens.* 160"):
        explain(pair(family), " cat" * 200)


def test_the_answer_counts_towards_the_limit():
    with pytest.raises(ValueError, match=r"150 tokens and the answer 20.* 160"):
        explain(pair(), " cat" * 150, answer=" mat" * 20)
    assert explain(pair(), " cat" * 158).answer


def test_a_stated_limit_that_is_not_real_cuts_nothing():
    model, words = pair("t5")
    words.model_max_length, text = 512, " cat" * 600 + " mat"
    expected = log_probabilities(model, words, text, generated(model, words, text)).sum()
    assert Explainer((model, words), text).what_if() == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("target", ["dog", "", 0, (2, 2), (0, 99), (-1, 3), (1.0, 2.0)])
def test_a_target_outside_the_answer_is_refused_with_the_answer(target):
    with pytest.raises(ValueError, match="the answer, which is ' the mat'"):
        explain(pair(), PROMPT, answer=" the mat", target=target)


@pytest.mark.parametrize(
    "wrong", [{"answer": ""}, {"answer": 3}, {"class_names": ["a"]}, {"threshold": 0.5}]
)
def test_arguments_that_cannot_apply_are_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        Explainer(pair(), PROMPT, **wrong)


def test_a_function_that_returns_strings_is_still_a_model_of_labels():
    def model(texts):
        return ["pet" if "cat" in text else "other" for text in texts]

    result = explain(model, PROMPT)
    assert (result.target, result.answer) == ("pet", None)
    with pytest.raises(ValueError, match="LanguageModel"):
        Explainer(model, PROMPT, answer="pet")
    with pytest.raises(ValueError, match="not known to write"):
        Explainer(model, PROMPT).generate()


def test_two_models_are_compared_on_one_answer():
    models = {"causal": pair(), "t5": pair("t5")}
    with pytest.raises(ValueError, match="answer="):
        Explainer(models, PROMPT)
    asked = {"answer": " the mat", "target": "mat"}
    for name, result in explain(models, "a warm cat", **asked).items():
        alone = explain(models[name], "a warm cat", **asked)
        assert result.target == "mat"
        np.testing.assert_allclose(result.weights, alone.weights, atol=1e-4)


@pytest.mark.parametrize("family", ["gpt2", "t5"])
def test_a_given_answer_makes_transformers_log_nothing(family, caplog, monkeypatch):
    given = pair(family)
    monkeypatch.setattr(hf.logging.get_logger(), "propagate", True)
    Explainer(given, PROMPT, answer=" the mat").what_if()
    assert not caplog.text
