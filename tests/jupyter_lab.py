"""A real JupyterLab in Chromium, for the browser tests and the benchmarks."""

import json
import os
import secrets
import shutil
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


@contextmanager
def _server(folder):
    for name, values in _SETTINGS.items():
        path = folder / "settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    token = secrets.token_hex()
    places = {
        f"JUPYTER{name}_DIR": str(folder / name.split("_")[1].lower())
        for name in ("LAB_SETTINGS", "LAB_WORKSPACES", "_RUNTIME", "_CONFIG", "_DATA")
    }
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *("--port=18888", "--expose-app-in-browser", f"--ServerApp.root_dir={folder}"),
    ]
    with (folder / "log").open("w") as log:
        environment = os.environ | places | {"JUPYTER_TOKEN": token}
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 120
        while "is running at" not in (folder / "log").read_text():
            assert server.poll() is None, (folder / "log").read_text()
            assert time.monotonic() < deadline, "JupyterLab did not start."
            time.sleep(0.1)
        info = json.loads(next(folder.glob("runtime/jpserver-*.json")).read_text())
        yield f"{info['url']}lab/tree/test.ipynb?token={token}"
    finally:
        server.terminate()
        server.wait()


@contextmanager
def open_notebook(content=None, *, width=1250, height=1000, scale=1):
    """A notebook with a ready kernel. It is empty, unless `content` is a notebook's JSON."""
    with (
        tempfile.TemporaryDirectory() as name,
        _server(Path(name)) as url,
        sync_playwright() as driver,
    ):
        Path(name, "test.ipynb").write_text(content or json.dumps(_NOTEBOOK))
        browser = driver.chromium.launch(executable_path=chromium())
        page = browser.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        page.set_default_timeout(90_000)
        page.goto(url)
        context = "window.jupyterapp?.shell.currentWidget?.sessionContext"
        page.wait_for_function(f"{context}?.session?.kernel?.status === 'idle'")
        page.evaluate("async () => { await jupyterapp.restored; jupyterapp.shell.collapseLeft() }")
        page.set_default_timeout(30_000)
        yield Notebook(page)
        browser.close()
