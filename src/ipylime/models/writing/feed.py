"""Instances as the tensors that a Hugging Face model reads. Nothing is padded, and nothing cut."""

import copy
from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeAlias

from ...layout import Layout
from ...readable import number
from ..media import Note, Pictures, sounds
from ..predictor import UnsuitableInputError
from .prompts import Template, prompts
from .writer import Prompt

Tensors: TypeAlias = dict[str, Any]
"""One input, as a batch of one."""


class Feed:
    """`preparers` are the tokenizer, and any processor, image processor or audio extractor.

    A model that is `worded` can read words beside a picture.
    """

    def __init__(
        self,
        preparers: list[Any],
        template: Template | None,
        chat: Mapping[str, Any],
        note: Note,
        *,
        worded: bool,
    ) -> None:
        self._given, self._template, self._chat, self._note = preparers, template, chat, note
        self._pictures, self._worded = Pictures(note), worded

    @cached_property
    def _preparers(self) -> list[Any]:
        # Each call leaves its padding and truncation in a tokenizer, so these are private ones.
        own = copy.deepcopy(self._given)
        inner = ("tokenizer", "feature_extractor", "image_processor")
        return own + [getattr(one, name) for one in own for name in inner if name in vars(one)]

    def _with(self, attribute: str) -> Any:
        return next((one for one in self._preparers if hasattr(one, attribute)), None)

    @cached_property
    def tokenizer(self) -> Any:
        if (tokenizer := self._with("convert_ids_to_tokens")) is None:
            raise UnsuitableInputError(
                "There is no tokenizer to turn this model's tokens into text.\n"
                "Pass (model, AutoProcessor.from_pretrained(name)), which holds one."
            )
        return tokenizer

    def __call__(self, batch: Any, layout: Layout) -> list[Tensors]:
        if (ears := self._with("sampling_rate")) and not self._template:
            waves = sounds(batch, layout, ears.sampling_rate, self._note)
            return [self._heard(ears, one) for one in waves]
        eyes = self._with("do_resize")
        if eyes and not self._template and not self._chatting:
            return self._seen(eyes, batch, layout)
        if eyes and not self._template and (shown := self._illustrated(batch, layout)):
            return [self._read(one) for one in shown]
        return [self._read(one) for one in prompts(batch, layout, self._template)]

    def _heard(self, ears: Any, wave: Any) -> Tensors:
        rate = ears.sampling_rate
        if len(wave) > (most := getattr(ears, "n_samples", len(wave))):
            raise UnsuitableInputError(
                f"The sound lasts {number(len(wave) / rate, 5)} seconds, and the model hears at "
                f"most {number(most / rate)}.\nExplain a shorter stretch."
            )
        return dict(ears(wave, sampling_rate=rate, return_tensors="pt", return_attention_mask=True))

    @cached_property
    def _processor(self) -> Any:
        """One that can join pictures and words."""
        return next((one for one in self._preparers if "image_processor" in vars(one)), None)

    @property
    def _chatting(self) -> Any:
        """The same, if it can put them into a chat."""
        return self._processor if self._processor and self._processor.chat_template else None

    def _seen(self, eyes: Any, batch: Any, layout: Layout) -> list[Tensors]:
        """One picture, and for a model that takes them, the words that go with it."""
        shown = [slot for slot in layout.slots if slot.layout.holds == "pixels"]
        worded = self._processor and self._worded and not layout.chat
        if not (worded and len(shown) == 1 < len(layout.slots)):
            return [dict(eyes(one, return_tensors="pt")) for one in self._pictures(batch, layout)]
        said = [prompts(one.of(batch), one.layout) for one in layout.slots if one not in shown]
        pictures = self._pictures(shown[0].of(batch), shown[0].layout)
        return [
            dict(self._processor(images=picture, text="\n\n".join(texts), return_tensors="pt"))
            for picture, *texts in zip(pictures, *said, strict=True)
        ]

    def _illustrated(self, batch: Any, layout: Layout) -> list[Prompt]:
        """Each input as messages of pictures and texts, if it has any picture."""
        parts = [(slot.of(batch), slot.layout) for slot in layout.slots] or [(batch, layout)]
        if not any(own.holds == "pixels" for _, own in parts):
            return []
        if layout.chat:
            return self._pictured(batch, layout)
        columns = [
            [{"type": "image", "image": one} for one in self._pictures(values, own)]
            if own.holds == "pixels"
            else [{"type": "text", "text": one} for one in prompts(values, own)]
            for values, own in parts
        ]
        return [[{"role": "user", "content": list(row)}] for row in zip(*columns, strict=True)]

    def _pictured(self, batch: Any, layout: Layout) -> list[Prompt]:
        """Chats as they are, but with each picture in the form that a processor reads."""
        chats: list[Any] = [list(map(_in_blocks, chat)) for chat in batch]
        for slot in (one for one in layout.slots if one.layout.holds == "pixels"):
            message, _, place, *_ = *slot.path, 0
            for chat, one in zip(chats, self._pictures(slot.of(batch), slot.layout), strict=True):
                chat[message]["content"][place] = {"type": "image", "image": one}
        return chats

    def _read(self, prompt: Prompt) -> Tensors:
        if isinstance(prompt, str):
            return dict(self.tokenizer(prompt, return_tensors="pt", verbose=False))
        if not (self._chatting or self.tokenizer.chat_template or "chat_template" in self._chat):
            raise UnsuitableInputError(
                "This model's tokenizer has no chat template, so it cannot read messages.\n"
                "Pass a text, or join them with LanguageModel(model, template=...)."
            )
        begun = self._chat.get("continue_final_message", prompt[-1]["role"] == "assistant")
        options = {
            **self._chat,
            "continue_final_message": begun,
            "add_generation_prompt": not begun,
        }
        if self._chatting:
            prompt = list(map(_in_blocks, prompt))
        return dict(
            (self._chatting or self.tokenizer).apply_chat_template(
                prompt, tokenize=True, return_dict=True, return_tensors="pt", **options
            )
        )


def _in_blocks(message: dict[str, Any]) -> dict[str, Any]:
    """A copy whose content is a list."""
    content = message["content"]
    blocks = list(content) if isinstance(content, list) else [{"type": "text", "text": content}]
    return {**message, "content": blocks}
