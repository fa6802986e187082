"""A row's text column, word by word, beside its other columns."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from ipylime import Explainer, explain

REVIEWS = pd.DataFrame(
    {
        "stars": np.arange(40) % 5,
        "review": [f"a {'good' if i % 2 else 'poor'} film, number n{i}" for i in range(40)],
        "paid": np.arange(40) % 3 == 0,
    }
)
WORDS = {"review": "words"}


def critic(rows):
    return (rows.stars / 10 + 0.4 * rows.review.fillna("").str.contains("good")).to_numpy(float)


def test_words_and_columns_share_one_chart():
    result = explain(critic, REVIEWS[1:2], REVIEWS, features=WORDS)
    whole = explain(critic, REVIEWS[1:2], REVIEWS)
    weights = dict(zip(result.features, result.weights, strict=True))
    words = [f"review: {word}" for word in ("a", "good", "film", "number", "n1")]
    assert list(weights) == [*words, "stars", "paid"]
    assert weights["review: good"] == pytest.approx(0.4, abs=0.01)
    assert weights["stars"] == pytest.approx(whole.weights[0], abs=0.01)
    assert not result.notes


def test_a_note_says_how_to_split_free_text_that_leads():
    [note] = explain(critic, REVIEWS[1:2], REVIEWS, num_samples=2000).notes[-1:]
    assert "features={'review': 'words'}" in note
    stars = explain(lambda rows: rows.stars * 1.0, REVIEWS[1:2], REVIEWS)
    assert not any("words" in note for note in stars.notes)


@pytest.mark.parametrize(
    "convert",
    [
        lambda table: table,
        lambda table: table.astype({"review": object}),
        lambda table: table.astype({"review": "string"}),
        pl.from_pandas,
        lambda table: pa.table(table).replace_schema_metadata(),
        lambda table: table.astype({"review": object}).to_records(index=False),
    ],
    ids=["pandas", "objects", "string", "polars", "Arrow", "records"],
)
def test_the_model_gets_the_same_container_and_types(convert, recorder):
    table, model = convert(REVIEWS), recorder()
    explain(model, table[1:2], table, features=WORDS, num_samples=30)
    for batch in model.batches:
        assert type(batch) is type(table)
        kinds = next(name for name in ("schema", "dtypes", "dtype") if hasattr(table, name))
        assert str(getattr(batch, kinds)) == str(getattr(table, kinds))
    texts = {str(text) for batch in model.batches for text in batch["review"]}
    assert REVIEWS.review[1] in texts
    assert all(
        set(text.replace(",", "").split()) <= {"a", "good", "film", "number", "n1"}
        for text in texts
    )
    assert len(texts) > 5


def test_a_pipeline_with_a_vectoriser_on_the_column():
    columns = make_column_transformer((CountVectorizer(), "review"), ("passthrough", ["stars"]))
    model = make_pipeline(columns, LinearRegression()).fit(
        REVIEWS[["review", "stars"]], critic(REVIEWS)
    )
    row = {"Stars": 4, "review": "good good stuff"}
    explainer = Explainer(model, row, REVIEWS, features={"REVIEW": "Words"})
    hidden = pd.DataFrame({"review": ["  stuff"], "stars": [2]})
    assert explainer.what_if(["review: good"], {"stars": 2}) == pytest.approx(
        model.predict(hidden)[0]
    )


def test_a_counterfactual_hides_words_and_changes_columns():
    explainer = Explainer(critic, REVIEWS.iloc[1], REVIEWS, features=WORDS)
    [found] = explainer.counterfactuals(1, to=(None, 0.05))
    assert found.changes == {"review: good": None, "stars": 0}
    assert found.instance.to_dict() == {"stars": 0, "review": "a  film, number n1", "paid": False}
    with pytest.raises(ValueError, match="'review' is split into features"):
        explainer.what_if(values={"review": "fine"})


def test_a_column_called_words_is_still_a_group():
    table = REVIEWS.rename(columns={"paid": "words"})
    assert explain(critic, table[1:2], table, features={"size": "words"}).features[-1] == "size"
    assert len(explain(critic, table[1:2], table, features=WORDS).features) == 3


@pytest.mark.parametrize("cell", [None, "", "  "])
def test_an_empty_cell_has_no_words(cell):
    result = explain(critic, {"stars": 4, "review": cell, "paid": True}, REVIEWS, features=WORDS)
    assert (result.features, result.prediction) == (("stars", "paid"), 0.4)


def test_the_only_column_can_be_split_and_filled(recorder):
    model, table = recorder(), REVIEWS[["review"]]
    explain(model, table[:1], table, features=WORDS, fill={"review": "?"})
    assert "? ? ?, ? ?" in set(model.frame.review)


def test_a_column_can_be_held_fixed(recorder):
    model = recorder(critic)
    explainer = Explainer(model, REVIEWS[1:2], REVIEWS, features={"stars": None}, num_samples=40)
    assert explainer.explain().features == ("review", "paid")
    assert set(model.frame.stars) == {1}
    assert explainer.what_if(values={"stars": 3}) == pytest.approx(0.7)


@pytest.mark.parametrize(
    ("features", "words"),
    [
        ({"reveiw": "words"}, "no column 'reveiw'. Did you mean 'review'"),
        ({"review": "word"}, "no way to split 'review', called 'word'. Did you mean 'words'"),
        ("words", "{column: 'words'} for a text"),
        ({"stars": "words"}, "'stars' holds numbers"),
        ({"review": "words", "both": ["review", "stars"]}, "'review' is in both"),
        (dict.fromkeys(REVIEWS), "Everything is held fixed"),
    ],
)
def test_an_error_names_the_column(features, words):
    with pytest.raises(ValueError, match=words):
        explain(critic, REVIEWS[1:2], REVIEWS, features=features)
