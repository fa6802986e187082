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
