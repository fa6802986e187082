"""Large jobs are worked through in pieces, which changes no number."""

import gc
import tracemalloc
import weakref

import numpy as np
import pandas as pd
import pytest
from known import Recorded, Switches

from ipylime import Explainer, explain, samples
from ipylime.sampling.keys import Ledger
from ipylime.surrogates import crossfit, curved, linear, terms


def table_run(columns, num_samples, rows=200):
    data = np.random.default_rng(0).normal(size=(rows, columns))
    return explain(lambda x: np.tanh(x[:, :5].sum(axis=1)), data[0], data, num_samples=num_samples)


def peak(*arguments):
    """The most bytes held at once, which unlike a time is the same on every run."""
    tracemalloc.start()
    try:
        table_run(*arguments)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_small_blocks_give_the_same_numbers(monkeypatch):
    whole = table_run(7, 1500)
    monkeypatch.setattr(samples, "_BLOCK_CELLS", 999)
    assert table_run(7, 1500).intervals == pytest.approx(whole.intervals, abs=1e-5)


@pytest.mark.parametrize("method", ["lime", "shapley"])
def test_columns_read_together_give_the_same_numbers_as_one_by_one(monkeypatch, method):
    rng = np.random.default_rng(0)
    data = pd.DataFrame({"job": rng.choice(list("abc"), 90), "tail": rng.lognormal(0, 3, 90)})
    data["gappy"] = np.where(rng.random(90) < 0.3, np.nan, rng.integers(0, 9, 90))
    data["flat"], data["endless"] = 1.0, np.where(rng.random(90) < 0.1, np.inf, rng.random(90))

    def model(rows):
        return np.log1p(rows["tail"]) * rows.gappy.fillna(3) + (rows.job == "a") * (
            rows.endless > 0.5
        )

    together = explain(model, data[:1], data, num_samples=300, method=method)
    monkeypatch.setattr(samples, "_NARROW_CELLS", 1)
    assert explain(model, data[:1], data, num_samples=300, method=method) == together


def test_a_ledger_numbers_keys_as_a_dict_would():
    rng, ledger, known = np.random.default_rng(0), Ledger(), {}
    names = rng.integers(2**64, size=40_000, dtype=np.uint64)
    for count in (0, 1, 30_000, 2, 3000, 1, 500, 1200, 0, 7):
        ledger.add(new := names[len(known) : len(known) + count])
        known.update(zip(new.tolist(), range(len(known), len(names)), strict=False))
        sought = np.concatenate([rng.choice(names, 300), new[:9], np.array([0, 2**64 - 1], "u8")])
        assert ledger.find(sought).tolist() == [known.get(one, -1) for one in sought.tolist()]
        assert len(ledger) == len(known)


def tied_run():
    """The proxy is all but exact and the weights are equal, so any noise decides the selection."""
    model = Recorded(
        lambda masks: 1 / (1 + np.exp(masks.sum(axis=1) / 20 - masks[:, :9].sum(1) / 9))
    )
    return explain(model, None, modality=Switches(80), num_samples=400)


@pytest.mark.parametrize("run", [lambda: table_run(12, 400), tied_run])
def test_the_mean_of_the_folds_stands_in_for_each_at_most_spare_draws(monkeypatch, run):
    found = run()
    monkeypatch.setattr(curved, "_APART", 10**6)
    each = run()
    assert found != each
    slight = 0.005 * np.abs(each.weights).max()
    assert np.sort(found.weights) == pytest.approx(np.sort(each.weights), abs=slight)
    assert found.fidelity == pytest.approx(each.fidelity, abs=0.02)


def test_a_proxy_from_the_first_samples_serves_them_all(monkeypatch):
    whole = table_run(7, 6000)
    monkeypatch.setattr(samples, "_BLOCK_CELLS", 9999)
    monkeypatch.setattr(terms, "_MOST_CELLS", 2**17)
    found = table_run(7, 6000)
    assert found.weights == pytest.approx(whole.weights, abs=0.02)
    assert np.ptp(found.intervals, axis=1).max() < 1.3 * np.ptp(whole.intervals, axis=1).max()


def test_more_samples_cost_a_few_bytes_for_each_cell(monkeypatch):
    """A mask takes one and a code two. Covariates and designs, at over thirty, are not kept."""
    monkeypatch.setattr(samples, "_BLOCK_CELLS", 2**18)
    monkeypatch.setattr(terms, "_MOST_CELLS", 2**20)
    assert peak(100, 60_000) - peak(100, 30_000) < 8 * 100 * 30_000


def test_memory_does_not_grow_as_the_square_of_the_columns():
    assert peak(3000, 200) < 10 * peak(300, 200)


def many_outputs():
    return Recorded(lambda masks: np.broadcast_to(masks[:, :1], (len(masks), 50_000)))


def test_too_many_samples_of_many_outputs_are_refused_at_the_first_answer():
    model = many_outputs()
    with pytest.raises(ValueError, match="250,000,000 samples × outputs, and this has 1,000,000,"):
        explain(model, None, modality=Switches(30), num_samples=20_000)
    assert model.rows == 2


@pytest.mark.parametrize(("d", "num_samples"), [(30, "auto"), (6, 20_000)])
def test_the_most_outputs_come_in_small_batches(d, num_samples):
    model = many_outputs()
    found = explain(model, None, modality=Switches(d), num_samples=num_samples)
    assert found.weights[0] == pytest.approx(1, abs=1e-4)
    assert max(map(len, model.batches)) * 50_000 * 8 <= 2**24


def test_solving_by_samples_equals_solving_by_columns():
    rng = np.random.default_rng(0)
    design, targets = rng.normal(size=(40, 70)), rng.normal(size=(40, 3))
    random, shared = rng.random(40) / 25, rng.random(40) * (rng.random(40) < 0.3) / 50
    arguments = design, targets, random, shared, slice(crossfit.FREE, 70), 4
    assert crossfit._by_samples(*arguments) == pytest.approx(crossfit._by_columns(*arguments), 1e-5)


def test_looks_that_could_not_stop_a_run_are_left_out(monkeypatch):
    data, looks = np.random.default_rng(0).normal(size=(300, 6)), []
    fit = linear.Linear.fit
    monkeypatch.setattr(linear.Linear, "fit", lambda *given: looks.append(1) or fit(*given))

    def run():
        looks.clear()
        found = explain(lambda x: x[:, 0] * np.sin(x[:, 1]) + x[:, 2:4].max(axis=1), data[0], data)
        return found, len(looks)

    found, few = run()
    monkeypatch.setattr(linear, "_FARTHEST", 1)
    every, many = run()
    assert found == every
    assert few <= many - 3


def test_a_finished_engine_is_freed_without_the_collector():
    X = np.random.default_rng(0).normal(size=(50, 4))
    gc.disable()
    try:
        explainer = Explainer(lambda rows: np.tanh(rows.sum(axis=1)), X[0], X, num_samples=300)
        explainer.explain()
        alive = weakref.ref(explainer._session.engine)
        del explainer
        assert alive() is None
    finally:
        gc.enable()
