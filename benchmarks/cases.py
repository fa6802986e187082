"""The models and inputs that the benchmarks share.

Each case is one black box with several outputs, one for each model, so that a single very large
run serves them all. The estimator was tuned on other inputs than these: see `TUNING`.
"""

import gzip
import json
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import OneHotEncoder, StandardScaler

TUNING = 20
"""The first test inputs of each data set are for tuning, and are never reported."""
INPUTS = 10


@dataclass(frozen=True)
class Case:
    name: str
    modality: str
    models: dict[str, Any]
    """Each has `predict_proba`, on what `encode` gives."""
    encode: Callable[[Any], Any]
    tests: Any
    data: Any = None
    categorical: tuple[int, ...] = ()

    @property
    def inputs(self):
        return self.tests[TUNING : TUNING + INPUTS]

    def every_model(self, batch):
        encoded = self.encode(batch)
        return np.column_stack([m.predict_proba(encoded)[:, 1] for m in self.models.values()])

    def one_model(self, name):
        return lambda batch: self.models[name].predict_proba(self.encode(batch))


def _fitted(models, x, y):
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        return {name: model.fit(x, y) for name, model in models.items()}


@cache
def review_rows(folder: Path):
    with gzip.open(folder / "reviews/books.jsonl.gz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


@cache
def reviews(folder: Path) -> Case:
    """Book reviews of 50 to 250 words, through TF-IDF."""
    train, test = train_test_split(review_rows(folder), test_size=400, random_state=0)
    vectorizer = TfidfVectorizer(min_df=2)
    models = {
        "logistic": LogisticRegression(C=10),
        "MLP": MLPClassifier((32,), max_iter=15, random_state=0),
        "naive Bayes": MultinomialNB(),
        "forest": RandomForestClassifier(60, random_state=0),
    }
    x = vectorizer.fit_transform([row["text"] for row in train])
    texts = [row["text"].lower() for row in test if 50 <= len(row["text"].split()) <= 250]
    fitted = _fitted(models, x, [row["label"] for row in train])
    return Case("reviews", "text", fitted, vectorizer.transform, texts)


def _table(name, x, y, categorical=()):
    train, test, y_train, _ = train_test_split(x, y, test_size=100, random_state=0)
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    encoder = make_column_transformer((one_hot, list(categorical)), remainder=StandardScaler())
    models = {
        "logistic": LogisticRegression(max_iter=500),
        "MLP": MLPClassifier((32,), max_iter=max(15, 100_000 // len(train)), random_state=0),
        "naive Bayes": GaussianNB(var_smoothing=0.01),
        "forest": RandomForestClassifier(60, min_samples_leaf=3, random_state=0),
        "booster": HistGradientBoostingClassifier(max_iter=60, random_state=0),
    }
    fitted = _fitted(models, encoder.fit_transform(train), y_train)
    return Case(name, "table", fitted, encoder.transform, test, train, categorical)


@cache
def cancer(_: Path | None = None) -> Case:
    """scikit-learn's breast cancer data: 30 numeric columns."""
    return _table("breast cancer", *load_breast_cancer(return_X_y=True))


@cache
def adult(folder: Path) -> Case:
    """8,000 Adult rows, with categories as codes because lime takes only numbers."""
    frame = pd.read_csv(folder / "adult/adult.csv.gz").sample(8000, random_state=0)
    y = frame.pop("income")
    frame = frame.drop(columns="split")
    words = [name for name in frame if not pd.api.types.is_numeric_dtype(frame[name])]
    for name in words:
        frame[name] = pd.factorize(frame[name], use_na_sentinel=False)[0]
    categorical = tuple(frame.columns.get_loc(name) for name in words)
    return _table("Adult", frame.to_numpy(dtype=float), y, categorical)


@cache
def digits(_: Path | None = None) -> Case:
    """scikit-learn's digits at 16 × 16, and whether each is odd."""
    x, y = load_digits(return_X_y=True)
    images = np.kron(x.reshape(-1, 8, 8), np.ones((2, 2))) / 16
    train, test, y_train, _ = train_test_split(images, y % 2, test_size=100, random_state=0)

    def flatten(batch):
        return batch.reshape(len(batch), -1)

    models = {
        "MLP": MLPClassifier((32,), max_iter=60, random_state=0),
        "forest": RandomForestClassifier(60, random_state=0),
    }
    return Case("digits", "image", _fitted(models, flatten(train), y_train), flatten, test)
