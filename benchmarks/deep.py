"""Model calls that match lime's error on deep models."""

from functools import partial

import numpy as np
import pandas as pd
from PIL import Image
from skimage import data as photos

from ipylime import explain

from . import networks, peers
from .calls import crossing

SEEDS = range(3)


def distilbert(folder):
    texts = pd.read_csv(folder / "sentences/sentences.csv").text.str.lower()
    plain = texts[texts.str.fullmatch(r"[a-z ,.]+")]
    chosen = plain[plain.map(lambda text: len(set(text.split())) == 18)][:2]
    return networks.remembered(networks.distilbert), list(chosen)


def resnet(_):
    shots = (photos.cat(), photos.coffee(), photos.rocket())
    images = [np.array(Image.fromarray(shot).resize((128, 128))) for shot in shots]
    return networks.remembered(networks.resnet), images


def spread(runs):
    """The error that the runs have against their mean, as if that were of very many runs."""
    return np.sqrt(np.var(runs, axis=0, ddof=1).sum()) / np.linalg.norm(np.mean(runs, axis=0))


JOBS = [
    ("ResNet-18", resnet, 1000, None),
    # lime fills each region with that region's own mean, which disturbs the model far less.
    ("ResNet-18, with lime's fill", resnet, 1000, "region"),
    ("DistilBERT", distilbert, 5000, None),
]


def run(folder, jobs=JOBS):
    yield "Model", "Inputs", "lime's samples", "lime's error", "Calls to match lime", "Ratio"
    for name, build, samples, fill in jobs:
        model, inputs = build(folder)
        budgets = [samples * sixths // 6 for sixths in (1, 2, 3, 4)]
        theirs, ours = [], []
        for x in inputs:
            own = partial(explain, model, x, num_features=None, fill=fill)
            runs = [[own(num_samples=n, seed=seed) for seed in SEEDS] for n in budgets]
            ours.append([spread([found.weights for found in row]) for row in runs])
            label, regions = runs[0][0].target, runs[0][0].segments
            given = {"samples": samples, "labels": [label], "count": None, "regions": regions}
            found = [peers.lime(model, x, seed=seed, **given) for seed in SEEDS]
            theirs.append(spread([peers.lime_weights(one, label) for one in found]))
        calls = crossing(budgets, np.mean(ours, axis=0), np.mean(theirs))
        bound = "≤ " * (calls == budgets[0])
        figures = f"{np.mean(theirs):.3f}", f"{bound}{calls:,.0f}", f"{samples / calls:.1f}×"
        yield name, str(len(inputs)), f"{samples:,}", *figures
