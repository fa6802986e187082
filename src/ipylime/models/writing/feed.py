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
    """`preparers` are the tokenizer, and any processor, image processor or audio extractor."""

    def __init__(
        self, preparers: list[Any], template: Template | None, chat: Mapping[str, Any], note: Note
    ) -> None:
        self._given, self._template, self._chat, self._note = preparers, template, chat, note
        self._pictures = Pictures(note)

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
        if eyes and not (self._template or self._processor):
            return [dict(eyes(one, return_tensors="pt")) for one in self._pictures(batch, layout)]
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
        """One that can put pictures into a chat."""
        able = (one for one in self._preparers if "image_processor" in vars(one))
        return next((one for one in able if one.chat_template), None)

    def _illustrated(self, batch: Any, layout: Layout) -> list[Prompt]:
        """Each input as a user's message of pictures and texts, if it has any picture."""
        parts = [(slot.of(batch), slot.layout) for slot in layout.slots] or [(batch, layout)]
        if not any(own.holds == "pixels" for _, own in parts):
            return []
        columns = [
            [{"type": "image", "image": one} for one in self._pictures(values, own)]
            if own.holds == "pixels"
            else [{"type": "text", "text": one} for one in prompts(values, own)]
            for values, own in parts
        ]
        return [[{"role": "user", "content": list(row)}] for row in zip(*columns, strict=True)]

    def _read(self, prompt: Prompt) -> Tensors:
        if isinstance(prompt, str):
            return dict(self.tokenizer(prompt, return_tensors="pt", verbose=False))
        if not (self._processor or self.tokenizer.chat_template or "chat_template" in self._chat):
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
        if self._processor:
            prompt = [{**one, "content": _blocks(one["content"])} for one in prompt]
        return dict(
            (self._processor or self.tokenizer).apply_chat_template(
                prompt, tokenize=True, return_dict=True, return_tensors="pt", **options
            )
        )


def _blocks(content: Any) -> Any:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content
