import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import LinearSVC

from ipylime import explain

runtime = pytest.importorskip("onnxruntime")
skl2onnx = pytest.importorskip("skl2onnx")
parser = pytest.importorskip("onnx.parser")
types = skl2onnx.common.data_types


def session(graph):
    return runtime.InferenceSession(graph.SerializeToString())


def written(text):
    return session(parser.parse_model('<ir_version: 8, opset_import: ["": 15]>' + text))


@pytest.mark.parametrize("zipmap", [True, False])
def test_a_converted_classifier_gives_probabilities(zipmap, numbers, kind):
    X, y = numbers
    model = LogisticRegression().fit(X, np.array(["a", "b", "c"])[y])
    graph = skl2onnx.to_onnx(model, X[:1].astype(np.float32), options={"zipmap": zipmap})
    result = explain(session(graph), X[0], X, num_samples=40)
    assert (result.target, kind(result)) == ("b", "probability")
    assert result.prediction == pytest.approx(model.predict_proba(X)[0, 1], abs=1e-5)


@pytest.mark.parametrize("target", [2, "2", "class 2"])
def test_a_class_that_the_graph_names_still_answers_to_its_number(target, numbers):
    X, y = numbers
    model = LogisticRegression().fit(X, np.array(["a", "b", "c"])[y])
    graph = session(skl2onnx.to_onnx(model, X[:1].astype(np.float32), options={"zipmap": False}))
    assert explain(graph, X[0], X, target=target, num_samples=40).target == "c"
    models = {"graph": graph, "plain": lambda rows: model.predict_proba(rows)}
    found = explain(models, X[0], X, target=target, num_samples=40)
    assert found["graph"].prediction == pytest.approx(found["plain"].prediction, abs=1e-5)


def test_a_converted_margin_is_a_score(numbers, kind):
    X, y = numbers
    model = LinearSVC().fit(X, y)
    result = explain(session(skl2onnx.to_onnx(model, X[:1].astype(np.float32))), X[0], X)
    assert kind(result) == "score"
    assert result.prediction == pytest.approx(model.decision_function(X)[0].max(), abs=1e-5)


def test_a_converted_regressor_gives_values(numbers, kind):
    X, _ = numbers
    graph = skl2onnx.to_onnx(LinearRegression().fit(X, 0.3 + X[:, 0] / 100), X[:1])
    result = explain(session(graph), X[0], X, num_samples=40)
    assert (kind(result), result.prediction) == ("value", pytest.approx(0.3 + X[0, 0] / 100))


def test_named_inputs_take_a_frames_columns(loans):
    X, y = loans
    X = X.fillna({"yearly income": 50}).astype({"town": object})
    encode = make_column_transformer((OneHotEncoder(), [1]), ("passthrough", [0, 2]))
    model = make_pipeline(encode, LogisticRegression(max_iter=500)).fit(X, y)
    inputs = [
        ("yearly_income", types.FloatTensorType([None, 1])),
        ("town", types.StringTensorType([None, 1])),
        ("open_loans", types.FloatTensorType([None, 1])),
    ]
    converted = session(skl2onnx.to_onnx(model, initial_types=inputs))
    result = explain(converted, X[:1], X.iloc[:, ::-1], target=1, num_samples=40)
    assert result.prediction == pytest.approx(model.predict_proba(X)[0, 1], abs=1e-5)
    with pytest.raises((ValueError, RuntimeError), match="nothing for 'town'"):
        explain(converted, X.drop(columns="town")[:1], X)


def test_a_text_is_sent_as_a_string():
    texts, labels = ["good film", "bad film", "good", "bad plot"], ["pos", "neg", "pos", "neg"]
    model = make_pipeline(CountVectorizer(lowercase=False), LogisticRegression()).fit(texts, labels)
    graph = skl2onnx.to_onnx(model, initial_types=[("text", types.StringTensorType([None, 1]))])
    found, own = explain(session(graph), "good plot"), explain(model, "good plot")
    assert (found.target, found.weights) == ("pos", pytest.approx(own.weights, abs=1e-5))


@pytest.mark.parametrize("rows", [1, 4])
def test_a_fixed_batch_size(rows, numbers):
    X = pd.DataFrame(numbers[0])
    square = written(f"g (double[{rows}, 3] x) => (double[{rows}, 3] y) {{ y = Mul(x, x) }}")
    found, own = (explain(m, X[:1], X, num_samples=50) for m in (square, lambda b: b.values**2))
    assert found.weights == pytest.approx(own.weights)


def test_a_channels_first_model_gets_pixels_from_0_to_1(photo):
    mean = written("g (float[N, 3, H, W] x) => (float[N, 3, 1, 1] y) { y = GlobalAveragePool(x) }")
    result = explain(mean, photo, target=2, num_samples=30)
    assert result.prediction == pytest.approx(photo[..., 2].mean() / 255, abs=1e-5)
    assert "divided by 255" in " ".join(result.notes)


def test_a_lone_whole_number_output_is_a_label(numbers, kind):
    largest = written("g (float[N, 3] x) => (int64[N, 1] y) { y = ArgMax<axis = 1>(x) }")
    result = explain(largest, np.array([0, 0, 2.0]), numbers[0], num_samples=40)
    assert (result.target, kind(result)) == (2, "label")
