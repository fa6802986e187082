"""Where the words, sentences or tokens of a text lie."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from ..readable import shorten

Span: TypeAlias = tuple[int, int]

# A line break inside a paragraph is only wrapping, but ICU would end a sentence there.
_WRAP = re.compile(r"(?<=[^\r\n])(?:\r\n|\r|\n)(?=[^\r\n])")
_SUBWORD_MARK = re.compile("^(##|Ġ|▁)")


def _segments(breaker: str, text: str) -> Iterable[tuple[int, str]]:
    from icu4py import breakers

    start = 0
    # Half of a surrogate pair cannot be handed to ICU. Its stand-in has the same length.
    for segment in getattr(breakers, breaker)(text.encode(errors="replace").decode(), "und"):
        yield start, segment
        start += len(segment)


def _wordlike(segment: str) -> bool:
    """Whether this holds a letter, a digit or an emoji."""
    return segment.isalnum() or any(
        char.isalnum() or char == "\ufe0f" or unicodedata.category(char) in ("So", "Cn")
        for char in segment
    )


def words(text: str) -> list[Span]:
    """Unicode's words. A text with none is split into its punctuation marks instead."""
    segments = [(start, part) for start, part in _segments("WordBreaker", text) if part.strip()]
    found = [(start, part) for start, part in segments if _wordlike(part)] or segments
    return [_trimmed(start, part) for start, part in found]


def sentences(text: str) -> list[Span]:
    unwrapped = _WRAP.sub(lambda match: " " * len(match[0]), text)
    segments = _segments("SentenceBreaker", unwrapped)
    return [_trimmed(start, part) for start, part in segments if part.strip()]


def passages(text: str, count: int) -> list[Span]:
    """About `count` stretches of equal length, in whole sentences if there are enough."""
    units = sentences(text)
    if len(units) < count:
        units = words(text)
    joined: dict[int, Span] = {}
    for start, stop in units:
        place = start * count // len(text)
        joined[place] = (joined.get(place, (start, stop))[0], stop)
    return list(joined.values())


def _trimmed(start: int, part: str) -> Span:
    return start + len(part) - len(part.lstrip()), start + len(part.rstrip())


def tokenized(text: str, tokenizer: Callable[[str], Any]) -> list[Span]:
    """Follow a user's tokenizer, which gives strings or (start, stop) pairs in reading order."""
    spans, end = [], 0
    for token in tokenizer(text):
        start, stop = _locate(token, text, end) if isinstance(token, str) else token
        if start == stop or (start < stop and text[start:stop].isspace()):
            continue
        if not end <= start < stop <= len(text):
            raise ValueError(
                f"The tokenizer's span {token} overlaps the one before or lies outside the text.\n"
                "Return (start, stop) pairs in reading order."
            )
        spans.append((int(start), int(stop)))
        end = stop
    if not spans:
        raise ValueError("The tokenizer found no tokens in the text.\nTry features='words'.")
    return spans


def _locate(token: str, text: str, after: int) -> Span:
    for spelling in (token, _SUBWORD_MARK.sub("", token)):
        literal = re.escape(spelling)
        # A tokenizer that skips words must not have "is" found inside "this".
        for pattern in (r"\W*?({})", r".*?(?<!\w)({})(?!\w)", ".*?({})"):
            if match := re.compile(pattern.format(literal), re.I | re.S).match(text, after):
                return match.span(1)
    raise ValueError(
        f"The tokenizer returned {shorten(repr(token))}, which is not in the rest of the text.\n"
        "Return pieces of the text in reading order, or their (start, stop) positions."
    )
