"""One visit to all three widgets, in every host and browser of docs/hosts.md."""

import json
import os

import pytest
from selenium.webdriver import Keys

from .browsers import browser
from .notebooks import HOSTS

pytestmark = pytest.mark.hosts
# The model is slow enough that the page must ask for the last of the samples.
CELLS = [
    """
import time
from ipylime import Explain, Explore, Playground

def model(texts):
    time.sleep(0.004 * len(texts))
    yes = [0.4 + 0.5 * ("good" in text) - 0.2 * ("long" in text) for text in texts]
    return [[1 - chance, chance] for chance in yes]
""",
    'Explain(model, "A good film that is just too long somehow")',
    "Playground()",
    'Explore(model, ["a good film", "a bad film", "long and dull", "so good, but long"])',
]
EXPLAIN = '.card[aria-label="Explanation"]'
VISITS = [
    *((host, "Chromium") for host in ("JupyterLab", "Notebook", "Voila", "Colab", "VS Code")),
    ("marimo edit", "Chromium"),
    ("marimo run", "Chromium"),
    ("JupyterLab", "Firefox"),
]
# On a busy machine a widget often stays at "Waiting for the kernel" there.
if os.environ.get("WEBKIT"):
    VISITS.append(("JupyterLab", "WebKit"))


def figure(page, card):
    output = page.find(f'{card}[data-state="done"] [data-testid="model-output"]')
    return float(page.run("return arguments[0].dataset.value", output))


def reaches(page, value):
    page.until(lambda: figure(page, EXPLAIN) == pytest.approx(value), f"an output of {value}")


def visit_explain(page):
    page.find(EXPLAIN, "exact")
    page.find(f'{EXPLAIN} [data-search="found"]')
    page.click(".export button", "Export")
    page.click(".export button", "JSON")
    saved = json.loads(page.saved("*.json"))
    weights = dict(zip(saved["features"], saved["weights"], strict=True))
    assert [weights["good"], weights["long"]] == pytest.approx([0.5, -0.2], abs=0.005)

    page.click("button", "How it works")
    page.find(".workings nav", "Samples")
    page.click("button", "How it works")

    page.click('[data-feature="good"]')
    reaches(page, 0.2)
    page.click("button", "Edit text")
    page.find("textarea[aria-label='Text']")
    # A, B and D D add and delete cells in Jupyter, marimo and VS Code.
    page.type("a", holding=Keys.CONTROL)
    page.type("a bad dull film")
    page.type(Keys.LEFT, holding=Keys.CONTROL)
    page.type("good ")
    page.type(Keys.ENTER, holding=Keys.CONTROL)
    page.find(f"{EXPLAIN} [data-feature='dull']")
    reaches(page, 0.9)


def visit_playground(page):
    def place(axis):
        reading = page.find(f'[data-state="done"] .x{axis} b')
        return float(page.run("return arguments[0].textContent", reading).replace("−", "-"))

    assert len(page.all(".samples > *")) > 50
    page.click(".plot", right=100)
    page.until(lambda: place(0) > 0.3, "the instance moved by the pointer")
    page.click(".x1 input")
    page.type(Keys.UP * 10)
    page.until(lambda: place(1) > 0.05, "the instance moved by the keyboard")


def visit_explore(page):
    page.find('[data-key="good"]')
    page.click('[aria-label="Search the texts"]')
    page.type("bad")
    page.find('[data-state="done"] [data-testid="listed"]', "1 of 4")
    page.click('[aria-label="Open text 1"]')
    page.find(f'{EXPLAIN}[data-state="done"]', "a bad film")
    page.click("button", "Close")
    page.until(lambda: not page.all(EXPLAIN, "a bad film"), "the instance closed")


@pytest.mark.parametrize(("host", "name"), VISITS)
def test_display_sampling_a_click_typing_and_export(host, name, tmp_path):
    with browser(name, tmp_path) as page, HOSTS[host](page, tmp_path, CELLS):
        page.until(lambda: len(page.all('.card[data-state="done"]')) == 3, "three finished widgets")
        assert not page.all(".ipylime-still")
        visit_explain(page)
        visit_playground(page)
        visit_explore(page)
