"""Every container and dtype reaches the model as it was given."""

import json

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from ipylime import Explainer, explain
from ipylime.modalities import Options, represent
from ipylime.modalities.table.alignment import count_rows, pick_row


def schema(table):
    if isinstance(table, np.ndarray):
        return table.shape[1:], table.dtype if table.dtype.kind != "U" else "U"
    return list(table.dtypes.items()) if isinstance(table, pd.DataFrame) else table.schema


def columns(table):
    """Each column's cells as text, to the nanosecond."""
    if isinstance(table, pl.DataFrame):
        return [[repr(cell) for cell in one.to_physical().to_list()] for one in table]
    if isinstance(table, pa.Table | pa.RecordBatch):
        return [[repr(cell) for cell in one.to_pylist()] for one in table.columns]
    if isinstance(table, np.ndarray) and table.dtype.names:
        table = pd.DataFrame(table)
    listed = table.T if isinstance(table, np.ndarray) else [one for _, one in table.items()]
    return [["gap" if pd.isna(cell) is True else repr(cell) for cell in one] for one in listed]


@pytest.mark.parametrize("index", [1, 3], ids=["values", "gaps"])
def test_the_model_gets_real_values_in_the_container_and_dtypes_given(every_dtype, index, recorder):
    model, row = recorder(), pick_row(every_dtype, index)
    explain(model, row, every_dtype, num_samples=40)
    real = [set(cells) for cells in columns(every_dtype)]
    assert columns(pick_row(model.batches[0], 0)) == columns(row)
    for batch in model.batches:
        assert type(batch) is type(every_dtype)
        assert schema(batch) == schema(every_dtype)
        assert all(set(cells) <= known for cells, known in zip(columns(batch), real, strict=True))
    rows = [one for batch in model.batches for one in zip(*columns(batch), strict=True)]
    assert len(set(rows[1:])) == len(rows) - 1


@pytest.mark.parametrize("index", [1, 3], ids=["values", "gaps"])
def test_every_control_round_trips_as_strict_json(every_dtype, index):
    table = represent(pick_row(every_dtype, index), "table", Options(every_dtype))
    positions = [field.position(table.frame) for field in table.fields]
    payload = [table.payload(), positions, list(table.labels)]
    assert repr(json.loads(json.dumps(payload, allow_nan=False))) == repr(payload)
    for field, position in zip(table.fields, positions, strict=True):
        control = field.control()
        moves = {"menu": range(len(control["options"])), "switch": [0, 1], "box": ["new"]}
        for move in [position, None, *moves.get(control["control"], control["range"][:1])]:
            edited, kept = table.edited({field.key: field.value(move)})
            near = move if isinstance(move, str | None) else pytest.approx(move, abs=1e-5)
            assert field.position(edited.frame) == near, control["name"]
            if move == position and control["control"] not in ("date", "duration"):
                assert kept.all(), control["name"]


def test_an_instance_has_the_form_of_the_row(every_dtype):
    row = pick_row(every_dtype, 1)
    table = represent(row, "table", Options(every_dtype))
    for kept in (True, False):
        codes = table.stand_ins(np.full(len(table.features), kept))[0][0]
        instance = table.instance(codes)
        assert type(instance) is type(row)
        assert schema(instance) == schema(row)
        assert columns(instance) == columns(table.batch(codes[None]))


def test_the_median_fill_keeps_every_dtype(every_dtype, recorder):
    model = recorder()
    explain(model, pick_row(every_dtype, 1), every_dtype, fill="median", num_samples=20)
    assert all(schema(batch) == schema(every_dtype) for batch in model.batches)


@pytest.mark.parametrize("convert", [pd.DataFrame, pl.from_pandas, pa.Table.from_pandas])
def test_a_row_may_come_from_another_library(loans, convert, recorder):
    data, model = convert(loans), recorder()
    for row in (loans[:1], pl.from_pandas(loans[:1]), loans.iloc[0]):
        Explainer(model, row, data).what_if()
        assert schema(model.batches[-1]) == schema(data)
        assert columns(pick_row(model.batches[-1], 0)) == columns(pick_row(data, 0))


@pytest.mark.parametrize("convert", [pd.DataFrame, pl.from_pandas, pa.Table.from_pandas])
def test_a_typed_time_is_read_on_the_column_s_own_clock(convert, recorder):
    times = pd.date_range("2021-03-01", periods=40, tz="Europe/Paris")
    data, model = convert(pd.DataFrame({"at": times})), recorder()
    explainer = Explainer(model, pick_row(data, 0), data)
    for typed, meant in [
        ("2021-07-01 12:00", "2021-07-01 10:00Z"),
        ("2021-07-01T12:00Z", "2021-07-01 12:00Z"),
        ("2021-03-28 02:00", "2021-03-28 01:00Z"),
    ]:
        explainer.what_if(values={"at": typed})
        assert pa.table(model.batches[-1])["at"][0].as_py() == pd.Timestamp(meant)


@pytest.mark.parametrize("library", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_row_whose_own_dtypes_were_guessed_can_be_rebuilt(library):
    data = library({"job": ["cook", "nurse"] * 4, "code": ["7", "x9"] * 4, "age": [1.5, 2.5] * 4})
    row = library({"job": [float("nan")], "code": [7], "age": [2]})
    table = represent(row, None, Options(data))
    assert table.labels[:2] == ("job is missing", "code = 7")
    edited, _ = table.edited({"job": "cook", "code": "x9", "age": 1.5})
    instance = edited.instance(np.zeros(3, np.uint16))
    assert pa.table(instance).to_pylist() == [{"job": "cook", "code": "x9", "age": 1.5}]


def test_a_tensor_stays_a_tensor(recorder):
    torch = pytest.importorskip("torch")
    data, model = torch.arange(60.0).reshape(20, 3), recorder()
    explain(model, data[0], data, num_samples=20)
    assert {(type(batch), batch.dtype) for batch in model.batches} == {(torch.Tensor, data.dtype)}


def test_rows_are_counted_in_any_container(loans):
    forms = [loans, pl.from_pandas(loans), loans.to_numpy(), loans.iloc[0], {"a": 1}]
    assert [count_rows(form) for form in forms] == [200, 200, 200, 1, 1]


def test_a_lazy_frame_is_asked_to_collect(loans, recorder):
    with pytest.raises(TypeError, match=r"collect\(\)"):
        explain(recorder(), loans[:1], pl.from_pandas(loans).lazy())


SIZES = ["small", "medium", "large"]
_RANKED = pd.DataFrame({"size": pd.Categorical(SIZES[1:] + SIZES * 3, SIZES, ordered=True)})


@pytest.mark.parametrize(
    "data",
    [
        _RANKED,
        pa.table(_RANKED),
        pa.table(_RANKED).to_pandas(types_mapper=pd.ArrowDtype),
        pl.from_pandas(_RANKED).cast(pl.Enum(SIZES)),
    ],
)
def test_the_menu_of_an_ordered_category_keeps_its_order(data):
    table = represent(data[:1], None, Options(data))
    assert table.payload()["fields"][0]["options"] == SIZES
    assert table.positions({"size": "large"}) == [{"own": 1, "now": 2}]
    assert table.moved({}, 0, 0) == ({"size": "small"}, "size")
