"""How well the leading pixels of a photo carry its class, for the model calls spent."""

from functools import partial

import numpy as np
import shap
from PIL import Image, ImageFilter

from ipylime import Explainer

from . import peers, truth
from .networks import digest, remembered, resnet, vit

TOPS = (0.05, 0.1, 0.2, 0.3, 0.5)
RUNS = [
    *(("ipylime", {"num_samples": calls}) for calls in (30, 100, 200)),
    ("ipylime, by default", {}),
]
# The estimator was tuned on every third photo from the first. These are others.
JOBS = [
    ("ResNet-18", resnet, [i for i in range(30) if i % 3], range(3)),
    ("ViT-B/16", vit, range(2, 30, 3), range(1)),
]


def score(model, photo, label, heat):
    """The class's probability with the hottest pixels kept, less that with them removed.

    It is a mean over TOPS and two grounds, as a share of the whole photo's probability.
    """
    rank = np.argsort(np.argsort(-heat, axis=None, kind="stable")).reshape(*heat.shape, 1)
    blurred = Image.fromarray(photo).filter(ImageFilter.GaussianBlur(len(photo) / 20))
    grounds = np.full_like(photo, 128), np.array(blurred)
    cases = [(rank < top * heat.size, ground) for top in TOPS for ground in grounds]
    kept = model([np.where(hot, photo, ground) for hot, ground in cases])
    removed = model([np.where(hot, ground, photo) for hot, ground in cases])
    return float((kept - removed)[:, label].mean() / model([photo])[0, label])


def _shap(model, photo, label, calls):
    masker = shap.maskers.Image("blur(128,128)", photo.shape)
    explainer = shap.PartitionExplainer(lambda batch: model(_bytes(batch)), masker)
    found = explainer(photo[None], max_evals=calls, outputs=[label], silent=True)
    return found.values[0].sum(axis=(2, 3))


def _lime(model, photo, label, calls):
    found = peers.lime(model, photo, samples=calls, seed=0, labels=[label], count=None)
    return peers.lime_weights(found, label)[found.segments]


def _captum(model, photo, label, calls):
    def pair(batch):
        return model(_bytes(batch))[:, [label, label]].astype(np.float32)

    return peers.captum(pair, photo, samples=calls, seed=0)[0, ..., 0].numpy()


def _bytes(batch):
    return np.rint(batch).astype(np.uint8)


PEERS = [
    ("shap's Partition explainer", _shap, 500),
    ("lime", _lime, 200),
    ("captum's Lime", _captum, 200),
]


def theirs(name, model, photo):
    """Each peer's calls and score. They are kept on disk, as they take most of the time."""

    def compute(peer, calls):
        label = int(model([photo])[0].argmax())
        return calls, score(model, photo, label, peer(model, photo, label, calls))

    return [
        truth.kept((name, digest(photo), tool, calls), partial(compute, peer, calls))
        for tool, peer, calls in PEERS
    ]


def ours(model, photo, seeds):
    """The calls and the score of each run, as means over the seeds."""

    def measure(options, seed):
        one = Explainer(model, photo, seed=seed, **options).explain(num_features=None)
        return one.num_calls, score(model, photo, one.target, one.weights[one.segments])

    return [np.mean([measure(options, seed) for seed in seeds], axis=0) for _, options in RUNS]


def load(folder, side, chosen):
    paths = sorted((folder / "photos").glob("*.jpg"))
    return [np.array(Image.open(paths[i]).convert("RGB").resize((side, side))) for i in chosen]


def run(folder):
    yield "Model", "Tool", "Calls", "Score", "Share of shap's at 500", "Photos where it beats that"
    tools = [tool for tool, *_ in PEERS + RUNS]
    for name, build, chosen, seeds in JOBS:
        model, photos = remembered(build), load(folder, 224, chosen)
        found = [theirs(name, model, x) + ours(model, x, seeds) for x in photos]
        calls, scores = np.array(found).T
        for tool, spent, own in zip(tools, calls, scores, strict=True):
            share, wins = own.mean() / scores[0].mean(), np.sum(own > scores[0])
            doubt = np.std(own - share * scores[0], ddof=1) / len(own) ** 0.5 / scores[0].mean()
            beside = f"{share:.0%} ± {doubt:.0%}", f"{wins} of {len(photos)}"
            figures = f"{own.mean():.3f}", *(("100%", "") if tool == tools[0] else beside)
            yield name, tool, f"{spent.mean():,.0f}", *figures
