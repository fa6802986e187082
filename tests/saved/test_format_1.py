"""Files that format 1 wrote. Every later release must open them, so they are never regenerated."""

from pathlib import Path

import pytest

from ipylime import load

FOLDER = Path(__file__).with_name("format-1")

# The prediction, the local prediction, the fidelity, the list's length, and its first entry.
EXPECTED = {
    "text-linear": (0.9000, 0.8640, 0.7516, 5, 0.5002, "not"),
    "text-pairs": (0.9000, 0.9000, 1.0000, 3, 0.7000, "not & bad"),
    "text-tree": (
        0.9000,
        0.9000,
        0.9978,
        7,
        0.9000,
        "“not” is kept and “bad” is kept and “😀” is kept",
    ),
    "text-rules": (0.9000, 0.8804, 0.9821, 4, 0.8804, "If “not” is kept and “bad” is kept"),
    "image-linear": (1.0000, 1.0059, 0.6071, 9, 0.0387, "region 4"),
    "image-pairs": (1.0000, 1.0000, 1.0000, 3, 0.1001, "region 4"),
    "image-tree": (1.0000, 0.9996, 0.9997, 3, 0.9996, "region 4 is kept"),
    "image-rules": (1.0000, 0.9996, 0.9997, 3, 0.9996, "If region 4 is kept"),
    "table-linear": (0.9890, 1.0010, 0.5733, 3, 0.3109, "age > 63"),
    "table-pairs": (0.9890, 0.9855, 0.6441, 5, 0.6590, "age > 63"),
    "table-tree": (
        0.9890,
        0.9890,
        0.6477,
        6,
        0.9890,
        "age > 63 and home = owned and income > 57.45",
    ),
    "table-rules": (0.9890, 0.9747, 0.5934, 4, 0.9747, "If age > 63 and home = owned"),
    "signal-linear": (2.2584, 2.1902, 0.9138, 6, 2.7681, "0.5–0.67 s"),
    "signal-pairs": (2.2584, 2.2941, 0.9908, 10, -2.6532, "0.83–1 s"),
    "signal-tree": (
        2.2584,
        2.2584,
        0.9709,
        8,
        2.2584,
        "0.5–0.67 s is kept and 0.17–0.33 s is kept and 0.83–1 s is kept",
    ),
    "signal-rules": (
        2.2584,
        2.6847,
        0.8511,
        5,
        2.6847,
        "If 0.17–0.33 s is kept and 0.5–0.67 s is kept",
    ),
    "custom-linear": (1.0000, 0.9355, 0.9060, 3, 1.6080, "f0"),
    "custom-pairs": (1.0000, 1.0000, 1.0000, 2, 2.0000, "f0 & f1"),
    "custom-tree": (1.0000, 1.0000, 1.0000, 6, 1.0000, "f0 is kept and f1 is kept and f2 is kept"),
    "custom-rules": (1.0000, 1.2029, 0.9071, 3, 1.2029, "If f0 is kept and f1 is kept"),
}


def test_every_file_is_listed():
    assert {path.stem for path in FOLDER.iterdir()} == set(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_it_opens_with_the_same_numbers(name, tmp_path):
    found, (*numbers, label) = load(FOLDER / f"{name}.json"), EXPECTED[name]
    listed = found.as_list()
    figures = [found.prediction, found.local_prediction, found.fidelity, len(listed), listed[0][1]]
    assert figures == pytest.approx(numbers, abs=1e-4)
    assert (listed[0][0], found.family) == (label, name.split("-")[1])
    assert (found.segments is not None) == name.startswith("image")
    found.save(tmp_path / "again.json")
    assert load(tmp_path / "again.json") == found


def test_a_label_map_keeps_its_pixels():
    segments = load(FOLDER / "image-linear.json").segments
    assert segments.shape == (24, 24)
    assert segments[::8, ::8].tolist() == [[0, 1, 2], [3, 4, 5], [6, 7, 8]]
