import types

import numpy as np
import pandas as pd
import PIL.Image
import polars as pl
import pytest

from ipylime import Explainer, explain

torch = pytest.importorskip("torch")
nn = torch.nn


class Ending(nn.Module):
    """Logits that stay between 0 and 1, then any function."""

    def __init__(self, ending, outputs=3):
        super().__init__()
        self.layer, self.ending = nn.Linear(3, outputs), ending
        self.layer.weight.data = 0.01 * torch.eye(outputs, 3)
        self.layer.bias.data = torch.tensor([0.2, 0.4, 0.6])[:outputs]

    def forward(self, rows):
        return self.ending(self.layer(rows))


def vision():
    torch.manual_seed(0)
    return nn.Sequential(
        nn.Conv2d(3, 4, 3), nn.AdaptiveAvgPool2d(2), nn.Flatten(), nn.Linear(16, 2)
    )


def ask(model, X, **options):
    return explain(model, X[:1], X, num_samples=40, **options)


@pytest.mark.parametrize(
    "ending",
    [
        lambda z: z,
        lambda z: (z, z.sigmoid()),
        lambda z: {"logits": z},
        lambda z: types.SimpleNamespace(logits=z),
    ],
)
def test_logits_are_scores_even_between_0_and_1(ending, numbers, kind):
    X, _ = numbers
    result = ask(Ending(ending), X)
    assert (result.target, kind(result)) == (2, "score")
    assert result.prediction == pytest.approx(0.6 + 0.01 * X[0, 2])
    assert "logits" in result.notes[-1]


@pytest.mark.parametrize(
    ("ending", "chances"),
    [
        (nn.Softmax(1), nn.Softmax(1)),
        (nn.LogSoftmax(1), nn.Softmax(1)),
        (lambda z: z.softmax(1).log(), nn.Softmax(1)),
        (lambda z: z.exp() / z.exp().sum(1, keepdim=True), nn.Softmax(1)),
        (torch.sigmoid, torch.sigmoid),
        (lambda z: (z.sigmoid() + z.sigmoid()) * 0.5, torch.sigmoid),
    ],
)
def test_probabilities_and_their_logarithms(ending, chances, numbers, kind):
    X, _ = numbers
    own = Ending(chances)(torch.tensor(X[:1]).float())[0, 2].item()
    result = ask(Ending(ending), X)
    assert (kind(result), result.prediction) == ("probability", pytest.approx(own))


@pytest.mark.parametrize(
    ("ending", "names", "expected"),
    [
        (lambda z: z, None, "value"),
        (lambda z: z, ["no", "yes"], "score"),
        (torch.sigmoid, None, "probability"),
        (lambda z: z.sigmoid().squeeze(), None, "probability"),
    ],
)
def test_a_single_output(ending, names, expected, numbers, kind):
    assert kind(ask(Ending(ending, 1), numbers[0], class_names=names, batch_size=1)) == expected


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.bfloat16])
@pytest.mark.parametrize("form", [np.array, torch.tensor, pd.DataFrame, pl.DataFrame])
def test_inputs_take_the_modules_dtype(form, dtype, numbers):
    X, model = numbers[0], Ending(lambda z: z).to(dtype)
    own = model(torch.tensor(X[:1]).to(dtype)).max().item()
    assert Explainer(model, form(X[:1]), form(X)).what_if() == pytest.approx(own)


def test_inputs_go_to_the_modules_device(numbers):
    model = Ending(lambda z: torch.full((len(z), 1), float(z.is_meta))).to("meta")
    assert Explainer(model, numbers[0][0], numbers[0]).what_if() == 1


def test_whole_numbers_become_floats_except_for_an_embedding():
    X = np.arange(30).reshape(10, 3)
    assert Explainer(Ending(lambda z: z), X[1], X).what_if() == pytest.approx(0.65)
    bag = nn.EmbeddingBag.from_pretrained(torch.arange(30.0)[:, None])
    assert Explainer(bag, X[1], X).what_if() == 4


