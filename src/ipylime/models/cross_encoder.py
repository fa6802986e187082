"""The CrossEncoder of sentence-transformers, through its own `predict`."""

import sys
from typing import Any

import numpy as np

from ..layout import Layout
from .hugging_face import own_labels
from .logits import softmax
from .predictor import Predictor, UnsuitableInputError, unbound
from .text_pairs import paired
from .tokens import Texts
from .twin import twin


def adapt(model: Any) -> Predictor | None:
    library, encoder = sys.modules.get("sentence_transformers"), unbound(model, "predict")
    # Before version 4 it was no module, and is then read like anything with a predict method.
    if not (library and isinstance(encoder, library.CrossEncoder) and hasattr(encoder, "modules")):
        return None

    def call(batch: Any, layout: Layout) -> Any:
        # `predict` switches its module's mode, and leaves its settings in the tokenizer.
        private = twin(encoder)
        for part in private.modules():
            own = vars(part)
            own.update({name: texts.tokenizer for name in own if own[name] is encoder.tokenizer})

        def answer(pairs: list[Any]) -> Any:
            scores = private.predict(pairs, show_progress_bar=False).reshape(len(pairs), -1)
            return softmax(scores.astype(float)) if rivals else scores

        if layout.holds == "anything":
            return answer(list(batch))
        if len(layout.slots) < 2:
            raise UnsuitableInputError(
                "A CrossEncoder reads a pair of texts, and the instance is not two.\n"
                "Pass both: Explain(model, (query, passage))."
            )
        return np.array(texts.send_pairs(batch, paired(batch, layout, predictor), answer))

    predictor = Predictor(call)
    texts = Texts(encoder.model, encoder.tokenizer, predictor.note)
    ending, count = type(encoder.activation_fn).__name__, encoder.num_labels
    rivals = count > 1 and ending == "Identity"
    if rivals or ending in ("Sigmoid", "Softmax"):
        predictor.kind = "probability"
    else:
        predictor.kind = "value" if count == 1 else "score"
        predictor.note("The output is the CrossEncoder's own score, not a probability.")
    if rivals:
        predictor.note("The model's logits are read as probabilities through a softmax.")
    if predictor.kind != "value":
        labels = own_labels(encoder.model.config)
        predictor.labels = labels if len(labels) == count else None
    return predictor
