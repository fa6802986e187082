"""A notebook keeps what it showed: interact, save, stop the server, and open it again."""

import re

import nbformat
import pytest
from jupyter_lab import open_in
from nbconvert import HTMLExporter
from nbconvert.preprocessors import ExecutePreprocessor
from playwright.sync_api import expect
from screen import button, feature, settled

pytestmark = pytest.mark.hosts
SETUP = """
from ipylime import Explain, Explore, Playground

def model(texts):
    chances = [0.3 + 0.5 * ("good" in t) - 0.2 * ("long" in t) + 0.1 * ("fine" in t) for t in texts]
    return [[1 - chance, chance] for chance in chances]

texts = ["good film", "good and long", "long film"]
"""
# What each widget says once it has been used, and not before.
LAST = {
    "Explain": ["a fine good play"],
    "Explore": ["Should not matter: good", "good and long"],
    "Playground": ["x₂ = 0.05"],
}


def use_each_widget(notebook):
    notebook.run(SETUP)
    explain = settled(notebook.show("Explain(model, 'a good long film')"))
    button(explain, "Edit text").click()
    explain.get_by_role("textbox").fill("a fine good play")
    button(explain, "Explain").click()
    expect(feature(explain, "fine")).to_be_visible()

    explore = settled(notebook.show("explore = Explore(model, texts); display(explore)").first)
    explore.locator('[data-key="good"]').first.press("Enter")
    button(explore, "Should not matter").click()
    notebook.run("explore.opened = 1")

    playground = settled(
        notebook.show("playground = Playground(); playground.x = 0, 0; playground")
    )
    playground.get_by_label("Instance. The arrow keys").press("ArrowUp")


def assert_last_states(page, *, in_sight):
    stills = page.locator(".ipylime-still")
    expect(stills).to_have_count(len(LAST))
    for still, phrases in zip(stills.all(), LAST.values(), strict=True):
        for phrase in phrases:
            expect(still).to_contain_text(phrase)
        expect(still).to_be_visible(visible=in_sight)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    expect.set_options(timeout=60_000)
    folder = tmp_path_factory.mktemp("lesson")
    with open_in(folder) as notebook:
        use_each_widget(notebook)
        assert_last_states(notebook.page, in_sight=False)
        notebook.command("docmanager:save")
    return folder


@pytest.mark.parametrize("trusted", [True, False])
def test_each_widget_reopens_in_its_last_state(saved, trusted, tmp_path):
    # A notebook is trusted where it was saved, and not where it is handed in.
    with open_in(saved if trusted else tmp_path, (saved / "test.ipynb").read_text()) as notebook:
        page = notebook.page
        assert_last_states(page, in_sight=True)
        expect(page.locator(".ipylime-still img").last).to_be_visible()
        errors = page.get_by_text("model not found")
        expect(errors).to_have_count(len(LAST) * trusted)
        expect(errors.locator("visible=true")).to_have_count(0)


def test_a_converted_notebook_has_each_last_state_once(saved):
    page, _ = HTMLExporter(template_name="basic").from_filename(str(saved / "test.ipynb"))
    text = re.sub("<[^>]*>", "", page)
    assert [text.count(phrases[0]) for phrases in LAST.values()] == [1, 1, 1]
    assert "a good long film" not in re.sub(
        "<[^>]*>", "", "".join(page.split("ipylime-still")[1:3])
    )


def test_with_no_front_end_a_later_cell_brings_the_output_up_to_date():
    sources = [
        SETUP,
        "w = Explain(model, 'a good film'); w",
        "w.x = 'a long play'",
        "from ipywidgets import VBox; VBox([Explain(model, 'boxed')])",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    ExecutePreprocessor().preprocess(notebook)
    _, (still, view), later, [box] = (cell.outputs for cell in notebook.cells)
    assert "long" in still.data["text/plain"]
    assert "good" not in still.data["text/html"] + view.data["text/html"]
    assert later == []
    for output in (view, box):
        assert "application/vnd.jupyter.widget-view+json" in output.data
