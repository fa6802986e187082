"""The public wrapper that says how a model that writes is prompted, read and paid for."""

import math
import os
from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any

from ...readable import shorten
from ..meter import Budget, Meter
from .local import local_writer
from .log_probabilities import LogProbabilities
from .metered import Metered
from .prompts import Template
from .replies import Replies
from .senders import sender_for
from .service import Service
from .writer import AnswerReading, Writes

_USUAL_BUDGET = 200


class LanguageModel(Writes):
    """A model that writes. Pass it wherever a model goes. Making one sends nothing.

    Parameters
    ----------
    source
        A Hugging Face pipeline or ``(model, tokenizer)`` pair, an OpenAI-compatible client, or a
        plain or async function from one prompt to a text.
    name
        The model that a client is asked for. For a function, it names the replies in `cache`.
    template
        Turns an instance into a prompt, or a list of messages. Without one, an instance's parts
        are joined by blank lines.
    similarity
        Scores a reply from 0 to 1, as ``similarity(new, old)``, where `old` is the target. By
        default the score is the share of the target's words that the reply still says. A Hugging
        Face model is read by its log-probabilities, unless this is given.
    budget
        The most requests that this object will ever make. It can be raised later. By default
        200, or no limit for a Hugging Face model.
    workers
        How many requests may be under way at once. With 1, a plain function is called on your
        own thread.
    cache
        A folder that keeps the replies for later kernels. It holds no prompt and no API key.
    options
        Keywords for generation: for ``generate``, ``chat.completions.create`` or the function.

    Examples
    --------
    >>> from ipylime import explain
    >>> model = LanguageModel(lambda prompt: "Paris" if "Seine" in prompt else "No idea")
    >>> result = explain(model, "city on the Seine")
    >>> result.answer, [(word, round(weight, 3)) for word, weight in result.as_list()]
    ('Paris', [('Seine', 1.0)])
    >>> model.calls
    24
    """

    def __init__(
        self,
        source: Any,
        *,
        name: str | None = None,
        template: Template | None = None,
        similarity: Callable[[str, str], float] | None = None,
        budget: float | None = None,
        workers: int = 4,
        cache: str | os.PathLike[str] | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        given = {k: v for k, v in locals().items() if k in _ALLOWED and v is not None}
        for key, value in (given | {"workers": workers}).items():
            allowed, advice = _ALLOWED[key]
            if not allowed(value):
                raise ValueError(f"{key}={shorten(repr(value))} is not allowed.\nGive {advice}.")
        self._source, self._name, self._options = source, name, dict(options or {})
        self._template, self._similarity = template, similarity
        local = local_writer(source) is not None
        self._budget = Budget((math.inf if local else _USUAL_BUDGET) if budget is None else budget)
        self._free, self._service = local and budget is None, None
        if not local or similarity is not None:
            sender = sender_for(source, name, self._options)
            self._service = Service(sender, self._budget, 1 if local else int(workers), cache)
        elif cache is not None:
            raise ValueError(
                "cache keeps replies, and this model is read by its log-probabilities.\n"
                "Leave cache out, and keep a result with its save method."
            )

    @property
    def calls(self) -> int:
        """The requests made so far, with those that failed. A reply that was kept costs none."""
        return self._budget.used

    @property
    def budget(self) -> float:
        """The cap on `calls`. Assign a higher one to go on after it has run out."""
        return self._budget.most

    @budget.setter
    def budget(self, most: float) -> None:
        self._budget.most, self._free = most, False
        self._budget.announce()

    @property
    def paid(self) -> bool:
        return not self._free

    def reading(self) -> AnswerReading:
        budget = self._budget if self.paid else None
        if service := self._service:
            meter = Meter(budget, service.workers)
            return Replies(service, meter, self._template, self._similarity)
        scorer = local_writer(self._source, self._template, self._options)
        assert scorer
        reading = LogProbabilities(Metered(scorer, self._budget))
        reading.meter = Meter(budget)
        return reading

    def __repr__(self) -> str:
        name = self._name or getattr(self._source, "__name__", type(self._source).__name__)
        cap = "" if self.budget == math.inf else f" of {self.budget:,}"
        return f"<LanguageModel {name}: {self.calls:,}{cap} calls used>"

    def __getstate__(self) -> object:
        if self.paid:
            raise TypeError("A copy of a LanguageModel would spend its budget a second time.")
        return vars(self)


_ALLOWED: dict[str, tuple[Callable[[Any], bool], str]] = {
    "name": (lambda one: isinstance(one, str) and bool(one), "the model's name as a string"),
    "template": (callable, "a function, such as lambda parts: '{question}'.format(**parts)"),
    "similarity": (callable, "a function of two texts that returns a number from 0 to 1"),
    "workers": (
        lambda one: isinstance(one, Integral) and not isinstance(one, bool) and int(one) > 0,
        "a whole number from 1",
    ),
    "cache": (lambda one: isinstance(one, str | os.PathLike) and one != "", "a folder's path"),
    "options": (lambda one: isinstance(one, Mapping), "a dict, such as {'temperature': 0}"),
}
