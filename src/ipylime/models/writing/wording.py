"""How much of a piece of one text another text still says."""

import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache

from .writer import Span

# These scripts put no spaces between words, so each of their characters counts as one.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
# Over each character's sort: a run of letters and digits, or one sign that stands alone.
_WORD = re.compile(r"(?:[a0]|(?<=0)\.(?=0))+|!")


def share_said(reply: str, answer: str, span: Span) -> float:
    """The share of the words in a span of the answer that the reply has, in any order or case.

    >>> share_said("Rome, it is.", "It is Paris", (0, 11)), share_said("13.5", "3.5", (0, 3))
    (0.6666666666666666, 0.0)
    """
    touched = (word for word, start, stop in _words(answer) if start < span[1] and stop > span[0])
    if wanted := Counter(touched):
        return (wanted & Counter(word for word, _, _ in _words(reply))).total() / wanted.total()
    piece = answer[slice(*span)].strip()
    return float(piece in reply if piece else not reply.strip())


@lru_cache(maxsize=1024)
def _words(text: str) -> list[tuple[str, int, int]]:
    spans = (match.span() for match in _WORD.finditer("".join(map(_sort, text))))
    return [(unicodedata.normalize("NFKC", text[a:b]).casefold(), a, b) for a, b in spans]


@cache
def _sort(char: str) -> str:
    category = unicodedata.category(char)
    if category == "So" or unicodedata.name(char, "").startswith(_UNSPACED):
        return "!"
    return "." if char in ".," else {"L": "a", "M": "a", "N": "0"}.get(category[0], " ")
