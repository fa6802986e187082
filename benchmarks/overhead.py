"""Time outside the model at equal samples, set-up included."""

import time

import numpy as np
from skimage import data as photos

from ipylime import explain

from . import cases, peers

ROUNDS = 7


class Stopwatch:
    """A model that keeps count of its own time."""

    def __init__(self, model):
        self.model, self.seconds = model, 0.0

    def __call__(self, batch):
        started = time.perf_counter()
        answers = self.model(batch)
        self.seconds += time.perf_counter() - started
        return answers


def outside(tool, model, x, data, samples, seed):
    watch, started = Stopwatch(model), time.perf_counter()
    tool(watch, x, data, samples=samples, seed=seed)
    return time.perf_counter() - started - watch.seconds


def bright_spots(images):
    """A cheap image model that is not additive."""
    pixels = np.asarray(images)[:, 8::16, 8::16].reshape(len(images), -1) / 255
    chance = 1 / (1 + np.exp(-(pixels - 0.5) @ np.cos(np.arange(pixels.shape[1]))))
    return np.column_stack([1 - chance, chance])


def two_hundred_words(folder):
    texts = (row["text"].split() for row in cases.review_rows(folder))
    return next(" ".join(words[:200]) for words in texts if len(words) >= 200)


def jobs(folder):
    """Each job's name, samples, model, instance, reference rows and second peer."""
    text, table = cases.reviews(folder), cases.cancer()
    yield "200-word text", 5000, text.one_model("logistic"), two_hundred_words(folder), None, "eli5"
    yield "224 × 224 image", 1000, bright_spots, photos.cat()[40:264, 110:334], None, "captum"
    yield (
        "30-column table",
        5000,
        table.one_model("logistic"),
        table.inputs[0],
        table.data,
        "captum",
    )


def ours(model, x, data, samples, seed):
    return explain(model, x, data, num_samples=samples, seed=seed)


def run(folder):
    yield "Input", "Samples", "ipylime", "lime", "Ratio", "Other peer", "Ratio to the fastest"
    for name, samples, model, x, data, other in jobs(folder):
        tools = [ours, peers.lime, getattr(peers, other)]
        # The tools take turns, and the first round only warms them up.
        times = [
            [outside(tool, model, x, data, samples, seed) for tool in tools]
            for seed in range(ROUNDS + 1)
        ]
        own, lime, second = 1000 * np.median(times[1:], axis=0)
        yield (
            name,
            f"{samples:,}",
            f"{own:,.1f} ms",
            f"{lime:,.0f} ms",
            f"{lime / own:.1f}×",
            f"{other} {second:,.0f} ms",
            f"{min(lime, second) / own:.1f}×",
        )
