"""A real JupyterLab in Chromium, for the browser tests and the benchmarks."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
_NOTEBOOK = {
    "cells": [],
    "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    "nbformat": 4,
    "nbformat_minor": 5,
}
_RUN = """async (source) => {
    const { content } = jupyterapp.shell.currentWidget;
    const index = content.widgets.length;
    content.model.sharedModel.insertCell(index, { cell_type: "code", source });
    content.activeCellIndex = index;
    await jupyterapp.commands.execute("notebook:run-cell");
    const outputs = content.widgets[index].model.outputs.toJSON();
    return [index, outputs.filter((output) => output.output_type === "error")];
}"""
_EVALUATE = """async (value) => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    const request = kernel.requestExecute({ code: "", silent: true, user_expressions: { value } });
    return (await request.done).content.user_expressions.value;
}"""


def chromium():
    """The browser named by $CHROMIUM or found on PATH. None means Playwright's own."""
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("CHROMIUM") or next(filter(None, found), None)


class Notebook:
    def __init__(self, page):
        self.page = page

    def run(self, source):
        """Run a new cell, and return a locator for its output."""
        index, errors = self.page.evaluate(_RUN, source)
        assert not errors, "\n".join(errors[0]["traceback"])
        return self.page.locator(".jp-Cell").nth(index).locator(".jp-OutputArea")

    def show(self, source):
        """Run a cell that displays a widget, and return that widget once it is drawn."""
        card = self.run(source).locator(".card")
        card.first.wait_for()
        return card

    def value(self, expression):
        """The kernel's value for an expression that JSON can hold."""
        wrapped = f"__import__('json').dumps({expression}).encode().hex()"
        reply = self.page.evaluate(_EVALUATE, wrapped)
        assert reply["status"] == "ok", "\n".join(reply["traceback"])
        return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
        )

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f'body[data-jp-theme-name="JupyterLab {name}"]', state="attached"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(folder, *command, port, python=sys.executable):
    """Run a Python module that serves on this loopback port, with its settings kept in `folder`."""
    for name, values in _SETTINGS.items():
        path = folder / "settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    token = secrets.token_hex()
    places = {
        f"JUPYTER{name}_DIR": str(folder / name.split("_")[1].lower())
        for name in ("LAB_SETTINGS", "LAB_WORKSPACES", "_RUNTIME", "_CONFIG", "_DATA")
    }
    environment = os.environ | places | {"JUPYTER_TOKEN": token}
    environment["MARIMO_SERVER_SKIP_UPDATE_CHECK"] = "1"
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(
            [python, "-m", *command], cwd=folder, env=environment, stdout=log, stderr=log
        )
    try:
        deadline = time.monotonic() + 180
        while not _listening(port):
            assert server.poll() is None, (folder / "log").read_text()
            assert time.monotonic() < deadline, f"{command[0]} did not start."
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", token
    finally:
        server.terminate()
        server.wait()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def browsing(url, *, width=1250, height=1000, scale=1):
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium())
        size = {"width": width, "height": height}
        page = browser.new_page(viewport=size, device_scale_factor=scale)
        page.set_default_timeout(90_000)
        page.goto(url)
        yield page
        browser.close()


@contextmanager
def open_notebook(content=None, **options):
    """A notebook with a ready kernel. It is empty, unless `content` is a notebook's JSON."""
    with tempfile.TemporaryDirectory() as name, open_in(Path(name), content, **options) as notebook:
        yield notebook


@contextmanager
def open_in(folder, content=None, *, host="jupyterlab", **window):
    """The same in a folder that outlives the server. A `test.ipynb` there is opened again."""
    port, path = free_port(), {"jupyterlab": "lab/tree", "notebook": "notebooks"}[host]
    options = "--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"
    if not (file := folder / "test.ipynb").exists():
        file.write_text(content or json.dumps(_NOTEBOOK))
    with (
        serving(folder, host, *options, f"--port={port}", port=port) as (base, token),
        browsing(f"{base}/{path}/test.ipynb?token={token}", **window) as page,
    ):
        context = "window.jupyterapp?.shell.currentWidget?.sessionContext"
        page.wait_for_function(f"{context}?.session?.kernel?.status === 'idle'")
        page.evaluate("async () => { await jupyterapp.restored; jupyterapp.shell.collapseLeft() }")
        page.set_default_timeout(30_000)
        yield Notebook(page)
