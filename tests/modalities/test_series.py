"""Series by channel, window or cell, with their names and dates."""

import datetime as dt
import json

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from ipylime import Explain, Explainer, Explore, explain, explain_many, load
from ipylime.modalities import Options, represent

AXES = "time", "channel"
VALUES = np.random.default_rng(0).normal(10, 1, (12, 3))
DAYS = pd.date_range("2024-02-27", periods=12)
FRAME = pd.DataFrame(VALUES, DAYS, ["flow", "heat", "load"])
DATED = FRAME.rename_axis("day").reset_index()
FORTY = pd.DataFrame(
    np.random.default_rng(1).normal(size=(30, 40)), columns=[f"sensor {i}" for i in range(40)]
)


def total(batch):
    return np.asarray(batch, float).sum(axis=1) @ [1.0, -2.0, 0.0]


def modality(x, **options):
    return represent(x, None, Options(**{"axes": AXES} | options))


@pytest.mark.parametrize("axes", [AXES, AXES[::-1]])
def test_a_channels_weight_is_its_part_of_a_sum(axes):
    x = VALUES if axes == AXES else VALUES.T
    model = total if axes == AXES else lambda batch: total(batch.swapaxes(1, 2))
    found = explain(model, x, axes=axes, features="channels", fill=0, feature_names=["a", "b", "c"])
    assert (found.features, found.notes, found.segments) == (("a", "b", "c"), (), None)
    assert found.weights == pytest.approx(VALUES.sum(axis=0) * [1, -2, 0], abs=1e-6)


def test_a_cell_is_one_channel_in_one_window():
    found = explain(total, FRAME, features=("cells", 4), fill=0, num_features=None)
    sums = VALUES.reshape(4, 3, 3).sum(axis=1) * [1, -2, 0]
    assert found.weights == pytest.approx(sums.T.ravel(), abs=1e-6)
    assert found.features[5] == "heat, window 1"
    assert found.labels[5] == "heat, 2024-03-01 – 2024-03-03"


def test_a_cell_fades_only_towards_its_own_channels_kept_cells():
    signal = modality(np.ones((40, 2)), features=("cells", 2), fill=0)
    hidden = signal.instance(np.array([True, False, True, True]))
    assert hidden[:15, 0].max() == hidden[:, 1].max() == 0
    assert (np.diff(hidden[14:21, 0]) > 0).all()
    assert (hidden[20:, 0] == 1).all()


def test_axes_beat_the_guess_that_time_is_longer():
    assert len(modality(FORTY.to_numpy(), features="channels").features) == 40
    assert len(modality(FORTY.to_numpy(), features="cells").features) == 40 * 6
    assert modality(FORTY.to_numpy(), features="windows").labels[-1] == "steps 28–29"


@pytest.mark.parametrize(
    "fill",
    [[1, 2, 3], {"load": 3, "Flow": 1, "heat": 2}, pd.Series([3, 1, 2], ["load", "flow", "heat"])],
)
def test_each_channel_can_have_its_own_fill(fill):
    signal = modality(FRAME, features="channels", fill=fill)
    assert (signal.instance(np.ones(3, bool)).to_numpy() == [1, 2, 3]).all()
    assert not signal.notes


def test_a_note_says_that_a_channels_own_mean_keeps_its_level():
    found = explain(total, VALUES, axes=AXES, features="channels")
    assert found.weights == pytest.approx(0, abs=1e-9)
    assert "not for its level" in found.notes[-1]


CONTAINERS = {
    "index": FRAME,
    "index of dates": FRAME.set_axis(DAYS.date),
    "index of text": FRAME.set_axis(DAYS.strftime("%Y-%m-%d")),
    "periods": FRAME.to_period("D"),
    "zone": FRAME.tz_localize("Asia/Tokyo"),
    "column": DATED,
    "last column": DATED.iloc[:, [1, 2, 3, 0]],
    "column of text": DATED.assign(day=DAYS.strftime("%Y-%m-%dT00:00:00")),
    "pandas on Arrow": pa.table(DATED).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.from_pandas(DATED),
    "polars dates": pl.from_pandas(DATED).cast({"day": pl.Date}),
    "polars zone": pl.from_pandas(DATED.assign(day=DAYS.tz_localize("Asia/Tokyo"))),
    "polars text": pl.from_pandas(DATED.astype({"day": str})),
    "Arrow": pa.table(DATED),
}


