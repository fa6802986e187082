"""Which rows reach the model, and when."""

import sys
import time
from collections import Counter

import numpy as np
import pytest
from known import Recorded, Switches, tangled

from ipylime import Explainer, explain


def two_classes(d):
    model = tangled(d)
    return Recorded(lambda masks: np.column_stack([1 - model(masks), model(masks)]))


@pytest.mark.parametrize(("d", "samples"), [(4, "auto"), (11, 1500), (14, 3000), (30, 3000)])
def test_no_mask_is_sent_twice_but_the_instance(d, samples):
    model = two_classes(d)
    found = explain(model, None, modality=Switches(d), num_samples=samples)
    sent = np.concatenate(model.batches)
    assert found.num_calls == len(sent) == len(np.unique(sent, axis=0)) + 1
    assert len(sent) == (17 if samples == "auto" else samples)


def test_a_new_class_budget_or_nearby_width_costs_no_call():
    model = two_classes(25)
    explainer = Explainer(model, None, modality=Switches(25), target=1)
    first = explainer.explain()
    calls = model.rows
    other = explainer.explain(target=0, num_features=3)
    wider = explainer.explain(kernel_width=0.5)
    assert model.rows == calls
    assert (other.target, np.count_nonzero(other.weights)) == (0, 3)
    assert not np.allclose(wider.weights, first.weights)
    assert explainer.explain() == first


def test_a_top_up_serves_only_its_own_width():
    model = two_classes(60)
    explainer = Explainer(model, None, modality=Switches(60), num_samples=600)
    first = explainer.explain()
    narrow = explainer.explain(kernel_width=0.02)
    assert narrow.num_calls == model.rows > first.num_calls
    assert explainer.explain() == first


def test_the_numbers_do_not_depend_on_batches_the_clock_or_what_ifs():
    model = tangled(20)

    def dawdling(masks):
        time.sleep(0.0002 * len(masks))
        return model(masks)

    first = explain(model, None, modality=Switches(20))
    asked = Explainer(dawdling, None, modality=Switches(20))
    asked.what_if(hide=["f3", "f4"])
    sized = [explain(model, None, modality=Switches(20), batch_size=size) for size in (1, 37)]
    for other in (asked.explain(), *sized):
        assert other.num_calls == first.num_calls
        assert other.intervals == pytest.approx(first.intervals, abs=1e-7)
    assert explain(model, None, modality=Switches(20), seed=1) != first


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
def test_an_interrupted_run_goes_on_where_it_stopped(failure):
    model, limit = two_classes(30), 400

    def fragile(masks):
        if model.rows >= limit:
            raise failure
        return model(masks)

    explainer = Explainer(fragile, None, modality=Switches(30), num_samples=2000)
    with pytest.raises((KeyboardInterrupt, RuntimeError)):
        explainer.explain()
    limit = np.inf
    whole = explain(model.model, None, modality=Switches(30), num_samples=2000)
    assert explainer.explain().weights == pytest.approx(whole.weights, abs=1e-7)
    assert model.rows == 2000


def test_ctrl_c_at_any_line_of_the_sampling_changes_no_number(monkeypatch):
    # In one long step, each line runs as often on a slow machine as on a quick one.
    monkeypatch.setattr("ipylime.core.progress._STEP", 1000)
    model, watched = (
        (lambda masks: np.tanh(masks @ np.sin(np.arange(20)) - 1)),
        {"_grow", "reach", "_unfinished", "_spare_draws", "check_noise"},
    )

    def run(stop=None):
        """The result, and how often each line ran. `stop` is a line and a count."""
        explainer, seen = Explainer(model, None, modality=Switches(20), batch_size=500), Counter()

        def trace(frame, event, _):
            if frame.f_code.co_name not in watched:
                return None
            line = frame.f_code.co_name, frame.f_lineno
            seen[line] += event == "line"
            if (line, seen[line]) == stop:
                raise KeyboardInterrupt
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            return explainer.explain(), seen
        except KeyboardInterrupt:
            return explainer.explain(), None
        finally:
            sys.settrace(before)

    whole, seen = run()
    assert {name for name, _ in seen} == watched
    for line, count in (+seen).items():
        resumed, finished = run((line, count))
        assert finished is None
        assert resumed.num_calls == whole.num_calls
        assert resumed.intervals == pytest.approx(whole.intervals, abs=1e-7), line


def test_batches_shrink_to_fit_in_memory():
    model = two_classes(30)

    def cramped(masks):
        if len(masks) > 40:
            raise MemoryError
        return model(masks)

    assert explain(cramped, None, modality=Switches(30), num_samples=900).num_calls == model.rows


def test_sampling_ends_when_a_table_runs_out_of_rows():
    data = np.indices((3, 3)).reshape(2, -1).T
    model = Recorded(lambda rows: rows[:, 0] * rows[:, 1] / 4)
    assert explain(model, data[-1], data, num_samples=5000).num_calls == model.rows == 10


def test_only_long_work_shows_a_progress_bar(capsys, monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    explain(tangled(8), None, modality=Switches(8))
    assert not capsys.readouterr().err

    def slow(masks):
        time.sleep(0.008 * len(masks))
        return masks[:, 0]

    explain(slow, None, modality=Switches(8))
    assert "/257" in capsys.readouterr().err


def test_an_edited_row_is_not_sent_twice():
    data = np.arange(40.0).reshape(20, 2)
    model = Recorded(lambda rows: rows.sum(axis=1))
    explainer = Explainer(model, data[0], data)
    assert [explainer.what_if(values={0: 5.0}) for _ in range(3)] == [6, 6, 6]
    assert model.rows == 3
