"""Time and memory outside the model at ten times the usual size or more, on 1,000 samples."""

import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
from PIL import Image
from skimage import data as photos

from . import cases, overhead, peers


def text(folder, words):
    every = " ".join(row["text"] for row in cases.review_rows(folder)[:100]).split()
    return " ".join(every[:words]), None, lambda texts: [len(one) / words for one in texts]


def table(rows, columns):
    data = np.random.default_rng(0).standard_normal((rows, columns))
    return data[0], data, lambda batch: batch[:, :20].sum(axis=1)


def photo(_, width):
    image = np.array(Image.fromarray(photos.cat()).resize((width, width * 3 // 4)))
    return (
        image,
        None,
        lambda batch: batch[:, :: width // 10, :: width // 10].mean(axis=(1, 2, 3)) / 99,
    )


def wide(_, columns):
    return table(2000, columns)


def long(_, rows):
    return table(rows, 30)


JOBS = [
    ("words", text, (200, 2000)),
    ("columns", wide, (50, 500, 5000)),
    ("reference rows", long, (100_000, 1_000_000)),
    ("pixels wide, 4:3", photo, (1264, 4000)),
]


def measure(tool, build, folder, size):
    """Seconds, and megabytes that the peak grew by. Each call gets a process of its own."""
    x, data, score = build(folder, size)

    def model(batch):
        chance = 1 / (1 + np.exp(-np.asarray(score(batch)) / 3))
        return np.column_stack([1 - chance, chance])

    # Lazy imports are paid for by a tiny run first.
    small = x[:40] if isinstance(x, str) else x[:64, :64] if data is None else x
    tool(
        lambda batch: np.eye(2)[np.arange(len(batch)) * 0],
        small,
        data if data is None else data[:50],
        samples=20,
        seed=0,
    )
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    seconds = overhead.outside(tool, model, x, data, 1000, 0)
    return seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024


def run(folder):
    own = "Time", "Peak memory grew by", "Time and memory over the row above"
    yield "Input", *own, "lime's time", "lime's memory", "Time ratio"
    # A child of the fork server does not inherit this process's peak, as a spawned one would.
    with ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1) as pool:
        for unit, build, sizes in JOBS:
            last = None
            for size in sizes:
                seconds, memory = pool.submit(measure, overhead.ours, build, folder, size).result()
                growth = (
                    f"{seconds / last[0]:.1f}×, {memory / max(last[1], 1):.1f}×" if last else ""
                )
                last, peer = (seconds, memory), ("not run", "not run", "")
                # lime's segmentation alone would take many minutes on these photos.
                if build is not photo and (build, size) != (wide, 5000):
                    slow, large = pool.submit(measure, peers.lime, build, folder, size).result()
                    peer = f"{slow:.2f} s", f"{large:,.0f} MB", f"{slow / seconds:.1f}×"
                yield f"{size:,} {unit}", f"{seconds:.2f} s", f"{memory:,.0f} MB", growth, *peer
