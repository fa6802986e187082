"""Saving where something already is."""

import os
import stat
from pathlib import Path

import pytest

from ipylime import load

FOUND = load(Path(__file__).with_name("format-1") / "custom-linear.json")
STARTS = {"json": b"{", "html": b"<!doctype", "png": b"\x89PNG", "svg": b"<?xml"}


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("suffix", STARTS)
@pytest.mark.parametrize("permissions", [0o600, 0o664])
def test_a_link_and_the_mode_are_kept(tmp_path, suffix, permissions):
    (tmp_path / "store").mkdir()
    file, link = tmp_path / "store" / "v1", tmp_path / f"latest.{suffix}"
    file.write_text("old")
    file.chmod(permissions)
    link.symlink_to("store/v1")
    FOUND.save(link)
    assert (link.readlink(), mode(file)) == (Path("store/v1"), permissions)
    assert file.read_bytes().startswith(STARTS[suffix])
    assert list(file.parent.iterdir()) == [file]


def test_a_link_to_no_file_yet_gets_one_with_the_usual_mode(tmp_path):
    (link := tmp_path / "latest.json").symlink_to("new.json")
    (usual := tmp_path / "usual").touch()
    FOUND.save(link)
    assert (link.is_symlink(), load(tmp_path / "new.json")) == (True, FOUND)
    assert mode(link) == mode(usual)


def test_a_private_file_is_never_readable_by_others(tmp_path, monkeypatch):
    (path := tmp_path / "private.json").touch(0o600)
    write, modes = Path.write_bytes, []
    monkeypatch.setattr(Path, "write_bytes", lambda p, b: (write(p, b), modes.append(mode(p))))
    FOUND.save(path)
    assert (modes, mode(path), load(path)) == ([0o600], 0o600, FOUND)


def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.json")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        FOUND.save(pipe)
        assert reader.read().startswith(b'{"ipylime_format": 1')
    assert pipe.is_fifo()
