"""A whole explanation of a 12-megapixel photo, beside that of a small copy of it."""

import time

import torch
from PIL import Image
from skimage import data as photos
from transformers import ConvNextImageProcessor

from ipylime import explain

from .networks import MEAN, SPREAD, resnet_18
from .truth import error

# About a default run's length. It is fixed so that every row makes the same calls.
CALLS = 150


def run(_):
    yield "Photo", "Model", "Processor time", "Over the first row", "Error against the last row"
    network = resnet_18()
    processor = ConvNextImageProcessor(
        size={"shortest_edge": 224}, crop_pct=0.875, resample=3, image_mean=MEAN, image_std=SPREAD
    )

    @torch.no_grad()
    def function(pictures):
        return network(**processor(images=pictures, return_tensors="pt")).logits.softmax(1)

    def timed(model, x, calls=CALLS):
        started = time.process_time()
        weights = explain(model, x, num_samples=calls, num_features=None).weights
        return time.process_time() - started, weights

    pair, large = (network, processor), Image.fromarray(photos.cat()).resize((4000, 3000))
    small = large.resize((341, 256))
    timed(pair, small, 20)
    (base, _), (quick, found) = timed(pair, small), timed(pair, large)
    slow, own = timed(function, large)
    for photo, model, seconds, miss in [
        ("341 × 256", "with its processor", base, ""),
        ("4,000 × 3,000", "with its processor", quick, f"{error(found, own):.3f}"),
        ("4,000 × 3,000", "inside a function", slow, ""),
    ]:
        yield photo, model, f"{seconds:.1f} s", f"{seconds / base:.2f}×", miss
