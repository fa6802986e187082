"""What is said, and what is tried next, when the model fails."""

import weakref
from contextlib import suppress

import numpy as np
import pytest

from ipylime import explain

TEXT = "one two three four five six"


@pytest.mark.parametrize(("bad", "word"), [(np.nan, "NaN"), (np.inf, "infinity")])
def test_a_gap_in_the_second_row_is_named(bad, word):
    with pytest.raises(ValueError, match=f"returned {word}"):
        explain(lambda texts: [0.5, bad, *[0.5] * len(texts)][: len(texts)], TEXT)


@pytest.mark.parametrize("error", [ConnectionError("503"), ValueError("503"), KeyError("503")])
def test_an_outage_is_not_blamed_on_batching(error):
    def model(texts):
        raise error

    with pytest.raises(RuntimeError, match="503") as caught:
        explain(model, TEXT)
    assert "one instance at a time" not in str(caught.value)


@pytest.mark.parametrize("room", [1, 5])
def test_memory_is_let_go_before_a_smaller_batch_is_tried(room):
    held = []

    def model(texts):
        assert not any(reference() is not None for reference in held)
        activations = np.ones(len(texts))
        if len(texts) > room:
            held.append(weakref.ref(activations))
            raise MemoryError
        return [len(text) / 100 for text in texts]

    assert explain(model, TEXT).weights == pytest.approx([len(word) / 100 for word in TEXT.split()])
    assert held


def test_an_allocator_that_raises_a_plain_error_gets_a_smaller_batch():
    torch = pytest.importorskip("torch")

    def model(texts):
        torch.empty(2**60 if len(texts) > 5 else 1, dtype=torch.uint8)
        return [len(text) / 100 for text in texts]

    assert explain(model, TEXT).weights == pytest.approx([len(word) / 100 for word in TEXT.split()])


@pytest.mark.parametrize("kind", [KeyError, ValueError, RuntimeError])
def test_an_error_that_quotes_the_word_memory_is_like_any_other(kind):
    def sizes_sent(word):
        sizes = []

        def model(texts):
            sizes.append(len(texts))
            if len(sizes) == 2:
                raise kind(word)
            return [len(text) / 100 for text in texts]

        with suppress(RuntimeError):
            assert explain(model, TEXT, batch_size=8).num_calls == sum(sizes)
        return sizes

    assert sizes_sent("memory") == sizes_sent("loving")
