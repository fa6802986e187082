"""Money: the budget, the cache on disk, noise, and what the widget does while the user is idle."""

import pickle
import subprocess
import sys
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
from driving import command, settle
from writing.services import CASE, FIXED, PASSAGES, Recording, paraphraser, reader

from ipylime import Explain, Explainer, LanguageModel, explain, explain_many

LONG = {"question": "Which city?", "passages": [*PASSAGES, *(f"Note {i}." for i in range(15))]}


def counted(widget):
    [budget] = widget._status["budgets"]
    return budget["used"], budget["left"]


@pytest.mark.parametrize("workers", [1, 4])
@pytest.mark.parametrize("budget", [3, 7, 20, 39])
def test_running_out_keeps_the_result_so_far_and_a_higher_budget_goes_on(budget, workers):
    model = LanguageModel(source := Recording(), budget=budget, workers=workers)
    explainer = Explainer(model, CASE, **FIXED)
    early = explainer.explain()
    assert early.num_calls == model.calls == len(source.prompts) == budget
    assert f"budget of {budget} requests ran out" in early.notes[0]
    model.budget = 200
    whole = explain(unhindered := LanguageModel(reader), CASE, **FIXED)
    final = explainer.explain()
    assert (final.weights, final.notes) == (pytest.approx(whole.weights), whole.notes)
    assert len(source.prompts) == final.num_calls == unhindered.calls


@pytest.mark.parametrize("budget", [0, 1])
def test_a_budget_too_small_for_any_result_is_an_error(budget):
    with pytest.raises(RuntimeError, match=f"budget of {budget} requests? has run out"):
        explain(LanguageModel(source := Recording(), budget=budget), CASE, **FIXED)
    assert len(source.prompts) == budget


def test_the_budget_covers_what_ifs_and_searches():
    model = LanguageModel(source := Recording(), budget=12)
    explainer = Explainer(model, LONG, num_samples=12, **FIXED)
    explainer.explain()
    model.budget = model.calls + 1
    assert explainer.what_if(hide=["passages: 2", "passages: 11", "passages: 17"]) == 0
    with pytest.raises(RuntimeError, match="has run out"):
        explainer.generate(hide=["passages: 2", "passages: 12", "passages: 17"])
    model.budget += 2
    with pytest.warns(UserWarning, match="requests ran out"):
        explainer.counterfactuals()
    assert len(source.prompts) == model.calls == model.budget


def test_a_failed_request_is_counted_and_not_retried():
    def fragile(prompt):
        if failing and "Bread" not in prompt and "Paris" in prompt:
            raise ConnectionError("503")
        return reader(prompt)

    model, failing = LanguageModel(source := Recording(fragile)), True
    explainer = Explainer(model, CASE, **FIXED)
    with pytest.raises(RuntimeError, match="ConnectionError: 503"):
        explainer.explain()
    failed = [one for one in source.prompts if "Bread" not in one and "Paris" in one]
    assert len(failed) == len(set(failed))
    failing = False
    assert explainer.explain().num_calls == model.calls == len(source.prompts) == 40 + len(failed)


def test_many_instances_share_one_budget_which_no_process_can_copy():
    cases = [CASE | {"question": f"Question {number}?"} for number in range(3)]
    model = LanguageModel(source := Recording(), budget=100)
    with joblib.parallel_config(backend="threading"):
        results = explain_many(model, cases, n_jobs=2, **FIXED)
    assert sum(one.num_calls for one in results) == len(source.prompts) == 100
    assert any("ran out" in note for one in results for note in one.notes)
    with pytest.raises(TypeError, match="spend its budget a second time"):
        pickle.dumps(model)


LATER_KERNEL = """
import sys
sys.path.append({tests!r})
from writing.services import CASE, FIXED, reader
from ipylime import LanguageModel, explain
model = LanguageModel(reader, cache={folder!r}, budget=0)
print(explain(model, CASE, **FIXED).as_list()[0][0], model.calls)
"""


def test_the_cache_serves_a_later_kernel(tmp_path):
    explain(LanguageModel(reader, cache=tmp_path), CASE, **FIXED)
    source = LATER_KERNEL.format(tests=str(Path(__file__).parents[1]), folder=str(tmp_path))
    printed = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True)
    assert printed.stdout == "passages: 2 “The capital is Paris.” 0\n", printed.stderr