@pytest.mark.parametrize("name", CONTAINERS)
def test_any_frame_gives_the_same_result_and_reaches_the_model_as_it_came(name, recorder):
    x, model = CONTAINERS[name], recorder(total)
    options = {"axes": AXES, "features": ("cells", 2), "fill": 0}
    found, clean = explain(model, x, **options), explain(total, FRAME, **options)
    assert found == clean
    assert found.labels[0] == "flow, 2024-02-27 – 2024-03-03"
    assert model.inputs[0].equals(x)
    for one in model.inputs[1:9]:
        assert type(one) is type(x)
        assert one.dtypes.equals(x.dtypes) if hasattr(x, "iloc") else one.schema == x.schema
        assert "index" in name or name in ("periods", "zone") or list(one["day"]) == list(x["day"])


@pytest.mark.parametrize("library", [pd.DataFrame, pl.DataFrame, pa.table])
def test_mixed_columns_keep_their_types_and_kept_cells_are_exact(library):
    x = library({"id": [2**60 + 1, 2**60 + 3], "on": [True, False], "heat": [None, 1.5]})
    signal = modality(x, features="channels", fill=0)
    assert signal.instance(np.zeros(3, bool)).equals(x)
    changed = signal.instance(np.array([False, True, True]))
    assert changed.equals(library({"id": x["id"], "on": [False, False], "heat": [0.0, 0.0]}))


def test_a_frame_can_have_a_row_for_each_channel(recorder):
    found = explain(model := recorder(), FRAME.T, axes=AXES[::-1], features=("cells", 2))
    assert found.labels[3] == "heat, 2024-03-04 – 2024-03-09"
    assert model.inputs[0].equals(FRAME.T)


def test_polars_without_axes_is_an_array_as_released(recorder):
    found = explain(model := recorder(), x := CONTAINERS["polars dates"], modality="signal")
    np.testing.assert_array_equal(model.batches[0][0], np.asarray(x))
    assert "'day' is a channel of numbers" in found.notes[-1]


@pytest.mark.parametrize(
    ("index", "labels"),
    [
        (
            pd.date_range("2024-03-01 21:00", periods=4, freq="h"),
            ("2024-03-01 21:00–22:00", "2024-03-01 23:00 – 03-02 00:00"),
        ),
        (
            pd.date_range("2024-03-01", periods=4, freq="250ms"),
            ("2024-03-01 00:00:00.000–00:00:00.250", "2024-03-01 00:00:00.500–00:00:00.750"),
        ),
        (
            pd.period_range("2024-01", periods=4, freq="M"),
            ("2024-01 – 2024-02", "2024-03 – 2024-04"),
        ),
        (pd.to_timedelta(range(4), "min"), ("00:00:00 – 00:01:00", "00:02:00 – 00:03:00")),
        ([dt.date(2024, 1, 9), dt.date(2024, 1, 2)], ("2024-01-09", "2024-01-02")),
        (DAYS[[0, 2, 1, 3]], ("steps 0–1", "steps 2–3")),
        (
            pd.to_datetime(["2024-01-01", None, "2024-01-03", "2024-01-04"]),
            ("steps 0–1", "steps 2–3"),
        ),
    ],
)
def test_a_window_is_called_by_its_first_and_last_date(index, labels):
    signal = modality(pd.Series(1.0, index), axes="time", features=2)
    assert signal.labels == labels
    assert bool(signal.notes) == labels[0].startswith("steps")


def test_a_feature_goes_by_name_label_position_or_its_released_label():
    explainer = Explainer(total, FRAME, modality="signal", features=4, fill=0)
    ways = "window 1", 1, "steps 3–5", "2024-03-01 – 2024-03-03"
    expected = total([np.delete(VALUES, [3, 4, 5], axis=0)])[0]
    assert [explainer.what_if([way]) for way in ways] == pytest.approx([expected] * 4)


