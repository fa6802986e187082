"""Set up .venv, then open the tour or run the tests. Needs only Python 3.11 or later."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def call(*command: str | Path) -> None:
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


def install(group: str) -> None:
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    call(PYTHON, "-m", "pip", "install", "--quiet", "pip>=25.1")
    print(f"Installing ipylime and the {group} dependencies into .venv", flush=True)
    call(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".", "--group", group)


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
    call(PYTHON, "-m", "pytest", *options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options go to JupyterLab or pytest."
    )
    parser.add_argument("task", choices=["tour", "test"])
    arguments, rest = parser.parse_known_args()
    {"tour": tour, "test": test}[arguments.task](rest)
