"""Instances as the prompts that a language model reads."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

from ...layout import Layout
from ...readable import shorten
from ..predictor import UnsuitableInputError
from .writer import Prompt

Template: TypeAlias = Callable[[Any], Prompt]


def prompts(batch: Any, layout: Layout, template: Template | None = None) -> list[Prompt]:
    """What the template makes of each input. Without one, parts are joined by blank lines."""
    inputs = _each(batch)
    if template is not None:
        return [_checked(template(one)) for one in inputs]
    for own in [slot.layout for slot in layout.slots] or [layout]:
        if own.holds in ("pixels", "waves", "rows"):
            raise _not_text(own.noun)
    return [list(one) if _is_chat(one) else "\n\n".join(_texts(one)) for one in inputs]


def _each(batch: Any) -> list[Any]:
    return [row for _, row in batch.iterrows()] if hasattr(batch, "iterrows") else list(batch)


def _is_chat(value: Any) -> bool:
    listed = isinstance(value, list | tuple) and bool(value)
    return listed and all(isinstance(one, Mapping) and "role" in one for one in value)


def _checked(prompt: Any) -> Prompt:
    if isinstance(prompt, str):
        return prompt
    if _is_chat(prompt):
        return list(prompt)
    raise UnsuitableInputError(
        f"The template returned {shorten(repr(prompt))}.\n"
        "Return a text, or a list of {'role': ..., 'content': ...} messages."
    )


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(part)
    elif value is not None:
        raise _not_text(type(value).__name__)


def _not_text(noun: str) -> UnsuitableInputError:
    return UnsuitableInputError(
        f"This model reads texts, not {noun}s.\nPass a text, a chat or a dict of texts, or put "
        "the instance into words with LanguageModel(model, template=...)."
    )
