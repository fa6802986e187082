"""Very large runs, kept on disk because they take most of the time."""

import hashlib
import pickle
from pathlib import Path

import numpy as np

from ipylime import Explainer

from . import peers

SEED = 1000
SAMPLES = {"text": 120_000, "table": 300_000, "image": 200_000}
LIME_SAMPLES = 60_000
CACHE = Path(__file__).parent / ".cache"


def error(weights, truth):
    return np.linalg.norm(weights - truth, axis=-1) / np.linalg.norm(truth, axis=-1)


def kept(key, compute):
    path = CACHE / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.pickle"
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        path.write_bytes(pickle.dumps(compute()))
    return pickle.loads(path.read_bytes())


def _kept(kind, case, x, compute):
    return kept((kind, case.name, list(case.models), np.asarray(x).tolist()), compute)


def own_weights(case, x, samples, seed, counts=(None,)):
    """ipylime's weights, shaped (count, model, feature)."""
    explainer = Explainer(case.every_model, x, case.data, num_samples=samples, seed=seed)
    outputs = range(len(case.models))
    return np.array([[explainer.explain(j, count).weights for j in outputs] for count in counts])


def lime_weights(case, x, samples, seed, count=None):
    """lime's weights, shaped (model, feature)."""
    outputs = range(len(case.models))
    found = peers.lime(
        case.every_model,
        x,
        case.data,
        samples=samples,
        seed=seed,
        labels=outputs,
        count=count,
        categorical=case.categorical,
    )
    return np.array([peers.lime_weights(found, j) for j in outputs])


def own(case, x):
    """ipylime's true weights: with every feature, and with the default ten."""
    samples = SAMPLES[case.modality]
    return _kept("ipylime", case, x, lambda: own_weights(case, x, samples, SEED, (None, 10)))


def lime(case, x, count=None):
    return _kept(f"lime {count}", case, x, lambda: lime_weights(case, x, LIME_SAMPLES, SEED, count))
