"""Clients and functions, each as one way to send a prompt and read the reply."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...layout import Layout
from ...readable import shorten
from .fingerprint import fingerprint
from .local import local_writer
from .writer import Prompt

_PROMPTS = Layout("prompt", "anything")
_FIELDS = ("choices", "message", "content", "refusal", "text")


@dataclass(frozen=True)
class Sender:
    send: Callable[[Prompt], Any]
    """It may return something to await."""
    identity: object
    """All that a reply depends on besides the prompt. It is only ever stored as a hash."""


def sender_for(source: Any, name: str | None, options: dict[str, Any]) -> Sender:
    if writer := local_writer(source, lambda prompt: prompt, options):
        identity = name or _checkpoint(source)
        return Sender(lambda prompt: writer.write([prompt], _PROMPTS)[0], [identity, options])
    if hasattr(getattr(source, "chat", None), "completions"):
        return _client(source, name, options)
    if callable(source) and not hasattr(source, "save_pretrained"):
        return Sender(partial(source, **options), [name or fingerprint(source), options])
    raise TypeError(
        f"LanguageModel cannot ask a {type(source).__name__} to write.\nGive a Hugging Face "
        "pipeline that generates, a (model, tokenizer) pair, a client such as OpenAI(), or a "
        "function from one prompt to a text."
    )


def _client(client: Any, name: str | None, options: dict[str, Any]) -> Sender:
    options = ({"model": name} if name else {}) | options
    if "model" not in options:
        raise ValueError(
            "A client needs the name of the model to ask.\n"
            "Pass it as LanguageModel(client, name='...')."
        )
    if options.get("stream") or "messages" in options:
        raise ValueError(
            "options cannot hold stream or messages.\n"
            "Leave them out. To add a system message, return a list of messages from template."
        )

    def send(prompt: Prompt) -> Any:
        messages = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
        return client.chat.completions.create(messages=messages, **options)

    return Sender(send, [str(getattr(client, "base_url", "")), options])


def _checkpoint(source: Any) -> list[str]:
    parts = source if isinstance(source, tuple | list) else [getattr(source, "func", source).model]
    return [one.name_or_path for one in parts]


def is_refusal(error: Exception) -> bool:
    """Some services refuse a prompt with an error."""
    return getattr(error, "code", None) == "content_filter"


def text_of(reply: Any) -> str:
    """The text in a completion or a message. A refusal is one too, and no text is an empty one."""
    if reply is None or isinstance(reply, str):
        return str(reply or "")
    if isinstance(reply, list) and all(isinstance(part, Mapping) for part in reply):
        texts = [part["text"] for part in reply if "text" in part]
        if texts or not reply:
            return "".join(texts)
    if isinstance(reply, Mapping):
        fields = {one: reply[one] for one in _FIELDS if one in reply}
    else:
        fields = {one: getattr(reply, one) for one in _FIELDS if hasattr(reply, one)}
    if "choices" in fields:
        return text_of(next(iter(fields["choices"] or ()), None))
    if fields:
        return text_of(next((one for one in fields.values() if one and not callable(one)), None))
    raise TypeError(f"it returned {shorten(repr(reply))}, and not one text")