@pytest.mark.parametrize("fails", [False, True])
def test_each_part_gets_its_own_mode_back(fails, numbers):
    seen = set()

    def spy(z):
        seen.add((any(part.training for part in model.modules()), torch.is_grad_enabled()))
        return z[:, 99] if fails else z

    model = nn.Sequential(nn.BatchNorm1d(3), nn.Dropout(), nn.Dropout().eval(), Ending(spy))
    modes = [part.training for part in model.modules()]
    if fails:
        with pytest.raises(RuntimeError, match="IndexError"):
            ask(model, numbers[0])
    else:
        ask(model.forward, numbers[0])
    assert seen == {(False, False)}
    assert [part.training for part in model.modules()] == modes
    assert model[0].num_batches_tracked == 0


def test_a_module_that_caches_a_tensor_can_still_be_trained(numbers):
    cache = {}
    model = Ending(lambda z: z * cache.setdefault("scale", torch.ones(3)))
    ask(model, numbers[0])
    model(torch.ones(1, 3)).sum().backward()
    assert model.layer.bias.grad.tolist() == [1, 1, 1]


IMAGES = {
    "uint8": lambda photo: photo,
    "PIL": PIL.Image.fromarray,
    "RGBA": lambda photo: PIL.Image.fromarray(photo).convert("RGBA"),
    "uint8 tensor": lambda photo: torch.tensor(photo).permute(2, 0, 1),
    "floats": lambda photo: photo / 255,
    "floats, channels first": lambda photo: photo.transpose(2, 0, 1) / 255,
    "floats, batched tensor": lambda photo: torch.tensor(photo).permute(2, 0, 1)[None] / 255,
}


@pytest.mark.parametrize("form", IMAGES)
def test_images_arrive_channels_first_from_0_to_1(form, photo):
    own = vision()(torch.tensor(photo).permute(2, 0, 1)[None] / 255).max().item()
    result = explain(vision(), IMAGES[form](photo), features="grid", num_samples=30)
    assert result.prediction == pytest.approx(own, abs=1e-6)
    assert ("divided by 255" in " ".join(result.notes)) != form.startswith("floats")


@pytest.mark.parametrize(
    ("layers", "shape", "options"),
    [
        ([nn.Conv2d(1, 2, 8), nn.Flatten()], (1, 1, 8, 8), {}),
        ([nn.Linear(64, 2)], (1, 64), {}),
        ([nn.Conv1d(1, 2, 64), nn.Flatten()], (1, 1, 64), {"sample_rate": 10}),
    ],
)
def test_the_first_layer_says_how_one_channel_is_shaped(layers, shape, options):
    model, x = nn.Sequential(*layers), np.linspace(0, 1, 64, dtype=np.float32)
    own = model(torch.tensor(x).reshape(shape)).max().item()
    found = Explainer(model, x if options else x.reshape(8, 8), **options).what_if()
    assert found == pytest.approx(own, abs=1e-6)


def test_a_pretrained_cfg_is_followed():
    model = nn.Sequential(nn.Conv2d(3, 2, 8), nn.Flatten())
    model.pretrained_cfg = {"input_size": (3, 8, 8), "mean": (0.5,) * 3, "std": (0.25,) * 3}
    white = np.full((20, 30, 3), 255, np.uint8)
    own = model(torch.full((1, 3, 8, 8), 2.0)).max().item()
    assert Explainer(model, white, features="grid").what_if() == pytest.approx(own, abs=1e-5)


@pytest.mark.filterwarnings("ignore:.*torch.jit")
def test_a_scripted_module(numbers, kind):
    model = torch.jit.script(nn.Sequential(nn.Linear(3, 2), nn.Sigmoid()))
    assert kind(ask(model, numbers[0])) == "probability"


def test_a_function_may_return_tensors_with_gradients(numbers):
    X, model = torch.tensor(numbers[0]).float(), Ending(lambda z: z)
    for function in (lambda rows: model(rows), lambda rows: [model(row) for row in rows]):
        assert Explainer(function, X[0], X).what_if() == pytest.approx(model(X[0]).max().item())


def test_strings_are_refused(loans):
    with pytest.raises((ValueError, RuntimeError), match="reads only numbers"):
        ask(Ending(lambda z: z), loans[0])
