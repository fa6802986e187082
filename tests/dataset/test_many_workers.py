"""explain_many on threads, on loky's processes and on a Dask cluster."""

import os
import signal
import threading
import time

import joblib
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

from ipylime import explain
from ipylime.dataset.many import explain_many

TEXTS = [f"a good film number {index}" for index in range(12)]


def reader(folder):
    """A model that notes each process that unpacks it, and obeys some words."""
    parent = os.getpid()

    # A local class travels by value, as one from a notebook does.
    class Reader:
        def __init__(self):
            self.ballast = np.zeros(100_000)

        def __setstate__(self, state):
            vars(self).update(state)
            with open(folder / "arrivals", "a") as file:
                print(os.getpid(), file=file)

        def __call__(self, texts):
            if os.getpid() != parent:
                self.obey(texts)
            if "poison" in texts:
                raise KeyError("poison")
            return [0.3 + 0.5 * ("good" in text) + len(text) / 999 for text in texts]

        def obey(self, texts):
            if "crash" in texts and not (folder / "crashed").exists():
                (folder / "crashed").write_text(str(os.getpid()))
                time.sleep(0.5)
                os._exit(1)
            if "exit" in texts:
                time.sleep(0.5)
                raise SystemExit(3)
            if "interrupt" in texts:
                time.sleep(0.5)
                os.kill(parent, signal.SIGINT)
                time.sleep(30)

    return Reader()


def arrivals(folder):
    return (folder / "arrivals").read_text().split()


def test_threads_share_a_model_that_cannot_be_pickled():
    lock = threading.Lock()

    def model(texts):
        with lock:
            return [len(text) / 99 for text in texts]

    with joblib.parallel_config(backend="threading", n_jobs=2):
        assert explain_many(model, TEXTS) == [explain(model, text) for text in TEXTS]
    with pytest.raises(TypeError, match="cannot be sent to other processes"):
        explain_many(model, TEXTS, n_jobs=2)


def test_processes_unpack_the_model_once_and_name_a_bad_instance(tmp_path):
    model = reader(tmp_path)
    with pytest.warns(UserWarning, match="Instance 12: ModelError"):
        results = explain_many(model, [*TEXTS, "poison"], n_jobs=2)
    assert results == [*(explain(model, text) for text in TEXTS), None]
    assert len(arrivals(tmp_path)) == len(set(arrivals(tmp_path))) <= 2
    assert results[0].features[1] is results[-2].features[1]


@pytest.mark.parametrize(
    ("X", "options"),
    [
        (pd.DataFrame(np.random.default_rng(0).normal(size=(5, 3))), {}),
        (np.random.default_rng(0).random((3, 64, 64)), {"features": 4}),
        (np.random.default_rng(0).random((3, 50)), {"sample_rate": 10, "num_samples": 200}),
    ],
)
def test_results_do_not_depend_on_the_workers(X, options):
    def model(batch):
        return np.tanh(np.asarray(batch).reshape(len(batch), -1).mean(axis=1))

    assert explain_many(model, X, n_jobs=2, **options) == explain_many(model, X, **options)


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("interrupt", "was interrupted"),
        ("exit", "stopped by SystemExit: 3"),
        ("crash", "TerminatedWorkerError"),
    ],
)
def test_a_run_that_is_cut_short_keeps_what_it_finished(tmp_path, word, message):
    model = reader(tmp_path)
    # A shell starts its background jobs with interrupts ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.warns(UserWarning, match=message):
            results = explain_many(model, [*TEXTS, word], n_jobs=2)
    finally:
        signal.signal(signal.SIGINT, before)
    assert results[-1] is None
    assert any(results)
    for text, result in zip(TEXTS, results[:-1], strict=True):
        assert result in (None, explain(model, text))


@pytest.fixture(scope="module")
def client():
    # Even with no dashboard the scheduler serves HTTP, by default on every interface.
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": quiet}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as c,
    ):
        yield c


def test_a_dask_cluster_gets_the_model_once_a_worker_and_survives_losing_one(client, tmp_path):
    model, texts = reader(tmp_path), [*TEXTS[:4], "crash", *TEXTS[4:]]

    def held():
        from ipylime.dataset.parcels import DELIVERED, UNPACKED

        return len(DELIVERED) + len(UNPACKED)

    with joblib.parallel_config(backend="dask"):
        results = explain_many(model, texts)
    assert results == [explain(model, text) for text in texts]
    assert (tmp_path / "crashed").read_text() in arrivals(tmp_path)
    assert 2 <= len(arrivals(tmp_path)) == len(set(arrivals(tmp_path))) <= 3
    client.wait_for_workers(2)
    assert not any(client.run(held).values())


def test_an_exit_in_the_model_ends_the_run_but_no_dask_worker(client, tmp_path):
    workers = client.run(os.getpid)
    with joblib.parallel_config(backend="dask"), pytest.warns(UserWarning, match="SystemExit: 3"):
        results = explain_many(reader(tmp_path), [*TEXTS, "exit"])
    assert any(results)
    assert (results[-1], client.run(os.getpid)) == (None, workers)


def test_an_instance_that_dask_gives_up_on_ends_the_run(client, tmp_path, monkeypatch):
    monkeypatch.setattr(client.cluster.scheduler, "allowed_failures", 0)
    with joblib.parallel_config(backend="dask"), pytest.warns(UserWarning, match="KilledWorker"):
        results = explain_many(reader(tmp_path), [*TEXTS, "crash"])
    assert any(results)
    assert results[-1] is None
