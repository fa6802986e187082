"""A picture and a text, for a Hugging Face model whose processor takes both."""

import copy
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ..layout import Layout
from ..readable import listing
from .arrays import as_array
from .media import Pictures
from .predictor import Predictor, UnsuitableInputError
from .sharing import shares
from .tokens import Texts
from .twin import twin


class Captioned:
    """Gives a head's logits, or else the cosine between the two embeddings, as CLIP makes them."""

    def __init__(
        self, module: Any, processor: Any, predictor: Predictor, logits: Callable[[Any], Any]
    ) -> None:
        self._module, self._predictor = module, predictor
        self._pictures = Pictures(predictor.note)
        self._texts = Texts(module, processor.tokenizer, predictor.note)
        self._processor = copy.copy(processor)
        self._processor.tokenizer = self._texts.tokenizer
        self._answer = self._cosine if hasattr(module, "logit_scale") else logits

    def __call__(self, batch: Any, layout: Layout) -> Any:
        parts = shares(batch, layout)
        words = [part for part in parts if isinstance(part.batch[0], str)]
        others = [part for part in parts if not isinstance(part.batch[0], str)]
        if len(words) != 1 or len(others) != 1:
            raise UnsuitableInputError(
                "This model reads one picture and one text, and the instance's parts are "
                f"{listing(part.name for part in parts)}.\nPass {{'photo': ..., 'caption': ...}}."
            )
        with others[0].bound_for("images"):
            pictures = self._pictures(others[0].batch, others[0].layout)
        texts, captions = self._texts, words[0].batch
        # SigLIP reads its answer at the last position of a full-length text.
        full = self._module.config.model_type.startswith("siglip")

        def answer(rows: list[int]) -> Any:
            inputs = self._processor(
                text=[captions[row] for row in rows],
                images=[pictures[row] for row in rows],
                padding="max_length" if full else texts.padded,
                truncation=True,
                max_length=texts.limit,
                return_tensors="pt",
            )
            return self._answer(inputs)

        return np.array(texts.in_groups(captions, answer))

    def _cosine(self, inputs: Any) -> Any:
        self._predictor.kind = "value"
        self._predictor.note(
            "The output is the cosine between the model's embeddings of the picture and the text."
        )
        torch, like = sys.modules["torch"], self._module.logit_scale
        with torch.no_grad():
            output = twin(self._module)(**inputs.to(like.dtype).to(like.device))
        return as_array(torch.cosine_similarity(output.image_embeds, output.text_embeds))
