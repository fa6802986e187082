"""A default run on a long prompt, against known functions and very large runs."""

import numpy as np
import pytest
from driving import command, settle
from writing.reporter import Reporter
from writing.stand_in import Known, document, sentence
from writing.tiny_writers import counted, pair

from ipylime import Explain, Explainer, LanguageModel, explain, explain_many, load

COUNT = 24
TEXT = document(COUNT)
NOISE = np.random.default_rng(0).normal(size=200)
FIGURES = {
    "one source": (lambda facts: -9 + 8 * (7 in facts), {7}),
    "either of two": (lambda facts: -9 + 8 * bool({3, 17} & facts), {3, 17}),
    "any of four": (lambda facts: -9 + 8 * bool({3, 4, 10, 17} & facts), {3, 4, 10, 17}),
    "both of two": (lambda facts: -9 + 8 * ({3, 17} <= facts), {3, 17}),
    "all of three": (lambda facts: -9 + 8 * ({3, 11, 17} <= facts), {3, 11, 17}),
    "a sum": (
        lambda facts: -15 + 8 * (2 in facts) + 4 * (12 in facts) + 2 * (19 in facts),
        {2, 12, 19},
    ),
    "one against": (lambda facts: -9 + 8 * (5 in facts) - 4 * (15 in facts), {5, 15}),
    "amid noise": (lambda facts: -15 + 8 * (7 in facts) + 0.2 * NOISE[list(facts)].sum(), {7}),
}


def cost(model, text):
    """In whole prompts."""
    return sum(map(len, model.prompts)) / len(text)


def leaders(result, count):
    return set(np.argsort(-np.abs(result.weights))[:count].tolist())


@pytest.mark.parametrize("name", FIGURES)
def test_the_sources_lead_and_the_intervals_hold_the_defined_weights(name):
    figure, sources = FIGURES[name]
    result = explain(model := Known(figure), TEXT)
    assert leaders(result, len(sources)) == sources
    assert result.num_calls == len(model.prompts) <= 40
    defined = explain(Known(figure), TEXT, num_samples=3000, num_features=None)
    assert (result.intervals[:, 0] <= defined.intervals[:, 1] + 1e-9).all()
    assert (result.intervals[:, 1] >= defined.intervals[:, 0] - 1e-9).all()
    assert not result.exact
    assert "coarse look" in " ".join(result.notes)
    assert "coarse look" not in " ".join(defined.notes)


