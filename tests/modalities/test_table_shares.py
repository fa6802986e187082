"""What a table's weight is measured against: the row's own value, and how common its bin is."""

import json

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

from ipylime import Explain, explain, load

RNG = np.random.default_rng(0)
DATA = pd.DataFrame(
    {
        "gain": np.where(np.arange(400) % 20 == 19, 9000.0, 0),
        "age": np.arange(400) // 5 + 18,
        "job": np.resize(["cook", "<b>$nurse$", "pilot", "<b>$nurse$", "cook"], 400),
        "debt": np.where(np.arange(400) % 10 == 1, np.nan, RNG.random(400)),
    }
)
ROW = DATA.iloc[[361]]
DETAILS = ["95% of rows", "90 · like 25% of rows", "40% of rows", "10% of rows"]


def model(rows):
    return rows.gain / 1000 + rows.age / 20 + (rows.job == "cook") + rows.debt.isna() / 2


def test_each_bar_says_the_value_and_its_share_in_every_form(tmp_path):
    widget = Explain(model, ROW, DATA, num_samples=300)
    assert widget._instance["details"] == DETAILS
    widget.explanation.save(path := tmp_path / "row.json")
    assert json.loads(path.read_text())["ipylime_format"] == 1
    found = load(path)
    assert {text.get_text() for text in found.plot().axes[0].texts} == set(DETAILS)
    assert all(f">{detail}</small>" in found._repr_html_() for detail in DETAILS)


def test_a_group_has_the_share_of_rows_that_are_alike_in_every_column():
    widget = Explain(model, ROW, DATA, features={"both": ["gain", "age"]}, num_samples=50)
    share = ((DATA.gain == 0) & (DATA.age > DATA.age.quantile(0.75))).mean()
    assert widget._instance["details"][0] == f"0, 90 · like {share:.0%} of rows"


def test_columns_beside_a_split_text_keep_theirs():
    data = DATA.assign(remark=np.resize(["very good", "dull"], 400))
    widget = Explain(model, data.iloc[[361]], data, features={"remark": "words"}, num_samples=50)
    found = dict(zip(widget._instance["features"], widget._instance["details"], strict=True))
    assert found == dict(zip(DATA, DETAILS, strict=True)) | {"remark: dull": ""}


def test_without_reference_rows_no_share_is_claimed():
    row = scipy.sparse.csr_matrix([[0, 2.0, 3.0]])
    widget = Explain(lambda rows: rows @ np.ones(3), row)
    assert "rows" not in "".join(widget._instance["details"])


def test_an_ordinary_value_that_leads_is_pointed_out():
    lime = explain(model, ROW, DATA)
    assert lime.as_list()[0] == ("gain = 0", pytest.approx(-9, abs=0.1))
    [note] = lime.notes
    assert note.startswith("Nearly every row shares gain = 0 (95%).")
    assert 'method="shapley"' in note
    shapley = explain(model, ROW, DATA, method="shapley")
    assert shapley.as_list()[0][0].startswith("age")
    assert not shapley.notes


@pytest.mark.parametrize(
    ("function", "row", "options"),
    [
        (model, DATA.iloc[[19]], {}),
        (lambda rows: rows.gain / 9000 + rows.age, ROW, {}),
        (model, ROW, {"fill": {"gain": 9000}}),
    ],
    ids=["rare", "minor", "filled"],
)
def test_otherwise_there_is_no_such_note(function, row, options):
    assert "shapley" not in "".join(explain(function, row, DATA, **options).notes)


def test_a_file_with_too_few_shares_is_damaged(tmp_path):
    explain(model, ROW, DATA, num_samples=50).save(path := tmp_path / "row.json")
    record = json.loads(path.read_text())
    record["display"]["instance"]["shares"].pop()
    path.write_text(json.dumps(record))
    with pytest.raises(ValueError, match="damaged"):
        load(path)
