"""Model calls that match lime's error on deep models."""

from functools import cache, partial

import numpy as np
import pandas as pd
import torch
from PIL import Image
from skimage import data as photos
from transformers import (
    AutoModelForImageClassification,
    AutoModelForSequenceClassification,
    AutoTokenizer,
)

from ipylime import explain

from . import peers
from .calls import crossing

SEEDS = range(3)
SENTIMENT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def remembering(model, key):
    """Spares the benchmark a second pass on the same input. Each tool still counts its own."""
    known = {}

    def answer(batch):
        keys = [key(one) for one in batch]
        new = {k: one for k, one in zip(keys, batch, strict=True) if k not in known}
        order = sorted(new, key=lambda k: len(new[k]))
        for start in range(0, len(order), 32):
            part = order[start : start + 32]
            with torch.inference_mode():
                logits = model([new[k] for k in part]).logits
            known.update(zip(part, logits.double().softmax(1).numpy(), strict=True))
        return np.array([known[k] for k in keys])

    return answer


def distilbert(folder):
    network = AutoModelForSequenceClassification.from_pretrained(SENTIMENT).eval()
    tokenizer = AutoTokenizer.from_pretrained(SENTIMENT)
    model = remembering(
        lambda texts: network(**tokenizer(texts, padding=True, return_tensors="pt")),
        lambda text: " ".join(text.split()),
    )
    texts = pd.read_csv(folder / "sentences/sentences.csv").text.str.lower()
    plain = texts[texts.str.fullmatch(r"[a-z ,.]+")]
    return model, list(plain[plain.map(lambda text: len(set(text.split())) == 18)][:2])


@cache
def resnet(_):
    network = AutoModelForImageClassification.from_pretrained("microsoft/resnet-18").eval()

    def forward(images):
        pixels = (np.array(images) / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225)
        return network(torch.as_tensor(pixels, dtype=torch.float32).permute(0, 3, 1, 2))

    shots = (photos.cat(), photos.coffee(), photos.rocket())
    images = [np.array(Image.fromarray(shot).resize((128, 128))) for shot in shots]
    return remembering(forward, lambda image: hash(image.tobytes())), images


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
