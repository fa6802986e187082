"""The same display, toggle and slider in every host that can be run here."""

import textwrap
from contextlib import contextmanager
from functools import partial

import nbformat
import pytest
from jupyter_lab import browsing, free_port, open_notebook, serving
from playwright.sync_api import expect
from screen import bars, feature, figure, settled, slider

# The model is slow enough that the page must ask for the last of the samples.
SOURCE = """
import time
from ipylime import Explain

def model(texts):
    time.sleep(0.004 * len(texts))
    return [0.3 + 0.5 * ("good" in text) - 0.2 * ("long" in text) for text in texts]

Explain(model, "A good film that is just too long somehow")
"""


@contextmanager
def jupyter(host, _folder):
    with open_notebook(host=host) as notebook:
        notebook.run(SOURCE)
        yield notebook.page


@contextmanager
def voila(folder):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SOURCE)], metadata=kernel)
    nbformat.write(notebook, folder / "app.ipynb")
    port = free_port()
    command = "voila", "app.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"
    with serving(folder, *command, port=port) as (url, _), browsing(url) as page:
        yield page


@contextmanager
def marimo(folder):
    cell = textwrap.indent(SOURCE, "    ")
    (folder / "app.py").write_text(f"import marimo\napp = marimo.App()\n@app.cell\ndef _():{cell}")
    port = free_port()
    command = "marimo", "run", "app.py", "--headless", "--host=127.0.0.1", f"--port={port}"
    with serving(folder, *command, port=port) as (url, _), browsing(url) as page:
        yield page


HOSTS = {
    "jupyterlab": partial(jupyter, "jupyterlab"),
    "notebook": partial(jupyter, "notebook"),
    "voila": voila,
    "marimo": marimo,
}


@pytest.mark.parametrize("host", HOSTS)
def test_display_toggle_and_slider(host, tmp_path):
    expect.set_options(timeout=60_000)
    with HOSTS[host](tmp_path) as page:
        card = settled(page.locator(".card"))
        expect(card).to_contain_text("exact")
        assert bars(card) == [("good", 0.5), ("long", -0.2)]
        feature(card, "good").click()
        expect(card).to_contain_text("with 1 word hidden")
        assert figure(card) == pytest.approx(0.1)
        slider(card, "Features").fill("1")
        assert [label for label, _ in bars(settled(card))] == ["good"]
