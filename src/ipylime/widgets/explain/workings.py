"""The samples behind the result on screen, for "How it works". It never calls the model."""

from typing import Any

import numpy as np

from ...export.payloads import sendable
from ...samples import Codes, Floats, Masks, Samples
from ...sampling.keys import firsts, keys
from ...surrogates import one_core
from ..base import Payload
from .job import Job

_MOST_POINTS = 300
_EXAMPLES = 8
_MOST_DIALS = 10


class Workings:
    @one_core()
    def __init__(self, job: Job) -> None:
        assert job.result
        self._modality, question = job.engine.modality, job.question
        found = job.result
        codes, outputs = job.engine.answered()
        rows = np.flatnonzero(firsts(keys(codes)))[:_MOST_POINTS]
        self._codes: Codes = codes[rows]
        masks, weights = job.engine.masks()[rows], found.explanation.weights
        hidden = (~masks).sum(axis=1)
        ranked = np.argsort(-np.abs(weights), kind="stable")[: np.count_nonzero(weights)]
        dials = ranked[:_MOST_DIALS]
        others = weights.copy()
        others[dials] = 0
        samples, _, y, _ = job.engine.fitted(question)
        self.payload: Payload = {
            "total": len(y),
            "width": question.kernel_width,
            "points": [
                {"hidden": count, "output": output, "expected": expected, "on": on, "rest": rest}
                for count, output, expected, on, rest in zip(
                    hidden.tolist(),
                    outputs[rows, found.target].tolist(),
                    found.fit.form.predict(masks).tolist(),
                    (masks[:, dials] @ 2 ** np.arange(len(dials))).tolist(),
                    (masks @ others).tolist(),
                    strict=True,
                )
            ],
            "examples": [self._example(point) for point in _spread(hidden)],
            "dials": [{"feature": i, "weight": float(weights[i])} for i in dials.tolist()],
            "fixed": len(ranked) - len(dials),
            "moments": _moments(samples, y, samples.masks[:, dials], samples.masks @ others),
        }

    def _example(self, point: int) -> Payload:
        modality, codes = self._modality, self._codes[point]
        hidden, values = np.flatnonzero(codes).tolist(), modality.stand_in_labels(codes)
        return {"point": point, "hidden": hidden, "values": sendable(values)}

    def edits(self, point: int) -> tuple[list[str], dict[Any, Any]]:
        """The hidden features and the values that turn the instance into this very sample."""
        return self._modality.edits(self._codes[point])


def _spread(hidden: Any) -> list[int]:
    """A few samples from the instance itself to the far edge, most of them near."""
    order = np.argsort(hidden, kind="stable")
    if len(order) > _EXAMPLES:
        places = np.linspace(0, 0.97, _EXAMPLES) * (len(order) - 1)
        order = order[np.unique(places.round().astype(int))]
    return [int(point) for point in order]


def _moments(samples: Samples, y: Floats, kept: Masks, rest: Floats) -> Payload:
    """Enough for the browser to score any weights on every sample, and not just those drawn.

    The columns are what the dials are left to explain, and then each dial's feature.
    """
    columns, shares = np.column_stack([y - rest, kept]), samples.weights
    means = shares @ columns
    centred = columns - means
    return {
        "means": means.tolist(),
        "covariances": ((centred.T * shares) @ centred).tolist(),
        "variance": float(shares @ (y - shares @ y) ** 2),
    }
