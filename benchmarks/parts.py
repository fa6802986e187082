"""Time outside the model for an instance with parts, against the sum for its parts alone."""

import time

import numpy as np
import pandas as pd
from skimage import data as photos

from ipylime import explain

from . import cases
from .overhead import Stopwatch, two_hundred_words

ROUNDS = 7


def size(x):
    if isinstance(x, dict):
        return sum(map(size, x.values()))
    return len(x) / 50 if isinstance(x, str) else x[::16, ::16].mean() / 9


def wavy(batch):
    """A cheap model of any of these inputs that is not additive."""
    if not hasattr(batch, "columns"):
        return np.sin(list(map(size, batch)))
    notes = batch["note"].map(size) if "note" in batch else 0
    return np.sin(batch.select_dtypes("number").sum(axis=1) / 500 + notes)


def outside(x, data, options, samples, seed):
    watch, started = Stopwatch(wavy), time.perf_counter()
    explain(watch, x, data, num_samples=samples, seed=seed, **options)
    return time.perf_counter() - started - watch.seconds


def jobs(folder):
    """Each job's name and samples, then the whole and each part as (instance, data, options)."""
    words = two_hundred_words(folder).split()
    short, long = " ".join(words[:20]), " ".join(words[20:])
    photo, table = photos.cat()[40:264, 110:334], pd.DataFrame(cases.cancer().data)
    table = table.rename(columns=str)
    noted = table.assign(note=long)
    alone = [(one, None, {}) for one in (short, long, photo)]
    yield "Subject and body", 5000, ({"subject": short, "body": long}, None, {}), alone[:2]
    yield "Photo and caption", 1000, ({"photo": photo, "caption": short}, None, {}), alone[::2]
    whole = noted[:1], noted, {"features": {"note": "words"}}
    yield "30 columns and a text", 5000, whole, [(table[:1], table, {}), alone[1]]


def run(folder):
    yield "Instance", "Samples", "With parts", "Parts alone, summed", "Ratio"
    for name, samples, whole, parts in jobs(folder):
        # They take turns, and the first round only warms them up.
        times = [
            [outside(*one, samples, seed) for one in (whole, *parts)] for seed in range(ROUNDS + 1)
        ]
        own, *alone = 1000 * np.median(times[1:], axis=0)
        figures = f"{own:,.0f} ms", f"{sum(alone):,.0f} ms", f"{own / sum(alone):.2f}×"
        yield name, f"{samples:,}", *figures
