"""The playground in a real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

IMPORT = "from ipylime import Playground\n"


def settled(card):
    expect(card).to_have_attribute("data-state", "done")


def drag(card, *shares):
    """Through these places, as shares of the picture's width and height from its top left."""
    picture, mouse = card.locator(".plot"), card.page.mouse
    picture.hover()
    box = picture.bounding_box()
    mouse.down()
    for x, y in shares:
        mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=8)
    mouse.up()
    settled(card)


def test_the_line_follows_a_drag_and_the_keyboard(notebook):
    card = notebook.show(f"{IMPORT}w = Playground(); w")
    line, weight = card.locator("path.local"), card.locator(".w0")
    expect(weight).to_have_attribute("data-side", "against")
    before = line.get_attribute("d")
    drag(card, (0.2, 0.2), (0.875, 0.5))
    assert notebook.value("w.x") == pytest.approx([1.125, 0], abs=0.01)
    expect(weight).to_have_attribute("data-side", "for")
    expect(line).not_to_have_attribute("d", before)

    notebook.run("w.x = (0, 0)")
    expect(card.get_by_test_id("model-output")).to_have_text("50%")
    for key in ("ArrowUp", "ArrowUp", "Shift+ArrowLeft"):
        card.get_by_label("Instance. The arrow keys").press(key)
    card.get_by_role("slider", name="x₂").press("ArrowRight")
    settled(card)
    assert notebook.value("w.x") == pytest.approx([-0.25, 0.11])


def test_the_controls_reach_python_and_a_second_view(notebook):
    card = notebook.show(f"{IMPORT}w = Playground(); w")
    other = notebook.show("w")
    background = card.locator("image").get_attribute("href")
    card.get_by_label("Model", exact=True).select_option("island")
    card.get_by_role("slider", name="Locality").fill("2")
    card.get_by_role("slider", name="Samples").fill("2")
    card.get_by_role("button", name="New samples").click()
    expect(card.get_by_role("row", name="Global line")).to_be_hidden()
    card.get_by_label("Best global line").check()
    settled(card)
    traits = "w.surface, w.kernel_width, w.num_samples, w.seed, w.show_global"
    assert notebook.value(f"[{traits}]") == ["island", 0.1, 50, 1, True]
    expect(other.locator(".samples > *")).to_have_count(49)
    expect(other.get_by_role("row", name="Global line")).to_be_visible()
    expect(other.locator("image")).not_to_have_attribute("href", background)
    expect(other.get_by_role("status")).to_contain_text("The global line is out of sight")
    other.get_by_label("Model", exact=True).select_option("wave")
    expect(card.locator("path.global")).to_have_attribute("d", re.compile("^M"))


def test_a_slow_model_ends_at_the_last_position_and_a_failure_is_shown(notebook):
    card = notebook.show(
        f"""{IMPORT}
asked = []
def slow(rows):
    asked.append(len(rows))
    time.sleep(0.3)
    if rows["<b>a</b>"][0] > 10:
        raise RuntimeError("<i>too far</i>")
    return rows["<b>a</b>"] * rows.b
w = Playground(slow, pd.DataFrame({{"<b>a</b>": [0, 10], "b": [0, 10]}})); w"""
    )
    expect(card.locator(".across b")).to_have_text("<b>a</b>")
    drag(card, (0.1, 0.1), (0.8, 0.3), (0.1, 0.9), (0.25, 0.75))
    assert notebook.value("w.x") == pytest.approx([2.25, 2.25], abs=0.05)
    assert notebook.value("len(asked)") < 30
    answer = card.get_by_test_id("model-output").get_attribute("data-value")
    card.get_by_role("slider", name="<b>a</b>").press("End")
    expect(card.get_by_role("alert")).to_contain_text("<i>too far</i>")
    expect(card.get_by_test_id("model-output")).to_have_attribute("data-value", answer)


def test_it_holds_still_once_the_host_marks_it_as_disconnected(notebook):
    card = notebook.show(f"{IMPORT}w = Playground(); w")
    view = "card.getRootNode().host.parentElement"
    card.evaluate(f"card => {view}.classList.add('jupyter-widgets-disconnected')")
    expect(card.get_by_role("alert")).to_contain_text("Disconnected")
    drag(card, (0.9, 0.9))
    expect(card.locator(".x0 b")).to_have_text("−0.05")


def test_it_fits_a_narrow_column(notebook):
    card = notebook.show(f"{IMPORT}w = Playground(); w")
    card.evaluate("card => { card.getRootNode().host.style.width = '600px' }")
    assert card.evaluate("card => card.scrollWidth - card.clientWidth") == 0
    assert card.locator(".plot").bounding_box()["width"] > 500
