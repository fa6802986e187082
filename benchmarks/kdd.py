"""The simulated users of the KDD 2016 LIME paper, on book reviews with ten features.

The models' settings and both measures are those of the authors' published experiments
(github.com/marcotcr/lime-experiments). Each model is fitted by scikit-learn, and then evaluated
on a review's own words alone, which gives the same answers many times faster.
"""

import gzip
import json
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from ipylime import explain_many

BUDGET = 10
ROUNDS = 100
UNTRUSTWORTHY = 0.25


class Batch(NamedTuple):
    words: np.ndarray
    """A review's words, as places in the vocabulary."""
    kept: np.ndarray
    """Which of them each input has."""


class Bag:
    """A review as the set of its words."""

    def __init__(self, words):
        self.words, self.features = words, words.tolist()

    def apply(self, masks):
        return Batch(self.words, masks.astype(np.float32))


def load(folder):
    """The training matrix and its labels, and each test review's words."""
    with gzip.open(folder / "reviews/books_paper_bow.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    train, test = ([row for row in rows if row["split"] == part] for part in ("train", "test"))
    vectorizer = CountVectorizer(lowercase=False, binary=True, dtype=np.float32)
    x = vectorizer.fit_transform([row["text"] for row in train]).sorted_indices()
    y = np.array([row["label"] == "positive" for row in train])
    return x, y, [row.indices for row in vectorizer.transform([row["text"] for row in test])]


def _checked(model, reference, x):
    """The model, after making sure that it answers as scikit-learn does."""
    ours = [model(Batch(row.indices, row.data[None]))[0] for row in x[:50]]
    np.testing.assert_allclose(ours, reference(x[:50]), atol=1e-4)
    return model


def _linear(fitted, x):
    def model(batch):
        return expit(batch.kept @ fitted.coef_[0, batch.words].astype(float) + fitted.intercept_)

    return _checked(model, lambda rows: fitted.predict_proba(rows)[:, 1], x)


def _trees(fitted, x):
    """Each leaf as the words that it needs (+1) and forbids (-1)."""
    trees = [one.tree_ for one in getattr(fitted, "estimators_", [fitted])]
    cells, values = [], []
    for tree in trees:
        waiting = [(0, [])]
        while waiting:
            node, path = waiting.pop()
            if tree.children_left[node] < 0:
                cells += [(sign, len(values), word) for sign, word in path]
                values.append(tree.value[node, 0, 1] / len(trees))
            else:
                waiting.append((tree.children_left[node], [*path, (-1, tree.feature[node])]))
                waiting.append((tree.children_right[node], [*path, (1, tree.feature[node])]))
    signs, leaves, words = np.array(cells).T
    tests = sparse.csc_array((signs.astype(np.float32), (leaves, words)), (len(values), x.shape[1]))
    needs, values = (tests > 0).sum(axis=1).astype(np.float32), np.array(values)

    def model(batch):
        own = tests[:, batch.words].tocsr()
        within = np.flatnonzero((own > 0).sum(axis=1) == needs)
        return (batch.kept @ own[within].toarray().T == needs[within]) @ values[within]

    return _checked(model, lambda rows: fitted.predict_proba(rows)[:, 1], x)


def _squared_distances(x):
    columns, sizes = x.tocsc(), np.diff(x.indptr).astype(np.float32)

    def distances(batch):
        found = batch.kept @ (1 - 2 * columns[:, batch.words].toarray()).T
        found += sizes
        return found

    return distances


def sparse_logistic(x, y):
    """The weakest L1 penalty that leaves no training review with over ten true features."""
    for strength in np.arange(10, 0, -1) / 100:
        fitted = LogisticRegression(C=strength, l1_ratio=1, solver="liblinear", random_state=0)
        used = fitted.fit(x, y).coef_[0] != 0
        if (x @ used).max() <= BUDGET:
            break
    return _linear(fitted, x), lambda words: used[words]


def decision_tree(x, y):
    """A full tree. The true features are the review's own words on its path."""
    fitted = DecisionTreeClassifier(random_state=1).fit(x, y)

    def true_features(words):
        row = np.zeros((1, x.shape[1]))
        row[0, words] = 1
        return np.isin(words, fitted.tree_.feature[fitted.decision_path(row).indices])

    return _trees(fitted, x), true_features


def logistic(x, y):
    return _linear(LogisticRegression(solver="liblinear").fit(x, y), x)


def neighbours(x, y):
    """Five neighbours. Distances between sets often tie, and then the earlier review wins."""
    distances, order = _squared_distances(x), np.arange(len(y), dtype=np.int32)

    def model(batch):
        ranks = distances(batch).astype(np.int32) * len(y) + order
        ranks.partition(4, axis=1)
        return y[ranks[:, :5] % len(y)].mean(axis=1)

    return model


def forest(x, y):
    return _trees(RandomForestClassifier(1000, max_depth=5, random_state=1).fit(x, y), x)


def svm(x, y):
    """An RBF kernel, with Platt's probabilities from five folds."""
    fitted = SVC(C=10, gamma=0.001)
    held_out = cross_val_predict(fitted, x, y, method="decision_function")
    platt = LogisticRegression(C=1e6).fit(held_out[:, None], y)
    distances = _squared_distances(x[fitted.fit(x, y).support_])
    pulls = sparse.csr_array(fitted.dual_coef_).toarray()[0]

    def model(batch):
        margins = np.exp(distances(batch) * -fitted.gamma) @ pulls + fitted.intercept_
        return expit(margins * platt.coef_[0] + platt.intercept_)

    def reference(rows):
        return platt.predict_proba(fitted.decision_function(rows)[:, None])[:, 1]

    return _checked(model, reference, x)


def explained(model, reviews):
    return explain_many(model, reviews, modality=Bag, num_features=BUDGET, batch_size=1024)


def recalls(true_features, reviews, explanations):
    """The share of a review's true features that its explanation has, and whether that is empty.

    Reviews with no true feature are left out, as the authors leave them out.
    """
    pairs = zip(map(true_features, reviews), explanations, strict=True)
    found = [
        (np.mean(e.weights[true] != 0), not e.weights.any()) for true, e in pairs if true.any()
    ]
    return map(np.array, zip(*found, strict=True))


def trust_scores(model, reviews, explanations, vocabulary):
    """F1 in each round, for the predictions to trust: by the explanations, and by trusting all.

    A prediction deserves trust if it survives the loss of the untrustworthy words. The simulated
    user trusts it if the surrogate, without those words, still agrees with it.
    """
    rng = np.random.default_rng(0)
    sound = np.array([rng.permutation(vocabulary) for _ in range(ROUNDS)])
    sound = sound >= int(UNTRUSTWORTHY * vocabulary)
    deserved, given = [], []
    for words, found in zip(reviews, explanations, strict=True):
        kept, positive = sound[:, words], found.prediction > 0.5
        deserved.append((model(Bag(words).apply(kept)) > 0.5) == positive)
        given.append((found.intercept + kept @ found.weights > 0.5) == positive)
    deserved, given = np.array(deserved), np.array(given)
    return [
        2 * (deserved & trusted).sum(axis=0) / (deserved.sum(axis=0) + trusted.sum(axis=0))
        for trusted in (given, np.ones_like(given))
    ]


RECALL = [
    ("sparse logistic regression", sparse_logistic, 92.1),
    ("decision tree", decision_tree, 97.0),
]
TRUST = [
    ("logistic regression", logistic, 96.6),
    ("nearest neighbours", neighbours, 94.5),
    ("random forest", forest, 96.2),
    ("SVM", svm, 96.7),
]


def _row(name, scores, paper, least, explanations):
    ours, error = 100 * scores.mean(), 100 * scores.std(ddof=1) / np.sqrt(len(scores))
    calls = np.mean([found.num_calls for found in explanations])
    verdict = f"{least:.1f}: {'met' if ours >= least else 'missed'}"
    return name, f"{ours:.1f} ± {error:.1f}", f"{paper:.1f}", verdict, f"{calls:,.0f}"


def run(folder):
    x, y, reviews = load(folder)
    yield "Measure", "ipylime", "The paper", "Must", "Calls", "Trusting every prediction"
    for name, fit, paper in RECALL:
        model, true_features = fit(x, y)
        explanations = explained(model, reviews)
        scores, constant = recalls(true_features, reviews, explanations)
        yield (
            *_row(f"Recall, {name}, {len(scores)} reviews", scores, paper, paper, explanations),
            "",
        )
        # Where no word moves the output, ipylime names none. The authors' lasso path is then
        # empty, and their code returns every word of the review, which has a recall of one.
        if constant.any():
            label = f"The same, with {constant.sum()} constant outputs scored as the authors do"
            yield *_row(label, np.where(constant, 1, scores), paper, paper, explanations), ""
    for name, fit, paper in TRUST:
        model = fit(x, y)
        explanations = explained(model, reviews)
        scores, blind = trust_scores(model, reviews, explanations, x.shape[1])
        row = _row(f"F1 of trust, {name}", scores, paper, paper - 1, explanations)
        yield *row, f"{100 * blind.mean():.1f}"
