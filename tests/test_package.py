"""The package as users get it: installed elsewhere, and through its notebooks."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter

ROOT = Path(__file__).parents[1]
# A page loads only the bundles of the widgets that it shows.
CAPS = {
    "widget.js": 130_000,
    "workings.js": 25_000,
    "explore.js": 70_000,
    "playground.js": 50_000,
    "report.js": 150_000,
}
USE = """
import importlib.resources, ipylime
widget = ipylime.Explain(lambda texts: [len(text) / 10 for text in texts], "one three")
assert importlib.resources.files("ipylime").joinpath("py.typed").is_file()
print(ipylime.__file__, len(widget._esm.encode()), widget.explanation.as_list()[0][0], sep="|")
"""


def python(*arguments, **options):
    return subprocess.check_output([sys.executable, *map(str, arguments)], text=True, **options)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_and_runs_outside_the_checkout(tmp_path, source):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        python("-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
        package = next(tmp_path.glob("*.whl"))
    site = tmp_path / "site"
    python("-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", site, package)
    without_node = os.environ | {"PYTHONPATH": str(site), "PATH": ""}
    file, bundle, leader = python("-c", USE, cwd=tmp_path, env=without_node).strip().split("|")
    assert Path(file).is_relative_to(site)
    sizes = {path.name: path.stat().st_size for path in site.glob("ipylime/widgets/static/*")}
    assert sizes.keys() == CAPS.keys()
    assert sizes["widget.js"] == int(bundle)
    assert all(10_000 < sizes[name] < cap for name, cap in CAPS.items()), sizes
    assert leader == "three"


def test_the_tour_runs_and_converts_to_a_static_page():
    notebook = nbformat.read(ROOT / "notebooks/tour.ipynb", as_version=4)
    NotebookClient(notebook, store_widget_state=False).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    widgets = [
        o for o in outputs if "application/vnd.jupyter.widget-view+json" in o.get("data", {})
    ]
    assert len(widgets) >= 3
    page = HTMLExporter().from_notebook_node(notebook)[0]
    for shown in ("charming</mark>", "bill_length_mm", "The image, blue where it counts"):
        assert shown in page
