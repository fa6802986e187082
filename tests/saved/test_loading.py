"""What `load` opens whole, and what it refuses before anything is displayed."""

import json
import tracemalloc
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest

from ipylime import explain, load

FOLDER = Path(__file__).with_name("format-1")


def rewritten(tmp_path, name, route, change):
    """A saved file in which `change` was applied to the value that lies along this route."""
    holder = saved = json.loads((FOLDER / f"{name}.json").read_text())
    for step in route[:-1]:
        holder = holder[step]
    holder[route[-1]] = change(holder[route[-1]])
    (path := tmp_path / "saved.json").write_text(json.dumps(saved).replace('"huge"', "1e999"))
    return path


VIEW = "display", "instance"


@pytest.mark.parametrize(
    ("name", "route", "change", "words"),
    [
        ("image-linear", (*VIEW, "picture"), lambda url: url[:-200], "picture cannot be read"),
        ("image-linear", (*VIEW, "picture"), lambda url: url[:22] + "AAAA", "picture cannot"),
        ("image-linear", (*VIEW, "picture"), lambda _: "data:image/", "picture"),
        ("image-linear", ("segments", "data"), lambda data: data[:20], "reshape|buffer"),
        ("image-linear", ("segments", "shape"), lambda _: [0, 24], "shape"),
        ("image-linear", ("segments",), lambda _: None, "does not go with"),
        ("signal-linear", (*VIEW, "tracks"), lambda _: ["a"], "tracks"),
        ("signal-linear", (*VIEW, "tracks"), lambda _: [[[], []]], "tracks"),
        ("signal-linear", (*VIEW, "tracks", 0), lambda track: track[:1], "tracks"),
        ("signal-linear", (*VIEW, "tracks", 0, 0), lambda lows: lows[1:], "differ in number"),
        ("signal-linear", (*VIEW, "tracks", 0, 0, 0), lambda _: None, "tracks"),
        ("signal-linear", (*VIEW, "edges"), lambda edges: edges[::-1], "does not go with"),
        ("table-linear", (*VIEW, "values", 0), lambda _: None, "values"),
        ("text-linear", (*VIEW, "owners", 0), lambda _: 99, "does not go with"),
        ("text-linear", ("display", "kind"), lambda _: "odds", "odds"),
        ("text-linear", ("target",), lambda _: ["a"], "target"),
        ("text-linear", ("prediction",), lambda _: np.nan, "malformed"),
        ("text-linear", ("fidelity",), lambda _: -np.inf, "malformed"),
        ("text-linear", ("intercept",), lambda _: "huge", "out of range.*intercept"),
        ("text-tree", ("form", "value"), lambda _: "huge", "out of range"),
        ("text-linear", ("display",), lambda shown: shown | {"level": "high"}, "level"),
    ],
)
def test_damage_is_refused_on_loading(tmp_path, name, route, change, words):
    with pytest.raises(ValueError, match=f"is damaged.*({words})"):
        load(rewritten(tmp_path, name, route, change))


def test_a_file_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    with (path := tmp_path / "large.json").open("wb") as file:
        file.truncate(256_000_001)
    monkeypatch.delattr(Path, "read_bytes")
    with pytest.raises(ValueError, match="limit is 256,000,000 bytes in a saved explanation"):
        load(path)


@pytest.mark.parametrize("form", ["[%s]", '{"rows": [%s]}', '{"ipylime_format": 1, "a": [%s]}'])
def test_other_json_is_refused_without_being_built(tmp_path, form):
    (path := tmp_path / "other.json").write_text(form % ",".join(["{}"] * 1_000_000))
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="not a saved explanation"):
            load(path)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 4 * path.stat().st_size


def test_half_of_a_surrogate_pair_survives(tmp_path):
    names = ["cut \ud83d", "\ude00 cut", "whole 😀 \ud7a3", r"C:\udon"]
    found = explain(lambda rows: rows.sum(axis=1), [9] * 4, np.eye(4), feature_names=names)
    found.save(tmp_path / "saved.json")
    assert load(tmp_path / "saved.json") == found
    assert found.features == tuple(names)


@pytest.mark.parametrize("target", [True, 1, 1.5, 2**70, "1"])
def test_a_target_keeps_its_type(tmp_path, target):
    loaded = load(rewritten(tmp_path, "custom-linear", ("target",), lambda _: target)).target
    assert (loaded, type(loaded)) == (target, type(target))


@pytest.mark.parametrize("x", [[1.0], [np.nan] * 9, [-1e308, 1e308, np.inf], np.eye(700, 8)])
def test_the_outline_of_any_signal_opens(tmp_path, x):
    with np.errstate(all="ignore"):
        found = explain(lambda batch: [0.5] * len(batch), x, modality="signal", features=3)
    found.save(tmp_path / "saved.json")
    assert load(tmp_path / "saved.json") == found


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_opens(tmp_path, encoding):
    saved = json.loads((FOLDER / "text-tree.json").read_text())
    text = json.dumps(saved, ensure_ascii=False, indent=2, sort_keys=True)
    (tmp_path / "saved.json").write_text(text, encoding)
    assert load(tmp_path / "saved.json") == load(FOLDER / "text-tree.json")


@pytest.mark.parametrize(
    "extra", [{}, {"rule": "declined from 20%", "level": 0.2}, {"level": 0.0}, {"level": None}]
)
def test_the_rule_and_the_level_are_kept_only_when_set(tmp_path, extra):
    plain = load(FOLDER / "table-linear.json")
    found = replace(plain, _display=msgspec.structs.replace(plain._display, **extra))
    found.save(tmp_path / "saved.json")
    keys = set(json.loads((tmp_path / "saved.json").read_text())["display"])
    assert keys - {"name", "kind", "doubtful", "instance"} == {
        k for k in extra if extra[k] is not None
    }
    assert load(tmp_path / "saved.json") == found
