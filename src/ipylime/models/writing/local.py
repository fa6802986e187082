"""A Hugging Face model that writes, as a pipeline or paired with its tokenizer or processor."""

import copy
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import Any

from ...layout import Layout
from ...readable import shorten
from ...samples import Floats
from ..predictor import UnsuitableInputError
from ..twin import twin
from .decoding import Causal, Decoding, Generated, decoding
from .feed import Feed, Tensors
from .prompts import Template
from .writer import Answer

_MOST_NEW_TOKENS = 64
_BEGINNING = {"max_new_tokens": 2, "min_length": 0, "min_new_tokens": None}
# From this share of unknown tokens, a prompt gets a note.
_UNREADABLE = 0.05
_PREPARERS = ("processor", "tokenizer", "feature_extractor", "image_processor")
_FOR_CHAT = ("tools", "documents", "continue_final_message", "chat_template", "enable_thinking")
_FOR_SAMPLING = ("do_sample", "temperature", "top_k", "top_p", "min_p", "typical_p")
# These shape what a pipeline returns, or would cut a prompt.
_IGNORED = (
    *("return_full_text", "return_text", "return_timestamps", "num_return_sequences", "tokenizer"),
    *("truncation", "padding", "batch_size", "clean_up_tokenization_spaces", "prefix_length"),
)


def local_writer(
    source: Any, template: Template | None = None, options: Mapping[str, Any] | None = None
) -> "LocalWriter | None":
    """A writer for one instance, or None if the source is no Hugging Face model that writes."""
    torch, bound = sys.modules.get("torch"), dict[str, Any]()
    if torch is None or "transformers" not in sys.modules:
        return None
    if isinstance(source, partial) and not source.args:
        source, bound = source.func, dict(source.keywords)
    pipelines = sys.modules.get("transformers.pipelines.base")
    if pipelines and isinstance(source, pipelines.Pipeline):
        if not source._pipeline_calls_generate:
            return None
        module, preparers = source.model, [getattr(source, name, None) for name in _PREPARERS]
        bound = _settings(source, bound)
    elif isinstance(source, tuple | list) and len(source) == 2:
        module, preparer = source if isinstance(source[0], torch.nn.Module) else source[::-1]
        preparers = [preparer] * hasattr(preparer, "save_pretrained")
    else:
        return None
    preparers = [one for one in preparers if one is not None]
    if not (preparers and hasattr(module, "can_generate") and module.can_generate()):
        return None
    return LocalWriter(module, preparers, template, bound | dict(options or {}))


def _settings(pipe: Any, bound: dict[str, Any]) -> dict[str, Any]:
    """What a pipeline was told about generating, apart from sampling."""
    chat = {name: one for name, one in pipe._preprocess_params.items() if name in _FOR_CHAT}
    found = {**chat, **getattr(pipe, "_generate_kwargs", {}), **pipe._forward_params, **bound}
    found |= found.pop("generate_kwargs", None) or {}
    if config := found.pop("generation_config", None):
        found = {k: v for k, v in config.to_diff_dict().items() if hasattr(config, k)} | found
        found.pop("transformers_version", None)
    return {name: one for name, one in found.items() if name not in (*_FOR_SAMPLING, *_IGNORED)}


