"""Lining up a row, its reference rows and the model's columns."""

import io
from collections import namedtuple

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.sparse import csr_matrix
from sklearn.linear_model import LinearRegression

from ipylime import Explainer, explain
from ipylime.modalities import Options, represent


def score(rows):
    return (rows.income.fillna(0) / 1e4 + rows.rooms * (rows.job == "cook")).to_numpy(float)


ROWS = {
    "Series": lambda data: data.iloc[0],
    "dict": lambda data: data.iloc[0].to_dict(),
    "reversed dict": lambda data: data.iloc[0][::-1].to_dict(),
    "capitals": lambda data: data.iloc[0].rename(lambda name: f" {name.upper()}"),
    "strings": lambda data: {name: str(value) for name, value in data.iloc[0].items()},
    "date": lambda data: {**data.iloc[0], "applied": data.applied[0].date()},
    "slashes": lambda data: {**data.iloc[0], "applied": f"{data.applied[0]:%Y/%m/%d}"},
    "datetime64": lambda data: {**data.iloc[0], "applied": data.applied.to_numpy()[0]},
    "array": lambda data: data.to_numpy()[0],
    "2-D array": lambda data: data.to_numpy()[:1],
    "numbered Series": lambda data: pd.Series(data.to_numpy()[0]),
    "list": lambda data: data.iloc[0].tolist(),
    "list of one list": lambda data: [data.iloc[0].tolist()],
    "list of one dict": lambda data: data[:1].to_dict("records"),
    "namedtuple": lambda data: namedtuple("Loan", data.columns)(*data.iloc[0]),
    "itertuples": lambda data: next(data.itertuples()),
    "record": lambda data: data.to_records(index=False)[0],
    "polars": lambda data: pl.from_pandas(data)[0],
    "polars tuple": lambda data: pl.from_pandas(data).row(0),
    "Arrow": lambda data: pa.Table.from_pandas(data)[:1],
    "Arrow struct": lambda data: pa.Table.from_pandas(data).to_struct_array()[0],
    "CSV": lambda data: pd.read_csv(io.StringIO(data[:1].to_csv(index=False))),
}


@pytest.mark.parametrize("form", ROWS)
def test_every_form_of_a_row_gives_the_same_explanation(loans, form, recorder):
    model = recorder(score)
    given = explain(model, ROWS[form](loans), loans, num_samples=60)
    expected = explain(score, loans[:1], loans, num_samples=60)
    assert given.labels == expected.labels
    np.testing.assert_allclose(given.weights, expected.weights)
    pd.testing.assert_frame_equal(model.frame[:1], loans[:1])


@pytest.mark.parametrize("form", [form for form in ROWS if form != "Arrow struct"])
def test_an_edited_instance_has_the_type_of_the_row(loans, form, recorder):
    row, model = ROWS[form](loans), recorder()
    changes = {"job": "pilot", "rooms": 9, "applied": loans.applied[1]}
    edited, _ = represent(row, None, Options(loans)).edited(changes)
    instance = edited.instance(np.zeros(6, np.uint16))
    assert type(instance) is type(row)
    Explainer(model, instance, loans).what_if()
    pd.testing.assert_frame_equal(model.frame[:1], loans[:1].assign(**changes))


def test_a_series_that_pandas_upcast_to_floats_is_cast_back(recorder):
    data = pd.DataFrame({"n": np.arange(9), "x": np.linspace(0, 1, 9, dtype=np.float32)})
    data["code"], model = pd.Categorical([1, 2, 3] * 3), recorder()
    explain(model, data.astype(float).iloc[4], data, num_samples=20)
    assert model.frame.dtypes.equals(data.dtypes)
    assert model.frame.iloc[0].tolist() == [4, 0.5, 2]


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, pd.NaT, "", " "])
def test_every_kind_of_empty_cell_is_missing(loans, gap, recorder):
    loans.loc[7, "job"] = None
    row, model = dict.fromkeys(loans.columns, gap) | {"grade": "A"}, recorder()
    result = explain(model, row, loans, num_samples=20)
    assert result.labels[:3] == ("income is missing", "rooms is missing", "job is missing")
    assert model.frame.iloc[0].drop("grade").isna().all()


def test_not_available_is_a_gap_only_outside_text_columns(loans, recorder):
    row = {**loans.iloc[0], "income": "n/a", "job": "NA"}
    labels = explain(recorder(), row, loans, num_samples=20).labels
    assert (labels[0], labels[2]) == ("income is missing", "job = NA")


def test_numbers_and_dates_that_were_read_as_text_get_a_note(loans, recorder):
    file = loans.assign(postcode=range(10_000, 10_200)).to_csv(index=False, na_rep="#DIV/0!")
    data = pd.read_csv(io.StringIO(file), dtype={"postcode": str})
    notes = explain(recorder(), data[:1], data, num_samples=20).notes
    assert [note.partition(", so")[0] for note in notes if "as text" in note] == [
        "income holds numbers as text, besides '#DIV/0!'",
        "applied holds dates as text",
    ]


AMOUNTS = 6095.69 + 371.3 * np.arange(-30, 30)
DAYS = pd.date_range("2022-05-19 14:05", periods=60, freq="11D")
SPELLINGS = {
    "numbers": [
        *([form.format(x) for x in AMOUNTS] for form in ("{:,.2f}", "${:.2f}", "{:,.0f} €")),
        [f"{x:.2f}".replace(".", ",") for x in AMOUNTS],
        [f"{x:_.2f}".replace(".", ",").replace("_", ".") for x in AMOUNTS],
        [f"{x:,.2f}".replace(",", "\u202f") for x in AMOUNTS],
        [f"({-x:,.2f})" if x < 0 else f"{x:,.2f}" for x in AMOUNTS],
        [f"{x / 100:.1f}%" for x in AMOUNTS],
    ],
    "dates": [
        DAYS.strftime(form).tolist()
        for form in (
            *("%d/%m/%Y", "%d %b %Y", "%m/%d/%y", "%d.%m.%Y %H:%M", "%d-%b-%y", "%b %Y"),
            *("%A, %B %d, %Y", "%m/%d/%Y %I:%M %p"),
        )
    ],
}


