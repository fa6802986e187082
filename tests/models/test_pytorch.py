import threading
import types
from functools import partial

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
        lambda z: {"out": z},
        lambda z: {"map": z[:, None] * z[..., None], "out": z, "class": z.argmax(1)},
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
def test_each_part_keeps_its_own_mode(fails, numbers):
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


class Indirect(nn.Module):
    """Reaches a part of itself by another way than its attribute."""

    def __init__(self, way):
        super().__init__()
        self.body = nn.Sequential(nn.BatchNorm1d(3), nn.Dropout(), nn.Linear(3, 2))
        self.steps = way(self)

    def run(self, rows):
        return self.body(rows)

    def forward(self, rows):
        return self.steps[0](rows)


WAYS = {
    "list": lambda net: [net.body],
    "method": lambda net: (net.run,),
    "closure": lambda net: {0: lambda rows: net.body(rows)},
    "partial": lambda net: [partial(Indirect.run, net)],
}


@pytest.mark.parametrize("way", WAYS)
def test_a_cell_trains_on_while_another_thread_samples(way, numbers):
    X, model = numbers[0], Indirect(WAYS[way])
    inside, stepped, modes = threading.Event(), threading.Event(), []

    def pause(part, _):
        modes.append(part.training)
        if threading.current_thread() is sampler:
            inside.set()
            stepped.wait(60)

    model.body[0].register_forward_pre_hook(pause)
    sampler = threading.Thread(target=ask, args=(model, X))
    sampler.start()
    assert inside.wait(60)
    model(torch.tensor(X).float()).sum().backward()
    stepped.set()
    sampler.join()
    assert modes[:2] == [False, True]
    assert (sum(modes), model.body[0].num_batches_tracked) == (1, 1)


def test_a_cell_that_starts_training_does_not_reach_a_batch_under_way(numbers):
    model = nn.Sequential(nn.Identity(), nn.BatchNorm1d(3), nn.Dropout()).eval()
    start = model.train
    model[0].register_forward_hook(lambda *_, start=start: start() and None)
    assert "noisy" not in " ".join(ask(model, numbers[0]).notes)
    assert (model.training, model[1].num_batches_tracked) == (True, 0)


def test_weights_that_merge_for_evaluation_are_merged_in_private(numbers):
    class Merging(nn.Linear):
        def train(self, mode=True):
            if mode != self.training:
                self.weight.data += -1 if mode else 1
            return super().train(mode)

    X, model = numbers[0], Merging(3, 1)
    before, found = model.weight.clone(), ask(model, X).prediction
    assert torch.equal(model.weight, before)
    assert found == pytest.approx(model.eval()(torch.tensor(X[0]).float()).item(), abs=1e-6)


def test_later_answers_follow_later_training(numbers):
    X, model = numbers[0], nn.Sequential(Ending(lambda z: 0 * z, 1))
    explainer = Explainer(model, X[0], X)
    assert explainer.what_if() == 0
    model[0] = Ending(lambda z: 0 * z + 5, 1)
    assert explainer.what_if(values={0: 1.0}) == 5


@pytest.mark.parametrize(
    "ending",
    [
        lambda z: z * z.softmax(1),
        lambda z: z.softmax(1) * z.sigmoid() @ (z.new_ones(3, 3) / 3) + z,
        lambda z: nn.functional.layer_norm(z.sigmoid(), (3,)) * 0 + z,
    ],
)
def test_a_softmax_on_the_way_does_not_make_probabilities(ending, numbers, kind):
    assert kind(ask(Ending(ending), numbers[0])) == "score"
    assert kind(ask(Ending(lambda z: z * z.sigmoid(), 1), numbers[0])) == "value"


def test_what_is_only_assumed_to_be_a_probability_has_a_note(numbers):
    result = ask(Ending(lambda z: z.sigmoid() / 2), numbers[0])
    assert "taken for probabilities" in " ".join(result.notes)


class Several(nn.Module):
    def __init__(self, pack, width=5):
        super().__init__()
        self.body, self.pack = nn.Linear(3, width), pack
        self.head, self.other = nn.Linear(width, 3), nn.Linear(width, 4)

    def forward(self, rows):
        features = self.body(rows).relu()
        return self.pack(features, self.head(features), self.other(features))


@pytest.mark.parametrize("width", [2, 3, 5])
@pytest.mark.parametrize(
    "pack",
    [
        lambda features, logits, _: (features, logits),
        lambda features, logits, _: (logits, features),
        lambda features, logits, _: (nn.functional.normalize(features), logits, None),
        lambda features, logits, _: {"embedding": features, "out": logits},
        lambda _, logits, other: (logits, other),
    ],
)
def test_of_several_outputs_the_logits_are_explained(pack, width, numbers):
    X, model = numbers[0], Several(pack, width)
    own = model.head(model.body(torch.tensor(X[0]).float()).relu())
    result = ask(model, X)
    assert result.target == own.argmax()
    assert result.prediction == pytest.approx(own.max().item(), abs=1e-6)
    assert "lambda batch: model(batch)[" in " ".join(result.notes)


@pytest.mark.filterwarnings("ignore:.*torch.jit")
def test_outputs_that_cannot_be_told_apart_are_refused(numbers):
    heads = Several(lambda _, logits, other: {"kind": logits, "size": other})
    traced = torch.jit.trace(Several(lambda *outputs: outputs[:2]), torch.ones(1, 3))
    for model, key in ((heads, "'size'"), (traced, "1")):
        with pytest.raises(ValueError, match=rf"could be its prediction.\n.*\(batch\)\[{key}\]"):
            ask(model, numbers[0])


def test_a_dict_of_columns_names_the_classes(numbers):
    assert ask(Ending(lambda z: {"low": z[:, 0], "high": z[:, 2]}), numbers[0]).target == "high"


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("export", [False, True])
def test_a_graph_that_was_made_in_training_mode_has_a_note(export, numbers):
    net, rows = nn.Sequential(nn.BatchNorm1d(3), nn.Linear(3, 2)), torch.rand(4, 3)
    model = torch.export.export(net, (rows,)).module() if export else torch.jit.trace(net, rows)
    before = {name: value.clone() for name, value in model.state_dict().items()}
    assert "Call eval() before" in " ".join(ask(model, numbers[0]).notes)
    torch.testing.assert_close(dict(model.state_dict()), before, rtol=0, atol=0)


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
    ("mode", "name", "options"),
    [
        ("CMYK", "a.tiff", {}),
        ("P", "a.png", {}),
        ("P", "a.png", {"transparency": 0}),
        ("LA", "a.png", {}),
        ("1", "a.png", {}),
    ],
)
def test_a_picture_arrives_as_it_looks_by_path_or_opened(mode, name, options, photo, tmp_path):
    picture = PIL.Image.fromarray(photo).convert(mode)
    picture.save(tmp_path / name, **options)
    pixels = torch.tensor(np.array(picture.convert("RGB"))).permute(2, 0, 1)[None] / 255
    for x in (tmp_path / name, PIL.Image.open(tmp_path / name)):
        found = Explainer(vision(), x).what_if()
        assert found == pytest.approx(vision()(pixels).max().item(), abs=1e-6)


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
