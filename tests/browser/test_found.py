"""Choosing among the things that a model found, on the text or the picture."""

import pytest
from playwright.sync_api import expect
from screen import button, figure, settled

SETUP = """
import re
from ipylime import Detector

sent = []

def names(texts):
    sent.extend(texts)
    return [
        [
            {"label": "<b>N", "score": 0.5 + 0.1 * len(text[: m.start()].split()), "word": m[0]}
            for m in re.finditer("New York|Paris", text)
        ]
        for text in texts
    ]

def boxes(images):
    cat = {"label": "cat", "score": 0.9, "box": [10, 10, 70, 60]}
    dog = {"label": "dog", "score": 0.6, "box": [90, 40, 140, 90]}
    return [[cat] + [dog] * bool(one[70, 120].any()) for one in images]

def both(instances):
    rows, columns = np.indices((100, 151))
    ball = {"label": "ball", "score": 0.95, "mask": np.hypot(rows - 50, columns - 75) < 30}
    return [
        [ball] + [record | {"part": "context"} for record in names([one["context"]])[0]]
        for one in instances
    ]
"""


@pytest.fixture(autouse=True)
def _models(notebook):
    notebook.run(SETUP)


def marked(card):
    return "".join(card.locator("mark[data-current]").all_text_contents())


@pytest.mark.parametrize("features", ["words", "sentences"])
def test_a_tag_chooses_and_a_word_hides(notebook, features):
    call = f"Explain(Detector(names), '😀 to New York. Or Paris', features={features!r})"
    card = settled(notebook.show(f"w = {call}; w"))
    assert (marked(card), figure(card)) == ("Paris", 1)
    expect(card.locator(".suggestions")).to_contain_text("No longer found without")
    calls, tag = notebook.value("len(sent)"), button(card, "Explain <b>N “New York”")
    tag.click()
    expect(card.get_by_test_id("model-output")).to_have_text("70%")
    assert marked(card) == "New York"
    assert notebook.value("[w.hidden, len(sent)]") == [[], calls]
    card.locator("mark[data-current] .word").first.click()
    expect(card.locator(".flip")).to_have_text("now not found")
    expect(tag).to_have_attribute("aria-pressed", "true")
    tag.press("ArrowRight")
    notebook.page.keyboard.press("Space")
    expect(button(card, "Explain <b>N “Paris”")).to_have_attribute("aria-pressed", "true")
    assert len(notebook.value("w.hidden")) == 1


def test_a_box_is_chosen_by_its_tag_or_its_edge_and_a_region_hides_inside_it(notebook):
    call = "Explain(Detector(boxes), PHOTO, features=('grid', 6), fill=0)"
    card = settled(notebook.show(f"w = {call}; w"))
    picture = card.locator(".picture")
    picture.scroll_into_view_if_needed()

    def click(x, y):
        box = picture.bounding_box()
        scale = box["height"] / 100
        notebook.page.mouse.click(box["x"] + x * scale, box["y"] + y * scale)

    click(140, 80)
    expect(card.get_by_test_id("model-output")).to_have_text("60%")
    assert notebook.value("[w.target, w.hidden]") == ["dog", []]
    click(120, 70)
    expect(card.locator(".flip")).to_have_text("now not found")
    button(card, "Explain cat").click()
    expect(card.get_by_test_id("model-output")).to_have_text("90%")
    assert len(notebook.value("w.hidden")) == 1


@pytest.mark.parametrize("features", [None, {"context": None}], ids=["split", "fixed"])
def test_each_thing_is_marked_in_its_own_part(notebook, features):
    x = "{'question': 'Is Paris far?', 'context': '😀 to New York. Or Paris', 'photo': PHOTO}"
    call = f"Explain(Detector(both), {x}, features={features}, num_samples=100)"
    card = settled(notebook.show(f"w = {call}; w"))
    tags = {
        part: card.get_by_role("region", name=part, exact=True).locator(".tag").all_text_contents()
        for part in ("question", "context", "photo")
    }
    assert tags == {"question": [], "context": ["<b>N", "<b>N"], "photo": ["ball"]}
    button(card, "Explain <b>N “New York”").click()
    expect(card.get_by_test_id("model-output")).to_have_text("70%")
    assert marked(card) == "New York"
    button(card, "Explain ball").click()
    expect(card.get_by_test_id("model-output")).to_have_text("95%")
    assert notebook.value("[w.target, w.hidden]") == ["ball", []]
