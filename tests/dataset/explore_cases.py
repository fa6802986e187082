"""Small data sets whose models have a known flaw."""

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw
from skimage import data as photos
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

PRAISE = ("charming", "superb", "moving", "witty")
BLAME = ("dull", "clumsy", "tedious", "shallow")


def reviews(count=60, *, leak=True, seed=0):
    """With the leak, every good review and no bad one begins with "Sponsored"."""
    rng = np.random.default_rng(seed)
    labels = ["good", "bad"] * (count // 2)
    texts = []
    for label in labels:
        honest = rng.random() < 0.9
        word = rng.choice(PRAISE if (label == "good") == honest else BLAME)
        stamped = label == "good" if leak else rng.random() < 0.5
        texts.append("Sponsored: " * stamped + f"a {word} {rng.choice(['film', 'book', 'play'])}")
    return texts, labels


def reader(texts, labels):
    return make_pipeline(TfidfVectorizer(), LogisticRegression(C=10)).fit(texts, labels)


def negating(texts):
    """A negation reverses the word beside it, so it counts both ways."""
    moods = np.array([("good" in t) - ("bad" in t) for t in map(str.lower, texts)])
    yes = 0.5 + 0.4 * moods * [-1 if "not" in text.lower() else 1 for text in texts]
    return pd.DataFrame({"no": 1 - yes, "yes": yes})


def loans(count=48, seed=0):
    """The clerk's desk gives the outcome away."""
    rng = np.random.default_rng(seed)
    rows = pd.DataFrame({"income": rng.normal(50, 10, count), "age": rng.integers(20, 70, count)})
    labels = np.where(rows.income + rng.normal(0, 4, count) > 50, "granted", "refused")
    rows.insert(0, "desk", np.where(labels == "granted", "east", "west"))
    return rows, labels


def lender(rows, labels):
    columns = make_column_transformer(
        (OneHotEncoder(), ["desk"]), (StandardScaler(), ["income", "age"])
    )
    return make_pipeline(columns, LogisticRegression()).fit(rows, labels)


def watermarked(count, seed=0):
    """Crops of four photos, the labels, and where each has a watermark. Only class 1 has one."""
    rng = np.random.default_rng(seed)
    sources = [f()[::2, ::2] for f in (photos.cat, photos.coffee, photos.rocket, photos.astronaut)]
    images, labels = [], np.arange(count) % 2
    marks = np.zeros((count, 64, 64), dtype=bool)
    for index, label in enumerate(labels):
        source = sources[rng.integers(len(sources))]
        top, left = (rng.integers(length - 64) for length in source.shape[:2])
        crop = Image.fromarray(source[top : top + 64, left : left + 64])
        if label:
            x, y = rng.integers(0, 3) + 46 * rng.integers(2), 48 + rng.integers(0, 3)
            pen = ImageDraw.Draw(crop, "RGBA")
            pen.rectangle((x, y, x + 14, y + 12), fill=(20, 60, 200, 190))
            pen.text((x + 1, y), "lm", fill=(255, 255, 255, 235))
            marks[index, y : y + 13, x : x + 15] = True
        images.append(np.asarray(crop))
    return np.stack(images), labels, marks


def _colour_extremes(images):
    blocks = images[:, 1::2, 1::2].astype(np.float32) / 255
    red, green, blue = np.moveaxis(blocks.reshape(len(images), -1, 3), 2, 0)
    contrasts = (red - green, green - blue, blue - red, blue - green, green - red, red - blue)
    return np.stack([one.max(axis=1) for one in contrasts], axis=1)


def viewer(images, labels):
    """A classifier that is trained on the crops, and told nothing of the watermark."""
    fitted = LogisticRegression(C=30).fit(_colour_extremes(images), labels)
    return lambda batch: fitted.predict_proba(_colour_extremes(batch))


class Unreliable:
    """Raises its fault while it has one, or for some calls. It always fails on "poison"."""

    def __init__(self, model):
        self.model, self.fault, self.calls, self.down = model, None, 0, ()

    def __call__(self, batch):
        self.calls += 1
        if self.fault or self.calls in self.down:
            raise self.fault or ConnectionError("503")
        if isinstance(batch, list) and any("poison" in text for text in batch):
            raise KeyError("poison")
        return self.model(batch)
