"""When a file is format 2, and the examples of it. They are never regenerated."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, ClassVar

import msgspec
import numpy as np
import pytest

from ipylime import load
from ipylime.export.record import encode
from ipylime.modalities import FORMAT_2, View

FIRST = sorted(Path(__file__).with_name("format-1").iterdir())
SECOND = sorted(Path(__file__).with_name("format-2").glob("*.json"))


class Grown(View, tag="grown", frozen=True):
    inner: list[View]
    extra: Annotated[list[str] | None, FORMAT_2] = None


class Novel(View, tag="novel", frozen=True):
    first_format: ClassVar[int] = 2


@pytest.mark.parametrize(
    ("view", "version"),
    [
        (Grown([]), 1),
        (Grown([], []), 2),
        (Novel(), 2),
        (Grown([Grown([])]), 1),
        (Grown([Grown([]), Grown([], ["a"])]), 2),
        (Grown([Novel()]), 2),
    ],
)
def test_a_view_or_a_field_says_which_format_it_needs(view, version):
    plain = load(FIRST[0])
    found = replace(plain, _display=msgspec.structs.replace(plain._display, instance=view))
    assert json.loads(text := encode(found))["ipylime_format"] == version
    assert version == 2 or b"extra" not in text


def test_a_label_map_of_three_axes_needs_format_2(tmp_path):
    segments = np.arange(24).reshape(2, 3, 4) % 3
    replace(load(FIRST[0]), segments=segments).save(path := tmp_path / "saved.json")
    assert json.loads(path.read_text())["ipylime_format"] == 2
    assert np.array_equal(load(path).segments, segments)


@pytest.mark.parametrize("path", FIRST + SECOND, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_an_example_opens_whole_and_keeps_its_format(path):
    saved, again = json.loads(path.read_text()), json.loads(encode(load(path)))
    assert again["ipylime_format"] == int(path.parent.name[-1])
    # Another build of zlib may pack the label map differently.
    assert again | {"segments": None} == saved | {"segments": None}
