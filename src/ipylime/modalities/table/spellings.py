"""Whether a text spells a number or a date, in any common way. Which one may stay ambiguous."""

import datetime as dt
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from ...readable import loose
from .cells import Kind
from .typed import coerce

_SIGN = r"[-+\u2212]?"
_CURRENCY = r"(?:[a-z]{0,2}¤|usd|eur|gbp|chf|jpy|cny|inr|cad|aud|kr\.?|zł)"
# Thousands are parted by one mark throughout, and in India by pairs before the last three digits.
_GROUPED = r"\d{1,3}(?P<mark>[,.'\u2019\s])(?:\d{2,3}(?P=mark))*\d{3}"
_DIGITS = rf"(?:(?:{_GROUPED}|\d+)(?:[.,]\d+)?|[.,]\d+)(?:e{_SIGN}\d+)?"
_NUMBER = re.compile(
    rf"'?\(?{_SIGN}\s?{_CURRENCY}?\s?\(?{_SIGN}{_DIGITS}\s?(?:%|{_CURRENCY})?-?\)?"
)
_ADDRESS = re.compile(r"\d+(\.\d+){3}")
# A weekday, an ordinal's ending, and a time of day with its zone.
_BESIDE_DATE = re.compile(
    r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b|t?\d\d?:\d\d[\w\s:.+-]*$"
)
_DATES = [
    *(f"%d {month} {year}" for month in ("%m", "%b", "%B") for year in ("%Y", "%y")),
    *(f"{month} %d {year}" for month in ("%m", "%b", "%B") for year in ("%Y", "%y")),
    *(f"%Y {month}{day}" for month in ("%m", "%b", "%B") for day in (" %d", "")),
    *("%m %Y", "%b %Y", "%B %Y", "%b %y"),
]


@lru_cache(maxsize=2048)
def spells(kind: Kind, text: str) -> bool:
    """Whether this is a value of that kind, or a gap.

    >>> spells("number", "6.095,69 €"), spells("date", "19 May 2022"), spells("date", "19/19/2022")
    (True, True, False)
    """
    try:
        coerce(text, kind, "")
    except ValueError:
        return len(text) <= 60 and SPELT[kind](loose(text))
    return True


def _number(text: str) -> bool:
    text = "".join("¤" if unicodedata.category(sign) == "Sc" else sign for sign in text)
    return bool(_NUMBER.fullmatch(text)) and not _ADDRESS.fullmatch(text)


def _date(text: str) -> bool:
    parts = re.findall(r"\d+|[a-z]+", _BESIDE_DATE.sub("", text))
    return len(parts) in (2, 3) and any(_in_form(" ".join(parts), form) for form in _DATES)


def _in_form(text: str, form: str) -> bool:
    try:
        dt.datetime.strptime(text, form)
    except ValueError:
        return False
    return True


SPELT: dict[Kind, Callable[[str], bool]] = {"number": _number, "date": _date}
