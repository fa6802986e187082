"""Data sets whose instances have parts."""

import pickle

import numpy as np
import pandas as pd
import pytest
from driving import command, settle
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from ipylime import Explore, explain, explain_many, load, pick

Y = np.arange(24) % 2
MAILS = [
    {"subject": "" if i == 2 else "Free offer" if y else "hello", "body": f"free n{i} at host.org"}
    for i, y in enumerate(Y)
]
TABLE = pd.DataFrame(MAILS).assign(size=np.arange(24.0) + 30 * Y)
SPLIT = {"subject": "words", "body": "words"}


def joined(mails):
    return [" ".join(f"{part}_{word}" for part in m for word in m[part].split()) for m in mails]


@pytest.fixture(scope="module")
def reader():
    steps = FunctionTransformer(joined), CountVectorizer(), LogisticRegression(C=100)
    return make_pipeline(*steps).fit(MAILS, Y)


@pytest.fixture(scope="module")
def tabler():
    texts = [(CountVectorizer(), "subject"), (CountVectorizer(), "body")]
    columns = make_column_transformer(*texts, ("passthrough", ["size"]))
    return make_pipeline(columns, LogisticRegression(C=100)).fit(TABLE, Y)


def test_each_result_is_that_of_explain(reader):
    alone = [explain(reader, mail) for mail in MAILS[:4]]
    assert explain_many(reader, MAILS[:4]) == alone
    assert explain_many(reader, iter(MAILS[:4])) == alone
    assert explain_many(reader, pd.DataFrame(MAILS[:4]), modality="parts") == alone
    assert len(set(pick(alone, 2))) == 2


def test_tuples_are_rows_unless_the_modality_says_otherwise():
    pairs = [("a b", "c"), ("d", "e f")]

    def model(batch):
        return [len(one[0]) / 10 for one in batch]

    assert explain_many(model, pairs)[0].features == ("column 0", "column 1")
    assert explain_many(model, pairs, modality="parts")[0].features[0] == "first: a"


def test_chats_may_differ_in_length():
    short = [{"role": "user", "content": "hi"}]
    results = explain_many(
        lambda chats: [len(chat[-1]["content"]) / 9 for chat in chats],
        [short, short * 2],
        features="sentences",
    )
    assert [one.features for one in results] == [("user: hi",), ("user: hi", "user 2: hi")]


def test_a_mark_takes_a_word_out_of_one_part(reader):
    widget = Explore(reader, MAILS, Y)
    widget.ignored = ["Subject: FREE", "subject: offer", "body: host"]
    assert widget.ignored == ["subject: free", "subject: offer", "body: host"]
    cleaned = widget.cleaned
    assert cleaned[1] == {"subject": " ", "body": "free n1 at .org"}
    changed = np.flatnonzero(reader.predict(cleaned) != reader.predict(MAILS)).tolist()
    assert widget.dependent == changed
    new = pickle.loads(pickle.dumps(widget.retrain()))
    assert np.array_equal(new.predict_proba(MAILS), new.predict_proba(cleaned))
    assert not {"subject_free", "body_host"} & set(new[-1][1].vocabulary_)
    with pytest.raises(ValueError, match=r"'part: feature'.*'subject', 'body'"):
        widget.ignored = ["free"]


def test_marks_on_a_text_column_and_on_other_columns(tabler):
    widget = Explore(tabler, TABLE, Y, features=SPLIT, fill="median", num_samples=60)
    widget.ignored = ["subject: free", "Size"]
    cleaned = widget.cleaned
    assert (list(cleaned), cleaned.subject[1], cleaned.body[1]) == (
        list(SPLIT),
        " offer",
        TABLE.body[1],
    )
    without = cleaned.assign(size=np.sort(TABLE["size"])[11])
    assert (
        widget.dependent
        == np.flatnonzero(tabler.predict(without) != tabler.predict(TABLE)).tolist()
    )
    new = widget.retrain()
    assert np.array_equal(new.predict_proba(TABLE), new.predict_proba(without.assign(size=-9.0)))
    overview = settle(widget._overview)
    command(overview, "browse", {"search": "size > 50"})
    assert overview._instances["total"] == (TABLE["size"] > 50).sum()


def test_results_have_values_for_columns_and_none_for_words(tabler, tmp_path):
    options = {"features": SPLIT, "fill": "median", "num_features": None, "target": 1}
    explain_many(tabler, TABLE[:4], TABLE, **options).save(tmp_path / "all.json")
    results = load(tmp_path / "all.json")
    frame = results.to_frame()
    assert frame["subject: free"][1] == results[1].weights[0]
    assert frame["subject: free"][0] == 0
    [dots] = results.plot("dependence", feature="size").axes[0].collections
    assert dots.get_offsets().tolist() == np.c_[TABLE["size"][:4], frame["size"]].tolist()
    assert sum(len(one.get_offsets()) for one in results.plot("beeswarm").axes[0].collections) > 4
    with pytest.raises(ValueError, match="'subject: free' has none"):
        results.plot("dependence", feature="subject: free")
    results.save(tmp_path / "all.html")
    assert (
        Explore(tabler, TABLE[:4], data=TABLE, results=results, **options).explanations == results
    )


def test_concepts_belong_to_their_part():
    rng = np.random.default_rng(0)
    X = [
        {"photo": rng.random((12, 12, 3)), "sound": rng.random(40), "caption": "a cat"}
        for _ in range(3)
    ]

    def model(xs):
        return [x["photo"].std() + x["sound"].std() + 0.1 * ("cat" in x["caption"]) for x in xs]

    widget = Explore(model, X, features={"photo": ("grid", 4), "sound": 2}, num_samples=80)
    names = {finding.name for finding in widget.summary()}
    assert {"photo: concept 1", "sound: concept 1", "caption: cat"} <= names
    widget.ignored = ["photo: concept 1"]
    regions = widget.marks.regions["photo: concept 1"]
    assert {name.split(" ")[0] for names in regions.values() for name in names} == {"photo:"}