def test_forty_names_and_the_dates_are_in_every_form(tmp_path):
    x = FORTY.set_axis(pd.date_range("2024-01-01", periods=30)).rename(
        columns={"sensor 3": "<b>$a$"}
    )
    widget = Explain(lambda batch: np.std(batch, axis=1)[:, 37], x, axes=AXES, features="channels")
    found = widget.explanation
    assert found.as_list()[0][0] == "sensor 37"
    assert widget._instance["view"]["names"] == list(x.columns)
    page, panel = found._repr_html_(), found.plot().axes[0]
    assert [label.get_text() for label in panel.get_yticklabels()] == list(x.columns)
    assert [label.get_text() for label in panel.get_xticklabels()] == ["2024-01-01", "2024-01-30"]
    assert all(f">{text}<" in page for text in ("sensor 0", "sensor 39", "2024-01-30"))
    assert "<b>$" not in page
    found.save(path := tmp_path / "saved.json")
    assert (load(path), json.loads(path.read_text())["ipylime_format"]) == (found, 2)


def test_plain_windows_are_still_format_1(tmp_path):
    explain(total, VALUES, axes=AXES, features="windows").save(path := tmp_path / "saved.json")
    saved = json.loads(path.read_text())
    assert saved["ipylime_format"] == 1
    assert set(saved["display"]["instance"]) == {"kind", "tracks", "edges", "extent"}


def test_of_very_many_channels_the_static_forms_draw_the_weightiest():
    x = np.random.default_rng(0).normal(size=(500, 100))
    found = explain(
        lambda batch: batch[..., 99].std(axis=1), x, axes=AXES, features="channels", num_samples=300
    )
    panel = found.plot().axes[0]
    assert (panel.get_yticklabels()[-1].get_text(), panel.get_xlabel()) == (
        "channel 99",
        "64 of 100 channels",
    )
    assert np.size(modality(x, features="channels").view.tracks) <= 24_000


def test_a_lock_on_a_channel_outlasts_the_instance_and_the_slider_keeps_cells():
    widget = Explain(total, FRAME, features="channels", fill=0, keep=["heat"])
    widget.x = FRAME * 2
    assert widget.keep == ["heat"]
    assert modality(FRAME, features="cells").recounted(3) == ("cells", 3)
    assert modality(FRAME).recounted(3) == 3


def test_a_counterfactual_names_the_channel_and_keeps_the_frame():
    def alarm(batch):
        return [[0.1, 0.9] if one["heat"].std() > 0.1 else [0.9, 0.1] for one in batch]

    [found] = Explainer(alarm, DATED, axes=AXES, features="channels").counterfactuals()
    assert found.changes == {"heat": None}
    assert found.instance.drop(columns="heat").equals(DATED.drop(columns="heat"))


@pytest.mark.parametrize("features", ["channels", ("cells", 2)])
def test_many_series_are_matched_by_channel(features):
    options = {"axes": AXES, "features": features, "fill": 0}
    stack = np.stack([VALUES, 2 * VALUES, VALUES[::-1]])
    assert explain_many(total, stack, **options)[1] == explain(total, 2 * VALUES, **options)
    explore = Explore(total, [FRAME, FRAME * 2], **options)
    assert [entry.name for entry in explore.summary()][:2] == ["heat", "flow"]
    explore.ignored = ["Heat"]
    assert explore.marks.ignored == ("heat",)


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        (VALUES, {"features": "sensors"}, "'windows', 'channels', 'cells'"),
        (VALUES, {"features": ("channels", 2)}, "'windows', 'channels', 'cells'"),
        (VALUES, {"features": ("cells", 0)}, "'windows', 'channels', 'cells'"),
        (VALUES, {"feature_names": ["a", "b"]}, "2 names.* 3 channels"),
        (FRAME, {"fill": {"haet": 0}}, "Did you mean 'heat'"),
        (FRAME, {"fill": [1, 2]}, "one for each channel"),
        (DATED.assign(day="27/02/2024"), {}, "'day'.*not numbers or dates.*\n.*to_datetime"),
        (pl.from_pandas(DATED.assign(site="A")), {}, "'site'.*not numbers or dates"),
        (DATED, {"axes": AXES[::-1]}, "rows are steps"),
        (DATED[["day"]], {}, "no column of numbers"),
    ],
)
def test_errors_name_the_cause(x, options, message):
    with pytest.raises(ValueError, match=message):
        explain(pytest.fail, x, **{"axes": AXES} | options)
