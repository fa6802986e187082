"""Running work to its end in a script, with a progress bar if that takes more than a moment."""

import multiprocessing
import time
from collections.abc import Callable

from ..errors import BudgetError
from .engine import Engine
from .settings import Question

_STEP = 0.4


def to_the_end(
    advance: Callable[[float], bool], calls: Callable[[], tuple[int, int | None]], title: str
) -> None:
    """`advance` works for some seconds, and is true at the end. `calls` gives done and most."""
    quiet_until = time.perf_counter() + 2 * _STEP
    while time.perf_counter() < quiet_until:
        if advance(_STEP):
            return
    from tqdm.auto import tqdm

    done, most = calls()
    # In a worker process, the parent's bar shows the progress.
    quiet = {"disable": True} if multiprocessing.parent_process() else {}
    with tqdm(desc=title, total=most, initial=done, unit=" calls", leave=False, **quiet) as bar:
        while not advance(_STEP):
            done, bar.total = calls()
            bar.update(done - bar.n)
        # In a notebook, a bar that closes short of its total turns red and stays.
        bar.total = bar.n


def sample_to_the_end(engine: Engine, question: Question) -> None:
    """Or until the model's budget runs out, which the result then says."""
    try:
        to_the_end(
            lambda seconds: engine.advance(question, seconds),
            lambda: engine.progress(question)[:2],
            "Explaining",
        )
    except BudgetError:
        if not engine.starved:
            raise
