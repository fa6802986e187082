"""Many instances: workers, a loop over lime, and memory."""

import gc
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import numpy as np
from joblib.externals.loky import get_reusable_executor

from ipylime import explain_many

from . import cases, peers, truth

REVIEWS = 200
# lime's time is measured on every tenth review, and scaled up.
STRIDE = 10
ROWS = (1_000, 10_000)


def timed(function, *arguments, **options):
    started = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - started


def speed(folder):
    case = cases.reviews(folder)
    encode, logistic = case.encode, case.models["logistic"]
    alone = replace(case, models={"logistic": logistic})
    texts = case.tests[cases.TUNING :][:REVIEWS]

    def model(batch):
        return logistic.predict_proba(encode(batch))

    def lime_loop(some):
        return [peers.lime(model, text, samples=5000, seed=0) for text in some]

    explain_many(model, case.tests[:2])
    lime_loop(case.tests[:1])
    results, one = timed(explain_many, model, texts, target=1)
    _, cold = timed(explain_many, model, texts, target=1, n_jobs=2)
    _, warm = timed(explain_many, model, texts, target=1, n_jobs=2)
    get_reusable_executor(reuse=True).shutdown()
    sample = texts[::STRIDE]
    slow = timed(lime_loop, sample)[1] * len(texts) / len(sample)
    for label, seconds in (("starting them", cold), ("already started", warm)):
        name = f"{len(texts)} reviews on two workers, {label}"
        yield name, f"{seconds:.1f} s", f"one worker: {one:.1f} s", f"{one / seconds:.2f}×"
    peer = f"lime: {slow:.0f} s, from {len(sample)} reviews"
    for label, seconds in (("one worker", one), ("two workers, starting them", cold)):
        yield f"{len(texts)} reviews on {label}", f"{seconds:.1f} s", peer, f"{slow / seconds:.1f}×"
    errors = [
        (
            truth.error(ours.weights, truth.own(case, x)[1, 0]),
            truth.error(peers.lime_weights(theirs, 1), truth.lime(alone, x, count=10)[0]),
        )
        for x, ours, theirs in zip(case.inputs, results, lime_loop(case.inputs), strict=False)
    ]
    ours, theirs = np.mean(errors, axis=0)
    name = f"Error of the ten weights, on the first {len(errors)}"
    yield name, f"{ours:.3f}", f"lime: {theirs:.3f}", f"{theirs / ours:.1f}×"


def held(results):
    """The bytes in every object that the results can reach, each counted once."""
    seen, waiting = {}, [results]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in seen and not isinstance(thing, type):
            seen[id(thing)] = thing
            waiting += [thing.base] if isinstance(thing, np.ndarray) else gc.get_referents(thing)
    return sum(map(sys.getsizeof, seen.values()))


def memory(count):
    """The megabytes that the peak grew by, and those in the results, for eight columns."""
    X = np.random.default_rng(0).standard_normal((max(ROWS), 8))

    def explained(rows):
        # A fixed fill makes each row exact in 256 calls, which is much quicker than sampling.
        return explain_many(lambda batch: np.tanh(batch.sum(axis=1)), rows, X[:1000], fill="median")

    explained(X[:100])
    before = resident()
    results = explained(X[:count])
    return resident() - before, held(results) / 2**20


def resident():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def run(folder):
    yield "Job", "ipylime", "Beside", "Ratio"
    yield from speed(folder)
    # A child of the fork server does not inherit this process's peak, as a spawned one would.
    with ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1) as pool:
        for count in ROWS:
            grown, kept = pool.submit(memory, count).result()
            name = f"Growth of peak memory, {count:,} table rows"
            yield name, f"{grown:.1f} MB", f"the results: {kept:.1f} MB", f"{grown / kept:.1f}×"
