"""Pretrained networks as plain functions, whose answers are kept on disk."""

import hashlib
import re
import sqlite3
from functools import cache

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from scipy.special import softmax
from torch.nn.utils import fuse_conv_bn_eval
from transformers import (
    AutoModelForImageClassification,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    ResNetConfig,
    ResNetForImageClassification,
)

from .truth import CACHE

MEAN, SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
SENTIMENT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
# From timm's names for a ResNet's weights to those of transformers.
_RENAMED = [
    (r"^conv1", "resnet.embedder.embedder.convolution"),
    (r"^bn1", "resnet.embedder.embedder.normalization"),
    (r"^layer(\d)", lambda found: f"resnet.encoder.stages.{int(found[1]) - 1}.layers"),
    (r"conv(\d)", lambda found: f"layer.{int(found[1]) - 1}.convolution"),
    (r"bn(\d)", lambda found: f"layer.{int(found[1]) - 1}.normalization"),
    (r"downsample\.0", "shortcut.convolution"),
    (r"downsample\.1", "shortcut.normalization"),
    (r"^fc", "classifier.1"),
]


def resnet_18():
    """timm's weights in the same network from transformers, which needs no torchvision."""
    shape = {"depths": [2] * 4, "hidden_sizes": [64, 128, 256, 512], "layer_type": "basic"}
    network = ResNetForImageClassification(ResNetConfig(**shape, num_labels=1000))
    weights = load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors"))
    for old, new in _RENAMED:
        weights = {re.sub(old, new, name): values for name, values in weights.items()}
    network.load_state_dict(weights)
    return network.eval()


def resnet():
    network = resnet_18()
    for part in list(network.modules()):
        if hasattr(part, "normalization"):
            part.convolution = fuse_conv_bn_eval(part.convolution, part.normalization)
            part.normalization = torch.nn.Identity()
    network = _halved(network).to(memory_format=torch.channels_last)
    return lambda images: network(_tensor(images, MEAN, SPREAD))


def vit():
    network = AutoModelForImageClassification.from_pretrained("google/vit-base-patch16-224")
    network = _halved(network)
    return lambda images: network(_tensor(images, 0.5, 0.5))


def distilbert():
    network = AutoModelForSequenceClassification.from_pretrained(SENTIMENT).eval()
    tokenizer = AutoTokenizer.from_pretrained(SENTIMENT)
    return lambda texts: network(**tokenizer(texts, padding=True, return_tensors="pt"))


def _halved(network):
    """In bfloat16 up to the last layer, which is two to three times as fast on recent CPUs."""
    network.eval().bfloat16().classifier.float()
    network.classifier.register_forward_pre_hook(lambda _, given: given[0].float())
    return network


def _tensor(images, mean, spread):
    pixels = torch.as_tensor(np.array(images)).float().div_(255)
    pixels = pixels.sub_(torch.tensor(mean)).div_(torch.tensor(spread))
    return pixels.bfloat16().permute(0, 3, 1, 2)


def digest(one):
    content = " ".join(one.split()).encode() if isinstance(one, str) else np.ascontiguousarray(one)
    return hashlib.sha1(content).digest()


def remembered(build):
    """Class probabilities, with no input computed twice. Each tool still counts its own calls."""
    CACHE.mkdir(exist_ok=True)
    store = sqlite3.connect(CACHE / f"{build.__name__}.sqlite", timeout=600)
    store.execute("pragma synchronous = off")
    store.execute("create table if not exists logits (input primary key, answer)")
    network = cache(build)

    def known(key):
        return store.execute("select answer from logits where input = ?", [key]).fetchone()

    def answer(batch):
        keys = [digest(one) for one in batch]
        new = {key: one for key, one in zip(keys, batch, strict=True) if not known(key)}
        order = sorted(new, key=lambda key: len(new[key]))
        size = 64 if isinstance(batch[0], str) else 8
        for start in range(0, len(order), size):
            part = order[start : start + size]
            with torch.inference_mode():
                logits = network()([new[key] for key in part]).logits.numpy()
            with store:
                rows = zip(part, map(bytes, logits), strict=True)
                store.executemany("insert or ignore into logits values (?, ?)", rows)
        logits = [np.frombuffer(known(key)[0], np.float32) for key in keys]
        return softmax(np.array(logits, float), axis=1)

    return answer
