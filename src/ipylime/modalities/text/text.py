"""A text as words, tokens or sentences."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...layout import Ground, Layout
from ...limits import Limit
from ...readable import loose, shorten, unique
from ...samples import Codes
from ..base import Modality, Options, bad_choice
from . import spans
from .closer import Sentences
from .dataset import TextDataset
from .view import TextView

# By default, a text with more words or more different words than this is explained by passages.
_MOST_WORDS = 5000
_MOST_DIFFERENT = 2000
_PASSAGES = 40
_MOST_PROMPT_WORDS = 40
_NOUNS = {"sentences": "sentence", "opened": "feature", "tokenizer": "token"}
_SURROGATE = re.compile("[\ud800-\udfff]")


class Text(Modality):
    layout = Layout("text", "strings")
    view_type = TextView
    dataset_type = TextDataset

    def __init__(self, x: Any, options: Options) -> None:
        if not isinstance(x, str):
            raise TypeError(f"A text must be a str, not {type(x).__name__}.\nPass one string.")
        Limit.CHARACTERS.check(len(x))
        if not x.strip():
            raise ValueError("The text is empty, so there is nothing to explain.\nType some words.")
        if not isinstance(options.fill, str | None):
            raise bad_choice("fill", options.fill, "a string to put in place of a word, as '[UNK]'")
        self._text, self._fill = str(x), options.fill or ""
        self.input_bytes = 4 * len(x)
        choice = options.features
        if choice is None and options.prompt:
            choice = _for_prompt(self._text)
        self._split(choice.finditer if isinstance(choice, re.Pattern) else choice)

    def _split(self, choice: Any) -> None:
        """Find the spans, and the feature that owns each."""
        text = self._text
        self._way = (
            "tokenizer" if callable(choice) else loose("words" if choice is None else choice)
        )
        self._sentences: Sentences | None = None
        if callable(choice):
            self._spans = spans.tokenized(text, choice)
        elif self._way == "sentences" or isinstance(choice, Mapping):
            self._sentences = Sentences(text, choice if isinstance(choice, Mapping) else {})
            self._spans = self._sentences.spans
            self._way = "opened" if self._sentences.opened else "sentences"
        elif self._way in ("words", "tokens"):
            self._spans = spans.words(text)
        else:
            raise bad_choice("features", choice, "'words', 'tokens', 'sentences' or a tokenizer")
        self.noun = _NOUNS.get(self._way, "word")
        merged = self._way in ("words", "tokenizer")
        if not merged:
            Limit.FEATURES.check(len(self._spans))
        shown = sendable_text(text)
        names = [shown[start:stop] for start, stop in self._spans]
        owners = list(range(len(names)))
        if merged:
            keys = [unicodedata.normalize("NFC", name.casefold()) for name in names]
            index = {key: place for place, key in enumerate(dict.fromkeys(keys))}
            if choice is not None:
                Limit.FEATURES.check(len(index))
            spellings = dict(zip(reversed(keys), reversed(names), strict=True))
            owners, names = [index[key] for key in keys], [spellings[key] for key in index]
        if choice is None and (len(owners) > _MOST_WORDS or len(names) > _MOST_DIFFERENT):
            self.notes = (
                f"The text has {len(owners):,} words, so it is explained by passages. "
                "Explain one passage on its own to see which of its words matter.",
            )
            self._spans = spans.passages(text, _PASSAGES)
            self._way, self.noun, self.most_samples = "passages", "passage", 500
            self.lasting_names = False
            owners = list(range(len(self._spans)))
            names = [f"passage {index + 1}" for index in owners]
        self._owners, self.features = np.array(owners), unique(names)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        if self._way != "passages":
            return self.features
        return tuple(
            f"{name}: {sendable_text(shorten(' '.join(self._text[start:stop].split()), 50))}"
            for name, (start, stop) in zip(self.features, self._spans, strict=True)
        )

    @cached_property
    def _pieces(self) -> list[str]:
        """The text cut at each span's ends, so that the spans are the odd pieces."""
        cuts = [0, *(end for span in self._spans for end in span), len(self._text)]
        return [self._text[start:stop] for start, stop in pairwise(cuts)]

    @cached_property
    def excerpts(self) -> tuple[str, ...]:
        texts = [""] * len(self.features)
        for owner, piece in zip(self._owners.tolist(), self._pieces[1::2], strict=True):
            texts[owner] += piece
        return tuple(texts)

    @cached_property
    def _variants(self) -> tuple[NDArray[np.object_], int]:
        """Every version of each run of a few spans, so that a text takes a few look-ups."""
        run = 8 if len(self._text) < 50_000 else 1
        words, gaps = self._pieces[1::2], self._pieces[2::2]
        table = np.empty((-(-len(words) // run), 2**run), dtype=object)
        for row, first in enumerate(range(0, len(words), run)):
            versions = [self._pieces[0] if row == 0 else ""]
            for word, gap in zip(words[first : first + run], gaps[first:], strict=False):
                endings = word + gap, self._fill + gap
                versions = [version + ending for ending in endings for version in versions]
            table[row, : len(versions)] = versions
        return table, run

    def batch(self, codes: Codes) -> list[str]:
        table, run = self._variants
        hidden = np.take(codes, self._owners, axis=1)
        versions = np.packbits(hidden, axis=1, bitorder="little") if run == 8 else hidden
        runs = [row.take(chosen).tolist() for row, chosen in zip(table, versions.T, strict=True)]
        return list(map("".join, zip(*runs, strict=True)))

    def grounds(self, codes: Codes) -> list[Ground]:
        hidden = np.zeros(len(self._pieces), dtype=bool)
        hidden[1::2] = codes[self._owners]
        own = np.fromiter(map(len, self._pieces), np.intp)
        lengths = np.where(hidden, len(self._fill), own)
        shifts = (own.cumsum() - own) - (lengths.cumsum() - lengths)
        origins = np.arange(lengths.sum()) + shifts.repeat(lengths)
        origins[hidden.repeat(lengths)] = -1
        return [Ground(text=self.instance(codes), origins=origins)]

    def quote(self, codes: Codes) -> str:
        return f"the text {shorten(repr(self.instance(codes)), 200)}"

    @property
    def handles(self) -> dict[str, tuple[int, bool]]:
        """Where the sentences start that can be opened or closed on screen."""
        return self._sentences.handles() if self._sentences else {}

    def payload(self) -> dict[str, Any]:
        return super().payload() | {"handles": self.handles}

    def resplit(self, choice: Any, part: int | None) -> Any:
        """The choice holds the number of a sentence to open or close."""
        return self._sentences.toggled(*choice) if self._sentences else choice

    @cached_property
    def view(self) -> TextView:
        return TextView(list(map(sendable_text, self._pieces)), self._owners.tolist())


def _for_prompt(text: str) -> str | None:
    """Sentences, unless the prompt is short, or has only one or too many."""
    long = len(spans.words(text)) > _MOST_PROMPT_WORDS
    return "sentences" if long and 1 < len(spans.sentences(text)) <= _MOST_DIFFERENT else None


def sendable_text(text: str) -> str:
    """Half of a surrogate pair has no UTF-8, so it can be neither shown nor saved."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
