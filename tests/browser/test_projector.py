"""At 1024 by 768, each lesson's controls and their effects share one screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from screen import button, feature, settled

LESSONS = sorted((Path(__file__).parents[2] / "notebooks/lessons").glob("*.ipynb"))
# What JupyterLab's menus and bars leave of 768.
ROOM = 640
SETUP = """
import ipylime, nbformat

def widgets_of(path):
    scope = {}
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code" and "optional" not in cell.metadata.get("tags", ()):
            exec(cell.source, scope)
    kinds = ipylime.Explain, ipylime.Playground, ipylime.Explore
    return {name: one for name, one in scope.items() if isinstance(one, kinds)}
"""


@pytest.fixture
def projected(notebook):
    before = notebook.page.viewport_size
    notebook.page.set_viewport_size({"width": 1024, "height": 768})
    assert notebook.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"] >= ROOM
    yield notebook
    notebook.page.set_viewport_size(before)


def span(*parts):
    """From the top of the highest to the bottom of the lowest."""
    boxes = [part.bounding_box() for part in parts]
    return max(box["y"] + box["height"] for box in boxes) - min(box["y"] for box in boxes)


def explain_spans(card):
    """The whole card, so that it holds for every control."""
    expect(card.locator(".suggestions")).not_to_have_attribute("data-search", "searching")
    yield "at first", span(card)
    card.locator("[data-feature]").first.press("Space")
    yield "with a feature hidden", span(settled(card))
    button(card, "Shapley").click()
    yield "as Shapley values", span(settled(card))
    button(card, "Reset").click()
    button(settled(card), "How it works").click()
    steps = card.get_by_role("navigation", name="Steps").get_by_role("button")
    for step in (2, 3, 4):
        steps.nth(step).click()
        # A comparison's header is tall, and only a sample's click has its effect there.
        top = card.locator("footer") if card.locator(".contenders").count() else card
        yield f"at step {step + 1}", span(top, card.locator(".workings"))


def playground_spans(card):
    card.get_by_label("Best global line").check()
    yield "with the global line", span(settled(card))


def explore_spans(card):
    word, mark = card.get_by_text("mailbot", exact=True).first, button(card, "Should not matter")
    word.click()
    yield "from a word to its texts", span(word, mark, card.get_by_role("row").nth(1))
    mark.click()
    yield "from a mark to its effect", span(mark, button(card, "Retrain"))
    button(card, "Retrain").click()
    yield (
        "from Retrain to the scores",
        span(button(card, "Retrain"), card.get_by_text("After").first),
    )


SPANS = {"Explain": explain_spans, "Playground": playground_spans, "Explore": explore_spans}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_control_and_its_effect_share_a_screen(projected, lesson):
    projected.run(f"{SETUP}\nshown = widgets_of({str(lesson)!r})")
    heights = {}
    for name, kind in projected.value("{n: type(w).__name__ for n, w in shown.items()}").items():
        projected.command("notebook:clear-all-cell-outputs")
        large = "w.large, w.guess = True, False; " * (kind == "Explain")
        card = settled(projected.show(f"w = shown[{name!r}]; {large}w").first)
        heights |= {f"{name} {when}": height for when, height in SPANS[kind](card)}
    assert heights
    assert {when: round(height) for when, height in heights.items() if height > ROOM} == {}


@pytest.mark.parametrize("picks", [["good"], []])
def test_reveal_leaves_the_focus_in_view(projected, picks):
    card = settled(projected.show("Explain(reader, REVIEW, guess=True, large=True)"))
    for word in picks:
        feature(card, word).press("Space")
    button(card, "Reveal").press("Enter")
    expect(settled(card).locator(":is(.verdict, .weights) :focus")).to_be_in_viewport(ratio=0.9)
