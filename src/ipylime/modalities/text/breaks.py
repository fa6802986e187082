"""Unicode's breaks between words and between sentences."""

import sys
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal

Unit = Literal["word", "sentence"]

if sys.platform == "emscripten":
    # Pyodide has no build of icu4py, but its browser has the same rules.
    from pyodide.code import run_js

    # One call for the whole text, since each crossing into JavaScript is slow.
    _in_browser = run_js("""(text, granularity) => Array.from(
        new Intl.Segmenter("en", { granularity }).segment(text), (part) => part.segment
    )""")

    def _parts(text: str, unit: Unit) -> list[str]:
        return list(_in_browser(text, unit).to_py())

else:

    def _parts(text: str, unit: Unit) -> list[str]:
        from icu4py import breakers

        breaker = breakers.WordBreaker if unit == "word" else breakers.SentenceBreaker
        return list(breaker(text, "und"))


def segments(text: str, unit: Unit) -> Iterator[tuple[int, str]]:
    """Every piece of a text, the gaps included, with the place where it starts."""
    # Half of a surrogate pair cannot be handed to ICU. Its stand-in has the same length.
    parts = _parts(text.encode(errors="replace").decode(), unit)
    return zip(accumulate(map(len, parts), initial=0), parts, strict=False)
