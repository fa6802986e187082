"""A text in sentences, of which some are opened so that their words can be weighed."""

from collections.abc import Mapping
from typing import Any

from ...readable import find, loose
from ..base import bad_choice
from . import spans
from .spans import Span

_WHOLE, _OPENED = "sentences", "words"


class Sentences:
    def __init__(self, text: str, choice: Mapping[Any, Any]) -> None:
        """The choice is `{sentence's number: "words"}`."""
        self._text, self._whole = text, spans.sentences(text)
        numbers = list(map(str, range(len(self._whole)))) if choice else []
        if not set(map(loose, choice.values())) <= {_WHOLE, _OPENED}:
            raise bad_choice("features", choice, "{a sentence's number: 'words'}")
        ways = {find("sentence", str(key), numbers): loose(way) for key, way in choice.items()}
        self.opened = {number for number, way in ways.items() if way == _OPENED}
        self.spans: list[Span] = []
        self.homes: list[int] = []
        """The sentence that each span is, or is in."""
        for number, sentence in enumerate(self._whole):
            found = self._words(sentence) if number in self.opened else [sentence]
            self.spans += found
            self.homes += [number] * len(found)

    def _words(self, sentence: Span) -> list[Span]:
        first, last = sentence
        return [
            (first + start, first + stop) for start, stop in spans.words(self._text[first:last])
        ]

    def handles(self) -> dict[str, tuple[int, bool]]:
        """By the span that starts it, each sentence's number and whether it is opened."""
        starts = {number: place for place, number in reversed(list(enumerate(self.homes)))}
        return {str(place): (number, number in self.opened) for number, place in starts.items()}

    def toggled(self, number: int) -> Any:
        """The `features` that open this sentence, or close it."""
        return dict.fromkeys(sorted(self.opened ^ {number}), _OPENED) or _WHOLE
