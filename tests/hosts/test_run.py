"""run.py's care of .venv, in a scratch project."""

import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest

pytestmark = pytest.mark.hosts
SCRIPT = Path(__file__).parents[2] / "run.py"


@pytest.fixture
def run(tmp_path):
    """The script's names, beside a .venv that has no pip and holds a file of the user's."""
    run = SimpleNamespace(**runpy.run_path(shutil.copy(SCRIPT, tmp_path)))
    venv.create(run.VENV, symlinks=sys.platform != "win32")
    (run.VENV / "installed").touch()
    return run


def has_its_own_pip(run):
    where = subprocess.check_output([run.PYTHON, "-m", "pip", "--version"], text=True)
    return str(run.VENV) in where


def test_an_old_python_is_named_before_anything_is_made(tmp_path):
    script = shutil.copy(SCRIPT, tmp_path)
    old = f"import runpy, sys; sys.version_info = (3, 10, 9); runpy.run_path({script!r})"
    result = subprocess.run([sys.executable, "-c", old], capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith(f"ipylime needs Python 3.11 or later, and {sys.executable} is")
    assert not (tmp_path / ".venv").exists()


def test_a_venv_without_pip_gets_it_and_loses_nothing(run):
    run.prepare()
    assert has_its_own_pip(run)
    run.prepare()
    assert (run.VENV / "installed").exists()


def test_a_venv_that_would_install_into_the_system_is_made_again(run):
    (run.VENV / "pyvenv.cfg").unlink()
    run.prepare()
    assert has_its_own_pip(run)
    assert not (run.VENV / "installed").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Links need special rights.")
def test_a_link_to_a_venv_whose_python_is_gone_is_replaced_and_not_emptied(run, tmp_path):
    run.PYTHON.unlink()
    run.PYTHON.symlink_to(tmp_path / "uninstalled")
    run.VENV.symlink_to(run.VENV.rename(tmp_path / "elsewhere"))
    run.prepare()
    assert has_its_own_pip(run)
    assert (tmp_path / "elsewhere/installed").exists()
