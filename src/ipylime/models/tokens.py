"""Texts on their way to a Hugging Face tokenizer."""

import copy
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..layout import Layout, Slot
from ..readable import listing
from .media import Note, lone_part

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
        batch, layout = lone_part(batch, layout, "strings")
        texts = [text if text.strip() else self._blank for text in batch]
        return self.in_groups(texts, lambda rows: answer([texts[row] for row in rows]))

    def send_pairs(
        self,
        batch: Any,
        slots: tuple[Slot, Slot],
        answer: Callable[[list[tuple[str, str]]], Any],
        truncation: Any = True,
    ) -> list[Any]:
        """Like `send`, for the texts in these two parts of each instance."""
        pairs = list(zip(slots[0].of(batch), slots[1].of(batch), strict=True))
        if not self.tokenizer.num_special_tokens_to_add(pair=True):
            pairs = [pair if "".join(pair).strip() else (self._blank, "") for pair in pairs]
        if not self._measured:
            self._measure_pair(pairs[0], [slot.name for slot in slots], truncation)
        return self.in_groups(pairs, lambda rows: answer([pairs[row] for row in rows]))

    def in_groups(self, texts: Sequence[Any], answer: Callable[[list[int]], Any]) -> list[Any]:
        """`answer` is given the places of the texts, or of the pairs, that may share a batch."""
        if not self._measured:
            self._measure(texts[0])
        answers: dict[int, Any] = {}
        for group in self._groups(texts):
            answers.update(zip(group, answer(group), strict=True))
        return [answers[index] for index in range(len(texts))]

    def _groups(self, texts: Sequence[Any]) -> Iterator[list[int]]:
        even = not self.padded and self._most > 1
        tokens = self.tokenizer(texts, verbose=False)["input_ids"] if even else map("".join, texts)
        # A pipeline drops a pair's second text, and the separator, when that text is empty.
        sizes = [
            (even and not isinstance(text, str) and not text[1], len(own))
            for text, own in zip(texts, tokens, strict=True)
        ]
        order = sorted(range(len(texts)), key=sizes.__getitem__)
        for _, alike in itertools.groupby(order, lambda index: even and sizes[index]):
            while group := list(itertools.islice(alike, self._most)):
                yield group

    def _measure(self, text: str) -> None:
        self._note_cut("The text", text, self.beside, "its {}")

    def _measure_pair(self, pair: tuple[str, str], names: list[str], truncation: Any) -> None:
        room = self.limit - self.tokenizer.num_special_tokens_to_add(pair=True)
        lengths = self.tokenizer(list(pair), add_special_tokens=False, verbose=False)["input_ids"]
        # The longer text loses tokens until the two are equal, and then both do.
        longer = [2 * len(tokens) > room for tokens in lengths]
        cut = {"only_first": [True, False], "only_second": [False, True]}.get(truncation, longer)
        whose = " and of ".join(listing([name]) for name in itertools.compress(names, cut))
        self._note_cut("The pair", *pair, "the {} of " + whose)

    def _note_cut(self, subject: str, text: str, beside: str | None, lost: str) -> None:
        self._measured = True
        count = len(self.tokenizer(text, beside, verbose=False)["input_ids"])
        if count > self.limit:
            side = "start" if self.tokenizer.truncation_side == "left" else "end"
            self._note(
                f"{subject} is longer than the model reads: {count:,} tokens against "
                f"{self.limit:,}, so {lost.replace('{}', side, 1)} is cut off. Words there count "
                "only when hiding others brings them into view."
            )


def _positions(model: Any) -> int:
    embeddings = getattr(getattr(model, "base_model", None), "embeddings", None)
    # RoBERTa's first positions are reserved for padding.
    reserved = getattr(getattr(embeddings, "position_embeddings", None), "padding_idx", None)
    config = getattr(model, "config", None)
    count = getattr(getattr(config, "text_config", config), "max_position_embeddings", None) or 0
    return count - (0 if reserved is None else reserved + 1) if count > 0 else _UNLIMITED
