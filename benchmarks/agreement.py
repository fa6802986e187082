"""Correlation with the weights of a very large lime run, over the words that both tools have."""

import numpy as np
from lime.lime_text import IndexedString

from ipylime import explain

from . import cases, truth


def run(folder):
    yield "Model", "Median correlation", "Lowest", "Median calls"
    case = cases.reviews(folder)
    for output, name in enumerate(case.models):
        correlations, calls = [], []
        for x in case.inputs:
            found = explain(case.one_model(name), x, target=1, num_features=None)
            ours = dict(zip(found.features, found.weights, strict=True))
            theirs = zip(IndexedString(x).inverse_vocab, truth.lime(case, x)[output], strict=True)
            pairs = [(ours[word], weight) for word, weight in theirs if word in ours]
            correlations.append(np.corrcoef(np.transpose(pairs))[0, 1])
            calls.append(found.num_calls)
        figures = f"{np.median(correlations):.4f}", f"{min(correlations):.4f}"
        yield name, *figures, f"{np.median(calls):,.0f}"
