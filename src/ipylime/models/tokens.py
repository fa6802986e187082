"""Texts on their way to a Hugging Face tokenizer."""

import copy
import itertools
from collections.abc import Callable, Iterator
from typing import Any

from ..layout import Layout
from .media import Note, require

_MOST_TEXTS = 32
# A tokenizer with no limit of its own reports an astronomical one.
_UNLIMITED = 10**6


class Texts:
    """Sends texts in groups of similar length, and says when the model cannot read all of one."""

    def __init__(self, model: Any, tokenizer: Any, note: Note, limit: int | None = None) -> None:
        self.tokenizer = copy.deepcopy(tokenizer)
        """A private one, since each call leaves its padding and truncation in the tokenizer."""
        self._note = note
        self._measured = False
        self.limit = min(limit or _UNLIMITED, tokenizer.model_max_length, _positions(model))
        self.beside: str | None = None
        """A second text that shares the limit."""
        config = getattr(model, "config", None)
        # GPT-2 has no token to pad with, and adds none of its own to an empty text.
        pads = tokenizer.pad_token_id, getattr(config, "pad_token_id", tokenizer.pad_token_id)
        # XLNet reads its answer at the last position, and its pipeline fails on a batch.
        alone = None in pads or getattr(config, "summary_type", None) == "last"
        self._most = 1 if alone else _MOST_TEXTS
        self._blank = " " if tokenizer.num_special_tokens_to_add() else tokenizer.eos_token or " "
        # Padding on the left moves every token. On the right, the model must know to skip it.
        skipped = pads[0] == pads[1] and "attention_mask" in tokenizer.model_input_names
        self.padded = not alone and skipped and tokenizer.padding_side == "right"
        """Whether texts of different lengths may share a batch."""

    def send(self, batch: Any, layout: Layout, answer: Callable[[list[str]], Any]) -> list[Any]:
        require(layout, "strings")
        texts = [text if text.strip() else self._blank for text in batch]
        if not self._measured:
            self._measure(texts[0])
        answers: dict[int, Any] = {}
        for group in self._groups(texts):
            answers.update(zip(group, answer([texts[index] for index in group]), strict=True))
        return [answers[index] for index in range(len(texts))]

    def _groups(self, texts: list[str]) -> Iterator[list[int]]:
        even = not self.padded and self._most > 1
        parts = self.tokenizer(texts, verbose=False)["input_ids"] if even else texts
        order = sorted(range(len(texts)), key=lambda index: len(parts[index]))
        for _, alike in itertools.groupby(order, lambda index: even and len(parts[index])):
            while group := list(itertools.islice(alike, self._most)):
                yield group

    def _measure(self, text: str) -> None:
        self._measured = True
        count = len(self.tokenizer(text, self.beside, verbose=False)["input_ids"])
        if count > self.limit:
            part = "start" if self.tokenizer.truncation_side == "left" else "end"
            self._note(
                f"The text is longer than the model reads: {count:,} tokens against "
                f"{self.limit:,}, so its {part} is cut off. Words there count only when hiding "
                "others brings them into view."
            )


def _positions(model: Any) -> int:
    embeddings = getattr(getattr(model, "base_model", None), "embeddings", None)
    # RoBERTa's first positions are reserved for padding.
    reserved = getattr(getattr(embeddings, "position_embeddings", None), "padding_idx", None)
    count = getattr(getattr(model, "config", None), "max_position_embeddings", None) or 0
    return count - (0 if reserved is None else reserved + 1) if count > 0 else _UNLIMITED
