"""What is particular to each instance view."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from screen import bars, button, feature, figure, settled, slider


def test_text_is_shown_as_typed(notebook):
    text = "😀 <b>good</b> &amp; </script> $x$ dull\r\n\tمَرْحَبًا 電影"
    card = settled(notebook.show(f"w = Explain(reader, {text!r}); w"))
    assert card.locator(".prose").text_content() == text
    assert card.locator(".prose b, .prose script").count() == 0
    assert bars(card)[0][0] == "😀"
    expect(feature(card, "dull")).to_have_text("dull")
    expect(feature(card, "dull")).to_have_attribute("data-side", "against")


def test_an_edited_text_is_explained_anew(notebook):
    card = settled(notebook.show("w = Explain(reader, REVIEW); w"))
    feature(card, "good").click()
    button(card, "Edit text").click()
    card.get_by_role("textbox").fill("Dull and dull,")
    card.get_by_role("textbox").press_sequentially("\nand long")
    button(card, "Explain").click()
    assert [label for label, _ in bars(settled(card))[:2]] == ["Dull", "long"]
    assert notebook.value("[w.x, w.hidden, w.target]") == ["Dull and dull,\nand long", [], "no"]
    button(card, "Edit text").click()
    card.get_by_role("textbox").fill("  ")
    card.get_by_role("textbox").press("Shift+Enter")
    expect(card.get_by_role("alert")).to_contain_text("empty")
    expect(feature(card, "long")).to_be_visible()
    button(card, "Reset").click()
    expect(feature(card, "charming")).to_be_visible()
    assert notebook.value("w.x == REVIEW")


def test_the_keyboard_reaches_every_word_and_not_the_notebook(notebook):
    card = settled(notebook.show("w = Explain(reader, REVIEW); w"))
    keyboard, cells = notebook.page.keyboard, notebook.page.locator(".jp-Cell")
    count = cells.count()
    button(card, "Edit text").focus()
    for key in ("Tab", "ArrowRight", "Space", "End", "Enter", "b"):
        keyboard.press(key)
    settled(card)
    assert notebook.value("w.hidden") == ["good", "end"]
    assert cells.count() == count
    card.locator("[data-search=found]").wait_for()
    keyboard.press("Tab")
    expect(card.locator(".suggestions button").first).to_be_focused()
    expect(card.get_by_role("button", name="good: +")).to_have_attribute("aria-pressed", "true")


def test_dragging_hides_regions_and_shows_what_the_model_sees(notebook):
    card = settled(notebook.show("w = Explain(viewer, PHOTO, features='grid', fill='red'); w"))
    feature(card, "region 0").drag_to(feature(card, "region 3"), steps=12)
    settled(card)
    assert notebook.value("w.hidden") == [f"region {index}" for index in range(4)]
    button(card, "Model's view").click()
    assert centre(feature(card, "region 2")) == pytest.approx([255, 0, 0], abs=8)
    assert centre(feature(card, "region 6"))[1] > 40


def centre(locator):
    pixels = np.array(Image.open(io.BytesIO(locator.screenshot())).convert("RGB"))
    return pixels[len(pixels) // 2, pixels.shape[1] // 2].tolist()


def test_masks_and_the_number_of_regions(notebook):
    card = settled(notebook.show("w = Explain(viewer, PHOTO); w"))
    signs = [weight > 0 for _, weight in bars(card)]
    for name, count in (("For", sum(signs)), ("Against", signs.count(False)), ("Both", len(signs))):
        button(card, name).click()
        expect(card.locator(".marked")).to_have_count(count)
    slider(card, "Regions").fill("12")
    settled(card)
    asked, found = notebook.value("[w.features, len(w.explanation.features)]")
    assert asked == 12
    assert 6 <= card.locator("[data-feature]").count() == found <= 20


def test_each_column_has_a_control_for_its_type(notebook):
    card = settled(notebook.show("w = Explain(lender, LOANS.iloc[[0]], LOANS, target='yes'); w"))
    slider(card, "age").fill("25")
    card.get_by_label("home", exact=True).select_option(label="owned")
    card.get_by_role("switch", name="arrears").click()
    for column, typed in (("income", ""), ("applied", "2021-05-06")):
        card.get_by_label(f"Type a value for {column}").fill(typed)
        card.get_by_label(f"Type a value for {column}").press("Enter")
    settled(card)
    arrears = not notebook.value("bool(LOANS.arrears[0])")
    expected = 1 / (1 + np.exp(-(25 / 30 + 1 - 2 * arrears - 1.5)))
    assert figure(card) == pytest.approx(expected)
    assert notebook.value("w.current.dtypes.equals(LOANS.dtypes)")
    button(card, "Explain the edited row").click()
    assert "income is missing" in dict(bars(settled(card)))
    assert notebook.value("[w.values, w.explanation.prediction]") == [{}, pytest.approx(expected)]
    notebook.run("w.values = {'age': 70}")
    expect(slider(card, "age")).to_have_value("70")
    button(card, "Undo the change to age").click()
    assert figure(settled(card)) == pytest.approx(expected)
    assert notebook.value("w.values") == {}


def test_a_row_is_picked_from_a_whole_frame(notebook):
    card = settled(notebook.show("w = Explain(lender, LOANS, target='yes'); w"))
    card.get_by_label("Row", exact=True).fill("41")
    card.get_by_label("Row", exact=True).press("Enter")
    button(card, "Next row").click()
    assert figure(settled(card)) == pytest.approx(notebook.value("lender(LOANS).yes[42]"))
    assert notebook.value("w.current.equals(LOANS[42:43])")


def test_audio_plays_as_the_model_hears_it(notebook):
    card = settled(notebook.show("w = Explain(listener, TONE, sample_rate=8000, features=4); w"))
    notebook.page.evaluate("""() => {
        const create = URL.createObjectURL;
        window.heard = new Promise((resolve) => {
            URL.createObjectURL = (blob) => (resolve(blob.arrayBuffer()), create(blob));
        });
    }""")
    feature(card, "window 2").click()
    button(card, "Play").click()
    samples = np.array(notebook.page.evaluate("async () => [...new Int16Array(await heard, 44)]"))
    assert len(samples) == 4000
    assert np.abs(samples[2100:2900]).max() < 100 < np.abs(samples[3100:]).max()