def test_the_cache_holds_no_key_or_prompt_and_tells_models_apart(tmp_path):
    def calls(source, **options):
        model = LanguageModel(source, cache=tmp_path, options={"key": "sk-secret"} | options)
        explain(model, CASE, **FIXED)
        return model.calls

    def first(prompt, **_):
        return reader(prompt)

    def second(prompt, **_):
        return reader(prompt).upper()

    assert [calls(first), calls(first), calls(second), calls(first, heat=1)] == [40, 0, 40, 40]
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"It is Paris." in stored
    assert b"sk-secret" not in stored
    assert b"Bread" not in stored


def test_noise_is_measured_and_the_intervals_allow_for_it():
    # With the passage, the reply names Paris four times in five.
    truth, covered, results = np.array([0, 0, 0.8, 0, 0]), [], []
    for seed in range(12):
        model = LanguageModel(source := paraphraser(seed, slips=0.2), workers=1)
        results.append(result := explain(model, CASE, answer="Paris", **FIXED))
        assert result.num_calls == len(source.prompts) <= 64
        covered += [*((result.intervals[:, 0] <= truth) & (truth <= result.intervals[:, 1]))]
    assert np.mean(covered) >= 0.9
    assert all(not one.exact and "replies to one prompt vary" in one.notes[-1] for one in results)
    assert np.mean([one.weights.argmax() == 2 for one in results]) == 1
    steady = explain(LanguageModel(paraphraser(0), workers=1), CASE, answer="Paris", **FIXED)
    assert np.ptp(steady.intervals[2]) < np.mean([np.ptp(one.intervals[2]) for one in results])


def test_the_widget_spends_nothing_while_the_user_is_idle():
    model = LanguageModel(source := Recording())
    widget = settle(Explain(model, LONG, num_samples=16, **FIXED))
    assert widget._result["calls"] == len(source.prompts) == 16
    assert (counted(widget), widget._suggestions["state"]) == ((16, 184), "waiting")
    command(widget, "piece", [6, 11])
    command(widget, "workings", True)
    command(widget, "family", "tree")
    assert counted(settle(widget)) == (16, 184)
    command(widget, "hidden", [2, 11, 17])
    assert settle(widget)._reply["runs"]
    assert counted(widget) == (len(source.prompts), 183)
    command(widget, "hidden", [])
    command(widget, "search")
    assert settle(widget)._suggestions["state"] != "waiting"
    assert counted(widget)[0] == len(source.prompts) > 17


def test_a_click_on_a_column_is_cheap_and_curves_wait():
    rows = pd.DataFrame({"age": np.arange(300), "debt": np.arange(300) * 7 % 300})
    source = Recording(lambda prompt: "yes" if int(prompt.split()[0]) < 100 else "no")
    model = LanguageModel(source, template=lambda row: f"{row['age']} {row['debt']}", budget=1000)
    widget = settle(Explain(model, rows.iloc[0], rows))
    sampled = len(source.prompts)
    assert (widget._result["calls"], widget._curves) == (sampled, {})
    command(widget, "hidden", [0, 1])
    assert settle(widget)._answer["rough"]
    assert len(source.prompts) - sampled <= 9
    command(widget, "hidden", [0])
    # Hidden, age takes a value from the other three quarters of the rows.
    assert settle(widget)._answer["output"] == pytest.approx(25 / 225, abs=1 / 8)


def test_the_widget_says_when_the_budget_runs_out_and_goes_on_when_it_is_raised():
    model = LanguageModel(source := Recording(), budget=12)
    widget = settle(Explain(model, CASE, **FIXED))
    assert (counted(widget), widget._status["state"]) == ((12, 0), "failed")
    assert "not final" in widget._result["notes"][0]
    model.budget += 100
    assert (counted(widget), len(source.prompts)) == ((12, 100), 12)
    command(widget, "resume")
    assert (counted(settle(widget)), widget._status["error"]) == ((40, 72), None)
    assert (widget._result["exact"], widget._result["notes"]) == (True, [])


def test_the_count_follows_spending_elsewhere():
    model = LanguageModel(source := Recording())
    widget = settle(Explain(model, CASE, **FIXED))
    explain(model, "the capital Paris")
    assert counted(widget) == (len(source.prompts), 200 - len(source.prompts)) != (40, 160)
    widget.close()
    model.budget = 300
    assert Explain(lambda texts: list(map(len, texts)), "a b")._status["budgets"] == []
