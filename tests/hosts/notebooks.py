"""Each host, started on the same cells and left once it has been told to run them."""

import subprocess
import sys
import textwrap
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import nbformat
from jupyter_lab import free_port, serving

HERE = Path(__file__).parent
_SERVER = "--no-browser", "--allow-root", "--ip=127.0.0.1"
_VIEW = "application/vnd.jupyter.widget-view+json"
# All that anywidget asks of google.colab, which cannot be installed elsewhere.
_AS_COLAB = """
import sys, types
manager = types.SimpleNamespace(_installed_url=None)
sys.modules["google.colab.output"] = types.SimpleNamespace(
    _widgets=manager,
    enable_custom_widget_manager=lambda: setattr(manager, "_installed_url", "manager.js"),
)
"""


def _write(folder, cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "app.ipynb")


def _serve(folder, *command, **options):
    port = free_port()
    return serving(folder, *command, f"--port={port}", port=port, **options)


@contextmanager
def _jupyter(module, path, page, folder, cells):
    _write(folder, cells)
    with _serve(folder, module, *_SERVER, "--expose-app-in-browser") as (url, token):
        page.driver.get(f"{url}/{path}/app.ipynb?token={token}")
        panel = "window.jupyterapp?.shell.currentWidget"
        page.holds(f"{panel}?.sessionContext?.session?.kernel?.status === 'idle'")
        page.run("return jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        # One at a time: anywidget gives up on a widget that a busy page takes two seconds to load.
        for index in range(len(cells)):
            page.run(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
            page.run("jupyterapp.commands.execute('notebook:run-cell')")
            page.until(lambda n=index: len(page.all('.card[data-state="done"]')) == n, "a widget")
        yield
        assert page.run(f"return {panel}.content.widgets.length") == len(cells)


@contextmanager
def _voila_at(folder, cells):
    _write(folder, cells)
    with _serve(folder, "voila", "app.ipynb", "--no-browser", "--Voila.ip=127.0.0.1") as (url, _):
        yield url


@contextmanager
def _voila(page, folder, cells):
    with _voila_at(folder, cells) as url:
        page.driver.get(url)
        yield


@contextmanager
def _vs_code(page, folder, cells):
    """A sandboxed frame under VS Code's rules, with Voilà in place of its Jupyter extension."""
    with _voila_at(folder, cells) as url:
        page.driver.get(f"{url}/api/kernels/none")
        page.run("""document.body.innerHTML = `<iframe src="/" width="1200" height="800"
            sandbox="allow-same-origin allow-scripts allow-forms allow-pointer-lock"></iframe>`""")
        page.driver.switch_to.frame(page.find("iframe"))
        page.find(".card[data-state]")
        page.run((HERE / "vs_code.js").read_text())
        page.saved = lambda pattern: page.holds(f"saved[{pattern.strip('*')!r}]")
        yield
        assert page.run("return shortcuts") == []
        cards = "return arguments[0].map((card) => getComputedStyle(card).colorScheme)"
        assert set(page.run(cards, page.all(".card[data-state]"))) == {"dark"}
        grounds = "return arguments[0].map((one) => getComputedStyle(one).backgroundColor)"
        surrounds = page.all(".cell-output-ipywidget-background:has(.lm-Widget > div)")
        assert set(page.run(grounds, surrounds)) == {"rgba(0, 0, 0, 0)"}


@contextmanager
def _marimo(mode, page, folder, cells):
    blocks = [
        f"@app.cell\ndef _():\n{textwrap.indent(cell, '    ')}\n    return\n" for cell in cells
    ]
    (folder / "app.py").write_text("import marimo\napp = marimo.App()\n" + "".join(blocks))
    (folder / ".marimo.toml").write_text("[runtime]\nauto_instantiate = true\n")
    options = "--headless", "--no-token", "--host=127.0.0.1"
    with _serve(folder, "marimo", mode, "app.py", *options) as (url, _):
        page.driver.get(url)
        yield
        assert len(page.all(".marimo-cell")) == len(cells)


@contextmanager
def _colab(page, folder, cells):
    """Colab's kernel and widget versions, behind the classic Notebook, which suits them."""
    python = folder / "colab/bin/python"
    uv = sys.executable, "-m", "uv", "--quiet"
    subprocess.check_call([*uv, "venv", f"--python={sys.executable}", folder / "colab"])
    packages = f"--editable={HERE.parents[1]}", f"--requirements={HERE / 'colab.txt'}"
    subprocess.check_call([*uv, "pip", "install", f"--python={python}", *packages])
    _write(folder, [_AS_COLAB + cells[0], *cells[1:]])
    with _serve(folder, "notebook", *_SERVER, python=python) as (url, token):
        page.driver.get(f"{url}/notebooks/app.ipynb?token={token}")
        page.holds("Jupyter.notebook.kernel.info_reply.status === 'ok'")
        page.holds("!!Jupyter.notebook.kernel.widget_manager")
        page.run("Jupyter.notebook.set_autosave_interval(0); Jupyter.notebook.execute_all_cells()")
        yield
        _, *shown = page.run("return Jupyter.notebook.toJSON().cells.map((cell) => cell.outputs)")
        assert len(shown) == len(cells) - 1
        for still, view in shown:
            assert "ipylime-still" in still["data"]["text/html"]
            assert view["metadata"][_VIEW]["colab"]["custom_widget_manager"]["url"] == "manager.js"
        # This word was typed after the display.
        assert "dull" in shown[0][0]["data"]["text/html"]


HOSTS = {
    "JupyterLab": partial(_jupyter, "jupyterlab", "lab/tree"),
    "Notebook": partial(_jupyter, "notebook", "notebooks"),
    "Voila": _voila,
    "marimo edit": partial(_marimo, "edit"),
    "marimo run": partial(_marimo, "run"),
    "Colab": _colab,
    "VS Code": _vs_code,
}
