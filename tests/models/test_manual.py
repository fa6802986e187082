"""The examples in docs/models.md. Those that need the hub are run by test_hub.py."""

import pytest

SECTIONS = {
    "scikit-learn": [],
    "XGBoost, LightGBM and CatBoost": ["xgboost", "lightgbm", "catboost"],
    "PyTorch": ["torch"],
    "Keras": ["torch", "keras"],
    "ONNX Runtime": ["onnxruntime", "skl2onnx"],
    "Several inputs": ["torch"],
    "Functions": [],
}


@pytest.mark.parametrize("heading", SECTIONS)
def test_the_examples_run(heading, manual):
    for library in SECTIONS[heading]:
        pytest.importorskip(library)
    results = manual(heading)
    assert results
    assert all(result.weights.any() for result in results)
