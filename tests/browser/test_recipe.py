"""A modality from outside, in a bundle that has one more file and one more line."""

import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect
from screen import button, feature, figure, settled

ROOT = Path(__file__).parents[2]


@pytest.fixture
def bundle(tmp_path):
    if not (shutil.which("node") and (ROOT / "node_modules").exists()):
        pytest.skip("Building a bundle needs Node, and npm ci.")
    shutil.copytree(ROOT / "js", tmp_path / "js", ignore=shutil.ignore_patterns("samples"))
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    folder = tmp_path / "js/explain/modalities"
    shutil.copy(ROOT / "tests/basket/basket.tsx", folder)
    with (folder / "registry.ts").open("a") as registry:
        registry.write('export { basket } from "./basket";\n')
    subprocess.run(["node_modules/.bin/tsc", "--noEmit"], cwd=tmp_path, check=True)
    subprocess.run(["node", "js/build.mjs"], cwd=tmp_path, check=True)
    return tmp_path / "src/ipylime/widgets/static/widget.js"


def test_it_is_drawn_clicked_and_taught(notebook, bundle):
    card = notebook.show(f"""
import pathlib, sys
sys.path.append({str(ROOT / "tests")!r})
from basket import Basket, baker
from ipylime.modalities import MODALITIES

class WithBaskets(Explain):
    _esm = pathlib.Path({str(bundle)!r}).read_text("utf-8")

MODALITIES["basket"] = Basket
w = WithBaskets(baker, {{"eggs", "flour", "jam"}}, modality="basket", family="pairs"); w
""")
    expect(settled(card).locator("kbd")).to_have_text(["eggs", "flour", "jam"])
    expect(card.locator(".links g")).to_have_count(1)
    feature(card, "jam").click()
    assert figure(settled(card)) == pytest.approx(0.8)
    assert notebook.value("sorted(w.current)") == ["eggs", "flour"]
    button(card, "How it works").click()
    button(card, "2. Samples").click()
    expect(card.get_by_role("group", name="Samples").locator("del").first).to_be_visible()
    notebook.run("del MODALITIES['basket']")