@pytest.mark.parametrize("count", [16, 24, 200])
def test_a_lone_source_costs_under_three_prompts_wherever_it_lies(count):
    for source in range(0, count, count // 4):
        model = Known(lambda facts, source=source: -9 + 8 * (source in facts))
        result = explain(model, document(count))
        assert result.as_list() == [(sentence(source), pytest.approx(8, abs=0.3))]
        assert cost(model, document(count)) < 3


def test_what_was_never_told_apart_shares_a_weight_and_is_counted():
    result = explain(model := Known(FIGURES["amid noise"][0]), TEXT, num_features=None)
    seen = [tuple(sentence(i) in prompt for prompt in model.prompts) for i in range(COUNT)]
    groups = [[i for i in range(COUNT) if seen[i] == one] for one in set(seen)]
    untold = [group for group in groups if len(group) > 1]
    assert f" {sum(map(len, untold))} sentences were tried only in groups" in result.notes[-1]
    for group in untold:
        assert np.ptp(result.weights[group]) == 0
        low, high = result.intervals[group[0]]
        assert low < result.weights[group].sum() < high


@pytest.mark.parametrize("place", [0, 1])
def test_a_question_among_the_sentences_is_kept_beside_each_block(place):
    model = Known(lambda facts: -9 + 8 * ({7, 99} <= facts))
    text = " ".join([TEXT, "What of 99?"][:: 1 - 2 * place])
    result = explain(model, text)
    assert {label for label, _ in result.as_list()} == {sentence(7), "What of 99?"}
    assert cost(model, text) < 3


def test_an_answer_with_no_source_is_said_to_have_none():
    result = explain(Known(lambda _: -0.5), TEXT)
    assert not result.weights.any()
    assert "does not rest on the input" in result.notes[0]


def test_each_stretch_has_its_own_source_with_no_call_and_a_closer_look_finds_the_word():
    fair, built = "The fair opened in May.", "Ada built the tower."
    widget = settle(Explain(model := Reporter(), f"{document(9)} {fair} {TEXT} {built}"))
    calls = model.calls
    for widget.target, label, weight in [("May", fair, 2), ("Ada", built, 4)]:
        assert settle(widget).explanation.as_list() == [(label, pytest.approx(weight, rel=0.1))]
    for widget.family in ("tree", "pairs", "rules", "linear"):
        assert settle(widget).explanation.fidelity > 0.9
    widget.kernel_width = 0.05
    assert settle(widget).explanation.as_list()[0] == (built, pytest.approx(4, rel=0.1))
    assert model.calls == calls
    command(widget, "features", [widget.explanation.labels.index(built)])
    assert settle(widget).explanation.as_list()[0] == ("Ada", pytest.approx(4, rel=0.1))


def test_refining_draws_samples_and_auto_goes_back_for_nothing():
    widget = settle(Explain(model := Known(FIGURES["a sum"][0]), TEXT))
    first = widget.explanation
    assert widget._result["refinable"]
    command(widget, "num_samples", 300)
    assert settle(widget).explanation.weights[[2, 12, 19]] == pytest.approx([8, 4, 2], abs=0.05)
    sent = len(model.prompts)
    command(widget, "num_samples", "auto")
    assert settle(widget).explanation.weights == pytest.approx(first.weights)
    assert len(model.prompts) == sent


def test_an_interrupt_and_the_batch_size_change_nothing():
    figure, stops = FIGURES["both of two"][0], iter([False, False, True] * 100)

    def interrupted(facts):
        if next(stops):
            raise KeyboardInterrupt
        return figure(facts)

    explainer, result = Explainer(Known(interrupted), TEXT, batch_size=1), None
    while result is None:
        try:
            result = explainer.explain()
        except KeyboardInterrupt:
            continue
    assert result.weights == pytest.approx(explain(Known(figure), TEXT).weights)


def test_results_are_saved_exported_and_made_for_many(tmp_path):
    results = explain_many(Known(FIGURES["a sum"][0]), [TEXT, document(15)])
    assert [leaders(one, 2) for one in results] == [{2, 12}] * 2
    results[0].save(tmp_path / "why.json")
    again = load(tmp_path / "why.json")
    assert (again.answer, again.notes) == ("yes", results[0].notes)
    assert again.intervals == pytest.approx(results[0].intervals)
    again.save(tmp_path / "why.html")
    assert "coarse look" in (tmp_path / "why.html").read_text()


def test_few_short_passages_are_explained_exactly_and_few_long_ones_coarsely():
    for repeats, exact in [(1, True), (12, False)]:
        passages = [" ".join([sentence(i)] * repeats) for i in range(5)]
        result = explain(Known(lambda facts: -9 + 8 * (3 in facts)), {"passages": passages})
        assert (result.exact, result.num_calls) == (exact, 32 if exact else 7)
        assert result.weights == pytest.approx([0, 0, 0, 8, 0], abs=0.2)


@pytest.mark.parametrize("features", [None, {"passages": "sentences"}])
def test_five_passages_cost_at_most_64_requests_without_logits(features):
    model = LanguageModel(lambda prompt: "Seven." if sentence(7) in prompt else "No idea.")
    passages = [" ".join(map(sentence, range(start, start + 5))) for start in range(0, 25, 5)]
    result = explain(model, {"passages": passages}, features=features)
    assert result.num_calls == model.calls <= 64
    assert result.weights.argmax() == (7 if features else 1)


def test_a_real_network_reads_a_fixed_start_only_once():
    model, words = pair("llama")
    rules, counts = "the cat sat on a warm mat " * 60, counted(model)
    x = {"rules": rules, "facts": document(14)}
    result = explain((model, words), x, features={"rules": None})
    start, facts = (len(words(text).input_ids) for text in x.values())
    assert result.num_calls > 6
    assert sum(counts) < start + 12 * facts < start * result.num_calls + facts


def test_a_source_is_also_hidden_from_the_whole_prompt_where_a_rival_would_take_over():
    model = Known(lambda facts: 0 if 7 in facts else -6 - 4 * (15 in facts))
    explain(model, TEXT)
    assert TEXT.replace(sentence(7), "") in model.prompts
