"""The model's output along each slider."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from known import Recorded

from ipylime import Explainer

DATA = pd.DataFrame(
    {
        "age": np.arange(20, 80),
        "pay": np.linspace(0.5, 9.5, 60),
        "city": ["Oslo", "Lima", "Pune"] * 20,
        "day": pd.date_range("2020-01-01", periods=60),
    }
)


def curves(engine, values, hidden):
    probes = engine.modality.probes(values, hidden, list(engine.modality.sliders))
    found = probes.curves(engine.what_ifs.ask(probes.codes, probes.modality))
    return {control: (probes.positions[control], found[control]) for control in found}


def score(rows):
    days = np.asarray(rows["day"]).astype("datetime64[D]").astype(float) - 18_000
    lima = np.asarray(rows["city"]) == "Lima"
    return np.asarray(rows["age"]) * np.asarray(rows["pay"]) + 100 * lima + days


@pytest.mark.parametrize("data", [DATA, pl.from_pandas(DATA)])
@pytest.mark.parametrize("groups", [None, {"both": ["age", "pay"]}])
@pytest.mark.parametrize("hidden", [[], ["city"]])
def test_every_point_is_what_moving_the_slider_gives(data, groups, hidden):
    explainer, edits = Explainer(score, data[:1], data, features=groups), {"pay": 2.25}
    fields = explainer._session.engine.modality.fields
    found = curves(explainer._session.engine, edits, hidden)
    assert list(found) == [0, 1, 3]
    assert 2.25 in found[1][0]
    for index, (positions, outputs) in found.items():
        field = fields[index]
        assert 24 <= len(positions) <= 25
        assert [positions[0], positions[-1]] == field.control()["range"][:2]
        for position, output in list(zip(positions.tolist(), outputs, strict=True))[::8]:
            moved = edits | {field.key: field.value(position)}
            assert output[0] == pytest.approx(explainer.what_if(hidden, moved))


def test_all_the_sliders_share_one_model_call():
    model = Recorded(score)
    explainer = Explainer(model, DATA[:1], DATA)
    explainer.explain()
    model.batches.clear()
    assert len(curves(explainer._session.engine, {}, ["age"])) == 3
    [batch] = model.batches
    assert batch.dtypes.equals(DATA.dtypes)


def test_a_text_has_no_sliders():
    assert (
        Explainer(lambda texts: [0.5] * len(texts), "a text")._session.engine.modality.sliders == {}
    )
