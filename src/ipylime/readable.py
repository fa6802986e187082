"""Numbers, names and choices as people read them."""

import difflib
import html
import math
import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

# XML has no way to write these, and no font has a glyph for them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NUMBER = re.compile(r"((?:^-)?\d+(?:\.\d+)?)")


def number(value: float, digits: int = 3) -> str:
    """Round to significant digits, but never drop a digit before the decimal point.

    >>> number(1234567.8), number(0.000512345), number(2.5), number(0.0)
    ('1,234,568', '0.000512', '2.5', '0')
    """
    if value == 0:
        return "0"
    if not 1e-6 <= abs(value) < 1e15:
        return f"{value:.{digits}g}"
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value))))
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def signed(value: float, largest: float) -> str:
    """A weight, with as many decimals as the largest weight beside it needs.

    >>> signed(0.0412, 0.3), signed(-52000.4, 1e6)
    ('+0.041', '-52,000')
    """
    if not 1e-6 <= largest < 1e15:
        return f"{value:+.3g}"
    return f"{value:+,.{max(0, 2 - math.floor(math.log10(largest)))}f}"


def percent(chance: float) -> str:
    """A probability, which is never rounded to all or nothing.

    >>> percent(0.5), percent(0.042), percent(0.9999)
    ('50%', '4.2%', '>99.9%')
    """
    if 0 < chance < 0.001 or 0.999 < chance < 1:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.1%}" if 0 < chance < 0.0995 or 0.99 < chance < 1 else f"{chance:.0%}"


def fit(fidelity: float) -> str:
    """The fidelity in a student's words."""
    return "Good fit" if fidelity >= 0.8 else "Rough fit" if fidelity >= 0.5 else "Poor fit"


def shorten(text: str, most: int = 80) -> str:
    """Cut from the middle, since long names often differ only at the end."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-(most // 2) :]}"


def printable(text: str) -> str:
    """A user's text, for a figure."""
    return _UNPRINTABLE.sub("\ufffd", text)


def escaped(text: str) -> str:
    """A user's text, for HTML."""
    # MathJax would read what lies between two dollar signs as a formula, but not across tags.
    return html.escape(text.encode(errors="replace").decode()).replace("$", "<span>$</span>")


def listing(names: Iterable[object], most: int = 8) -> str:
    """The first few names, quoted."""
    quoted = [shorten(repr(name)) for name in names]
    rest = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + rest


def unique(names: Iterable[str]) -> tuple[str, ...]:
    """Number the repeats.

    >>> unique(["crane", "stork", "crane"])
    ('crane', 'stork', 'crane (2)')
    """
    taken: dict[str, int] = {}
    for name in names:
        free = name
        while free in taken:
            taken[name] += 1
            free = f"{name} ({taken[name]})"
        taken[free] = 1
    return tuple(taken)


def loose(name: object) -> str:
    """A name without its letter case, the spaces around it, or the way its accents are encoded."""
    return unicodedata.normalize("NFC", str(name).strip().casefold())


def naturally(name: str) -> list[Any]:
    """A key for sorting, in which numbers go by their size.

    >>> sorted(["10", "b", "2", "-1.5", "A 10", "A 9"], key=naturally)
    ['-1.5', '2', '10', 'A 9', 'A 10', 'b']
    """
    parts = _NUMBER.split(name.casefold())
    return [float(part) if place % 2 else part for place, part in enumerate(parts)]


def position(name: Hashable, names: Sequence[Hashable]) -> int | None:
    """Find a name as typed, or else the only one that matches it loosely."""
    if name in names:
        return names.index(name)
    matches = [index for index, other in enumerate(names) if loose(other) == loose(name)]
    return matches[0] if len(matches) == 1 else None


def unknown(what: str, name: object, names: Sequence[Hashable]) -> ValueError:
    """The error for a name that is not among the choices."""
    close = difflib.get_close_matches(str(name), [str(other) for other in names], n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return ValueError(f"There is no {what} {name!r}.{hint}\nChoose one of {listing(names)}.")


def find(what: str, name: Hashable, names: Sequence[Hashable]) -> int:
    """Like `position`, but an unknown name is an error."""
    index = position(name, names)
    if index is None:
        raise unknown(what, name, names)
    return index
