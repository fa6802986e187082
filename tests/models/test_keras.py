import numpy as np
import pandas as pd
import PIL.Image
import pytest

from ipylime import Explainer, explain

pytest.importorskip("torch")
keras = pytest.importorskip("keras")
layers = keras.layers


def dense(outputs, activation=None):
    return keras.Sequential(
        [keras.Input((3,)), layers.Dropout(0.5), layers.Dense(outputs, activation)]
    )


@pytest.mark.parametrize(
    ("outputs", "activation", "expected"),
    [
        (3, "softmax", "probability"),
        (3, "sigmoid", "probability"),
        (1, "sigmoid", "probability"),
        (3, None, "score"),
        (1, None, "value"),
    ],
)
def test_the_last_activation_says_what_the_output_is(outputs, activation, expected, numbers, kind):
    X, model = numbers[0], dense(outputs, activation)
    target = 0 if expected == "value" else 1
    result = explain(model, X[0], X, target=target, num_samples=40)
    own = model.predict(X[:1], verbose=0)[0, min(target, outputs - 1)]
    assert (kind(result), result.prediction) == (expected, pytest.approx(own, abs=1e-6))
    assert "noisy" not in " ".join(result.notes)


def test_a_regression_loss_marks_values_and_predict_stays_quiet(numbers, kind, capsys):
    X, model = pd.DataFrame(numbers[0]), dense(2)
    model.compile(loss="mse")
    assert kind(explain(model.predict, X[:1], X, num_samples=40)) == "value"
    assert not capsys.readouterr().out


@pytest.mark.parametrize("form", [np.asarray, PIL.Image.fromarray, lambda a: a.transpose(2, 0, 1)])
def test_images_arrive_channels_last_and_unscaled(form, photo):
    model = keras.Sequential([keras.Input((None, None, 3)), layers.GlobalAveragePooling2D()])
    assert Explainer(model, form(photo)).what_if(target=1) == pytest.approx(photo[..., 1].mean())


@pytest.mark.parametrize("shape", [(8, 8), (8, 8, 1), (64,)])
def test_a_grey_image_takes_the_declared_shape(shape):
    model, image = keras.Sequential([keras.Input(shape), layers.Flatten()]), np.eye(8) * 5
    assert Explainer(model, image).what_if(target=9) == 5


def test_an_image_of_the_wrong_size_is_named(photo):
    model = keras.Sequential([keras.Input((8, 8, 3)), layers.Flatten()])
    with pytest.raises((ValueError, RuntimeError), match=r"\(8, 8, 3\).*\(24, 32, 3\).\nResize"):
        explain(model, photo)


@pytest.mark.parametrize("keyed", [False, True])
def test_named_inputs_take_a_frames_columns(keyed, numbers):
    b, a = keras.Input((1,), name="b"), keras.Input((1,), name="a")
    model = keras.Model({"b": b, "a": a} if keyed else [b, a], a - 10 * b)
    X = pd.DataFrame(numbers[0][:, :2], columns=["a", "b"])
    assert Explainer(model, {"a": 50.0, "b": 2.0}, X).what_if() == 30


def test_a_subclassed_model(numbers):
    class Tripling(keras.Model):
        def call(self, rows):
            return 3 * rows[:, 0]

    assert Explainer(Tripling(), np.array([2.0, 0, 0]), numbers[0]).what_if() == 6


def test_an_unbuilt_model_is_refused(numbers):
    with pytest.raises(ValueError, match="not been built"):
        explain(keras.Sequential([layers.Dense(1)]), numbers[0][0], numbers[0])


def compiled(model, loss):
    model.compile(loss=loss)
    return model


@pytest.mark.parametrize(
    "build",
    [
        lambda: dense(3, "softmax"),
        lambda: keras.Sequential([dense(3), layers.Softmax()]),
        lambda: keras.Sequential([keras.Input((3,)), dense(3, "softmax")]),
    ],
)
def test_a_softmax_gives_probabilities_whatever_the_loss(build, numbers, kind):
    X, model = numbers[0], compiled(build(), "mse")
    result = explain(model, X[0], X, num_samples=40)
    assert (kind(result), result.target) == ("probability", model(X[:1]).argmax())


@pytest.mark.parametrize(
    "loss", ["poisson", keras.losses.Poisson(name="counts"), "MeanSquaredError", ["log_cosh"]]
)
@pytest.mark.parametrize("outputs", [1, 2])
def test_small_counts_are_amounts(outputs, loss, numbers, kind):
    X, model = numbers[0], compiled(dense(outputs, "exponential"), loss)
    model.set_weights([np.full((3, outputs), 0.01), np.linspace(-2, -1, outputs)])
    result = explain(model, X[0], X, num_samples=40)
    assert (kind(result), result.prediction) == ("value", pytest.approx(np.exp(-2), 0.05))


def test_a_sigmoid_with_a_regression_loss_says_how_it_was_read(numbers, kind):
    X = numbers[0]
    result = explain(compiled(dense(1, "sigmoid"), "mse"), X[0], X, num_samples=40)
    assert (kind(result), "read as amounts" in result.notes[-1]) == ("value", True)


def summing(*widths):
    inputs = [keras.Input((width,), name=f"in{place}") for place, width in enumerate(widths)]
    sums = [10**place * keras.ops.sum(one, 1) for place, one in enumerate(inputs)]
    return keras.Model(inputs, layers.Add()(sums))


@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame])
@pytest.mark.parametrize(
    ("widths", "shares", "note"),
    [((2, 1), [1, 1, 10], "in order"), ((3, 3), [11, 11, 11], "whole row")],
)
def test_two_inputs_on_one_table_get_every_column(widths, shares, note, form, numbers):
    X = numbers[0]
    result = explain(summing(*widths), form(X[:1]), form(X), num_samples=60)
    assert result.prediction == pytest.approx(X[0] @ shares, abs=1e-5)
    assert note in " ".join(result.notes)


def test_no_column_is_dropped_in_silence(numbers):
    X = numbers[0]
    with pytest.raises(ValueError, match=r"3 columns cannot be shared.*\nPass"):
        explain(summing(1, 1), X[0], X)
    named = pd.DataFrame(X, columns=["in1", "spare", "in0"])
    result = explain(summing(1, 1), named[:1], named, num_samples=40)
    assert "no input for 'spare'" in " ".join(result.notes)


@pytest.mark.parametrize(("mode", "bands"), [("P", 3), ("RGB", 3), ("L", 1)])
def test_a_file_with_a_transparent_colour_suits_a_model_without_alpha(mode, bands, photo, tmp_path):
    picture = PIL.Image.fromarray(photo).convert(mode)
    picture.save(tmp_path / "a.png", transparency=(0, 0, 0) if mode == "RGB" else 0)
    model = keras.Sequential([keras.Input((24, 32, bands)), layers.GlobalAveragePooling2D()])
    red = np.asarray(picture.convert("RGB"))[..., 0].mean()
    assert Explainer(model, tmp_path / "a.png").what_if(target=0) == pytest.approx(red)
