"""An interrupt or a failure during a click, an edit, a search and the sampling."""

import time

import pytest
from playwright.sync_api import expect
from screen import button, feature, figure, settled

MOODY = """
import pathlib
def moody(model):
    def call(batch):
        if mood == "down":
            raise ConnectionError("503 from the server")
        if mood == "hung":
            pathlib.Path("hanging").touch()
            time.sleep(600)
        time.sleep(pause * len(batch))
        return model(batch)
    return call
mood, pause, LONG = "well", 0, REVIEW + " " + " ".join(f"w{n}" for n in range(40))
pathlib.Path("hanging").unlink(missing_ok=True)
"""
HANGING = """async () => {
    const { content } = await jupyterapp.serviceManager.contents.get("");
    return content.some(({ name }) => name === "hanging");
}"""


def search(card):
    return card.get_by_role("region", name="What would change the prediction")


def at_rest(notebook, source, searched="found"):
    notebook.run(MOODY)
    card = settled(notebook.show(f"w = {source}; w"))
    expect(search(card)).to_have_attribute("data-search", searched)
    return card


def interrupt(notebook):
    """Once the model hangs. The kernel cannot be asked, so the model leaves a file."""
    deadline = time.monotonic() + 30
    while not notebook.page.evaluate(HANGING):
        assert time.monotonic() < deadline, "The model was never called."
    notebook.command("notebook:interrupt-kernel")


def recover(notebook, card, mood):
    if mood == "hung":
        interrupt(notebook)
    else:
        expect(card.get_by_role("alert").last).to_contain_text("503 from the server")
    again = button(card, "Continue" if mood == "hung" else "Try again")
    expect(again).to_be_visible()
    notebook.run("mood = 'well'")
    again.click()
    expect(settled(card).get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("mood", ["down", "hung"])
def test_during_a_click(notebook, mood):
    source = "Explain(moody(reader), LONG, num_samples=50, keep=['w30'])"
    card = at_rest(notebook, source, "waiting")
    notebook.run(f"mood = {mood!r}")
    feature(card, "w30").click()
    recover(notebook, card, mood)
    expect(card).to_contain_text("with 1 word hidden")
    assert figure(card) == pytest.approx(notebook.value("reader([w.current]).yes[0]"))


@pytest.mark.parametrize("mood", ["down", "hung"])
def test_during_an_edit_of_the_text(notebook, mood):
    card = at_rest(notebook, "Explain(moody(reader), REVIEW)")
    notebook.run(f"mood = {mood!r}")
    button(card, "Edit text").click()
    card.get_by_role("textbox").fill("charming to a fault")
    button(card, "Explain").click()
    if mood == "down":
        expect(feature(card, "fault")).to_be_visible()
        expect(card.get_by_test_id("model-output")).to_have_count(0)
    recover(notebook, card, mood)
    assert notebook.value("w.x") == "charming to a fault"
    assert figure(card) == pytest.approx(notebook.value("reader([w.x]).yes[0]"))


@pytest.mark.parametrize("mood", ["down", "hung"])
def test_during_a_search(notebook, mood):
    card = at_rest(notebook, "Explain(moody(reader), LONG, keep=['w30'])")
    notebook.run(f"mood = {mood!r}; w.keep = ['good']")
    if mood == "hung":
        interrupt(notebook)
    box = search(card)
    expect(box).to_have_attribute("data-search", {"hung": "stopped", "down": "failed"}[mood])
    expect(box).not_to_contain_text("Becomes")
    assert ("503" in box.text_content()) == (mood == "down")
    notebook.run("mood = 'well'")
    button(box, "Search").click()
    expect(box).to_have_attribute("data-search", "missed")


def test_an_interrupt_stops_the_sampling(notebook):
    notebook.run(MOODY + "pause = 0.004")
    card = notebook.show("w = Explain(moody(reader), LONG, num_samples=5000); w")
    notebook.run("mood, pause = 'hung', 0")
    interrupt(notebook)
    expect(card).to_contain_text("Stopped early")
    notebook.run("mood = 'well'")
    button(card, "Continue").click()
    expect(settled(card)).to_contain_text("5,000 model calls")


def test_a_slow_mean_is_called_an_estimate_until_it_is_whole(notebook):
    notebook.run(MOODY + "pause = 0.03")
    card = settled(notebook.show("w = Explain(moody(lender), LOANS[:1], LOANS, num_samples=20); w"))
    feature(card, "age").click()
    feature(card, "income").click()
    expect(card.locator(".figures")).to_contain_text("2 columns hidden")
    button(card, "Stop").click()
    expect(card).to_have_attribute("data-state", "stopped")
    expect(card.locator(".figures")).to_contain_text("about")
    notebook.run("pause = 0")
    button(card, "Continue").click()
    expect(settled(card).locator(".figures")).not_to_contain_text("about")
    assert figure(card) == pytest.approx(notebook.value("w.explainer.what_if(w.hidden)"))


def test_the_row_box_keeps_its_focus_and_its_place(notebook):
    card = settled(notebook.show("w = Explain(lender, LOANS, num_samples=50); w"))
    box = card.get_by_role("spinbutton", name="Row")
    box.focus()
    for row in (1, 2, 3):
        notebook.page.keyboard.press("ArrowUp")
        expect(settled(card).get_by_role("spinbutton", name="Row")).to_have_value(str(row))
    notebook.run("w.values = {'age': 33}")
    button(card, "Explain the edited row").click()
    expect(card).to_contain_text("not as in row")
    button(card, "Next row").click()
    expect(settled(card).get_by_role("spinbutton", name="Row")).to_have_value("4")
    assert notebook.value("int(w.current.age.item() - LOANS.age[4])") == 0


def test_a_surrogate_that_expects_over_100_percent_is_capped(notebook):
    card = settled(notebook.show("Explain(reader, 'good charming 😀', target='yes')"))
    assert figure(card, "surrogate-output") > 1.001
    expect(card.get_by_test_id("surrogate-output")).to_have_text("100% (capped)")
