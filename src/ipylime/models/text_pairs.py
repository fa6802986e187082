"""Two parts of an instance, as the pair of texts that a tokenizer takes."""

from typing import Any

from ..layout import Layout, Slot
from ..readable import listing, loose
from .predictor import Predictor, UnsuitableInputError

# The tokenizer's own name for the second text, and the names in the usual data sets.
_OWN = "text_pair"
_FIRST = {"query", "question", "premise", "prompt", "sentence1", "question1", "text1", "text_a"}
_SECOND = {_OWN, "passage", "document", "context", "hypothesis", "answer", "response"}


def templated(batch: Any, layout: Layout, tokenizer: Any) -> list[str] | None:
    """Chats as the tokenizer writes them, with its special tokens, if it has a template."""
    if not (layout.chat and getattr(tokenizer, "chat_template", None)):
        return None
    return [tokenizer.apply_chat_template(list(chat), tokenize=False) for chat in batch]


def paired(batch: Any, layout: Layout, predictor: Predictor) -> tuple[Slot, Slot]:
    """The parts in the order that the model reads them."""
    slots = layout.slots
    odd = [slot for slot in slots if not isinstance(slot.of(batch[:1])[0], str)]
    if odd or len(slots) != 2:
        found = f"its parts are {listing(slot.name for slot in slots)}"
        if odd:
            what = "a list of texts" if odd[0].layout.holds == "lists" else "not a text"
            found = f"its part {odd[0].name!r} is {what}"
        raise UnsuitableInputError(
            f"This model reads one text or a pair of texts. The instance is neither: {found}.\n"
            "Pass one or two texts, or a function that joins the parts and then calls the model."
        )
    if predictor.labels == ["LABEL_0"] and predictor.kind == "probability":
        predictor.note(
            "The model has one output for the pair, as a reranker has. With two class_names, such "
            "as ['irrelevant', 'relevant'], it stands for the second."
        )
    if not isinstance(slots[0].path[0], str) and not layout.chat:
        return slots[0], slots[1]
    first, second = sorted(slots, key=_rank)
    if loose(second.name) != _OWN:
        predictor.note(
            f"The model reads {first.name!r} and {second.name!r} as a pair of texts, in that "
            "order. To choose the order, pass a tuple."
        )
    return first, second


def _rank(slot: Slot) -> int:
    name = loose(slot.name)
    return (name in _SECOND) - (name in _FIRST)
