"""Which of the things that a PyTorch module returns is its prediction."""

from collections.abc import Hashable, Mapping
from typing import Any

from ..readable import listing
from .flow import Flow
from .media import Note
from .predictor import UnsuitableInputError

_HOW = "pass a function that returns it, such as lambda batch: model(batch)[{!r}]"


def opened(output: Any, module: Any) -> Any:
    """The logits, if the output has something of that name."""
    if not isinstance(output, Mapping):
        return getattr(output, "logits", output)
    if "last_hidden_state" in output:
        raise UnsuitableInputError(
            f"This {type(module).__name__} returns embeddings, not predictions.\nLoad it with a "
            "head, such as AutoModelForSequenceClassification or AutoModelForImageClassification. "
            "To explain a similarity, pass an AutoModel with its processor: (model, processor)."
        )
    return output.get("logits", output)


def main_key(output: Any, flow: Flow, note: Note) -> Hashable | None:
    """The prediction's place in a tuple or a dict. None where the whole output is the answer."""
    # A dict with one column for each class is an answer as it stands.
    named = isinstance(output, Mapping) and any(_width(one) > 1 for one in output.values())
    if not named and not isinstance(output, tuple):
        return None
    parts: dict[Hashable, Any] = dict(output if named else enumerate(output))
    rows = {key: one for key, one in parts.items() if _width(one) and one.is_floating_point()}
    # What another output was computed from is features.
    last = [key for key in rows if not any(flow.feeds(rows[key], one) for one in rows.values())]
    key, *others = last or list(parts)[:1]
    wider = any(_width(rows[key]) > _width(rows[one]) for one in others)
    if others and (named or (wider and not flow.saw(rows[key]))):
        raise UnsuitableInputError(
            f"The model has several outputs, and any of {listing(last)} could be its prediction.\n"
            f"To choose one, {_HOW.format(others[0])}."
        )
    if rest := others or [one for one in rows if one != key]:
        why = "comes first" if others else "went through the most layers"
        note(
            f"The model has several outputs. Output {key!r} is explained, since it {why}. For "
            f"another, {_HOW.format(rest[0])}."
        )
    return key


def _width(output: Any) -> int:
    """How many numbers there are for each input, or zero if they do not form one row."""
    if not hasattr(output, "is_floating_point"):
        return 0
    long = [length for length in output.shape[1:] if length != 1]
    return 0 if len(long) > 1 else long[0] if long else 1
