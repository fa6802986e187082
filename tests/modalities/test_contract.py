"""What every modality promises, on examples and on generated instances."""

import json

import hypothesis
import numpy as np
import oversized
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from ipylime import Explainer, explain
from ipylime.modalities import MODALITIES, Options, represent

quick = settings(derandomize=True, max_examples=30, deadline=None, database=None)


def example(name):
    """A fresh instance, and its reference data."""
    numbers = np.random.default_rng(0).random((40, 12))
    return {
        "text": ("one two three four five six", None),
        "image": (numbers, None),
        "table": (numbers[0].copy(), numbers),
        "signal": (numbers[:, 0], None),
        "volume": (numbers.reshape(5, 8, 12), None),
    }[name]


AXES = {"volume": ("depth", "height", "width")}


def score(batch):
    return [float(len(one)) if isinstance(one, str) else np.sin(one).sum() for one in batch]


@pytest.mark.parametrize("name", MODALITIES)
def test_the_members_agree(name):
    x, data = example(name)
    modality, rng = represent(x, name, Options(data, axes=AXES.get(name))), np.random.default_rng(0)
    count = len(modality.features)
    masks = np.vstack([np.ones(count, bool), ~np.eye(count, dtype=bool)])
    codes = modality.draw(masks, rng)
    batch = modality.batch(codes)
    assert len(set(modality.features)) == len(modality.labels) == len(modality.inert) == count
    assert ((codes == 0) == masks).all()
    assert [np.array_equal(one, x) for one in batch] == [True] + [False] * count
    assert all(
        np.array_equal(modality.instance(c), one) for c, one in zip(codes, batch, strict=True)
    )
    assert (modality.mask([modality.features[1]]) == masks[2]).all()
    assert modality.stand_ins(masks[1])[1].sum() == pytest.approx(1)
    assert not modality.describe(codes)[0].any()
    assert modality.payload()["kind"] == modality.layout.noun == name
    payload = [modality.payload()]
    assert repr(json.loads(json.dumps(payload, allow_nan=False))) == repr(payload)


@pytest.mark.parametrize("name", MODALITIES)
def test_a_model_that_ruins_its_batches_changes_nothing(name):
    def vandal(batch):
        answers = score(batch)
        batch[:] = [""] * len(batch) if name == "text" else -1
        return answers

    x, data = example(name)
    options = {"modality": name, "axes": AXES.get(name), "num_samples": 60}
    ruined, calm = (explain(model, x, data, **options) for model in (vandal, score))
    np.testing.assert_allclose(ruined.weights, calm.weights)
    np.testing.assert_equal((x, data), example(name))


@pytest.mark.parametrize("name", ["image", "table", "signal"])
@pytest.mark.parametrize("container", ["numpy", "pandas", "torch"])
def test_later_changes_to_the_user_s_objects_have_no_effect(name, container):
    def wrap(array):
        if array is None or container == "numpy":
            return array
        if container == "torch":
            return pytest.importorskip("torch").from_numpy(array)
        return (pd.Series if array.ndim == 1 else pd.DataFrame)(array, copy=False)

    def model(batch):
        return score(np.asarray(batch).tolist())

    x, data = example(name)
    expected = explain(score, x, data, modality=name, num_samples=60)
    explainer = Explainer(model, wrap(x), wrap(data), modality=name, num_samples=60)
    modality = represent(wrap(x), name, Options(wrap(data)))
    for array in (x, x if data is None else data):
        array[:] = 0
    np.testing.assert_allclose(explainer.explain().weights, expected.weights, atol=1e-9)
    whole = modality.stand_ins(np.ones(len(modality.features), bool))[0][0]
    np.testing.assert_array_equal(np.asarray(modality.instance(whole)), example(name)[0])


@pytest.mark.parametrize(
    ("name", "option"),
    [("text", "sample_rate"), ("image", "feature_names"), ("table", "sample_rate")],
)
def test_an_option_that_would_have_no_effect_is_refused(name, option):
    value = {"sample_rate": 8000, "feature_names": ["a"]}[option]
    with pytest.raises(ValueError, match=f"{option} has no effect.*\nLeave"):
        explain(score, *example(name), modality=name, **{option: value})


@pytest.mark.parametrize(("what", "arguments"), oversized.JOBS)
def test_a_job_past_a_limit_is_refused_before_any_model_call(what, arguments):
    with pytest.raises(ValueError, match=f"The limit is .* {what}"):
        explain(pytest.fail, **arguments())


@quick
@given(
    text=st.text(st.characters() | st.sampled_from(" \r\n.'\u200d\u0301\ud83d👍")).filter(
        str.strip
    ),
    choice=st.sampled_from(["words", "tokens", "sentences", str.split]),
)
def test_any_text_reaches_the_model_unchanged(text, choice, recorder):
    explain(model := recorder(), text, features=choice, num_samples=12)
    assert model.inputs[0] == text


@quick
@given(
    x=arrays.arrays(
        arrays.floating_dtypes() | arrays.integer_dtypes() | arrays.unsigned_integer_dtypes(),
        arrays.array_shapes(min_dims=2, max_dims=3, max_side=9),
        elements={"allow_nan": False, "allow_infinity": False},
    ).filter(lambda x: np.abs(x.astype(float)).max() < 1e30),
    fill=st.sampled_from([None, "blur", "region", 0]),
)
def test_any_image_reaches_the_model_unchanged(x, fill, recorder):
    before = x.tobytes()
    Explainer(model := recorder(), x, fill=fill, modality="image").what_if(hide=["region 0"])
    assert model.batches[0].dtype == x.dtype
    assert model.batches[0][:1].tobytes() == x.tobytes() == before


_CELLS = {
    "float64": st.floats(),
    "float32": st.floats(width=32),
    "int64": st.integers(-(2**63), 2**63 - 1),
    "UInt8": st.none() | st.integers(0, 255),
    "Int64": st.none() | st.integers(-(2**63), 2**63 - 1),
    "bool": st.booleans(),
    "boolean": st.none() | st.booleans(),
    "string": st.none() | st.text(max_size=3),
    "category": st.none() | st.sampled_from(["a", "A", "", "1"]),
    "object": st.none() | st.text(max_size=2) | st.integers(0, 3),
    "datetime64[us]": st.none() | st.datetimes(),
    "timedelta64[ns]": st.none() | st.integers(-(2**60), 2**60).map(pd.Timedelta),
}


@st.composite
def frames(draw):
    count = draw(st.integers(1, 6))
    dtypes = draw(st.lists(st.sampled_from(list(_CELLS)), min_size=1, max_size=5, unique=True))
    cells = {name: draw(st.lists(_CELLS[name], min_size=count, max_size=count)) for name in dtypes}
    return pd.DataFrame({name: pd.Series(cells[name], dtype=name) for name in dtypes})


@settings(quick, max_examples=60)
@given(data=frames())
@hypothesis.example(data=pd.DataFrame({"a": [0, 0, 0.5, np.finfo(float).max]}))
def test_any_row_reaches_the_model_unchanged_and_stays_so(data, recorder):
    def vandal(batch):
        batch.iloc[:] = batch.iloc[::-1].set_axis(batch.index)
        return np.zeros(len(batch))

    before, row, model = data.copy(), data[:1], recorder(vandal)
    explain(model, row, data, num_samples=12)
    pd.testing.assert_frame_equal(model.batches[0][:1], before[:1], check_exact=True)
    pd.testing.assert_frame_equal(data, before)
    table = represent(row, None, Options(data))
    assert json.dumps([table.payload()], allow_nan=False)
