"""Audio and time series as windows."""

import io
import json
import wave

import numpy as np
import pandas as pd
import pytest
import soundfile
from scipy.io import wavfile

from ipylime import Explainer, explain
from ipylime.modalities import Options, represent

RATE = 8000
TONE = 0.5 * np.cos(2 * np.pi * 100 * np.arange(RATE) / RATE)
SERIES = np.random.default_rng(0).normal(10, 1, (120, 3))


def test_the_window_that_the_model_hears_leads():
    result = explain(lambda clips: clips[:, 2500:2700].std(axis=1), TONE, sample_rate=RATE)
    assert result.as_list()[0][0] == "0.3–0.35 s"
    assert np.sort(np.abs(result.weights))[-2] < 0.01 * result.weights.max()


@pytest.mark.parametrize("fill", [None, "mean", "line", 0.2])
def test_windows_fade_without_clicks_and_kept_ones_are_exact(fill):
    signal = represent(TONE, None, Options(sample_rate=RATE, fill=fill))
    hidden = np.random.default_rng(0).random((30, 20)) < 0.5
    clips = signal.batch(hidden)
    assert np.abs(np.diff(clips)).max() < 1.3 * np.abs(np.diff(TONE)).max()
    assert (clips == TONE)[~hidden.repeat(400, axis=1)].all()


@pytest.mark.parametrize(
    "x",
    [
        SERIES,
        SERIES.T,
        SERIES[:, :1],
        SERIES[:3, 0],
        SERIES.astype(np.int16),
        SERIES.astype(">f4"),
        SERIES > 10,
        np.where(SERIES > 11, np.nan, SERIES),
        np.full(30, np.nan),
        np.ones(30),
    ],
)
def test_a_series_keeps_its_layout_and_dtype(x, recorder):
    model = recorder()
    explain(model, x, modality="signal", num_samples=12)
    assert {(batch.shape[1:], batch.dtype) for batch in model.batches} == {(x.shape, x.dtype)}
    np.testing.assert_array_equal(model.inputs[0], x)
    signal = represent(x, "signal", Options(fill="line"))
    payload = [signal.payload()]
    assert repr(json.loads(json.dumps(payload, allow_nan=False))) == repr(payload)


@pytest.mark.parametrize(
    ("fill", "expected"),
    [(None, SERIES.mean(axis=0)), (-1, -1), (SERIES[::-1], SERIES[::-1])],
)
def test_fills(fill, expected):
    signal = represent(SERIES, "signal", Options(features=4, fill=fill))
    hidden = signal.instance(np.ones(4, bool))
    np.testing.assert_allclose(hidden, np.broadcast_to(expected, SERIES.shape))


@pytest.mark.parametrize(
    "x",
    [
        pd.Series(SERIES[:, 0], pd.date_range("2020", periods=120), name="load"),
        pd.Series([1, None, 4, 2] * 10, dtype="Int64"),
        pd.DataFrame(SERIES.round(), columns=list("abc")).astype({"a": "Int32", "b": "float32"}),
        pd.DataFrame({"load": SERIES[:, 0], "on": SERIES[:, 1] > 10}),
    ],
)
def test_pandas_keeps_its_index_and_dtypes(x, recorder):
    model = recorder()
    explain(model, x, modality="signal", num_samples=12)
    assert model.inputs[0].equals(x)
    assert all(np.all(one.dtypes == x.dtypes) and one.index.equals(x.index) for one in model.inputs)


def test_a_wav_file_of_64_bit_integers_is_refused_with_advice_that_works(tmp_path, recorder):
    wavfile.write(path := tmp_path / "tone.wav", RATE, (TONE * 2**63).astype(np.int64))
    with pytest.raises(ValueError, match=r"wavfile\.read\(path\), and pass samples / 2\*\*63"):
        explain(recorder(), path)
    rate, samples = wavfile.read(path)
    Explainer(model := recorder(), samples / 2**63, sample_rate=rate).what_if(hide=["window 0"])
    assert model.inputs[0] == pytest.approx(TONE)


@pytest.mark.parametrize("width", [1, 2, 3, 4])
@pytest.mark.parametrize("channels", [1, 2])
def test_a_wav_file_becomes_floats_from_minus_one_to_one(tmp_path, width, channels, recorder):
    whole = np.rint(TONE * 2 ** (8 * width - 1)).astype("<i4") + (128 if width == 1 else 0)
    with wave.open(str(path := tmp_path / "tone.WAV"), "wb") as file:
        file.setparams((channels, width, RATE, 0, "NONE", ""))
        file.writeframes(whole.repeat(channels).view(np.uint8).reshape(-1, 4)[:, :width].tobytes())
    for x in (path, str(path)):
        Explainer(model := recorder(), x).what_if(hide=["window 0"])
        heard = model.inputs[0]
        assert (heard.dtype, heard.shape) == (np.float32, (RATE, 2)[:channels])
        assert np.abs(heard.T - TONE).max() < 0.005
        assert not model.inputs[-1][:300].any()
    with pytest.raises(ValueError, match="recorded at 8000 Hz"):
        explain(model, path, sample_rate=16_000)


def test_a_mu_law_file_is_decoded(tmp_path, recorder):
    soundfile.write(path := tmp_path / "call.wav", TONE, RATE, "ULAW")
    notes = explain(model := recorder(), path, features=2).notes
    assert np.abs(model.inputs[0] - TONE).max() < 0.02
    assert not any("header" in note for note in notes)


@pytest.mark.parametrize("length", [0, 10, 20, 30, 42, 44])
def test_a_file_cut_in_its_header_is_called_that(tmp_path, length, recorder):
    soundfile.write(path := tmp_path / "cut.wav", TONE, RATE)
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(ValueError, match=r"cut\.wav is cut short.*\nExport"):
        explain(recorder(), path)


def test_a_file_cut_in_its_samples_has_a_note_and_an_absent_one_an_error(tmp_path, recorder):
    with pytest.raises(FileNotFoundError):
        explain(recorder(), path := tmp_path / "cut.wav")
    soundfile.write(path, TONE, RATE)
    path.write_bytes(path.read_bytes()[: 44 + RATE])
    assert "ends after 0.5 s" in explain(recorder(), path, features=2).notes[-1]


def test_the_sound_is_what_the_model_hears():
    signal = represent(TONE, None, Options(sample_rate=RATE, features=2))
    rate, samples = wavfile.read(io.BytesIO(signal.playback(np.array([True, False]))))
    assert (rate, len(samples)) == (RATE, RATE)
    assert np.corrcoef(samples[:4000], TONE[:4000])[0, 1] > 0.999
    assert not samples[4100:].any()


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        (np.zeros((2, 2, 9)), {}, "not one signal"),
        (pd.DataFrame({"day": ["Mon"], "load": [1]}), {}, "not numbers"),
        (TONE, {"features": "words"}, "features='words'"),
        (TONE, {"fill": "blur"}, "fill='blur'"),
    ],
)
def test_errors_name_the_cause_and_then_the_next_step(x, options, message, recorder):
    with pytest.raises(ValueError, match=f"{message}.*\n.+"):
        explain(recorder(), x, sample_rate=RATE, **options)
