"""Faithfulness beside lime and shap, each with ten features."""

import re

import numpy as np
import shap

from ipylime import explain

from . import cases, peers

REMOVED = 5


def text_game(model, text):
    """Word names, and the model as a function of their masks."""
    words = list(dict.fromkeys(re.findall(r"\w+", text)))
    pieces = re.split(r"(\w+)", text)

    def on_masks(masks):
        gone = (
            {word for word, kept in zip(words, mask, strict=True) if not kept} for mask in masks
        )
        return model(["".join(piece for piece in pieces if piece not in out) for out in gone])

    return words, on_masks


def table_game(model, row, data):
    """A removed column takes its values from 20 random reference rows."""
    background = data[np.random.default_rng(0).choice(len(data), 20, replace=False)]

    def on_masks(masks):
        rows = np.where(masks[:, None] > 0, row, background).reshape(-1, len(row))
        return model(rows).reshape(len(masks), len(background), -1).mean(axis=1)

    return [f"column {index}" for index in range(len(row))], on_masks


def attributions(case, model, x, label, names, on_masks):
    """Each tool's weight for every name, and its surrogate's output at the instance."""
    ours = explain(model, x, case.data, target=label)
    by_name = dict(zip(ours.features, ours.weights, strict=True))
    yield np.array([by_name.get(name, 0) for name in names]), ours.local_prediction
    given = {"labels": [label], "categorical": case.categorical}
    lime = peers.lime(model, x, case.data, samples=5000, seed=0, **given)
    yield peers.lime_weights(lime, label), lime.local_pred[0]
    np.random.seed(0)  # noqa: NPY002 (shap draws from the global generator)
    kernel = shap.KernelExplainer(
        lambda masks: on_masks(masks)[:, label], np.zeros((1, len(names)))
    )
    values = kernel.shap_values(np.ones(len(names)), silent=True)
    yield values, kernel.expected_value + values.sum()


def run(folder):
    tools = ("ipylime", "lime", "shap")
    yield (
        "Data",
        "Model",
        *(f"Drop: {tool}" for tool in tools),
        *(f"Miss: {tool}" for tool in tools),
    )
    text, cancer, adult = cases.reviews(folder), cases.cancer(), cases.adult(folder)
    chosen = [(text, "logistic"), (text, "forest"), (cancer, "MLP"), (cancer, "forest")]
    for case, name in [*chosen, (adult, "logistic"), (adult, "booster")]:
        model, scores = case.one_model(name), []
        for x in case.inputs:
            names, on_masks = (
                text_game(model, x) if case is text else table_game(model, x, case.data)
            )
            outputs = on_masks(np.ones((1, len(names))))[0]
            label, row = int(outputs.argmax()), []
            for weights, local in attributions(case, model, x, label, names, on_masks):
                ranks = np.argsort(np.argsort(-weights, kind="stable"))
                masks = (ranks >= np.arange(1, REMOVED + 1)[:, None]) | (weights <= 0)
                row.append(
                    (outputs[label] - on_masks(masks)[:, label].mean(), abs(local - outputs[label]))
                )
            scores.append(row)
        yield case.name, name, *(f"{score:.3f}" for score in np.mean(scores, axis=0).T.ravel())
