"""How long a job past a limit waits for its error."""

import time

from ipylime import explain
from tests.oversized import JOBS


def seconds(arguments):
    started = time.perf_counter()
    try:
        explain(len, **arguments)
    except ValueError:
        return time.perf_counter() - started
    raise AssertionError("The job was accepted.")


def run(_folder):
    yield "Too many", "Jobs", "Slowest refusal"
    times = {}
    for what, arguments in JOBS:
        times.setdefault(what, []).append(seconds(arguments()))
    for what, taken in times.items():
        yield what, str(len(taken)), f"{1000 * max(taken):,.0f} ms"
