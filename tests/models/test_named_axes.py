"""Networks get arrays with named axes in the shape that they declare."""

import io
import warnings

import numpy as np
import pandas as pd
import pytest

from ipylime import Explainer

torch = pytest.importorskip("torch")
nn = torch.nn
_rng = np.random.default_rng(0)
SCAN, CLIP = _rng.random((4, 6, 5), np.float32), _rng.integers(0, 256, (4, 6, 5, 3), np.uint8)
SCANNED, FILMED = ("depth", "height", "width"), ("time", "height", "width", "channel")
# The array, its axes, and one input as (channel, slice, height, width).
VOLUMES = {
    "scan": (SCAN, SCANNED, SCAN[None]),
    "channel last": (SCAN[..., None], (*SCANNED, "channel"), SCAN[None]),
    "video": (CLIP, FILMED, CLIP.transpose(3, 0, 1, 2) / np.float32(255)),
    "frames of planes": (
        CLIP.transpose(0, 3, 1, 2),
        ("time", "channel", "height", "width"),
        CLIP.transpose(3, 0, 1, 2) / np.float32(255),
    ),
}


def network(channels, layer=nn.Conv3d):
    torch.manual_seed(0)
    return nn.Sequential(layer(channels, 2, 2), nn.Flatten(), nn.LazyLinear(3), nn.Softmax(1))


def onnx(module, example):
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(module, (example,), file, dynamo=False)
    return pytest.importorskip("onnxruntime").InferenceSession(file.getvalue())


def traced(module, example):
    with warnings.catch_warnings(action="ignore"):
        return torch.jit.trace(module, example)


def assert_answers(model, x, axes, expected, **options):
    found = Explainer(model, x, axes=axes, num_samples=12, target=0, **options).explain()
    assert found.prediction == pytest.approx(expected[0, 0].item(), abs=1e-5)
    assert found.num_calls > 4


@pytest.mark.parametrize(
    "form", [lambda module, _: module, traced, onnx], ids=["eager", "traced", "onnx"]
)
@pytest.mark.parametrize("container", [np.asarray, torch.tensor])
@pytest.mark.parametrize("name", VOLUMES)
def test_a_3d_convolution_gets_its_channels_first(name, container, form):
    x, axes, read = VOLUMES[name]
    module, example = network(len(read)), torch.tensor(read[None])
    expected = module(example)
    assert_answers(form(module, example), container(x), axes, expected)


class Turning(nn.Module):
    def __init__(self, turn, inner):
        super().__init__()
        self.turn, self.inner = turn, inner

    def forward(self, x):
        return self.inner(self.turn(x))


@pytest.mark.parametrize("container", [np.asarray, torch.tensor])
@pytest.mark.parametrize(
    ("x", "axes", "turn", "inner"),
    [
        (SCAN, SCANNED, lambda x: x.unsqueeze(1), network(1)),
        (CLIP / np.float32(9), FILMED, lambda x: x.permute(0, 4, 1, 2, 3), network(3)),
        (SCAN, SCANNED, lambda x: x, network(4, nn.Conv2d)),
        (SCAN[0], ("time", "channel"), lambda x: x.transpose(1, 2), network(5, nn.Conv1d)),
    ],
)
def test_a_module_that_arranges_its_own_input_gets_it_as_given(x, axes, turn, inner, container):
    module = Turning(turn, inner)
    assert_answers(module, container(x), axes, module(torch.tensor(x[None])))


class Beside(nn.Module):
    """Reads a volume, after `prepare`, and a series."""

    def __init__(self, channels, layer=nn.Conv3d, prepare=lambda volume: volume):
        super().__init__()
        torch.manual_seed(0)
        self.hear, self.see, self.prepare = nn.Conv1d(2, 2, 3), layer(channels, 2, 2), prepare

    def forward(self, series, volume):
        seen = self.see(self.prepare(volume)).tanh().flatten(2).mean(2)
        return self.hear(series).mean(2) + seen.view(len(series), -1, 2).mean(1)


def assert_answers_beside(module, x, axes, read, form=lambda module, _: module):
    series = SCAN[0, :, :2]
    example = torch.tensor(series.T[None]), torch.tensor(read[None])
    named = {"volume": axes, "series": ("time", "channel")}
    parts = {"volume": x, "series": series}
    assert_answers(form(module, example), parts, named, module(*example))


@pytest.mark.parametrize("form", [lambda module, _: module, traced], ids=["eager", "traced"])
@pytest.mark.parametrize("container", [np.asarray, torch.tensor])
@pytest.mark.parametrize("name", VOLUMES)
def test_a_volume_that_is_a_part_is_arranged_as_it_is_alone(name, container, form):
    x, axes, read = VOLUMES[name]
    assert_answers_beside(Beside(len(read)), container(x), axes, read, form)


def test_a_module_may_arrange_a_part_by_itself_or_read_it_by_frames():
    assert_answers_beside(Beside(1, prepare=lambda x: x.unsqueeze(1)), SCAN, SCANNED, SCAN)
    clip = CLIP / np.float32(255)
    assert_answers_beside(Beside(3, prepare=lambda x: x.movedim(-1, 1)), CLIP, FILMED, clip)
    by_frames = Beside(3, nn.Conv2d, lambda x: x.flatten(0, 1))
    assert_answers_beside(by_frames, CLIP, FILMED, clip.transpose(0, 3, 1, 2))


def test_a_module_that_fits_neither_way_gives_its_first_error():
    module = network(2)
    module(torch.zeros(1, 2, 4, 6, 5))
    with pytest.raises(Exception, match=r"input\[\d+, 1, 4, 6, 5\] to have 2 channels"):
        Explainer(module, SCAN, axes=SCANNED).explain()


@pytest.mark.parametrize(
    ("x", "axes"),
    [
        (SCAN, SCANNED),
        (SCAN.transpose(1, 2, 0), ("height", "width", "depth")),
        (SCAN.T[None], ("channel", *SCANNED[::-1])),
    ],
)
def test_a_declared_shape_is_met_from_any_order(x, axes):
    keras = pytest.importorskip("keras")
    layers = keras.layers.Conv3D(2, 2), keras.layers.Flatten(), keras.layers.Dense(3, "softmax")
    model = keras.Sequential([keras.Input((4, 6, 5, 1)), *layers])
    assert_answers(model, x, axes, model(SCAN[None, ..., None]))
    module, example = network(1), torch.tensor(SCAN[None, None])
    expected = module(example)
    assert_answers(onnx(module, example), x, axes, expected)


def test_a_network_gets_the_channels_of_a_frame_without_its_dates():
    frame = pd.DataFrame(SCAN[0], columns=list("abcde")).assign(
        day=pd.date_range("2024", periods=6)
    )
    module = network(5, nn.Conv1d)
    expected = module(torch.tensor(SCAN[0].T[None]))
    assert_answers(module, frame, ("time", "channel"), expected, features="channels")


@pytest.mark.parametrize("library", ["pandas", "polars"])
@pytest.mark.parametrize("features", ["channels", None])
def test_a_frame_that_is_a_part_loses_its_dates_too(library, features):
    series, days = SCAN[0, :, :2], pd.date_range("2024", periods=6).to_numpy()
    columns = {"a": series[:, 0], "day": days, "b": series[:, 1]}
    x = {"series": pytest.importorskip(library).DataFrame(columns), "volume": SCAN}
    module, axes = Beside(1), {"series": ("time", "channel"), "volume": SCANNED}
    expected = module(torch.tensor(series.T[None]), torch.tensor(SCAN[None, None]))
    assert_answers(module, x, axes, expected, features={"series": features})