def as_text_notes(table, model):
    notes = explain(model, table[:1], table, num_samples=20).notes
    return [note.partition(", so")[0] for note in notes if "as text" in note]


@pytest.mark.parametrize(
    ("kind", "cells"), [(kind, cells) for kind, columns in SPELLINGS.items() for cells in columns]
)
def test_any_common_spelling_gets_the_note(kind, cells, recorder):
    for table in (pd.DataFrame({"x": cells}), pl.DataFrame({"x": cells[:12]})):
        assert as_text_notes(table, recorder()) == [f"x holds {kind} as text"]


def test_every_column_of_text_is_named(recorder):
    table = pd.DataFrame(
        dict(zip("abcdef", SPELLINGS["numbers"][:4] + SPELLINGS["dates"][:2], strict=True))
    )
    assert as_text_notes(table, recorder()) == [
        "a, b, c and d hold numbers as text",
        "e and f hold dates as text",
    ]


@pytest.mark.parametrize(
    "form",
    ["192.168.100.1{:02}", "555-01{:02}", "1.{}.3", "{0}-{0}9", "A{}", "{} May Road", "{:05}"],
)
def test_a_code_is_not_taken_for_a_number_or_a_date(form, recorder):
    table = pd.DataFrame({"x": [form.format(index) for index in range(60)]})
    assert as_text_notes(table, recorder()) == []


def test_an_empty_string_stays_one_in_a_column_without_gaps(loans, recorder):
    model = recorder()
    Explainer(model, {**loans.iloc[0], "job": ""}, loans).what_if()
    assert model.frame.job[0] == ""


@pytest.fixture
def fitted():
    data = pd.DataFrame(np.random.default_rng(0).random((80, 3)), columns=list("abc"))
    return LinearRegression().fit(data, 3 * data.a), data


def test_a_label_column_and_another_order_are_lined_up_with_the_model(fitted):
    model, data = fitted
    untidy = data.assign(label=1)[["label", "c", "a", "b"]]
    expected = explain(model, data[:1], data, num_samples=60)
    for row in (data.iloc[0], untidy.iloc[0], data.to_numpy()[0], untidy.to_numpy()[0]):
        result = explain(model, row, untidy, num_samples=60)
        assert result.features == ("a", "b", "c")
        np.testing.assert_allclose(result.weights, expected.weights)


def test_a_function_gets_the_row_s_columns_and_a_note_on_the_rest(loans, recorder):
    model = recorder()
    result = explain(model, loans[:1], loans.iloc[:, ::-1].assign(label=1), num_samples=20)
    assert list(model.frame.columns) == list(loans.columns)
    assert any("'label'" in note for note in result.notes)


def test_an_unnamed_row_is_refused_when_its_order_is_in_doubt(fitted):
    model, data = fitted
    with pytest.raises(ValueError, match="'b', 'c' in different places"):
        explain(model, data.to_numpy()[0], data[["a", "c", "b"]])


def test_feature_names_place_a_dict_s_values_in_an_array(recorder):
    model, data = recorder(), np.arange(20.0).reshape(10, 2)
    Explainer(model, {"b": 5, "a": 4}, data, feature_names=np.array(["a", "b"])).what_if()
    assert model.inputs[0].tolist() == [4, 5]


def test_itertuples_may_rename_a_column(recorder):
    model, data = recorder(), pd.DataFrame({"house age": [1, 2, 3], "rooms": [4, 5, 6]})
    Explainer(model, list(data.itertuples())[1], data).what_if()
    assert model.frame.iloc[0].to_dict() == {"house age": 2, "rooms": 5}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (lambda d: (d.iloc[0],), "needs reference rows"),
        (lambda d: (d, d), "has 200 rows"),
        (lambda d: (d[:1], d[:0]), "data is empty"),
        (lambda d: (d[:1], d.drop(columns="job")), "data has no column 'job'"),
        (lambda d: (d.to_numpy()[0], d.assign(label=1)), "'label'"),
        (lambda d: (d[:1], d[["job", "job"]]), "several columns named 'job'"),
        (lambda d: ({**d.iloc[0], "income": "1,500"}, d), "'1,500' does not suit .* 'income'"),
        (lambda d: ({**d.iloc[0], "applied": "01/02/2020"}, d), "'applied'"),
        (lambda d: (d[:1], "loans.csv"), "data is a str"),
        (lambda d: (csr_matrix(np.eye(3))[:1], d), "not rows of numbers"),
    ],
)
def test_errors_name_the_cause_and_then_the_next_step(loans, arguments, message, recorder):
    with pytest.raises(ValueError, match=f"{message}.*\n.+"):
        explain(recorder(), *arguments(loans))


def test_another_spelling_of_the_rows_category_is_pointed_out(recorder):
    data = pd.DataFrame({"job": ["clerk", "nurse", " Clerk", "cook"], "age": [30, 40, 50, 60]})
    [note] = [note for note in explain(recorder(), data[:1], data).notes if "spelt" in note]
    assert note.startswith("job = clerk is also spelt ' Clerk'")
    assert not any("spelt" in note for note in explain(recorder(), data[1:2], data).notes)
