"""Running a Hugging Face model that writes: generating tokens, and scoring given ones.

Inputs share a batch only if they have the same length. With no padding, no architecture's way
with masks and positions can move a figure.
"""

import math
import sys
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...samples import Floats
from ..predictor import UnsuitableInputError
from .feed import Tensors

# A batch holds at most this many input values, and this many logits.
_MOST_VALUES = 4096
_MOST_LOGITS = 2**25
# Shared starts are rounded down to a multiple of this, so that more inputs can share a batch.
_STRIDE = 8
_TOKENS = {"input_ids", "attention_mask"}


class Generated(NamedTuple):
    before: list[int]
    """The tokens that the answer follows."""
    ids: list[int]


class Decoding(ABC):
    """`module` is a twin of the user's model, and serves for one batch."""

    def __init__(self, config: Any, tokenizer: Any) -> None:
        self._config, self._tokenizer = config, tokenizer
        self._vocabulary = len(tokenizer)

    @abstractmethod
    def begin(self, module: Any, inputs: Tensors, options: dict[str, Any]) -> Generated:
        """Generate for the instance, and keep the work that other inputs can use."""

    @abstractmethod
    def generate(self, module: Any, inputs: Tensors, options: dict[str, Any]) -> Generated: ...

    @abstractmethod
    def _likeness(self, inputs: Tensors) -> Hashable:
        """Inputs that agree on this, and on their shapes, can share a batch."""

    @abstractmethod
    def _logits(self, module: Any, group: list[Tensors], ids: Sequence[int]) -> Any:
        """Those at the answer's positions, shaped (input, token, vocabulary)."""

    def score(self, module: Any, inputs: list[Tensors], ids: Sequence[int]) -> Floats:
        torch, rows = sys.modules["torch"], np.empty((len(inputs), len(ids)))
        for group in self._groups(inputs, len(ids)):
            logits = self._logits(module, [inputs[index] for index in group], ids)
            wanted = torch.tensor(ids, device=logits.device)
            for index, own in zip(group, logits, strict=True):
                losses = torch.nn.functional.cross_entropy(own.float(), wanted, reduction="none")
                rows[index] = -losses.cpu().numpy()
        return rows

    def _groups(self, inputs: list[Tensors], length: int) -> Iterator[list[int]]:
        alike = defaultdict(list)
        for index, one in enumerate(inputs):
            shapes = tuple(tuple(tensor.shape) for tensor in one.values())
            alike[self._likeness(one), shapes].append(index)
        for (_, shapes), group in alike.items():
            values, logits = max(map(math.prod, shapes)) + length, length * self._vocabulary
            size = max(1, min(_MOST_VALUES // values, _MOST_LOGITS // logits))
            yield from (group[start : start + size] for start in range(0, len(group), size))


class Causal(Decoding):
    """One stack reads the prompt and writes. Inputs that start as the instance does skip that."""

    def __init__(self, config: Any, tokenizer: Any) -> None:
        super().__init__(config, tokenizer)
        self._limit = _positions(config.get_text_config(decoder=True))
        self._own: list[int] = []
        self._cached: list[tuple[Any, Any]] = []
        """Each layer's keys and values for the instance's prompt."""
        self._keyword = ""
        """What this release of transformers calls a cache."""

    def begin(self, module: Any, inputs: Tensors, options: dict[str, Any]) -> Generated:
        found, output = self._generate(module, inputs, options)
        kinds = sys.modules["transformers.cache_utils"]
        plain = kinds.DynamicLayer, kinds.DynamicSlidingWindowLayer
        caches = ((name, one.layers) for name, one in output.items() if hasattr(one, "layers"))
        self._keyword, layers = next(caches, ("", []))
        # A recurrent state, or a window that has moved on, cannot be wound back to a shorter start.
        if _only_tokens(inputs) and all(
            type(one) in plain and one.is_initialized and one.keys.shape[-2] == one.get_seq_length()
            for one in layers
        ):
            self._cached = [(one.keys[:1], one.values[:1]) for one in layers]
            self._own = found.before if layers else []
        return found

    def generate(self, module: Any, inputs: Tensors, options: dict[str, Any]) -> Generated:
        beams = options.get("num_beams") or module.generation_config.num_beams or 1
        if shared := self._likeness(inputs):
            options = options | {self._keyword: self._cache(shared, beams)}
        return self._generate(module, inputs, options)[0]

    def _generate(
        self, module: Any, inputs: Tensors, options: dict[str, Any]
    ) -> tuple[Generated, Any]:
        inputs = self._started(inputs)
        prompt = inputs["input_ids"][0].tolist()
        self._check(len(prompt), 1)
        most = min(options["max_new_tokens"], self._limit - len(prompt))
        given = _placed(self._for_generating(inputs), module)
        output = module.generate(**given, **options | {"max_new_tokens": most})
        return Generated(prompt, output["sequences"][0, len(prompt) :].tolist()), output

    def _for_generating(self, started: Tensors) -> Tensors:
        return started

    def _started(self, inputs: Tensors) -> Tensors:
        """An empty prompt is the token that starts a text, as it is for `generate`."""
        if "input_ids" in inputs and inputs["input_ids"].numel():
            return inputs
        own = self._config.get_text_config(decoder=True)
        starts = [getattr(own, "bos_token_id", None), self._tokenizer.bos_token_id]
        starts += self._tokenizer.eos_token_id, self._tokenizer.pad_token_id, 0
        ids = sys.modules["torch"].tensor([[next(one for one in starts if one is not None)]])
        others = {name: one for name, one in inputs.items() if one.numel()}
        return others | {"input_ids": ids, "attention_mask": ids.new_ones(1, 1)}

    def _check(self, prompt: int, answer: int) -> None:
        if prompt + answer > self._limit:
            more = f" and the answer {answer:,}" if answer > 1 else ""
            raise UnsuitableInputError(
                f"The prompt has {prompt:,} tokens{more}, and the model has room for "
                f"{self._limit:,}, answer included.\nShorten the prompt: it is never cut for you."
            )

    def _likeness(self, inputs: Tensors) -> int:
        """How many tokens at the start are cached. The last must be read, for its logits."""
        if not (self._own and _only_tokens(inputs)):
            return 0
        pairs = list(zip(self._own, inputs["input_ids"][0, :-1].tolist(), strict=False))
        shared = next((place for place, (a, b) in enumerate(pairs) if a != b), len(pairs))
        return shared - shared % _STRIDE

    def _cache(self, length: int, rows: int) -> Any:
        cache = sys.modules["transformers"].DynamicCache(config=self._config)
        for layer, pair in enumerate(self._cached):
            cache.update(*(one[:, :, :length].expand(rows, -1, -1, -1) for one in pair), layer)
        return cache

    def _logits(self, module: Any, group: list[Tensors], ids: Sequence[int]) -> Any:
        torch, shared = sys.modules["torch"], self._likeness(group[0])
        inputs = _stacked([self._started(one) for one in group])
        shape, tail = inputs["input_ids"].shape, inputs["input_ids"].new_tensor([ids[:-1]])
        self._check(shape[1], len(ids))
        tails = {"input_ids": tail, "attention_mask": torch.ones_like(tail)}
        for name in [name for name, one in inputs.items() if one.shape == shape]:
            more = tails.get(name, torch.zeros_like(tail)).expand(len(group), -1)
            skipped = 0 if name == "attention_mask" else shared
            inputs[name] = torch.cat([inputs[name][:, skipped:], more], dim=1)
        reused = {self._keyword: self._cache(shared, len(group))} if shared else {}
        output = module(
            **_placed(inputs, module), **reused, use_cache=bool(shared), logits_to_keep=len(ids)
        )
        return output.logits[:, -len(ids) :]


class Blip(Causal):
    """Its `generate` puts a start token in the place of a prompt's first, and drops the last."""

    def _started(self, inputs: Tensors) -> Tensors:
        own = inputs["input_ids"][0, 1:-1].tolist() if "input_ids" in inputs else []
        ids = sys.modules["torch"].tensor([[self._config.text_config.bos_token_id, *own]])
        pixels = inputs["pixel_values"]
        return {"pixel_values": pixels, "input_ids": ids, "attention_mask": ids.new_ones(ids.shape)}

    def _for_generating(self, started: Tensors) -> Tensors:
        pad = sys.modules["torch"].nn.functional.pad
        return started | {name: pad(started[name], (0, 1)) for name in _TOKENS}


class EncoderDecoder(Decoding):
    """One stack reads the input, and another writes. The instance is read only once."""

    _own: tuple[Tensors, Any] | None = None
    _lead: list[int]
    """What the decoder is given before the answer: its start, and perhaps a language and a task."""

    def begin(self, module: Any, inputs: Tensors, options: dict[str, Any]) -> Generated:
        self._own = inputs, self._encoded(module, inputs)
        found = self.generate(module, inputs, options)
        self._lead = found.before
        return found

    def generate(self, module: Any, inputs: Tensors, options: dict[str, Any]) -> Generated:
        # A few positions go to the tokens that lead an answer.
        most = min(options["max_new_tokens"], self._room - 8)
        output = module.generate(
            **self._read(module, [inputs]), **options | {"max_new_tokens": most}
        )
        ids, tokenizer = output["sequences"][0].tolist(), self._tokenizer
        marks = set(tokenizer.all_special_ids) - {tokenizer.unk_token_id}
        start = next((i for i, one in enumerate(ids) if i and one not in marks), len(ids))
        if tokenizer.eos_token_id in ids[1:start]:
            start = ids.index(tokenizer.eos_token_id, 1)
        return Generated(ids[:start], ids[start:])

    @property
    def _room(self) -> int:
        return _positions(self._config.get_text_config(decoder=True), "max_target_positions")

    def _encoded(self, module: Any, inputs: Tensors) -> Any:
        if "input_ids" in inputs:
            length = inputs["input_ids"].shape[1]
            own = self._config.get_text_config(encoder=True)
            if length > (limit := _positions(own, "max_encoder_position_embeddings")):
                raise UnsuitableInputError(
                    f"The prompt has {length:,} tokens, and the model reads at most {limit:,}.\n"
                    "Shorten the prompt: it is never cut for you."
                )
        wanted = {name: one for name, one in inputs.items() if name != "token_type_ids"}
        return module.get_encoder()(**_placed(wanted, module), return_dict=True)

    def _likeness(self, inputs: Tensors) -> bool:
        """Whether this is the instance."""
        return bool(self._own and all(one.equal(self._own[0][k]) for k, one in inputs.items()))

    def _read(self, module: Any, group: list[Tensors]) -> dict[str, Any]:
        inputs = _stacked([self._started(one) for one in group])
        if self._own and self._likeness(group[0]):
            # Beam search changes the object that it is given.
            states = self._own[1].last_hidden_state.expand(len(group), -1, -1)
            encoded = type(self._own[1])(last_hidden_state=states)
        else:
            encoded = self._encoded(module, inputs)
        mask = {name: one for name, one in inputs.items() if name == "attention_mask"}
        return {"encoder_outputs": encoded, **_placed(mask, module)}

    def _started(self, inputs: Tensors) -> Tensors:
        """A tokenizer that adds no token of its own leaves an empty prompt with nothing to read."""
        if "input_ids" not in inputs or inputs["input_ids"].numel():
            return inputs
        ids = sys.modules["torch"].tensor([[self._tokenizer.eos_token_id or 0]])
        return {"input_ids": ids, "attention_mask": ids.new_ones(1, 1)}

    def _logits(self, module: Any, group: list[Tensors], ids: Sequence[int]) -> Any:
        if len(self._lead) + len(ids) > self._room:
            raise UnsuitableInputError(
                f"The answer has {len(ids):,} tokens, and the model writes at most "
                f"{self._room - len(self._lead):,}.\nGive a shorter answer."
            )
        given = sys.modules["torch"].tensor([[*self._lead, *ids[:-1]]] * len(group))
        written = _placed({"decoder_input_ids": given}, module)
        return module(**self._read(module, group), **written, use_cache=False).logits[
            :, -len(ids) :
        ]


def decoding(config: Any, tokenizer: Any) -> Decoding:
    kind = Blip if config.model_type == "blip" else Causal
    return (EncoderDecoder if config.is_encoder_decoder else kind)(config, tokenizer)


def _positions(config: Any, *names: str) -> int:
    """The most tokens that a model has positions for. T5's are relative, and have no end."""
    stated = (getattr(config, name, None) for name in (*names, "max_position_embeddings"))
    return next((count for count in stated if count and count > 0), sys.maxsize)


def _only_tokens(inputs: Tensors) -> bool:
    return "input_ids" in inputs and inputs.keys() <= _TOKENS


def _stacked(group: list[Tensors]) -> Tensors:
    return {name: sys.modules["torch"].cat([one[name] for one in group]) for name in group[0]}


def _placed(inputs: Tensors, module: Any) -> Tensors:
    return {
        name: one.to(module.device, module.dtype if one.is_floating_point() else one.dtype)
        for name, one in inputs.items()
    }
