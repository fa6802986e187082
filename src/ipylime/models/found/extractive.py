"""Hugging Face models that pick the answer to a question out of a context."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...layout import Layout, Slot
from ...readable import loose
from ..arrays import as_array
from ..hugging_face_forms import library_name, outputs_of
from ..logits import softmax
from ..predictor import UnsuitableInputError
from ..tokens import Texts
from .finder import Finder

_LONGEST = 15
_OVERLAP = 128
_MOST_WINDOWS = 16


def suits(module: Any, processor: Any) -> bool:
    return library_name(module).endswith("ForQuestionAnswering") and hasattr(processor, "tokenize")


def finder(module: Any, tokenizer: Any) -> Finder:
    if not tokenizer.is_fast:
        raise TypeError(
            f"A {type(tokenizer).__name__} does not say where its tokens lie in the text.\n"
            "Load the tokenizer with AutoTokenizer, which gives a fast one."
        )

    def call(batch: Any, layout: Layout) -> list[list[dict[str, Any]]]:
        question, context = _roles(layout)
        made.note(
            f"The answer to {question.name!r} is taken to be the likeliest stretch of "
            f"{context.name!r} with up to {_LONGEST} tokens. Its score is the chance of its start "
            "times that of its end, and is zero once another answer is likelier."
        )
        best: list[list[dict[str, Any]]] = [[] for _ in batch]
        for index, record in _answers(module, texts, question.of(batch), context.of(batch), made):
            if not best[index] or record["score"] > best[index][0]["score"]:
                best[index] = [record | {"label": "answer", "part": context.name}]
        return best

    made = Finder(call)
    texts = Texts(module, tokenizer, made.note)
    return made


def _roles(layout: Layout) -> tuple[Slot, Slot]:
    """The question and the context: by name, or else in that order."""
    if [slot.layout.holds for slot in layout.slots] != ["strings", "strings"]:
        raise UnsuitableInputError(
            "This model reads two texts: a question, and a context that holds its answer.\n"
            'Pass both: Explain((model, tokenizer), {"question": question, "context": context}).'
        )
    first, second = layout.slots
    swapped = loose(first.name) == "context" or loose(second.name) in ("question", "query")
    return (second, first) if swapped else (first, second)


def _answers(
    module: Any, texts: Texts, questions: list[str], contexts: list[str], made: Finder
) -> Iterator[tuple[int, dict[str, Any]]]:
    """The best answer in each window of each context, with the position of its input."""
    # XLNet and its kin, which pad on the left, read the context first.
    side = int(texts.tokenizer.padding_side == "right")
    asked = [index for index, context in enumerate(contexts) if context.strip()]
    asked.sort(key=lambda index: len(questions[index]) + len(contexts[index]))
    size = _MOST_WINDOWS if texts.padded else 1
    for first in range(0, len(asked), size):
        group = asked[first : first + size]
        pair = [questions[index] for index in group], [contexts[index] for index in group]
        windows = texts.tokenizer(
            *(pair if side else pair[::-1]),
            truncation="only_second" if side else "only_first",
            max_length=texts.limit,
            stride=min(_OVERLAP, _room(texts, pair[0]) // 2),
            padding=texts.padded,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        owners = windows["overflow_to_sample_mapping"]
        if len(owners) > len(group):
            made.note(
                f"The context is longer than the {texts.limit:,} tokens that the model reads, so "
                "it is read in windows that overlap, and the best answer in any of them is taken."
            )
        names = [name for name in texts.tokenizer.model_input_names if name in windows]
        for start in range(0, len(owners), size):
            inputs = {name: np.array(windows[name][start : start + size]) for name in names}
            outputs = outputs_of(module, inputs)
            logits = np.stack([as_array(outputs[f"{end}_logits"]) for end in ("start", "end")], 1)
            for row, both in enumerate(logits, start):
                if record := _best(windows.encodings[row], side, both, texts.tokenizer):
                    index = group[owners[row]]
                    yield index, record | {"word": contexts[index][record["start"] : record["end"]]}


def _room(texts: Texts, questions: list[str]) -> int:
    """The tokens that are left for a context."""
    tokens = texts.tokenizer(questions, add_special_tokens=False, verbose=False)["input_ids"]
    longest = max(map(len, tokens))
    if (room := texts.limit - longest - texts.tokenizer.num_special_tokens_to_add(True)) < 1:
        raise UnsuitableInputError(
            f"The question has {longest:,} tokens, and the model reads only {texts.limit:,} with "
            "the context.\nShorten the question, or check that the question comes first."
        )
    return int(room)


def _best(window: Any, side: int, logits: Any, tokenizer: Any) -> dict[str, Any] | None:
    inside = np.array([owner == side for owner in window.sequence_ids])
    if not inside.any():
        return None
    # A model that finds no answer points to its first token, which so takes from every other.
    rivals = inside | np.equal(window.ids, tokenizer.cls_token_id)
    starts, ends = softmax(np.where(rivals, logits.astype(float), -np.inf)) * inside
    scores = np.tril(np.triu(np.outer(starts, ends)), _LONGEST - 1)
    first, last = map(int, np.unravel_index(scores.argmax(), scores.shape))
    # Whole words, where a token is only a piece of one.
    spans = [window.word_to_chars(window.token_to_word(one), side) for one in (first, last)]
    return {"score": float(scores[first, last]), "start": spans[0][0], "end": spans[1][1]}
