"""Where the words, sentences or tokens of a text lie."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np

from ...readable import shorten
from ..base import whole_number
from .breaks import segments

Span: TypeAlias = tuple[int, int]

# A line break inside a paragraph is only wrapping, but ICU would end a sentence there.
_WRAP = re.compile(r"(?<=[^\r\n])(?:\r\n|\r|\n)(?=[^\r\n])")
# These make an emoji of the sign before them, and the others are emoji classed as punctuation.
_EMOJI_MARKS = "\ufe0f\u20e3\u203c\u2049\u25fd\u25fe"
_SUBWORD_MARK = re.compile("^(##|Ġ|▁)")


def _wordlike(segment: str) -> bool:
    """Whether this holds a letter, a digit or an emoji."""
    return any(
        char.isalnum() or char in _EMOJI_MARKS or unicodedata.category(char) in ("So", "Cn")
        for char in segment
    )


def words(text: str) -> list[Span]:
    """Unicode's words. A text with none is split into its punctuation marks instead."""
    found = [
        (start, start + len(part)) if part.isalnum() else _trimmed(start, part)
        for start, part in segments(text, "word")
        if part.isalnum() or (not part.isspace() and _wordlike(part))
    ]
    return found or [_trimmed(*pair) for pair in segments(text, "word") if pair[1].strip()]


def sentences(text: str) -> list[Span]:
    unwrapped = _WRAP.sub(lambda match: " " * len(match[0]), text)
    found = segments(unwrapped, "sentence")
    return [_trimmed(start, part) for start, part in found if part.strip()]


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
    """Follow a user's tokenizer, which gives strings, matches or (start, stop) pairs in order."""
    spans, end = [], 0
    for token in _tokens(text, tokenizer):
        start, stop = _locate(token, text, end) if isinstance(token, str) else _pair(token)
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


def _tokens(text: str, tokenizer: Any) -> Iterable[Any]:
    owner = getattr(tokenizer, "__self__", tokenizer)
    if not getattr(owner, "is_fast", False):
        return list(getattr(tokenizer, "tokenize", tokenizer)(text))
    # Hugging Face's tokens drop accents, or are [UNK] or raw bytes. Only offsets can place them.
    encoded = owner(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
    spans, end = [], 0
    for start, stop in encoded["offset_mapping"]:
        # The bytes of one character can be spread over several tokens.
        if text[max(start, end) : stop].strip():
            spans.append(_trimmed(max(start, end), text[max(start, end) : stop]))
        end = max(end, stop)
    return spans


def _pair(token: Any) -> Span:
    pair = token.span() if isinstance(token, re.Match) else token
    if np.shape(pair) != (2,) or not all(map(whole_number, pair)):
        raise TypeError(
            f"The tokenizer returned {shorten(repr(token))} as a token.\n"
            "Return pieces of the text, or their (start, stop) positions."
        )
    return pair[0], pair[1]


def _locate(token: str, text: str, after: int) -> Span:
    # Nearly every token is next in line, and compiling a pattern for each would be slow.
    for start in (after, after + 1):
        if text.startswith(token, start) and not text[after:start].strip():
            return start, start + len(token)
    spellings = dict.fromkeys((token, _SUBWORD_MARK.sub("", token)))
    # A tokenizer that skips words must not have "is" found inside "this".
    for pattern in (r"\W*?({})", r".*?(?<!\w)({})(?!\w)", ".*?({})"):
        for spelling in spellings:
            literal = re.compile(pattern.format(re.escape(spelling)), re.I | re.S)
            if match := literal.match(text, after):
                return match.span(1)
    raise ValueError(
        f"The tokenizer returned {shorten(repr(token))}, which is not in the rest of the text.\n"
        "Return pieces of the text in reading order, or their (start, stop) positions."
    )
