"""A Hugging Face model, alone or paired with its tokenizer, image processor or audio extractor."""

import sys
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..layout import Layout
from .captioned import Captioned
from .hugging_face_forms import pair_of
from .logits import sigmoid, softmax
from .media import Pictures, sounds
from .predictor import Predictor
from .pytorch import Network
from .shrinking import through_processor
from .text_pairs import paired, templated
from .tokens import Texts

# Its head has a class for each answer, and was trained with a sigmoid on each.
_ANSWERS_AS_LABELS = "ViltForQuestionAnswering"


def adapt(model: Any) -> Predictor | None:
    torch = sys.modules.get("torch")
    if torch is None or "transformers" not in sys.modules:
        return None
    if pair := pair_of(model):
        module, processor = pair
    elif isinstance(model, torch.nn.Module) and _classifies(model):
        module, processor = model, None
    else:
        return None

    def call(batch: Any, layout: Layout) -> Any:
        return squash(forward(batch, layout).astype(float))

    predictor = Predictor(call)
    forward = _forward(module, processor, predictor)
    squash = _squash(module, predictor)
    return predictor


def own_labels(config: Any) -> list[Hashable]:
    return [config.id2label[index] for index in range(config.num_labels)]


def _classifies(module: Any) -> bool:
    """Wrappers such as PEFT's pass on the config, so any part may hold the telling name."""
    return hasattr(getattr(module, "config", None), "id2label") and any(
        "Classification" in kind.__name__ or kind.__name__ == _ANSWERS_AS_LABELS
        for part in module.modules()
        for kind in type(part).__mro__
    )


def _forward(module: Any, processor: Any, predictor: Predictor) -> Callable[[Any, Layout], Any]:
    network, note = Network(module, predictor), predictor.note
    logits = network.answer
    if processor is None:
        return network.read
    if hasattr(processor, "tokenize"):
        return _from_texts(Texts(module, processor, note), logits, predictor)
    if rate := getattr(processor, "sampling_rate", None):
        return lambda batch, layout: logits(
            processor(sounds(batch, layout, rate, note), sampling_rate=rate, return_tensors="pt")
        )
    pictures, both = Pictures(note), hasattr(processor, "tokenizer")
    predictor.shrinker = through_processor(pictures, processor)
    captioned = Captioned(module, processor, predictor, logits) if both else None

    def from_pictures(batch: Any, layout: Layout) -> Any:
        if captioned and layout.slots:
            return captioned(batch, layout)
        return logits(processor(images=pictures(batch, layout), return_tensors="pt"))

    return from_pictures


def _from_texts(
    texts: Texts, logits: Callable[[Any], Any], predictor: Predictor
) -> Callable[[Any, Layout], Any]:
    options = {"truncation": True, "max_length": texts.limit, "padding": texts.padded}

    def answer(group: list[Any], **more: bool) -> Any:
        return logits(texts.tokenizer(group, return_tensors="pt", **options, **more))

    def forward(batch: Any, layout: Layout) -> Any:
        if chats := templated(batch, layout, texts.tokenizer):
            return texts.in_groups(
                chats, lambda rows: answer([chats[row] for row in rows], add_special_tokens=False)
            )
        if len(layout.slots) > 1:
            return texts.send_pairs(batch, paired(batch, layout, predictor), answer)
        return texts.send(batch, layout, answer)

    return lambda batch, layout: np.array(forward(batch, layout))


def _squash(module: Any, predictor: Predictor) -> Callable[[NDArray[Any]], NDArray[Any]]:
    """What the model's pipeline would do with its logits."""
    if not _classifies(module):
        return lambda answers: answers
    config = module.config
    predictor.labels = own_labels(config)
    if config.problem_type == "regression":
        predictor.kind = "value"
        return lambda logits: logits
    apart = config.problem_type == "multi_label_classification" or config.num_labels == 1
    squash = sigmoid if apart or type(module).__name__ == _ANSWERS_AS_LABELS else softmax
    predictor.kind = "probability"
    predictor.note(
        f"The model's logits are read as probabilities through a {squash.__name__}, as its "
        "pipeline would read them."
    )
    return squash
