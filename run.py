"""Set up .venv, then open the tour or run the tests. Needs only Python 3.11 or later."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
# Before the functions, whose annotations an older Python cannot evaluate.
if sys.version_info < OLDEST:
    sys.exit(
        f"ipylime needs Python {OLDEST[0]}.{OLDEST[1]} or later, and {sys.executable} is "
        f"{platform.python_version()}.\nInstall a newer one from python.org, and run this "
        "file with it."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Without its pyvenv.cfg the interpreter still runs, and pip would install into the system.
SOUND = f"import sys; sys.exit(sys.version_info < {OLDEST} or sys.prefix == sys.base_prefix)"


def call(*command: str | Path, advice: str = "") -> None:
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(advice or status)


def works(*arguments: str) -> bool:
    try:
        return not subprocess.run([PYTHON, *arguments], capture_output=True).returncode
    except OSError:
        return False


def prepare() -> None:
    """Leave a .venv that runs and has pip. What is installed in a sound one is kept."""
    if works("-c", SOUND):
        if works("-m", "pip", "--version"):
            return
        if works("-m", "ensurepip") and works("-m", "pip", "--version"):
            return
    if os.path.lexists(VENV):
        print(".venv is broken or too old, so it is being made again", flush=True)
        # A link may lead to an environment that is not ours to delete.
        if VENV.is_symlink() or VENV.is_file():
            VENV.unlink()
        else:
            shutil.rmtree(VENV)
    advice = "Could not make .venv. On Debian or Ubuntu, run: sudo apt install python3-venv"
    call(sys._base_executable, "-m", "venv", VENV, advice=advice)


def install(group: str) -> None:
    prepare()
    pip = PYTHON, "-m", "pip", "install", "--quiet"
    advice = (
        "The installation failed, for the reason above. Check the network. If a package has no "
        "build for this Python yet, delete .venv and start again with Python 3.11 to 3.14."
    )
    call(*pip, "pip>=25.1", advice=advice)
    print(f"Installing ipylime and the {group} dependencies into .venv", flush=True)
    call(*pip, "--editable", ".", "--group", group, advice=advice)


def install_browser() -> None:
    names = ("chromium", "chromium-browser", "google-chrome")
    if os.environ.get("CHROMIUM") or any(map(shutil.which, names)):
        return
    if sys.platform == "linux" and platform.freedesktop_os_release()["ID"] == "debian":
        apt = ["sudo", "apt-get"] if os.geteuid() else ["apt-get"]
        call(*apt, "update", "-qq")
        call(*apt, "install", "-qq", "--yes", "chromium")
    else:
        call(PYTHON, "-m", "playwright", "install", "--with-deps", "chromium")


def tour(options: list[str]) -> None:
    install("tour")
    as_root = ["--allow-root"] if os.name != "nt" and os.geteuid() == 0 else []
    call(PYTHON, "-m", "jupyterlab", "notebooks/tour.ipynb", *as_root, *options)


def test(options: list[str]) -> None:
    install("test")
    install_browser()
    call(PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=loadgroup", *options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options go to JupyterLab or pytest."
    )
    parser.add_argument("task", choices=["tour", "test"])
    arguments, rest = parser.parse_known_args()
    {"tour": tour, "test": test}[arguments.task](rest)
