"""Texts on their way to a Hugging Face tokenizer."""

from collections.abc import Callable
from typing import Any

from ..layout import Layout
from .media import Note, require

_MOST_TEXTS = 32
# A tokenizer with no limit of its own reports an astronomical one.
_UNLIMITED = 10**6


class Texts:
    """Sends texts in groups of similar length, and says when the model cannot read all of one."""

    def __init__(self, model: Any, tokenizer: Any, note: Note, limit: int | None = None) -> None:
        self._tokenizer, self._note = tokenizer, note
        self._measured = False
        self.limit = min(limit or _UNLIMITED, tokenizer.model_max_length, _positions(model))
        self.beside: str | None = None
        """A second text that shares the limit."""
        config = getattr(model, "config", None)
        # GPT-2 has no token to pad with, and adds none of its own to an empty text.
        self.padded = None not in (tokenizer.pad_token, getattr(config, "pad_token_id", 0))
        self._blank = " " if tokenizer.num_special_tokens_to_add() else tokenizer.eos_token or " "

    def send(self, batch: Any, layout: Layout, answer: Callable[[list[str]], Any]) -> list[Any]:
        require(layout, "text", "a string")
        texts = [text if text.strip() else self._blank for text in batch]
        order = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        if not self._measured:
            self._measure(texts[0])
        size = _MOST_TEXTS if self.padded else 1
        answers: dict[int, Any] = {}
        for start in range(0, len(order), size):
            group = order[start : start + size]
            answers.update(zip(group, answer([texts[index] for index in group]), strict=True))
        return [answers[index] for index in range(len(texts))]

    def _measure(self, text: str) -> None:
        self._measured = True
        count = len(self._tokenizer(text, self.beside, verbose=False)["input_ids"])
        if count > self.limit:
            part = "start" if self._tokenizer.truncation_side == "left" else "end"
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
