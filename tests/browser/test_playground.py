"""The playground in a real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

IMPORT = "from ipylime import Playground\n"


def settled(card):
    expect(card).to_have_attribute("data-state", "done")


def shown(card):
    """The first column's value and the model's answer."""
    place = card.locator(".x0 b").inner_text().replace("−", "-")
    return float(place), float(card.get_by_test_id("model-output").get_attribute("data-value"))


def drag(card, *shares, until="done"):
    """Through these places, as shares of the picture's width and height from its top left."""
    picture, mouse = card.locator(".plot"), card.page.mouse
    picture.hover()
    box = picture.bounding_box()
    mouse.down()
    for x, y in shares:
        mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=8)
    mouse.up()
    expect(card).to_have_attribute("data-state", until)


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
    drag(card, (0.9, 0.9), until="disconnected")
    expect(card.locator(".x0 b")).to_have_text("−0.05")


def test_it_fits_a_narrow_column(notebook):
    card = notebook.show(f"{IMPORT}w = Playground(); w")
    card.evaluate("card => { card.getRootNode().host.style.width = '600px' }")
    assert card.evaluate("card => card.scrollWidth - card.clientWidth") == 0
    assert card.locator(".plot").bounding_box()["width"] > 500


FLAKY = f"""{IMPORT}
trouble = []
def flaky(rows):
    if trouble and rows[0, 0] > 0.5:
        trouble[0]()
    return rows[:, 0] ** 3
w = Playground(flaky); w"""


def test_a_model_that_fails_during_a_drag_can_be_tried_again(notebook):
    card, other = notebook.show(FLAKY), notebook.show("w")
    notebook.run("trouble.append(lambda: 1 / 0)")
    drag(card, (0.6, 0.5), (0.9, 0.5), until="failed")
    for view in (card, other):
        expect(view.get_by_role("alert")).to_contain_text("The model failed: ZeroDivisionError")
    reached = notebook.value("w.x[0]")
    assert reached <= 0.5
    assert shown(card) == pytest.approx((reached, reached**3), abs=0.006)

    notebook.run("trouble.clear()")
    other.get_by_role("button", name="Try again").click()
    settled(card)
    expect(card.get_by_role("alert")).to_be_hidden()
    assert shown(card) == pytest.approx((1.2, 1.2**3), abs=0.02)


def test_an_interrupt_during_a_drag_keeps_the_last_result_and_can_be_continued(notebook, tmp_path):
    card, sign = notebook.show(FLAKY), tmp_path / "hanging"
    notebook.run(f"trouble.append(lambda: (open({str(sign)!r}, 'w').close(), time.sleep(60)))")
    picture, mouse = card.locator(".plot"), card.page.mouse
    picture.hover()
    box = picture.bounding_box()
    mouse.down()
    settled(card)
    mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 0.5 * box["height"])
    expect(card.get_by_text("Waiting for the kernel")).to_be_visible()
    assert sign.exists()
    notebook.command("notebook:interrupt-kernel")
    expect(card).to_have_attribute("data-state", "stopped")
    mouse.up()
    assert shown(card) == pytest.approx((0, 0), abs=0.01)

    notebook.run("trouble.clear()")
    card.get_by_role("button", name="Continue").click()
    settled(card)
    assert shown(card) == pytest.approx((1.2, 1.2**3), abs=0.02)
    drag(card, (0.25, 0.5))
    assert notebook.value("w.x") == pytest.approx([-0.75, 0], abs=0.01)


def test_the_class_called_orange_is_drawn_and_described_in_orange(notebook):
    card = notebook.show(f"{IMPORT}w = Playground(); w")
    bar, orange = card.locator(".w0 i"), card.locator(".samples .orange").first
    colour = orange.evaluate("mark => getComputedStyle(mark).fill")
    for name, side in [("orange", "for"), ("blue", "against")]:
        card.get_by_label("Class").select_option(label=name)
        expect(card).to_contain_text(f"{name.title()} is where the model predicts “{name}”")
        expect(card.locator(".w0")).to_have_attribute("data-side", side)
        expect(bar).to_have_css("background-color", colour)


@pytest.mark.parametrize("arguments", ["", "lambda t: -90.5 * t.pay + t.age, INCOMES"])
def test_no_number_breaks_or_spills_in_a_wide_font(notebook, arguments):
    incomes = "INCOMES = pd.DataFrame({'age': [18, 80], 'pay': [-2e5, 3e6]})"
    card = notebook.show(f"{IMPORT}{incomes}\nw = Playground({arguments}); w")
    card.evaluate("card => { card.style.fontFamily = 'DejaVu Sans, Verdana' }")
    lengths = set()
    for key in ("Home", "ArrowRight", "End"):
        (slider := card.locator(".x1 input")).press(key)
        settled(card)
        lengths.add(slider.bounding_box()["width"])
        lines = card.locator(".side b, footer b, .move > :last-child, td").evaluate_all(
            """figures => figures.map((figure) => {
                const text = new Range();
                text.selectNodeContents(figure);
                const tops = new Set([...text.getClientRects()].map((line) => line.top));
                return [tops.size, figure.scrollWidth > figure.clientWidth];
            })"""
        )
        assert lines == [[1, False]] * 10
    assert len(lengths) == 1