def _shared(one: str, other: str) -> int:
    """How many characters two texts start with in common."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


class LocalWriter:
    """A `Scorer`. It takes the likeliest token at each step, unless the options say otherwise."""

    def __init__(
        self, module: Any, preparers: list[Any], template: Template | None, options: dict[str, Any]
    ) -> None:
        self._module, self._notes = module, dict[str, None]()
        chat = {name: options.pop(name) for name in _FOR_CHAT if name in options}
        worded = not module.config.is_encoder_decoder
        self._given, self._feed = (
            options,
            Feed(preparers, template, chat, self._note, worded=worded),
        )

    def _note(self, text: str) -> None:
        self._notes[text] = None

    @property
    def notes(self) -> list[str]:
        return list(self._notes)

    @cached_property
    def _decoding(self) -> Decoding:
        return decoding(self._module.config, self._feed.tokenizer)

    @cached_property
    def _options(self) -> dict[str, Any]:
        given, own = dict(self._given), self._module.generation_config
        # For a causal model, its own max_length counts the prompt, and is often below it.
        length = own.max_length if self._module.config.is_encoder_decoder else None
        most = given.pop("max_length", None) or own.max_new_tokens or length or _MOST_NEW_TOKENS
        fixed = {"return_dict_in_generate": True, "num_return_sequences": 1}
        if given.get("stop_strings") or own.stop_strings:
            fixed["tokenizer"] = self._feed.tokenizer
        return {"do_sample": False, "max_new_tokens": most} | given | fixed

    @contextmanager
    def _running(self) -> Iterator[Any]:
        torch, module = sys.modules["torch"], twin(self._module)
        sampling = self._options["do_sample"]
        # A wrapper, such as PEFT's, generates with the config of the model inside it.
        for part in module.modules():
            if config := copy.deepcopy(vars(part).get("generation_config")):
                part.generation_config = config
                config.max_length = config.cache_implementation = None
                if config.pad_token_id is None:
                    config.pad_token_id = next(iter(self._ends), None)
                vars(config).update({} if sampling else dict.fromkeys(_FOR_SAMPLING))
        with torch.no_grad(), torch.random.fork_rng(enabled=sampling):
            yield module

    @cached_property
    def _ends(self) -> list[int]:
        """The tokens that end an answer."""
        own = self._given.get("eos_token_id", self._module.generation_config.eos_token_id)
        ends = [*(own if isinstance(own, list | tuple) else [own])]
        return [one for one in (*ends, self._feed.tokenizer.eos_token_id) if one is not None]

    def _seeded(self) -> dict[str, Any]:
        """The options, once any sampling is set to repeat itself."""
        if self._options["do_sample"]:
            sys.modules["torch"].manual_seed(0)
        return self._options

    def write(self, batch: Any, layout: Layout) -> list[str]:
        with self._running() as module:
            generate = partial(self._decoding.generate, module)
            found = [generate(one, self._seeded()) for one in self._feed(batch, layout)]
        return [self._decoded(one.before, self._trimmed(one.ids)) for one in found]

    def score(self, batch: Any, layout: Layout, answer: Answer) -> Floats:
        with self._running() as module:
            return self._decoding.score(module, self._feed(batch, layout), answer.ids)

    def answer(self, batch: Any, layout: Layout, given: str | None) -> Answer:
        [inputs] = self._feed(batch[:1], layout)
        # Before a given answer, a few tokens are enough to show how the model begins one.
        short = {} if given is None else _BEGINNING
        self._check_vocabulary(inputs)
        with self._running() as module:
            found = self._decoding.begin(module, inputs, self._seeded() | short)
        return self._written(found) if given is None else self._tokenized(given, found.before)

    def _check_vocabulary(self, inputs: Tensors) -> None:
        ids = inputs["input_ids"][0].tolist() if "input_ids" in inputs else []
        unknown = self._feed.tokenizer.unk_token_id
        if unknown not in self._ends and ids.count(unknown) > _UNREADABLE * len(ids):
            self._note(
                f"{ids.count(unknown):,} of the prompt's {len(ids):,} tokens are not in the "
                "model's vocabulary, so it cannot read that text."
            )

    def _written(self, found: Generated) -> Answer:
        ids = self._trimmed(found.ids)
        if not (text := self._decoded(found.before, ids)):
            raise UnsuitableInputError(
                "The model wrote nothing for this input, so there is no answer to explain.\n"
                "Pass a text as answer=, or give a chat model a list of messages."
            )
        if ids == found.ids and "max_new_tokens" not in self._given:
            self._note(
                f"The answer was stopped after {len(ids):,} tokens. For another length, use "
                "LanguageModel(model, options={'max_new_tokens': 200})."
            )
        return Answer(text, self._boundaries(text, found.before, ids), tuple(ids))

    def _tokenized(self, text: str, before: list[int]) -> Answer:
        tokenizer, causal = self._feed.tokenizer, isinstance(self._decoding, Causal)
        encoded = tokenizer(
            **{"text" if causal else "text_target": text},
            add_special_tokens=False,
            return_offsets_mapping=tokenizer.is_fast,
            verbose=False,
        )
        if not (ids := self._trimmed(encoded["input_ids"])):
            raise UnsuitableInputError(
                f"The model has no tokens for the answer {shorten(text)!r}.\nGive another answer."
            )
        if tokenizer.unk_token_id in ids and tokenizer.unk_token_id not in self._ends:
            self._note(
                "Some of the answer is not in the model's vocabulary, and counts as unknown."
            )
        last = self._decoded([], before[-1:])[-1:]
        if causal and self._decoded(before, ids)[:1].isalnum() and last.isascii() and last.strip():
            self._note(
                "The answer follows the prompt with no space between them. If it is a new word, "
                f"pass answer={' ' + shorten(text, 30)!r}."
            )
        if not tokenizer.is_fast:
            return Answer(text, self._boundaries(text, before, ids), tuple(ids))
        # The bytes of one character all have its span, and the last of them completes it.
        spans = encoded["offset_mapping"][: len(ids)]
        ends = [min(stop, after) for (_, stop), (after, _) in pairwise(spans)]
        return Answer(text, (*accumulate(ends, max), len(text)), tuple(ids))

    def _trimmed(self, ids: list[int]) -> list[int]:
        """Without the tokens that end an answer."""
        tokenizer, ids = self._feed.tokenizer, list(ids)
        marks = set(tokenizer.all_special_ids) - {tokenizer.unk_token_id} | set(self._ends)
        while ids and ids[-1] in marks:
            ids.pop()
        return ids

    def _decoded(self, before: list[int], ids: list[int]) -> str:
        """Some tokenizers drop the space at the start of a text, so the tokens before count too."""
        plain = {"skip_special_tokens": True, "clean_up_tokenization_spaces": False}
        start, whole = (
            self._feed.tokenizer.decode(before[-4:] + one, **plain) for one in ([], ids)
        )
        return str(whole[_shared(start, whole) :])

    def _boundaries(self, text: str, before: list[int], ids: list[int]) -> tuple[int, ...]:
        starts = (self._decoded(before, ids[:count]) for count in range(1, len(ids)))
        ends = (_shared(start, text) for start in starts)
        return *accumulate(ends, max), len(text)
