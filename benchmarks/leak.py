"""The newsgroup leak: finding it in Explore, marking it and retraining.

In each round, Explore explains a sample of the training posts. Of its leading words for each class,
all that are not about religion are marked, and the model is retrained. The posts hold real names
and addresses, so the list below says what to keep, and only header fields are printed.
"""

import gzip
import json
import re

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import balanced_accuracy_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from ipylime import Explore

ROUNDS, POSTS, SAMPLES, LEADING = 3, 100, 600, 100
HEADER_WORDS = ("posting", "host", "nntp")
# Model-labelled, and fixed before any score on the religion pages was seen.
ABOUT_RELIGION = re.compile(
    "agnost|angel|apost|argu|athe|bapti|belie|bibl|bless|cathol|christ|church|creat|devil|divin|"
    "doctrin|eviden|evil|evolu|exist|faith|god|gospel|grace|heaven|hell|holy|islam|jesus|jew|koran|"
    "logic|lord|love|marri|moral|muslim|pray|priest|proof|prophe|qur|reason|relig|resurrect|sabbath|"
    "salvat|satan|scien|scriptur|sins?$|sinn|soul|spirit|testament|theis|theolog|truth|worship"
)


def read(path, split=None):
    with gzip.open(path, "rt") as lines:
        rows = [row for row in map(json.loads, lines) if row.get("split") == split]
    labels = ["atheism" if "atheism" in row["label"] else "christianity" for row in rows]
    return [row["text"] for row in rows], np.array(labels)


def header_ranks(widget):
    names = [finding.name for finding in widget.summary("atheism")]
    ranks = [f"{word} {names.index(word) + 1}" for word in HEADER_WORDS if word in names]
    return ", ".join(ranks) or "none is used"


def run(folder):
    yield "Round", "Marked words", "Header words' rank for atheism", "Test split", "Religion pages"
    posts = folder / "newsgroups/atheism_christian.jsonl.gz"
    (texts, labels), test = read(posts, "train"), read(posts, "test")
    pages = read(folder / "religion/pages.jsonl.gz")
    model = make_pipeline(TfidfVectorizer(), LinearSVC(random_state=0)).fit(texts, labels)
    marked, whole, first = [], model, None
    for turn in range(ROUNDS + 1):
        scores = [f"{balanced_accuracy_score(y, whole.predict(X)):.1%}" for X, y in (test, pages)]
        if turn == ROUNDS:
            yield str(turn), str(len(marked)), "not explored", *scores
            return
        sample = np.random.default_rng(turn).choice(len(texts), POSTS, replace=False)
        shown = [texts[index] for index in sample]
        widget = Explore(model, shown, train=(texts, labels), test=test, num_samples=SAMPLES)
        yield str(turn), str(len(marked)), header_ranks(widget), *scores
        leading = [one for name in model.classes_ for one in widget.summary(name)[:LEADING]]
        marked += [one.name for one in leading if not ABOUT_RELIGION.match(one.name)]
        first = first or widget
        first.ignored = marked
        marked, whole = list(first.ignored), first.retrain()
        # Exploring the inner model on cleaned posts spares the next round cleaning each sample.
        model, texts = whole[-1], first.cleaned
